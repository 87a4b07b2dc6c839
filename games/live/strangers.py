"""On a site that is by invitation only, closes a stranger's socket before its consumer runs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import parse_cookie
from django.urls import is_valid_path

from games.accounts.sessions import session_key_in
from games.people.queries.sessions import person_by_cookie
from games.site.queries import is_closed_by_a_ban, is_let_in
from games.tools.codes import read_codes

from . import worker
from .lanes import in_turn

# A table's address is its link. Any other socket is closed to strangers, so a new one is too.
FOR_STRANGERS = {"table"}


def kept_from_strangers(sockets: Callable[..., Any], urlconf: str) -> Callable[..., Any]:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        is_allowed = not settings.TRASH_INVITATION_ONLY or await _may_open(scope, urlconf)
        await (sockets if is_allowed else refuse)(scope, receive, send)

    return application


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


async def _may_open(scope: Any, urlconf: str) -> bool:
    route = is_valid_path(scope["path"], urlconf)
    link = route.kwargs["code"] if route and route.url_name in FOR_STRANGERS else None
    cookies = parse_cookie(dict(scope["headers"]).get(b"cookie", b"").decode("latin-1"))
    try:
        return await in_turn("sockets", partial(worker.connects.run, _is_let_in, cookies, link))
    except Error:
        return False


def _is_let_in(cookies: dict[str, str], link: str | None) -> bool:
    if link is not None and not any(map(is_closed_by_a_ban, read_codes(link))):
        return True
    user, _login = person_by_cookie(session_key_in(cookies))
    return is_let_in(user, cookies)
