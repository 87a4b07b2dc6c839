"""Seats a round's players and deals their tables. The caller holds the club's lock."""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import combinations

from games.accounts.models import User
from games.bots import BOTS
from games.clubs.queries import way_of
from games.clubs.signals import announce_club
from games.models import BotLevel, Club, Cup, CupPlayer, Game, Kind, Membership, Round, Seat
from games.people.queries.acquaintance import blocks_between_households
from games.people.queries.devices import devices_of
from games.rounds.queries import (
    FIXED_OPTIONS,
    History,
    history_of,
    latest_round,
    options_of,
    scores_so_far,
)
from games.tables.services.dealing import deal_new_tables

Group = tuple[int, ...]

# Each outweighs any amount of the ones below it.
BLOCKED = 10**14
MET_IN_THIS_CUP = 10**10
SCORE_GAP = 10**5
MET_BEFORE = 10
TRIES = 12  # fresh shuffles, for a small group that swaps alone leave with a repeat
TRIES_UP_TO = 12  # people


def groups(
    people: Sequence[int],
    history: History,
    *,
    scores: Mapping[int, int],
    met_in_cup: Collection[frozenset[int]],
    blocked: Collection[frozenset[int]],
    chance: random.Random,
) -> list[Group]:
    """The best scores come first. Nobody sits with someone whom they are kept apart from."""

    @cache
    def cost(group: Group) -> int:
        total = sum(history.threes[person] for person in group) if len(group) > 2 else 0
        for one, other in combinations(group, 2):
            pair = frozenset((one, other))
            total += BLOCKED * (pair in blocked) + MET_IN_THIS_CUP * (pair in met_in_cup)
            total += SCORE_GAP * (scores.get(one, 0) - scores.get(other, 0)) ** 2
            total += MET_BEFORE * history.meetings[pair]
        return total

    def attempt() -> list[Group]:
        order = sorted(chance.sample(people, len(people)), key=lambda one: -scores.get(one, 0))
        found = _in_order(order)
        is_better = True
        while is_better:
            is_better = False
            for a, b in combinations(range(len(found)), 2):
                if now := cost(found[a]) + cost(found[b]):
                    best = min(_regroupings(found[a], found[b]), key=lambda g: sum(map(cost, g)))
                    if sum(map(cost, best)) < now:
                        (found[a], found[b]), is_better = best, True
        return found

    attempts = (attempt() for _ in range(TRIES if len(people) <= TRIES_UP_TO else 1))
    found = min(attempts, key=lambda tables: sum(map(cost, tables)))
    found = [part for group in found for part in _without_blocks(group, blocked)]
    return sorted(found, key=lambda group: -max(scores.get(one, 0) for one in group))


def _in_order(people: Sequence[int]) -> list[Group]:
    found = [tuple(people[n : n + 2]) for n in range(0, len(people), 2)]
    if len(found) > 1 and len(found[-1]) == 1:
        found[-2:] = [found[-2] + found[-1]]
    return found


def _regroupings(one: Group, other: Group) -> Iterator[tuple[Group, Group]]:
    """Every way to share the same people between a table of each size."""
    people = sorted(one + other)
    for first in combinations(people, len(one)):
        yield first, tuple(person for person in people if person not in first)


def _without_blocks(group: Group, blocked: Collection[frozenset[int]]) -> list[Group]:
    """Where a block could not be seated around, someone is left to play a bot."""
    parts: list[Group] = []
    for person in group:
        fits = (n for n, part in enumerate(parts) if _may_join(person, part, blocked))
        if (n := next(fits, None)) is None:
            parts.append((person,))
        else:
            parts[n] += (person,)
    return parts


def _may_join(person: int, group: Group, blocked: Collection[frozenset[int]]) -> bool:
    return all(frozenset((person, other)) not in blocked for other in group)


_chance = random.Random()


def deal_round(club: Club, players: Sequence[Membership], cup: Cup | None, now: datetime) -> Round:
    last = latest_round(club)
    number = last.number + 1 if last else 1
    round_ = Round.objects.create(club=club, cup=cup, number=number, started_at=now)
    deal_tables(round_, players, now)
    return round_


