"""Marks on a route: whom it is open to, and which queue it waits in.

Unless its URLconf says more, a route is open to grown-ups who have been let in.
"""

from enum import Flag, auto
from typing import TypeVar

from django.urls import Resolver404, ResolverMatch, URLPattern, resolve

_View = TypeVar("_View")


class Open(Flag):
    CHILDREN = auto()
    VACANT_DEVICES = auto()  # a children's device, while nobody is on it
    STRANGERS = auto()  # on a site that is by invitation only
    # It checks a secret in its own address, so a stranger may paste it in place of a code.
    LINK_HOLDERS = auto()
    # A page asks for it by itself, so it says nothing of where its reader has gone.
    BACKGROUND = auto()
    ANYONE = CHILDREN | VACANT_DEVICES | STRANGERS


def open_to(who: Open, *patterns: URLPattern) -> tuple[URLPattern, ...]:
    """Marks their views, as Django's `login_not_required` does, for middleware to read."""
    for pattern in patterns:
        pattern.callback.open_to = who  # type: ignore[attr-defined]
    return patterns


def is_open(route: ResolverMatch, who: Open) -> bool:
    return who in getattr(route.func, "open_to", Open(0))


def slow(view: _View) -> _View:
    """For a view that is costly."""
    view.queue = "slow"  # type: ignore[attr-defined]
    return view


def sends_mail(view: _View) -> _View:
    """For a view whose POST waits for the mail server, which may not answer."""
    view.queue = "mail"  # type: ignore[attr-defined]
    return view


def handles_backups(view: _View) -> _View:
    """For a view whose POST makes, sends or restores a backup, which may take minutes."""
    view.queue = "backups"  # type: ignore[attr-defined]
    return view


def queue_of(method: str, path: str) -> str:
    try:
        route = resolve(path)
    except Resolver404:
        return "pages"
    if route.app_name == "admin" and method == "POST":  # one may rebuild every rating
        return "slow"
    queue = getattr(route.func, "queue", "pages")
    return "pages" if queue in ("mail", "backups") and method != "POST" else queue
