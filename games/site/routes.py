"""Whom a route is open to. Unless its URLconf says more, that is grown-ups who have been let in."""

from enum import Flag, auto

from django.urls import ResolverMatch, URLPattern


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