def deal_tables(round_: Round, players: Sequence[Membership], now: datetime) -> None:
    by_id = {each.user_id: each for each in players}
    # In the ledger's order, since a game of two of them may be ending.
    people = User.objects.filter(pk__in=by_id).order_by("pk")
    list(people.select_for_update(no_key=True).values_list("pk"))
    people.update(last_seated_at=now)
    cup = round_.cup
    if cup:
        entries = [CupPlayer(cup=cup, user_id=pk) for pk in by_id]
        CupPlayer.objects.bulk_create(entries, ignore_conflicts=True)
    together = [] if cup and cup.is_over_days else _at_one_screen(players)
    others = [pk for pk in by_id if not any(pk in group for group in together)]
    found = groups(
        others,
        history_of(round_.club, round_.number),
        scores=scores_so_far(cup).stars if cup else {},
        met_in_cup=_met_in(cup) if cup else (),
        blocked=_blocked([each.user for each in players]),
        chance=_chance,
    )
    tables = [[by_id[pk] for pk in group] for group in (*together, *found)]
    deal_new_tables([_table(round_, table, now) for table in tables], now)
    announce_club(round_.club_id)


def _table(round_: Round, players: Sequence[Membership], now: datetime) -> tuple[Game, list[Seat]]:
    game = Game(
        kind=Kind.CUP if round_.club.is_family else Kind.ROUND,
        club=round_.club,
        round=round_,
        is_paused=round_.is_paused,
        is_members_only=True,
        **options_of(round_.club),
    )
    return game, seats_for(game, players, _shared_screens(players), now)


def seats_for(
    game: Game, players: Sequence[Membership], screens: Mapping[int, int], now: datetime
) -> list[Seat]:
    """`screens` has whose device each plays at, if they share one. One alone gets a bot."""
    seats = [
        Seat(
            game=game,
            index=index,
            user=each.user,
            device_id=screens.get(each.user_id),
            **way_of(each)._asdict(),
            auto_wild=each.user.auto_wild,
            head_start_is_hosts=each.head_start is not None,
            is_away=not (each.here_until and each.here_until > now),
        )
        for index, each in enumerate(players)
    ]
    if len(seats) == 1:
        bot = _chance.choice(sorted(BOTS))
        seats.append(Seat(game=game, index=1, bot=bot, bot_level=BotLevel.EASY))
    return seats


def _at_one_screen(players: Sequence[Membership]) -> list[list[int]]:
    """A screen shows one table, so a leader and the children who play at theirs get their own."""
    seats = FIXED_OPTIONS["max_seats"]
    households = defaultdict(list)
    for user_id, screen in _screens([each.user for each in players if each.leader_plays]).items():
        households[screen].append(user_id)
    fitting = [group for group in households.values() if 1 < len(group) <= seats]
    return fitting if len(players) > seats else []


def _shared_screens(players: Sequence[Membership]) -> dict[int, int]:
    """Those of one household who have only its device between them, or have chosen it."""
    at_home = [
        each.user
        for each in players
        if each.leader_plays or not (each.user.guardian_id and devices_of(each.user))
    ]
    screens = _screens(at_home)
    sizes = Counter(screens.values())
    return {user_id: screen for user_id, screen in screens.items() if sizes[screen] > 1}


def _screens(people: Sequence[User]) -> dict[int, int]:
    """Whose device each plays at, by id. A child's is their guardian's, unless only the second
    parent is among these people."""
    seconds = {one.co_parent_of_id: one.pk for one in people if one.co_parent_of not in people}
    return {
        one.pk: seconds.get(one.guardian_id, one.guardian_id) if one.guardian_id else one.pk
        for one in people
    }


def _met_in(cup: Cup) -> set[frozenset[int]]:
    tables = defaultdict(list)
    seats = Seat.objects.filter(game__round__cup=cup, user__isnull=False)
    for game, user in seats.values_list("game", "user"):
        tables[game].append(user)
    return {frozenset(pair) for people in tables.values() for pair in combinations(people, 2)}


def _blocked(people: Sequence[User]) -> set[frozenset[int]]:
    """As `kept_apart_from` has it, for everyone at once."""
    stands_for = defaultdict(set)
    for person in people:
        stands_for[person.household_id].add(person.pk)
    blocks = blocks_between_households().filter(one__in=stands_for, other__in=stands_for)
    return {
        frozenset((one, other))
        for user, blocked in blocks.values_list("one", "other")
        for one in stands_for[user]
        for other in stands_for[blocked]
    }
