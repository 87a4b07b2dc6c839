"""What the table's templates are given."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.accounts.models import PLAIN_CARDS, PlayStyle
from games.models import BotLevel, Exit, Speed
from games.tables.queries.table import Player, Table
from games.tools.codes import spaced
from games.words import Text

from . import describe, pieces, result
from .viewer import Perspective, Viewer, preferences_context

ONE_ROW = 5  # spots
STYLE_HINTS = {
    PlayStyle.GUIDED: gettext_lazy("The right spot glows, and you tap it."),
    PlayStyle.COUNTING: gettext_lazy(
        "Nothing glows: you find the spot. A wrong tap costs nothing."
    ),
    PlayStyle.BLANK: gettext_lazy("The spots have no numbers, so you count along them."),
    PlayStyle.QUICK: gettext_lazy("One tap a turn. The rest plays itself."),
}
_BOT_LEVELS: dict[str, Text] = {
    BotLevel.EASY: gettext_lazy("easy computer"),
    BotLevel.SHARP: gettext_lazy("sharp computer"),
}


def invitation_link(origin: str, code: str) -> str:
    return link_to_send(origin, "table:page", code)


def link_to_send(origin: str, route: str, *args: str) -> str:
    """The site may know a better address than the viewer's, which can be localhost."""
    return f"{settings.TRASH_LINK_ORIGIN or origin}{reverse(route, args=args)}"


def dealt_context(
    table: Table, viewer: Viewer, me: Perspective, parts: pieces.Pieces
) -> dict[str, Any]:
    setup = table.setup
    back = {"next": reverse("table:page", args=[setup.code])}
    return (
        shared_context(table, viewer)
        | preferences_context(viewer, me)
        | _board_context(table, viewer, me, parts)
        | {
            "can_resign": any(not player.resigned for player in me.mine),
            # In a round, a child's slip would end their partner's game too.
            "offers_resigning": not (setup.table_kind.is_run_by_club and viewer.is_child),
            "can_take_back": any(player.has_left and not player.resigned for player in me.mine),
            "can_claim": any(player.may_claim for player in me.mine),
            "absentees": _absentees(table, viewer),
            "profiles": [
                (p, "" if p in me.mine else reverse("report", args=[p.account], query=back))
                for p in table.players
                if p.account and not viewer.is_child
            ],
            "rematch_code": setup.rematch_code if me.mine or not setup.rematch_is_secret else "",
            "sign_up": reverse("signup", query=back),
            "log_in": reverse("login", query=back),
        }
        | ({} if setup.status == "playing" else _result(table, me))
    )


def standings(table: Table, language: str) -> list[dict[str, Any]]:
    view = table.view
    assert view is not None
    # In one hand, a smaller layout is a head start and no lead.
    is_match = view.options.length != "hand"
    order = sorted(table.players, key=lambda p: (p.place or 0, is_match and view.sizes[p.seat]))
    return [
        {
            "player": player,
            "place": player.place and _ordinal(player.place, language),
            "standing": _standing(
                player, table, view.sizes[player.seat], view.layouts[player.seat].count(None)
            ),
        }
        for player in order
    ]


def in_one_row(table: Table) -> tuple[bool, ...]:
    """For each seat's layout."""
    assert table.view is not None
    return tuple([len(layout) <= ONE_ROW for layout in table.view.layouts])


