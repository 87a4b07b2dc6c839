"""The addresses that let pupils in."""

from games.models import Club
from games.tables.display.context import link_to_send
from games.tools.codes import spaced


def door_link(origin: str, club: Club) -> str:
    """Empty while the door is shut."""
    return link_to_send(origin, "door", spaced(club.door_code)) if club.is_door_open else ""
