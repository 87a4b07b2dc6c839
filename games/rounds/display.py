"""A club's live board as HTML: a frame, and a tile for each table."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from games.bots import BOTS
from games.clubs.display import badge_html
from games.clubs.queries import names_in_club, waiting_to_join
from games.models import Membership
from games.people.queries.sessions import Login
from games.tables.display.pieces import one_line
from games.tables.queries.pace import ABSENT_OVER_DAYS_AFTER
from games.words.guest_names import FORMER_PLAYER, translated_name
from games.words.sorting import alphabetical

from . import signals
from .queries import (
    ClubNow,
    CupRow,
    Progress,
    SeatProgress,
    here_among,
    is_cancelled,
    latecomers,
    players_among,
    standings,
    struggling,
)

STUCK_AFTER = timedelta(seconds=30)
TOP_OF_CUP = 6
_TILES = "<!--tiles-->"
_KEYS = mark_safe("<!--keys-->")  # where a page puts its forms' hidden fields


class Drawing(NamedTuple):
    frame: str
    tiles: tuple[str, ...]

    def whole(self, form_fields: str = "") -> str:
        """Only a page passes the hidden fields; scripts add them elsewhere."""
        return self.frame.replace(_TILES, "".join(self.tiles)).replace(_KEYS, form_fields)

    def update_from(self, old: "Drawing | None") -> str:
        """The whole board, or the tiles that differ, or nothing."""
        if old is None or old.frame != self.frame or len(old.tiles) != len(self.tiles):
            return self.whole()
        changed = (new for new, was in zip(self.tiles, old.tiles, strict=True) if new != was)
        return "".join(changed).replace(_KEYS, "")


class _Row(NamedTuple):
    seat: SeatProgress
    name: str
    badge: str
    trouble: str


class _Player(NamedTuple):
    user_id: int
    name: str
    badge: str
    is_pupil: bool
    is_here: bool
    is_by_door: bool
    is_by_card: bool
    may_be_at_home: bool
    has_had_a_turn: bool


class ClubBoard:
    """It lasts for one reading of the club. Moves in between redraw only their tiles."""

    def __init__(self, now: ClubNow, tables: Mapping[int, Progress], at: datetime) -> None:
        self.now, self.tables = now, tables
        self.is_running = any(table.is_open for table in tables.values())
        self._at = at
        self._struggling = struggling(now.round, at) if now.round and self.is_running else set()
        cup = now.round.cup if now.round else None
        self._cup = cup = None if cup and is_cancelled(cup) else cup
        self._asking = waiting_to_join(now.club).count()
        self._cup_rounds = cup.rounds.count() if cup else 0
        self._standings = standings(cup) if cup else []
        members = list(now.members.values())
        self._late = set(
            latecomers(now.round, members, at) if now.round and self.is_running else ()
        )
        self._people: dict[str, dict[int, tuple[str, str]]] = {}
        self._frames: dict[tuple[str, int, str], str] = {}

    def draw(self, leader_id: int, origin: str, at: datetime) -> Drawing:
        """In the active language."""
        language = get_language() or ""
        if language not in self._people:
            self._people[language] = _names_and_badges(self.now.members)
        people = self._people[language]
        if (key := (language, leader_id, origin)) not in self._frames:
            context = self._context(leader_id, origin, people) | {"csrf": _KEYS}
            self._frames[key] = one_line(render_to_string("rounds/board/_board.html", context))
        tiles = []
        for number, table in enumerate(self.tables.values(), 1):
            rows = tuple(
                _Row(seat, *_person(seat, people), self._trouble(table, seat, at))
                for seat in table.seats
            )
            shown = table._replace(revision=0, waiting_since=None)
            has_menu = table.is_open and not self.now.is_over_days
            tiles.append(_tile(self.now.club.pk, number, shown, rows, has_menu, language))
        return Drawing(self._frames[key], tuple(tiles))

    def _trouble(self, table: Progress, seat: SeatProgress, at: datetime) -> str:
        if not (table.is_open and seat.user_id) or seat.has_left:
            return ""
        waited = at - table.waiting_since if seat.has_turn and table.waiting_since else timedelta()
        if self.now.is_over_days:
            return "away" if waited >= ABSENT_OVER_DAYS_AFTER else ""
        if seat.is_away:
            return "away"
        return "stuck" if waited >= STUCK_AFTER or seat.user_id in self._struggling else ""

    def _context(
        self, leader_id: int, origin: str, people: Mapping[int, tuple[str, str]]
    ) -> dict[str, Any]:
        now, members = self.now, list(self.now.members.values())
        players = sorted(players_among(members), key=lambda m: alphabetical(people[m.user_id][0]))
        present = set(here_among(members, self._at))
        here = [each for each in players if each in present]
        answers = signals.drawing_board.answers(club=now.club, origin=origin)
        handed_in = {key: value for more in answers for key, value in more.items()}
        language = get_language()
        roll = [
            _Player(
                each.user_id,
                *people[each.user_id],
                is_pupil=each.user.is_pupil,
                is_here=each in present,
                is_by_door=each.is_in,
                is_by_card=each.user_id in handed_in.get("with_cards", ()),
                may_be_at_home=each.user_id in handed_in.get("cards_waiting", ()),
                has_had_a_turn=each.user_id in handed_in.get("have_had_a_turn", ()),
            )
            for each in players
        ]
        return {
            **handed_in,
            "club": now.club,
            "round": now.round,
            "seen": now.round.number if now.round else 0,
            "is_running": self.is_running,
            "table_count": len(self.tables),
            "has_pupils": any(each.user.is_pupil for each in members),
            "asking": self._asking,
            "is_alone": len(members) < 2,
            "players": [_player(now.club.pk, each, language) for each in roll],
            "here_count": len(here),
            "late": [people[each.user_id] for each in here if each in self._late],
            "leader_plays": now.members[leader_id].leader_plays,
            "own_children": [
                (each, people[each.user_id][0])
                for each in members
                if each.user.guardian_id == now.members[leader_id].user.household_id
                and (each.leader_plays or each not in present)
            ],
            "cup": self._cup,
            "is_in_cup": self._cup is not None and self._cup.ended_at is None,
            "cup_round": min(self._cup_rounds + (not self.is_running), self._cup.length)
            if self._cup
            else 0,
            "may_cancel_cup": not any(row.games for row in self._standings),
            "top": [
                (row, *who)
                for row in _top_of(self._standings)
                if (who := people.get(row.user_id or 0))
            ],
        }


def _top_of(rows: Sequence[CupRow]) -> list[CupRow]:
    """Equals are named all together, or not at all."""
    to_beat = rows[TOP_OF_CUP].stars if len(rows) > TOP_OF_CUP else 0
    return [row for row in rows if row.stars > to_beat]


def _names_and_badges(members: Mapping[int, Membership]) -> dict[int, tuple[str, str]]:
    names = names_in_club([each.user for each in members.values()])
    return {
        pk: (names[pk], badge_html(each.colour, each.user.badge_face))
        for pk, each in members.items()
    }


def _person(seat: SeatProgress, people: Mapping[int, tuple[str, str]]) -> tuple[str, str]:
    if seat.bot:
        return BOTS[seat.bot], badge_html("", f"bots/{seat.bot}")
    return people.get(seat.user_id or 0) or (
        translated_name(FORMER_PLAYER),
        badge_html("", "mascot"),
    )


@lru_cache(maxsize=1024)
def _player(club_id: int, player: _Player, language: str) -> str:
    """The roll is drawn again whenever anyone arrives, and only their line is new."""
    context = {"club_id": club_id, "player": player, "csrf": _KEYS}
    return mark_safe(one_line(render_to_string("rounds/board/_player.html", context)))


@lru_cache(maxsize=1024)
def _tile(
    club_id: int,
    number: int,
    table: Progress,
    rows: tuple[_Row, ...],
    has_menu: bool,
    language: str,
) -> str:
    context = {
        "club_id": club_id,
        "number": number,
        "table": table,
        "rows": rows,
        "has_menu": has_menu,
        "csrf": _KEYS,
    }
    return one_line(render_to_string("rounds/board/_tile.html", context))


# What a member's screen is told about where it should be.


def directions(now: ClubNow, login: Login) -> dict[str, Any]:
    """A screen goes to each address once for each `login`."""
    round_, member = now.round, now.members[login.user_id]
    code, is_pupil = now.tables.get(login.user_id), member.user.is_pupil
    is_in_class = is_pupil and member.here_until and member.here_until > timezone.now()
    cup = round_.cup if round_ and login.user_id in now.podium_for else None
    return {
        "person": str(login.user_id),
        "login": sha256(login.session_key.encode()).hexdigest()[:8],
        "table": reverse("table:page", args=[code]) if code else "",
        "podium": cup.get_absolute_url() if cup else "",
        "isPupil": is_pupil,
        "isOverDays": now.is_over_days,
        "isPaused": bool(is_in_class and round_ and round_.is_paused and now.tables),
    }
