"""What the waiting room's templates are given."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import BotLevel, Ending, Speed
from games.queries.tables.readiness import say_problems
from games.queries.tables.table import Player, Setup, Table
from games.words import Text
from games.words.sentences import as_name, joined

from . import describe
from .context import shared_context
from .duration import minutes
from .options_form import options_form
from .viewer import Viewer


class Tag(NamedTuple):
    text: Text
    tone: str = ""
    icon: str = ""


class SeatRow(NamedTuple):
    player: Player
    tags: list[Tag]
    is_mine: bool
    may_remove: bool
    may_rename: bool


def waiting_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    setup, context = table.setup, shared_context(table, viewer)
    mine, chosen = context["mine"], setup.options
    has_host = not setup.table_kind.starts_when_full
    arranges = context["is_host"] and has_host
    bots = sum(player.user_id is None for player in table.players)
    people = len(table.players) - bots
    free_seats = max(0, setup.capacity - len(table.players))
    names = [as_name(player.name) for player in table.players]
    return context | {
        "heading": _heading(setup, is_host=context["is_host"], is_seated=bool(mine)),
        "why_closed": _why_closed(setup),
        "tags": list(_table_tags(setup, minutes(chosen, people, bots))),
        "rows": [_row(setup, player, player in mine, arranges) for player in table.players],
        "arranges": arranges,
        "form": options_form(chosen, people, bots) if arranges else None,
        "problems": [joined([p]) for p in say_problems(setup.problems, names, setup.capacity)],
        "free_seats": free_seats,
        "asks_name": not (viewer.has_account or chosen["is_public"] or chosen["is_rated"]),
        "turns_guests_away": chosen["is_rated"]
        and not (viewer.has_account or setup.table_kind.is_rated_between_accounts),
        "may_share_device": free_seats and mine and has_host and not chosen["is_rated"],
        "is_unready": any(not player.is_ready for player in mine),
        "is_matched": any(player.is_matched for player in mine),
        "needs_account": chosen["is_rated"] and any(not (p.account or p.is_extra) for p in mine),
        "levels": BotLevel.choices,
        "head_starts": range(setup.spots - 1, 0, -1),
    }


def _heading(setup: Setup, *, is_host: bool, is_seated: bool) -> str:
    if setup.table_kind.starts_when_full:
        return _("Finding you a game…")
    if is_host:
        return _("Your table")
    return _("You’re in!") if is_seated else _("Come and play Trash!")


def _why_closed(setup: Setup) -> str:
    if setup.ending == Ending.STOPPED:
        return _("An admin closed it before any cards were dealt.")
    if setup.ending == Ending.EXPIRED:
        return _("It stood empty for too long before any cards were dealt.")
    return _("It was put away before any cards were dealt.")


def _table_tags(setup: Setup, takes: int) -> Iterator[Tag]:
    chosen = setup.options
    yield Tag(_("Public"), icon="globe") if chosen["is_public"] else Tag(_("Private"), icon="lock")
    if not chosen["is_rated"]:
        yield Tag(_("Casual"))
    elif setup.table_kind.is_rated_between_accounts:
        yield Tag(_("Rated between accounts"), "hot", "trophy")
    else:
        yield Tag(_("Rated"), "hot", "trophy")
    yield Tag(_("About %(minutes)s min") % {"minutes": takes})
    if setup.clock:
        yield Tag(_("%(seconds)s s a turn") % {"seconds": setup.clock}, icon="clock")
    if chosen["speed"] != Speed.NORMAL:
        yield Tag(describe.SPEEDS[chosen["speed"]])
    yield from map(Tag, describe.house_rules(setup))


def _row(setup: Setup, player: Player, is_mine: bool, arranges: bool) -> SeatRow:
    return SeatRow(
        player,
        list(_seat_tags(setup, player, is_mine)),
        is_mine,
        may_remove=player.is_extra if is_mine else arranges,
        may_rename=is_mine and not setup.options["is_public"] and not player.account,
    )


def _seat_tags(setup: Setup, player: Player, is_mine: bool) -> Iterator[Tag]:
    if is_mine:
        yield Tag(
            _("This device") if player.is_extra else pgettext("a player’s name", "You"), "good"
        )
    elif player.is_extra:
        yield Tag(_("Shares a device"))
    elif player.is_away:
        yield Tag(_("Away"))
    is_host = player.user_id == setup.host_id and not player.is_extra
    if player.bot_level:
        yield Tag(_("Easy computer") if player.bot_level == BotLevel.EASY else _("Sharp computer"))
    elif is_host and not setup.table_kind.starts_when_full:
        yield Tag(_("Host"))
    if 0 < (spots := player.head_start) < setup.spots:
        message = ngettext("Head start: %(count)s spot", "Head start: %(count)s spots", spots)
        yield Tag(message % {"count": spots}, "hot")
    if player.starts:
        yield Tag(pgettext("a player who goes first", "Starts"), "hot")
    if not player.is_ready:
        yield Tag(_("Not ready"))
