"""One game played through the faults, and its audit."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any

from ..plans import Dealt, Plan
from . import backstage
from .player import Player
from .stage import Stage
from .witness import Witness, replayed

UNENDED = "games that did not end"
BAD_RECORDS = "records that do not replay"
LOST = "moves seen, and then lost"
CHANGED = "positions seen that differ from the record"
UNASKED = "moves that nobody sent for their position"
FAULTS = (UNENDED, BAD_RECORDS, LOST, CHANGED, UNASKED)
GAMES = "games"
MOVES = "moves in the records"
SEEN = "positions seen and compared"
WON = "games played to a win"
FIGURES = (GAMES, WON, MOVES, SEEN)


class Table:
    def __init__(self, stage: Stage, plan: Plan, dealt: Dealt) -> None:
        self.stage, self.dealt = stage, dealt
        self.witness = Witness(plan)
        self.players: Sequence[Player] = [
            Player(stage, self.witness, Random(f"{dealt.deal} {seat}"))
            for seat in range(len(dealt.cookies))
        ]
        self.has_ended = False
        self.record: Any = None

    async def play(self) -> None:
        async with asyncio.TaskGroup() as group:
            for player, cookie in zip(self.players, self.dealt.cookies, strict=True):
                group.create_task(player.play(self.dealt.code, cookie))
        self.has_ended = True

    def audit(self) -> Counter[str]:
        if not self.has_ended:
            return Counter([GAMES, UNENDED])
        self.record = self.stage.record_of(self.dealt.code, self.dealt.cookies[0])
        return Counter([GAMES]) + audit(self.witness, self.record)


async def deal(stage: Stage, plan: Plan) -> Table:
    return Table(stage, plan, await stage.backstage.call(backstage.deal, plan, next(stage.numbers)))


def audit(witness: Witness, data: Any) -> Counter[str]:
    if not (record := replayed(data)):
        return Counter([BAD_RECORDS])
    return Counter(
        {
            MOVES: len(record.moves),
            SEEN: len(witness.seen),
            WON: int(record.result["winner"] is not None),
            LOST: len(witness.lost(record)),
            CHANGED: len(witness.changed(record)),
            UNASKED: len(witness.unasked(record)),
        }
    )
