"""What the waiting room's templates are given."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import BotLevel, Ending, Speed
from games.people.queries.household import Relative
from games.tables.queries.readiness import say_problems
from games.tables.queries.table import Player, Setup, Table
from games.words import Text
from games.words.sentences import as_name, joined, listed

from . import describe
from .context import invitation_link, shared_context
from .describe import minutes
from .options_form import options_form
from .viewer import Viewer


def invitation_message(table: Table, viewer: Viewer, mine: Sequence[Player]) -> str:
    """For a challenge or a rematch that the viewer has agreed to. Empty if nobody is awaited."""
    setup = table.setup
    if setup.clock or not (setup.starts_when_ready and mine and all(p.is_ready for p in mine)):
        return ""
    names = [
        player.name
        for player in table.players
        if player.user_id and player not in mine and not player.is_extra
        if player.is_away or not player.is_ready
    ]
    if not names:
        return ""
    # Translators: a message that one player sends to one or more others, by a chat app.
    message = ngettext(
        "%(names)s, come and play Trash with me! The table is ready: %(link)s",
        "%(names)s, come and play Trash with me! The table is ready: %(link)s",
        len(names),
    )
    return message % {"names": listed(names), "link": invitation_link(viewer.origin, setup.code)}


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
    is_unready = any(not player.is_ready for player in mine)
    others = [player for player in table.players if player.user_id and player not in mine]
    me = next((relative for relative in viewer.household if relative.is_chosen), None)
    is_invitation = setup.starts_when_ready and bool(mine)
    awaited = [p for p in others if not p.is_ready] if is_invitation and not is_unready else []
    unapproved = [player for player in table.players if player.user_id in setup.unapproved]
    own_children = [one.user_id for one in viewer.household if mine and not viewer.is_child]
    # A child who has asked for a game has only to wait for it.
    has_options = arranges and not (viewer.is_child and awaited)
    return context | {
        "heading": _heading(
            setup, context["is_host"], bool(mine), awaited, is_invitation and is_unready
        ),
        "awaited": awaited,
        "has_company": bool(others),  # otherwise leaving closes the table
        "is_someone_away": any(player.is_away for player in others),
        "askers": [p for p in others if p.is_ready] if is_invitation and is_unready else [],
        "may_decline": is_invitation and is_unready,
        "me": me,
        "offers_name": me and mine and me.is_due_name_offer and _goes_unnamed(me, mine),
        "relatives": _relatives(table, viewer, mine, free_seats),
        "is_child": viewer.is_child,
        "has_child": viewer.is_child or any(player.is_child for player in table.players),
        "must_ask": viewer.is_child and any(player in mine for player in unapproved),
        "may_approve": any(player.user_id in own_children for player in unapproved),
        "why_closed": _why_closed(setup),
        "tags": list(_table_tags(setup, minutes(chosen, people, bots))),
        "rows": [_row(setup, player, player in mine, arranges, viewer) for player in table.players],
        "arranges": arranges,
        "form": options_form(chosen, people, bots) if has_options else None,
        "problems": [joined([p]) for p in say_problems(setup.problems, names, setup.capacity)],
        "free_seats": free_seats,
        "asks_name": not (
            viewer.has_account or viewer.is_child or chosen["is_public"] or chosen["is_rated"]
        ),
        "turns_guests_away": chosen["is_rated"]
        and not (viewer.has_account or setup.table_kind.is_rated_between_accounts),
        "may_share_device": free_seats and mine and has_host and not chosen["is_rated"],
        "is_unready": is_unready,
        "is_matched": any(player.is_matched for player in mine),
        "needs_account": chosen["is_rated"] and any(not (p.account or p.is_extra) for p in mine),
        "message_to_send": invitation_message(table, viewer, mine),
        "levels": BotLevel.choices,
        "head_starts": range(setup.spots - 1, 0, -1),
    }


def _relatives(
    table: Table, viewer: Viewer, mine: Sequence[Player], free_seats: int
) -> list[tuple[Relative, bool, str]]:
    """The row of faces: whether each has sat down on this device, and where a tap goes."""
    setup = table.setup
    if len(viewer.household) < 2 or setup.options["is_rated"] or not setup.is_among_friends:
        return []
    here = {player.user_id for player in mine if player.is_ready}
    asked = {player.user_id for player in table.players} - here
    if not free_seats and all(one.user_id not in asked for one in viewer.household):
        return []
    way_in = reverse("table:seat-relative", args=[setup.code])
    shared = [p for p in mine if p.device_id and p.is_ready and not p.is_extra]
    ways_out = {
        player.user_id: reverse("table:remove-seat", args=[setup.code, player.seat_id])
        for player in shared
        if len(shared) > 1  # a stray tap must not close the table
    }
    return [
        (one, one.user_id in here, ways_out.get(one.user_id, way_in))
        for one in viewer.household
        if free_seats or one.user_id in here | asked
        # A child seats her grown-up only beside a child.
        if one.user_id != viewer.device_id or not viewer.is_child or any(p.is_child for p in mine)
    ]


def _goes_unnamed(me: Relative, mine: Sequence[Player]) -> bool:
    return any(p.user_id == me.user_id and p.has_made_up_name and not p.is_extra for p in mine)


def _heading(
    setup: Setup, is_host: bool, is_seated: bool, awaited: Sequence[Player], is_asked: bool
) -> str:
    if is_asked:
        return _("You’re invited!")
    if awaited and setup.table_kind.starts_when_ready:
        return _("Challenge sent!")
    if setup.table_kind.starts_when_full:
        return _("Finding you a game…")
    if is_host:
        return _("Your table")
    return _("You’re in!") if is_seated else _("Come and play Trash!")


def _why_closed(setup: Setup) -> str:
    if setup.ending == Ending.STOPPED:
        return _("An admin closed it before any cards were dealt.")
    if setup.ending == Ending.DECLINED:
        return _("The answer was “not now”. Perhaps another time!")
    if setup.ending == Ending.EXPIRED and setup.table_kind.starts_when_ready:
        return _("Nobody answered the challenge in time.")
    if setup.ending == Ending.EXPIRED:
        return _("It stood empty for too long before any cards were dealt.")
    return _("It was put away before any cards were dealt.")


def _table_tags(setup: Setup, takes: int) -> Iterator[Tag]:
    chosen = setup.options
    yield Tag(_("Public"), icon="globe") if chosen["is_public"] else Tag(_("Private"), icon="lock")
    if chosen["is_rated"] and setup.table_kind.is_rated_between_accounts:
        yield Tag(_("Rated between accounts"), "hot", "trophy")
    elif chosen["is_rated"]:
        yield Tag(_("Rated"), "hot", "trophy")
    yield Tag(_("About %(minutes)s min") % {"minutes": takes})
    if setup.clock:
        yield Tag(_("%(seconds)s s a turn") % {"seconds": setup.clock}, icon="clock")
    if chosen["speed"] != Speed.NORMAL:
        yield Tag(describe.SPEEDS[chosen["speed"]])
    yield from map(Tag, describe.house_rules(setup))


def _row(setup: Setup, player: Player, is_mine: bool, arranges: bool, viewer: Viewer) -> SeatRow:
    return SeatRow(
        player,
        list(_seat_tags(setup, player, is_mine)),
        is_mine,
        may_remove=(player.is_extra or bool(player.device_id)) if is_mine else arranges,
        may_rename=is_mine
        and not setup.options["is_public"]
        and (player.is_extra or not (player.account or player.is_child or viewer.is_child)),
    )


def _seat_tags(setup: Setup, player: Player, is_mine: bool) -> Iterator[Tag]:
    if is_mine:
        is_shared = player.is_extra or player.device_id
        yield Tag(_("This device") if is_shared else pgettext("a player’s name", "You"), "good")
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
    if player.wins is not None:
        message = ngettext("%(count)s win so far", "%(count)s wins so far", player.wins)
        yield Tag(message % {"count": player.wins}, icon="star")
    if player.starts:
        yield Tag(pgettext("a player who goes first", "Starts"), "hot")
    if not player.is_ready:
        yield Tag(_("Not ready"))
