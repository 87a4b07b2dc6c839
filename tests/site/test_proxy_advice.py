"""Each usual mistake in a host name or a proxy names its cure, on the page and in the log."""

import pytest
from django.test import Client

from trash_site import error_pages, logs

pytestmark = pytest.mark.django_db

NAME = "family.example.net"
URL = f"https://{NAME}"


@pytest.fixture
def log(caplog):
    """As its owner would read it."""
    error_pages._warn_once.cache_clear()
    ours = error_pages.logger.name
    return lambda: [logs.SafeFormatter().format(r) for r in caplog.records if r.name == ours]


@pytest.fixture
def public(settings):
    settings.TRASH_PUBLIC_URL, settings.ALLOWED_HOSTS = URL, [NAME]
    settings.SECURE_SSL_REDIRECT, settings.SECURE_SSL_HOST = True, NAME


def assert_named(cure, response, status, log):
    assert response.status_code == status
    assert cure in response.text
    (line,) = log()
    assert cure in line


def test_a_tunnel_to_the_default_server(client, log):
    for language in ("es", "en"):
        response = client.get("/", headers={"Host": NAME, "Accept-Language": language})
    assert_named(f"TRASH_PUBLIC_URL={URL}. For", response, 400, log)


def test_a_host_that_is_no_name_is_not_repeated(client, log):
    response = client.get("/", headers={"Host": "call <us> now"})
    assert_named("TRASH_PUBLIC_URL=https://trash.example.org", response, 400, log)


def test_a_proxy_that_drops_the_host(client, public, log):
    response = client.get("/", secure=True, headers={"Host": "127.0.0.1:8000"})
    assert_named("pass on the Host header", response, 400, log)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": NAME},
        {"Host": "localhost", "X-Forwarded-Host": NAME},
        {"Host": "localhost", "Sec-Fetch-Site": "same-origin"},
        {"Host": NAME, "HX-Request": "true"},
    ],
)
def test_a_form_behind_a_proxy_that_the_site_was_not_told_of(settings, log, headers):
    settings.ALLOWED_HOSTS = [NAME, "localhost"]
    response = Client(enforce_csrf_checks=True).post("/play/", headers={"Origin": URL, **headers})
    assert_named(f"TRASH_PUBLIC_URL={URL},", response, 403, log)


def test_another_sites_form_is_not_recommended(log):
    headers = {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
    response = Client(enforce_csrf_checks=True).post("/play/", headers=headers)
    assert (response.status_code, "TRASH_" in response.text, log()) == (403, False, [])


@pytest.mark.parametrize(
    "headers", [{}, {"X-Forwarded-For": "203.0.113.7"}, {"X-Forwarded-Proto": "https"}]
)
def test_https_that_the_site_cannot_see_is_redirected_only_once(client, public, log, headers):
    first = client.get("/", headers={"Host": NAME, **headers})
    assert (first.status_code, first["Location"]) == (301, f"{URL}/")
    assert "no-store" in first["Cache-Control"]
    assert first.cookies[error_pages.REDIRECTED]["secure"]
    assert len(log()) == len(headers)
    second = client.get("/", headers={"Host": NAME, **headers})
    assert_named("127.0.0.1, must be in TRASH_TRUSTED_PROXIES", second, 400, log)
    assert "X-Forwarded-Proto: https" in second.text


def test_what_only_slows_the_site_is_logged(client, public, log):
    right = {"Host": NAME, "X-Forwarded-For": "203.0.113.7"}
    assert client.get("/rules/", secure=True, headers=right).status_code == 200
    assert log() == []
    client.get("/ws/t/ABCDEFGH/", secure=True, headers={**right, "Sec-WebSocket-Key": "x"})
    client.get("/rules/", secure=True, headers={"Host": NAME})
    upgrades, addresses = log()
    assert "Upgrade" in upgrades
    assert "X-Forwarded-For" in addresses
