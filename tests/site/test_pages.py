"""A request on its way from ASGI to Django's WSGI application, and the reply on its way back."""

import asyncio
import json
import threading
from functools import partial

import pytest
from django.http import JsonResponse
from django.urls import re_path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from games.site.routes import queue_of, sends_mail, slow
from trash_site.config import stores
from trash_site.server import pages

may_answer = threading.Event()
being_made = []


@csrf_exempt
def mirror(request):
    if request.path.endswith("/slow"):
        being_made.append(request)
        assert may_answer.wait(60)
    seen = {
        "address": request.build_absolute_uri(),
        "caller": request.META["REMOTE_ADDR"],
        "form": request.POST.dict(),
        "cookies": request.COOKIES,
        "note": request.headers.get("X-Note"),
        "zone": timezone.get_current_timezone_name(),
    }
    timezone.activate("Asia/Tokyo")
    response = JsonResponse(seen, status=202)
    response.set_cookie("a", "1")
    response.set_cookie("b", "2")
    return response


urlpatterns = [
    re_path("^marked/", slow(partial(mirror))),
    re_path("^mail/", sends_mail(partial(mirror))),
    re_path("", mirror),
]


@pytest.fixture
def serve(settings, monkeypatch, transactional_db):
    settings.ROOT_URLCONF, settings.MIDDLEWARE = __name__, []
    monkeypatch.setattr(pages, "PAGES_AT_ONCE", dict.fromkeys(stores.PAGES_AT_ONCE, 1))
    may_answer.clear()
    being_made.clear()
    return pages.Pages()


async def ask(serve, path="/", headers=(), chunks=(), ending="http.request", **scope):
    incoming = [{"type": "http.request", "body": chunk, "more_body": True} for chunk in chunks]
    incoming.append({"type": ending})
    sent = []

    async def receive():
        return incoming.pop(0)

    async def send(message):
        sent.append(message)

    usual = {"method": "GET", "http_version": "1.1", "query_string": b"", "path": path}
    usual["type"] = "http"
    await serve(usual | scope | {"headers": [(b"host", b"localhost"), *headers]}, receive, send)
    return sent[:2]  # the start and the body


def test_a_view_sees_what_was_sent_and_its_reply_comes_back_whole(serve):
    headers = [(b"content-type", b"application/x-www-form-urlencoded"), (b"x-note", b"p")]
    headers += [(b"cookie", b"c=3"), (b"cookie", b"d=4"), (b"x-note", b"q")]
    scope = {"method": "POST", "scheme": "https", "query_string": b"q=1", "client": ["::1", 5]}
    start, body = asyncio.run(ask(serve, "/é/", headers, [b"name=Zo", b"%C3%AB"], **scope))
    assert json.loads(body["body"]) == {
        "address": "https://localhost/%C3%A9/?q=1",
        "caller": "::1",
        "form": {"name": "Zoë"},
        "cookies": {"c": "3", "d": "4"},
        "note": "p,q",
        "zone": timezone.get_default_timezone_name(),
    }
    assert start["status"] == 202
    cookies = [value for name, value in start["headers"] if name == b"set-cookie"]
    assert cookies == [b"a=1; Path=/", b"b=2; Path=/"]


def test_a_page_inherits_nothing_from_the_last_on_its_thread(serve):
    first, second = (asyncio.run(ask(serve))[1] for _ in range(2))
    assert first == second


def test_half_a_form_is_not_acted_on(serve):
    assert asyncio.run(ask(serve, chunks=[b"name="], ending="http.disconnect")) == []


def test_a_page_that_waits_too_long_for_a_thread_is_refused(serve, monkeypatch):
    monkeypatch.setattr(pages, "QUEUE_SECONDS", 0)
    serve = pages.Pages()

    async def crowd():
        slow = asyncio.create_task(ask(serve, "/slow"))
        refused = await asyncio.create_task(ask(serve))
        may_answer.set()
        return [start["status"] for start, _ in (await slow, refused, await ask(serve))]

    assert asyncio.run(crowd()) == [202, 503, 202]


FORM = {"method": "POST", "headers": [(b"content-type", b"application/x-www-form-urlencoded")]}


@pytest.mark.parametrize(
    ("path", "body", "others_path"),
    [
        ("/slow", b"password=1", "/"),
        ("/slow", b"%70assword=1", "/"),
        ("/marked/slow", b"", "/"),
        ("/mail/slow", b"", "/"),
        ("/mail/slow", b"", "/marked/"),
    ],
)
def test_a_crowd_in_one_queue_leaves_a_thread_for_someone_else(
    serve, monkeypatch, path, body, others_path
):
    monkeypatch.setattr(pages, "PASSWORDS_AT_ONCE", 1)
    serve = pages.Pages()

    async def story():
        crowd = [asyncio.create_task(ask(serve, path, chunks=[body], **FORM)) for _ in range(4)]
        other = ask(serve, others_path)
        try:
            served = await asyncio.wait_for(asyncio.create_task(other), 20)
            assert len(being_made) <= 1
        finally:
            may_answer.set()
        return [start["status"] for start, _ in (served, *await asyncio.gather(*crowd))]

    assert asyncio.run(story()) == [202] * 5


def test_a_page_that_is_slow_by_surprise_holds_up_no_other(serve, monkeypatch):
    monkeypatch.setattr(pages, "PAGES_AT_ONCE", stores.PAGES_AT_ONCE)
    serve = pages.Pages()

    async def story():
        slow = asyncio.create_task(ask(serve, "/slow"))
        try:
            served = await asyncio.wait_for(asyncio.create_task(ask(serve)), 20)
        finally:
            may_answer.set()
        return [start["status"] for start, _ in (served, await slow)]

    assert asyncio.run(story()) == [202, 202]


@pytest.mark.parametrize(
    ("method", "path", "queue"),
    [
        ("GET", "/t/ABCD/replay/", "slow"),
        ("GET", "/accounts/data.json", "slow"),
        ("POST", "/accounts/keep/", "slow"),
        ("POST", "/accounts/delete/", "slow"),
        ("POST", "/household/1/delete/", "slow"),
        ("POST", "/clubs/1/close/", "slow"),
        ("POST", "/admin/games/game/1/void/", "slow"),
        ("POST", "/admin/games/game/", "slow"),
        ("POST", "/accounts/reset/", "mail"),
        ("POST", "/alerts/mail/", "mail"),
        ("GET", "/accounts/reset/", "pages"),
        ("GET", "/admin/games/game/", "pages"),
        ("GET", "/t/ABCD/", "pages"),
        ("GET", "/no/such/page", "pages"),
    ],
)
def test_what_may_take_long_stays_out_of_the_way_of_other_pages(method, path, queue):
    assert queue_of(method, path) == queue
