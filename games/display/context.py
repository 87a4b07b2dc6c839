"""What the table's templates are given."""

from typing import Any

from django.conf import settings

from games.accounts.models import PlayStyle
from games.codes import spaced
from games.models import Speed
from games.queries.tables.table import Player, Table
from games.services.tables.reactions import REACTIONS

from . import describe, ending, pieces
from .viewer import Perspective, Viewer

STYLE_HINTS = {
    PlayStyle.GUIDED: "The right spot glows, and you tap it.",
    PlayStyle.COUNTING: "Nothing glows: you find the spot. A wrong tap costs nothing.",
    PlayStyle.QUICK: "One tap a turn. The rest plays itself.",
}


def invitation_link(origin: str, code: str) -> str:
    """The site may know a better address than the viewer's, which can be localhost."""
    return f"{settings.TRASH_LINK_ORIGIN or origin}/t/{code}/"


def dealt_context(
    table: Table, viewer: Viewer, me: Perspective, parts: pieces.Pieces
) -> dict[str, Any]:
    view, setup = table.view, table.setup
    assert view is not None
    seats: list[dict[str, Any]] = [
        {
            "player": player,
            "is_you": player.seat == me.words.you,
            "is_mine": player in me.mine,
            "size": view.sizes[player.seat],
            "is_one_row": len(layout) <= 5,
            "face_down": layout.count(None),
            "to_go": parts[f"to_go{player.seat}"],
            "spots": "".join(parts[f"s{player.seat}-{n}"] for n in range(1, len(layout) + 1)),
        }
        for player, layout in zip(table.players, view.layouts, strict=True)
    ]
    front, anchor = me.front.seat, me.mine[0].seat if me.mine else me.front.seat
    # Clockwise from one fixed seat: when a shared device turns, only its own two change places.
    around = [anchor if n == front else n for n in (*range(anchor + 1, len(seats)), *range(anchor))]
    return (
        shared_context(table, viewer)
        | {
            "front": seats[front],
            "others": [seats[n] for n in around],
            "standings": sorted(seats, key=lambda seat: (seat["player"].place or 0, seat["size"])),
            "log": "".join(pieces.log_line(line, me) for line in reversed(table.log.splitlines())),
            "is_playing": setup.status == "playing",
            "can_resign": any(not player.resigned for player in me.mine),
            "can_take_back": any(player.has_left and not player.resigned for player in me.mine),
            "can_claim": any(player.may_claim for player in me.mine),
            "absentees": _absentees(table, viewer),
            "profiles": [player for player in table.players if player.account],
            "rematch_code": setup.rematch_code if me.mine or not setup.rematch_is_secret else "",
            "reactions": REACTIONS.items(),
        }
        | ({} if setup.status == "playing" else _result(table, me))
    )


def _result(table: Table, me: Perspective) -> dict[str, Any]:
    return {
        "headline": ending.headline(table, me.words),
        "explanation": ending.explanation(table, me),
        "celebrates": ending.celebrates(table, me),
        "has_win_to_keep": ending.has_win_to_keep(table, me),
    }


def _absentees(table: Table, viewer: Viewer) -> list[tuple[Player, bool, bool]]:
    """Other people, with whether the viewer may offer their seat to a bot, and send its link."""
    setup = table.setup
    sends_links = setup.host_id == viewer.user_id and not setup.options["is_public"]
    rows = [
        (p, not setup.clock and not p.has_left, sends_links and not p.account and not p.is_extra)
        for p in table.players
        if p.user_id not in (None, viewer.user_id) and not p.resigned
    ]
    return [row for row in rows if row[1] or row[2]]


def shared_context(table: Table, viewer: Viewer) -> dict[str, Any]:
    setup = table.setup
    url = f"/t/{setup.code}/"
    return {
        "setup": setup,
        "players": table.players,
        "viewer": viewer,
        "mine": table.players_of(viewer.user_id),
        "is_host": viewer.user_id is not None and viewer.user_id == setup.host_id,
        "must_look": any(player.must_look for player in table.players_of(viewer.user_id)),
        "url": url,
        "link": invitation_link(viewer.origin, setup.code),
        "code": spaced(setup.code),
        "title": describe.title(setup),
        "wild_rule": describe.wild_rule(setup),
        "house_rules": describe.house_rules(setup),
        "styles": STYLE_HINTS.items(),
        "speed": Speed(setup.options["speed"]).label,
        "speeds": Speed.choices,
    }
