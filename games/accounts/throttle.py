"""Limits on guessing and pestering. django-axes counts failed logins, by the keys made here."""

from typing import Any

from axes.utils import reset
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.tools import limits

from .names import name_key

# For one account, wherever the guesses come from.
WRONG_PASSWORDS = limits.Limit(
    "wrong-passwords", 8, 10 * limits.MINUTE, _("Too many wrong passwords. Wait ten minutes.")
)
WRONG_PINS = limits.Limit(
    "wrong-pins", 5, 10 * limits.MINUTE, _("Too many wrong PINs. Wait ten minutes.")
)
ACCOUNT_CHANGES = limits.Limit(
    "account-changes", 100, 10 * limits.MINUTE, _("That is a lot of changes. Wait ten minutes.")
)
MAILS_TO_ONE_ADDRESS = limits.Limit(
    "mails", 5, limits.HOUR, _("That address has been asked for a lot. Try again in an hour.")
)


def name_tried(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Every spelling that logs in to one account shares one allowance."""
    typed = (credentials or request.POST).get("username") or ""
    return "".join(filter(str.isprintable, name_key(str(typed))))


def address_of(request: HttpRequest) -> str:
    """The client's network, as the plain address that axes can store."""
    network = limits.network(request.META.get("REMOTE_ADDR", ""))
    return "0.0.0.0" if network == "unknown" else network.removesuffix("/64")


def forget_failed_logins(name: str) -> None:
    reset(username=name_key(name))
