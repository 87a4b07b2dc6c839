"""What a dealt table shows of who is there. People come and go often, so it is all in pieces."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.models import OPEN, Status
from games.queries.tables.table import Player, Setup, Table

from .viewer import Perspective


def pieces(table: Table, me: Perspective) -> dict[str, str]:
    is_playing, language = table.setup.status == Status.PLAYING, me.words.language
    moment = alerts_moment(table.setup, table.players, me.mine)
    found = {"moment": f'<span id="moment" hidden data-alerts-moment="{moment}"></span>'}
    for player in table.players:
        is_missed = player.is_away and is_playing and player not in me.mine
        badge = _badge(player.seat, player.resigned, player.has_left, is_missed, language)
        found[f"badge{player.seat}"] = badge
    return found


@lru_cache(maxsize=1024)
def as_if_all_here(players: tuple[Player, ...]) -> tuple[Player, ...]:
    return tuple(player._replace(is_away=False) for player in players)


def alerts_moment(setup: Setup, players: Sequence[Player], mine: Sequence[Player]) -> str:
    """Gives "now" if the viewer is in for a wait, "later" if they could be, or else nothing."""
    if not mine or setup.clock or setup.status not in OPEN:
        return ""
    if not (others := [p for p in players if p.user_id and p not in mine and not p.resigned]):
        return ""
    if setup.status == Status.WAITING:
        return "now" if setup.starts_when_ready else "later"
    return "now" if any(player.is_away for player in others) else "later"


@lru_cache(maxsize=256)
def _badge(seat: int, resigned: bool, has_left: bool, is_missed: bool, language: str) -> str:
    """Beside a seat's name."""
    if resigned:
        words = pgettext("a player who resigned", "left")
    elif has_left:
        # Translators: a small badge on a seat that the computer is playing for someone.
        words = _("auto")
    elif is_missed:
        # Translators: a small badge on the seat of someone who is not at the table now.
        words = _("away")
    else:
        return f'<small id="badge{seat}" hidden></small>'
    return format_html('<small id="badge{}">{}</small>', seat, words)
