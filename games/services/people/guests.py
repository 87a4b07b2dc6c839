"""A visitor becomes a guest when they first need a seat, a club or the like."""

from games import limits
from games.accounts.models import User

from .languages import choose_language


def admit_guest(network: str, language: str = "") -> User:
    """`language` is the one that the visitor chose, if they did."""
    limits.GUESTS.spend(network)
    guest = User.objects.create_guest()
    if language:
        choose_language(guest, language)
    return guest
