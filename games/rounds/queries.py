"""A club's rounds and cups as they stand."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import combinations, groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q

from games.clubs.queries import leaders_among, memberships_of
from games.models import (
    OPEN,
    Club,
    Cup,
    CupPlayer,
    Ending,
    FirstTap,
    Game,
    Membership,
    Result,
    Round,
    Seat,
    Status,
)
from games.models.options import OPTIONS
from games.tables.queries.integrity import sound_state
from games.tables.queries.outcome import Outcome
from games.tools.errors import Damaged

ROUNDS_REMEMBERED = 40
# A round is private and casual, and its leader is its clock.
FIXED_OPTIONS = {"is_public": False, "is_rated": False, "max_seats": 3, "turn_seconds": 0}


class History(NamedTuple):
    """Of a club's recent rounds. A later round weighs more."""

    meetings: Counter[frozenset[int]]
    threes: Counter[int]


def options_of(club: Club) -> dict[str, Any]:
    stored = json.loads(club.options or "{}")
    chosen = {option.name: stored.get(option.name, option.column.default) for option in OPTIONS}
    return chosen | FIXED_OPTIONS


def latest_round(club: Club) -> Round | None:
    return club.rounds.order_by("-number").first()


def is_running(round_: Round | None) -> bool:
    return round_ is not None and round_.tables.filter(status__in=OPEN).exists()


def open_codes(round_: Round) -> list[str]:
    """The older first, which is the order to lock them in."""
    games = round_.tables.filter(status__in=OPEN)
    return list(games.order_by("pk").values_list("code", flat=True))


def players_among(memberships: Sequence[Membership]) -> list[Membership]:
    """Whom a round seats, if they are here. `memberships` are as `memberships_of` gives them."""
    leaders = leaders_among(memberships)
    return [each for each in memberships if each.leader_plays or each.user_id not in leaders]


def here_among(memberships: Sequence[Membership], now: datetime) -> list[Membership]:
    players = players_among(memberships)
    return [each for each in players if each.here_until and each.here_until > now]


def latecomers(round_: Round, memberships: Sequence[Membership], now: datetime) -> list[Membership]:
    """Someone whose table was stopped with no result can be dealt in again."""
    seats = Seat.objects.filter(game__round=round_)
    counting = seats.filter(Q(game__status__in=OPEN) | Q(place__isnull=False))
    seated = set(counting.values_list("user", flat=True))
    return [each for each in here_among(memberships, now) if each.user_id not in seated]


def history_of(club: Club, before: int) -> History:
    first = before - ROUNDS_REMEMBERED
    games = Game.objects.filter(round__club=club, round__number__gt=first)
    seats = Seat.objects.filter(game__in=games, user__isnull=False).order_by("game")
    history = History(Counter(), Counter())
    rows = seats.values_list("game", "game__round__number", "user")
    for (_, number), table in groupby(rows, key=lambda row: row[:2]):
        people = [user for _, _, user in table]
        for pair in combinations(people, 2):
            history.meetings[frozenset(pair)] += number - first
        for person in people if len(people) > 2 else ():
            history.threes[person] += number - first
    return history


# A cup's standings. While it runs they are read from its tables, and afterwards from its rows.


FIRST, BETWEEN, LAST = 3, 2, 1  # stars
PODIUM = 3


class CupRow(NamedTuple):
    rank: int  # equals share one
    user_id: int | None  # None for someone who has been deleted
    stars: int
    games: int


class Scores(NamedTuple):
    stars: Counter[int]
    games: Counter[int]


def open_cup(club: Club) -> Cup | None:
    return club.cups.filter(ended_at=None).first()


def stars_for(place: int, places: Sequence[int]) -> int:
    """By the table's places alone, so that stars agree with its result.

    Everyone who plays gets some, and a three gives about as many each as a pair.
    """
    if place == len(places):
        return LAST
    return FIRST if place == 1 and places.count(1) == 1 else BETWEEN


def scores_so_far(cup: Cup) -> Scores:
    is_void = Exists(Result.objects.filter(game=OuterRef("game"), is_void=True))
    seats = Seat.objects.filter(~is_void, game__round__cup=cup, place__isnull=False)
    tables = defaultdict(list)
    for game, user, place in seats.values_list("game", "user", "place"):
        tables[game].append((user, place or 0))
    scores = Scores(Counter(), Counter())
    for table in tables.values():
        places = [place for _, place in table]
        for user, place in table:
            if user:
                scores.stars[user] += stars_for(place, places)
                scores.games[user] += 1
    return scores


def is_cancelled(cup: Cup) -> bool:
    """It ended before any game had counted, so it has no podium and is listed nowhere."""
    return cup.ended_at is not None and not any(player.games for player in cup.players.all())


def standings(cup: Cup) -> list[CupRow]:
    rows = [
        CupRow(0, *row) for row in cup.players.order_by("pk").values_list("user", "stars", "games")
    ]
    if cup.ended_at is None:
        stars, games = scores_so_far(cup)
        rows = [CupRow(0, pk, stars[pk], games[pk]) for _, pk, _, _ in rows if pk]
    rows.sort(key=lambda row: -row.stars)
    ranked = [row.stars for row in rows]
    return [row._replace(rank=1 + ranked.index(row.stars)) for row in rows]


def podium(rows: Sequence[CupRow]) -> list[list[CupRow]]:
    """Its steps, the top one first. Equals share a step, and use up the places below it."""
    steps = ([row for row in rows if row.rank == n and row.games] for n in range(1, PODIUM + 1))
    return [step for step in steps if step]


