import pytest
from django.conf import settings
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation

from games.accounts.models import User
from games.people.services import password_reset
from tests.support import factories as f
from tests.support.forms import form_on

pytestmark = pytest.mark.django_db

COOKIE = settings.LANGUAGE_COOKIE_NAME


def choose(client, language, **fields):
    return client.post("/language/", {"language": language, **fields})


def speaks(client, language, **headers):
    return f'<html lang="{language}"' in client.get("/", headers=headers).text


def saved(user):
    return User.objects.get(pk=user.pk).language


def test_a_choice_outranks_the_browser_which_outranks_english(client):
    assert speaks(client, "en", accept_language="de")
    assert speaks(client, "fr", accept_language="fr-CA,en;q=0.5")
    choose(client, "es")
    assert speaks(client, "es", accept_language="fr")


@pytest.mark.parametrize(
    "page", ["/", "/lobby/?edition=bicycle&open=2", "/accounts/login/?next=/clubs/", "/nowhere/"]
)
def test_the_picker_leads_back_to_its_page_and_makes_no_guest(page):
    client = Client(enforce_csrf_checks=True)
    reply = choose(client, "es", **form_on(client, page, "/language/"))
    assert reply.url == page
    assert speaks(client, "es")
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "address", ["", "//elsewhere.invalid/", "https://elsewhere.invalid/", "/\\a", "/\n", "lobby"]
)
def test_it_never_leads_off_the_site(client, address):
    assert choose(client, "fr", next=address).url == "/"


@pytest.mark.parametrize(
    ("action", "came_from", "back"),
    [
        ("/accounts/login/", "/accounts/login/?next=/clubs/", "/accounts/login/?next=/clubs/"),
        ("/accounts/settings/name/", "/accounts/settings/email/", "/accounts/settings/"),
        ("/clubs/new/", "/clubs/new/", "/clubs/"),
        ("/language/", "/clubs/7/rename/", "/clubs/7/"),
        ("/language/", ".elsewhere.invalid/", "/"),
        ("/t/ACDE3479/join/", "/lobby/", "/t/ACDE3479/"),
    ],
)
def test_from_the_answer_to_a_post_it_leads_to_a_page(action, came_from, back):
    client = f.client_of(f.account())
    html = client.post(action, headers={"Referer": f"http://testserver{came_from}"}).text
    assert f'name="next" value="{back}"' in html.partition("language-picker")[2]


@pytest.mark.parametrize("language", ["", "de", "ES", "es\0", "x" * 500])
def test_an_unknown_language_is_refused_and_changes_nothing(language):
    user = f.account()
    client = f.client_of(user)
    reply = choose(client, language)
    assert (reply.status_code, "doesn’t speak that language" in reply.text) == (422, True)
    assert (COOKIE in reply.cookies, saved(user)) == (False, "")


@pytest.mark.parametrize("door", ["/accounts/login/", "/admin/login/", "reset link"])
def test_a_choice_follows_its_account_to_another_device(client, door):
    user = f.account()
    User.objects.update(is_staff=True)
    choose(f.client_of(user), "fr")
    choose(client, "es")
    if door == "reset link":
        user.refresh_from_db()
        door = password_reset.link_path(user)
    client.post(door, {"username": user.username, "password": f.PASSWORD})
    assert speaks(client, "fr")


def test_logging_in_does_not_take_on_the_last_persons_choice(client):
    user = f.account()
    choose(client, "es")
    client.post("/accounts/login/", {"username": user.username, "password": f.PASSWORD})
    assert (client.get("/").wsgi_request.user, saved(user)) == (user, "")


@pytest.mark.parametrize("action", ["/play/", "/accounts/signup/"])
@pytest.mark.parametrize(("cookie", "stored"), [("es", "es"), ("", ""), ("x" * 50, "")])
def test_a_new_guest_or_account_keeps_only_a_real_choice(client, action, cookie, stored):
    client.cookies[COOKIE] = cookie
    answers = {"username": "Nia", "password": "a new long phrase"}
    client.post(action, answers, headers={"Accept-Language": "fr"})
    assert User.objects.get().language == stored


def test_the_choice_is_in_a_persons_data():
    client = f.client_of(f.account())
    choose(client, "fr")
    assert client.get("/accounts/data.json").json()["account"]["language"] == "fr"


def test_the_picker_needs_no_request_and_names_each_language_in_itself():
    with translation.override("es"):
        html = render_to_string("site/_language_picker.html", {"next": "/t/ACDE3479/", "csrf": ""})
    for name in ("English", "Español", "Français"):
        assert f">{name}</button>" in html
    assert 'aria-current="true">Español' in html
    assert " id=" not in html


def test_no_cache_shares_the_manifest_between_languages(client):
    choose(client, "es")
    reply = client.get("/manifest.webmanifest")
    assert reply.json()["lang"] == "es"
    assert {"Cookie", "Accept-Language"} <= set(reply["Vary"].split(", "))