def _board_context(
    table: Table, viewer: Viewer, me: Perspective, parts: pieces.Pieces
) -> dict[str, Any]:
    view, setup = table.view, table.setup
    assert view is not None
    featured = result.featured_seats(table, me)
    seats: list[dict[str, Any]] = [
        {
            "player": player,
            "is_you": player.seat == me.words.you,
            "badge": parts[f"badge{player.seat}"],
            "score": parts.get(f"score{player.seat}", ""),
            "is_featured": player.seat in featured,
            "is_one_row": is_one_row,
            "to_go": parts[f"to_go{player.seat}"],
            "spots": "".join(parts[f"s{player.seat}-{n}"] for n in range(1, len(layout) + 1)),
        }
        for player, layout, is_one_row in zip(
            table.players, view.layouts, in_one_row(table), strict=True
        )
    ]
    front, anchor = me.front.seat, me.mine[0].seat if me.mine else me.front.seat
    # Clockwise from one fixed seat: when a shared device turns, only its own two change places.
    around = [anchor if n == front else n for n in (*range(anchor + 1, len(seats)), *range(anchor))]
    return {
        "mine": me.mine,
        "seats": seats,
        "front": seats[front],
        "is_tied": len(featured) > 1,
        "counting_level": me.level,
        "has_blank_backs": me.has_blank_backs,
        "has_card_set": any(player.card_set != PLAIN_CARDS for player in me.mine),
        "others": [seats[n] for n in around],
        "standings": standings(table, viewer.language),
        "log": pieces.log_lines(table.log, me),
        "is_playing": setup.status == "playing",
    }


@cache
def _ordinal(place: int, language: str) -> str:
    """Django translates all ten endings for each number."""
    return ordinal(place) or ""


def _standing(player: Player, table: Table, size: int, face_down: int) -> str:
    """What the standings say of someone who has not won."""
    if player.resigned:
        return pgettext("a player who resigned", "left")
    if player.exit == Exit.TIMED_OUT:
        # Translators: beside the name of a player who ran out of time.
        return _("timed out")
    if table.setup.options["length"] != "hand":
        return ngettext("%(size)s spot", "%(size)s spots", size) % {"size": size}
    if player.place:
        # Translators: how many of a player's cards are still face down.
        return ngettext("%(count)s to go", "%(count)s to go", face_down) % {"count": face_down}
    return str(_BOT_LEVELS.get(player.bot_level, ""))


def _result(table: Table, me: Perspective) -> dict[str, Any]:
    celebrates = result.celebrates(table, me)
    mood = "cheer" if celebrates else "sleep" if table.setup.status == "aborted" else "bin"
    return {
        "headline": result.headline(table, me.words),
        "explanation": result.explanation(table, me),
        "celebrates": celebrates,
        "mascot": f"games/art/mascot-{mood}.svg",
        "has_win_to_keep": result.has_win_to_keep(table, me),
    }


def _absentees(table: Table, viewer: Viewer) -> list[tuple[Player, bool, bool]]:
    """Other people, with whether the viewer may offer their seat to a bot, and send its link."""
    setup = table.setup
    mine = viewer.players(table)
    is_open_to_link = not (setup.options["is_public"] or setup.is_members_only)
    sends_links = _is_host(table, mine) and is_open_to_link and not viewer.is_child
    may_replace = not (setup.clock or viewer.is_child)
    rows = [
        (p, may_replace and not p.has_left, sends_links and _is_grown_guest(p))
        for p in table.players
        if p.user_id and p not in mine and not p.resigned
    ]
    return [row for row in rows if row[1] or row[2]]


def _is_grown_guest(player: Player) -> bool:
    return not (player.account or player.is_extra or player.is_child)


def _is_host(table: Table, mine: Sequence[Player]) -> bool:
    return any(player.user_id == table.setup.host_id for player in mine)


def shared_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    setup, mine = table.setup, viewer.players(table)
    return {
        "setup": setup,
        "players": table.players,
        "viewer": viewer,
        "mine": mine,
        # A player whose browser is new to the site looks like any other watcher.
        "may_be_seated": setup.is_among_friends
        and not (mine or viewer.has_account or viewer.is_child),
        "is_host": _is_host(table, mine),
        "must_look": any(player.must_look for player in mine),
        "link": invitation_link(viewer.origin, setup.code),
        "code": spaced(setup.code),
        "title": describe.title(setup),
        "styles": STYLE_HINTS.items(),
        "may_choose_style": not viewer.is_child,
        "speeds": Speed.choices,
    }