def cups_and_winners(club: Club, most: int | None = None) -> list[tuple[Cup, list[int | None]]]:
    """The newest first, each with its winners' user ids."""
    cups = list(club.cups.order_by("-pk")[:most])
    ended = [cup.pk for cup in cups if cup.ended_at]
    # Any game gives stars, so a cup that has ended with none was cancelled.
    scored = CupPlayer.objects.filter(cup__in=ended, stars__gt=0).order_by("-stars", "user")
    best: dict[int, int] = {}
    winners: dict[int, list[int | None]] = defaultdict(list)
    for cup_id, user_id, stars in scored.values_list("cup", "user", "stars"):
        if best.setdefault(cup_id, stars) == stars:
            winners[cup_id].append(user_id)
    return [(cup, winners[cup.pk]) for cup in cups if cup.pk in best or not cup.ended_at]


# A round's tables as its board shows them. Only a table that has changed is read again.


WRONG_IN_A_ROW = 3
LATELY = timedelta(minutes=5)


class SeatProgress(NamedTuple):
    seat_id: int
    user_id: int | None
    bot: str
    filled: int
    spots: int
    has_turn: bool
    has_left: bool
    is_away: bool
    won: bool
    is_ahead: bool  # alone in front when the round was ended


class Progress(NamedTuple):
    revision: int
    code: str
    is_open: bool
    hand: int  # 0 unless it is a match
    waiting_since: datetime | None  # for a move; None while paused
    seats: tuple[SeatProgress, ...]


def progress_of(round_: Round, known: Mapping[int, Progress]) -> dict[int, Progress]:
    """By game id, in the order of dealing. `known` is an earlier answer."""
    revisions = dict(round_.tables.order_by("pk").values_list("pk", "revision"))
    changed = [pk for pk, at in revisions.items() if pk not in known or known[pk].revision != at]
    games = list(
        Game.objects.filter(pk__in=changed)
    )  # first, so that no seat is older than its game
    seats = defaultdict(list)
    for seat in Seat.objects.filter(game__in=changed):
        seats[seat.game_id].append(seat)
    found = {**known, **{game.pk: _progress(game, seats[game.pk]) for game in games}}
    return {pk: found[pk] for pk in revisions if pk in found}


def struggling(round_: Round, now: datetime) -> set[int]:
    """Those whose last few first taps in this round were all wrong."""
    people = Seat.objects.filter(game__round=round_).values("user")
    taps = FirstTap.objects.filter(user__in=people, made_at__gt=now - LATELY, game__round=round_)
    wrong: dict[int, int] = {}
    for user, number, tapped in taps.order_by("version").values_list("user", "number", "tapped"):
        wrong[user] = 0 if tapped == number else wrong.get(user, 0) + 1
    return {user for user, count in wrong.items() if count >= WRONG_IN_A_ROW}


def _progress(game: Game, seats: Sequence[Seat]) -> Progress:
    view = None
    with suppress(Damaged):
        state = sound_state(game, seats)
        view = state.view if state else None
    is_open = not game.is_over
    is_finished = game.status == Status.FINISHED
    winners = Outcome.of(game, seats, view).winners if view and is_finished else frozenset()
    firsts = [seat for seat in seats if seat.place == 1]
    standings = []
    for seat in seats:
        layout = view.layouts[seat.index] if view else ()
        standings.append(
            SeatProgress(
                seat.pk,
                seat.user_id,
                seat.bot,
                filled=len(layout) - layout.count(None),
                spots=len(layout),
                has_turn=is_open and seat.index == game.turn,
                has_left=seat.left_at is not None,
                is_away=is_open and seat.is_away,
                won=seat.index in winners,
                is_ahead=game.ending == Ending.CALLED and firsts == [seat],
            )
        )
    hand = view.hand if view and view.options.length != "hand" else 0
    since = None if game.is_paused else game.active_at
    return Progress(game.revision, game.code, is_open, hand, since, tuple(standings))


# A club as it stands, for its members' screens to follow.


PODIUM_TIME = timedelta(minutes=2)  # a screen that wakes later than this stays where it is


class ClubNow(NamedTuple):
    club: Club
    members: dict[int, Membership]  # by user id
    leaders: set[int]
    round: Round | None  # the latest
    tables: dict[int, str]  # the code of each person's table, while it is open
    podium_for: set[int]  # the players of a cup that has just ended

    @property
    def is_over_days(self) -> bool:
        return bool(self.round and self.round.cup and self.round.cup.is_over_days)

    def admits(self, user_id: int, *, to_board: bool) -> bool:
        return user_id in (self.leaders if to_board else self.members)


def club_now(club_id: int, now: datetime) -> ClubNow | None:
    if (club := Club.objects.filter(pk=club_id).first()) is None:
        return None
    memberships = memberships_of(club)
    round_ = club.rounds.select_related("cup").order_by("-number").first()
    tables: dict[int, str] = {}
    podium_for: set[int] = set()
    if round_:
        seats = Seat.objects.filter(game__round=round_, game__status__in=OPEN, resigned=False)
        rows = seats.values_list("user", "device", "game__code")
        tables = {device: code for _, device, code in rows if device}
        tables |= {user: code for user, _, code in rows if user}
        cup = round_.cup
        if cup and cup.ended_at and now - cup.ended_at < PODIUM_TIME and not is_cancelled(cup):
            podium_for = set(cup.players.values_list("user", flat=True))
    members = {each.user_id: each for each in memberships}
    return ClubNow(club, members, leaders_among(memberships), round_, tables, podium_for)
