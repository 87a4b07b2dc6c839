import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.template.loader import render_to_string
from django.test import Client
from django.urls import path

from games.tools import errors
from trash_site import urls

HTMX = {"HX-Request": "true"}
HOME = 'href="/">Go to the home page'
MESSAGE = "No <b>way</b>."
FAILURES = {
    "bad-request": BadRequest("private detail"),
    "denied": PermissionDenied("private detail"),
    "crash": RuntimeError("private detail"),
    "bad-input": errors.BadInput(MESSAGE),
    "not-allowed": errors.NotAllowed(MESSAGE),
    "too-many": errors.TooMany(MESSAGE),
    "no-table": errors.NoSuchTable(),
}


def fail(request, how):
    raise FAILURES[how]


# The real site, with one more route that fails to order.
urlpatterns = [path("fail/<how>/", fail), *urls.urlpatterns]
handler403 = urls.handler403
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def strict_client():
    return Client(enforce_csrf_checks=True)


@pytest.mark.parametrize(
    ("address", "status", "pose"),
    [
        ("/fail/bad-request/", 400, "oops"),
        ("/fail/denied/", 403, "stop"),
        ("/nowhere/", 404, "lost"),
        ("/fail/crash/", 500, "oops"),
    ],
)
def test_an_error_page_has_the_mascot_a_way_home_and_no_internals(address, status, pose):
    response = Client(raise_request_exception=False).get(address)
    assert response.status_code == status
    assert f"mascot-{pose}.svg" in response.text
    assert HOME in response.text
    assert "private detail" not in response.text


@pytest.mark.parametrize(
    ("how", "status"), [("bad-input", 422), ("not-allowed", 403), ("too-many", 429)]
)
def test_a_refusal_gives_its_reason_as_text(client, how, status):
    response = client.get(f"/fail/{how}/")
    assert response.status_code == status
    assert "No &lt;b&gt;way&lt;/b&gt;." in response.text
    assert HOME in response.text


def test_a_wrong_table_code_says_so(client):
    assert "no table with that code" in client.get("/fail/no-table/").text


def test_an_unknown_host_gets_the_designed_page(client):
    response = client.get("/", headers={"Host": "elsewhere.invalid"})
    assert response.status_code == 400
    assert HOME in response.text


def test_the_crash_page_needs_no_request_or_database(django_assert_num_queries):
    with django_assert_num_queries(0):
        html = render_to_string("500.html")
    assert HOME in html
    assert "Log in" not in html


def test_the_crash_page_is_in_the_visitors_language():
    client = Client(raise_request_exception=False, headers={"Accept-Language": "fr"})
    assert '<html lang="fr"' in client.get("/fail/crash/").text


def test_logging_in_from_an_error_page_leads_to_a_page(client):
    assert "login/?next=/fail/denied/" in client.get("/fail/denied/").text
    assert 'login/?next=/"' in client.post("/fail/denied/").text


def test_a_stale_form_leads_back_to_its_page(strict_client):
    response = strict_client.post("/learn/", headers={"Referer": "http://testserver/rules/"})
    assert response.status_code == 403
    assert 'href="http://testserver/rules/">Open the page again' in response.text


@pytest.mark.parametrize(
    "referer", ["", "http://elsewhere.invalid/", "javascript:alert(1)", "http://["]
)
def test_a_stale_form_never_leads_off_the_site(strict_client, referer):
    response = strict_client.post("/learn/", headers={"Referer": referer})
    assert response.status_code == 403
    assert "Open the page again" not in response.text
    assert HOME in response.text


def test_htmx_gets_a_notice_instead_of_a_whole_page(strict_client):
    stale = strict_client.post("/learn/", headers=HTMX)
    denied = strict_client.get("/fail/denied/", headers=HTMX)
    for response in (stale, denied):
        assert response.status_code == 403
        assert response["HX-Reswap"] == "none"
        assert response.text.startswith('<div id="notice"')
