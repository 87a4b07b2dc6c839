"""A cup whose rounds the servers deal, and the audit of its pairings and stars."""

import asyncio
from collections import Counter
from collections.abc import Collection, Mapping

from ..plans import Dealt, Plan
from . import backstage
from .backstage import CupState
from .stage import Stage
from .tables import Table

LOOK_SECONDS = 0.5
WIN, DRAW, LOSS = 3, 2, 1  # stars, at a table of two

UNENDED = "cups that did not end"
MISDEALT = "players not seated exactly once in a round"
MISCOUNTED = "cup games not in the ledger exactly once"
MISSCORED = "players whose stars differ from the records"
FAULTS = (UNENDED, MISDEALT, MISCOUNTED, MISSCORED)
CUPS = "cups"
PAIRINGS = "pairings in cups"
FIGURES = (CUPS, PAIRINGS)


class Cup:
    def __init__(self, stage: Stage, cup_id: int, cookies: dict[int, str], rounds: int) -> None:
        self._stage, self._id, self._cookies, self._rounds = stage, cup_id, cookies, rounds
        self._tables: dict[str, Table] = {}
        self._state = CupState([], {}, {}, has_ended=False)

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            while not self._state.has_ended:
                self._state = await self._stage.backstage.call(backstage.read_cup, self._id)
                for code, _round, players, _results in self._state.tables:
                    if code not in self._tables:
                        cookies = [self._cookies[player] for player in players]
                        dealt = Dealt(code, cookies, next(self._stage.numbers))
                        self._tables[code] = Table(self._stage, Plan(), dealt)
                        group.create_task(self._tables[code].play())
                await asyncio.sleep(LOOK_SECONDS)

    def audit(self) -> Counter[str]:
        counts = sum((table.audit() for table in self._tables.values()), Counter([CUPS]))
        records = {code: table.record for code, table in self._tables.items() if table.record}
        winners = {code: record["result"]["winner"] for code, record in records.items()}
        return counts + audit(self._state, self._cookies, self._rounds, winners)


async def start(stage: Stage, players: int, rounds: int) -> Cup:
    started = await stage.backstage.call(backstage.start_cup, next(stage.numbers), players, rounds)
    return Cup(stage, *started, rounds)


def audit(
    cup: CupState, entrants: Collection[int], rounds: int, winners: Mapping[str, int | None]
) -> Counter[str]:
    """`winners` has each table's winning seat, from its record."""
    if not cup.has_ended:
        return Counter([UNENDED])
    seated = Counter((table.round, player) for table in cup.tables for player in table.players)
    due = Counter((number, player) for number in range(1, rounds + 1) for player in entrants)
    stars = Counter[int]()
    for table in cup.tables:
        winner = winners.get(table.code)
        for seat, player in enumerate(table.players):
            stars[player] += DRAW if winner is None else WIN if seat == winner else LOSS
    return Counter(
        {
            PAIRINGS: len(cup.tables),
            MISDEALT: len((seated - due) + (due - seated)),
            MISCOUNTED: sum(sorted(t.results) != sorted(t.players) for t in cup.tables),
            MISSCORED: sum(
                (cup.stars.get(player), cup.games.get(player)) != (stars[player], rounds)
                for player in entrants
            ),
        }
    )
