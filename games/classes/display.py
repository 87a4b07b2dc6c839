"""The addresses that let pupils in."""

from games.models import Club
from games.tables.display.context import link_to_send


def grouped(code: str) -> str:
    """
    >>> grouped("ACDE3479HJKM")
    'ACDE-3479-HJKM'
    """
    return "-".join(code[start : start + 4] for start in range(0, len(code), 4))


def door_link(origin: str, club: Club) -> str:
    """Empty while the door is shut."""
    return link_to_send(origin, "door", grouped(club.door_code)) if club.is_door_open else ""
