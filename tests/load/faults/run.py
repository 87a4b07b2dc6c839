"""Scripted players, a bad network and a server that keeps being killed. Nothing may be lost."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from http.client import HTTPConnection
from itertools import cycle, islice
from random import Random
from typing import Any

from ..options import Options
from ..plans import Dealt, Plan
from ..report import Row
from ..servers import HOST, Site
from .player import DOUBLED, DROPPED, LATE, NAPS, OPENED, Player
from .witness import Witness, replayed

PLANS = (
    Plan(),
    Plan(3, edition="bicycle"),
    Plan(1, bots=1, turn_seconds=3),
    Plan(2, bots=2, edition="bicycle"),
    Plan(is_rated=True, turn_seconds=3),
    Plan(6),
    Plan(length="short"),
    Plan(3, bots=2, turn_seconds=3),
    Plan(2, bots=1, length="short", turn_seconds=3),
    Plan(edition="bicycle", length="match", is_rated=True, turn_seconds=3),
)
QUICK_BOTS = {"TRASH_PACE": "0.02"}
# The kills are spread over this many moves a seat: most of a usual game.
MOVES_UNDER_FIRE = {"hand": 12, "short": 60, "match": 100}
STALLED_SECONDS = 60  # with no move at any table
MOST_SECONDS = 1800

UNENDED = "games that did not end"
BAD_RECORDS = "records that do not replay"
LOST = "moves seen, and then lost"
CHANGED = "positions seen that differ from the record"
UNASKED = "moves that nobody sent for their position"
FAULTS = (UNENDED, BAD_RECORDS, LOST, CHANGED, UNASKED)
KILLS = "kills of the server"
MOVES = "moves in the records"
SEEN = "positions seen and compared"
WON = "games played to a win"


async def run(options: Options) -> AsyncIterator[Row]:
    plans = list(islice(cycle(PLANS), options.tables))
    with Site(QUICK_BOTS) as site:
        counts = await play_through_faults(site, plans, options.kills)
        yield Row("tables", len(plans))
        for name in (KILLS, OPENED, DROPPED, DOUBLED, LATE, NAPS, MOVES, SEEN, WON):
            yield Row(name, counts[name])
        for name in FAULTS:
            yield Row(name, counts[name], most=0, is_fault=True)


async def play_through_faults(site: Site, plans: Sequence[Plan], kills: int) -> Counter[str]:
    counts = Counter[str]()
    dealt = await site.open(plans)
    witnesses = [Witness(plan) for plan in plans]
    async with asyncio.TaskGroup() as group:
        players = [
            [
                group.create_task(
                    Player(witness, counts, Random(f"{table.deal} {seat}")).play(
                        site, table.code, cookie
                    )
                )
                for seat, cookie in enumerate(table.cookies)
            ]
            for table, witness in zip(dealt, witnesses, strict=True)
        ]
        everyone = [player for table in players for player in table]
        counts[KILLS] = await _kill_until_over(site, everyone, witnesses, kills)
        have_ended = [all(player.done() for player in table) for table in players]
        for player in everyone:
            player.cancel()
    for table, witness, has_ended in zip(dealt, witnesses, have_ended, strict=True):
        counts += audit(witness, _record_of(site, table)) if has_ended else Counter([UNENDED])
    return counts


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


async def _kill_until_over(
    site: Site, players: Sequence[asyncio.Task[None]], witnesses: Sequence[Witness], kills: int
) -> int:
    """Kills come by the count of moves, so they land in mid-play on a machine of any speed."""
    chance, span = Random(0), sum(MOVES_UNDER_FIRE[w.plan.length] * w.plan.seats for w in witnesses)
    due = [span * (number + chance.uniform(0.25, 1)) / kills for number in range(kills)]
    made = moves = 0
    started = moved_at = time.monotonic()
    while not all(player.done() for player in players):
        await asyncio.sleep(0.01)
        now, newest = time.monotonic(), sum(witness.newest for witness in witnesses)
        if now - moved_at > STALLED_SECONDS or now - started > MOST_SECONDS:
            break
        if newest > moves and made < kills and newest >= due[made]:
            site.kill()
            await site.start()
            made += 1
            newest = sum(witness.newest for witness in witnesses)
        if newest > moves:
            moves, moved_at = newest, time.monotonic()
    return made


def _record_of(site: Site, table: Dealt) -> Any:
    with closing(HTTPConnection(HOST, site.port, timeout=60)) as http:
        http.request("GET", f"/t/{table.code}/record.json")
        response = http.getresponse()
        return json.load(response) if response.status == 200 else None
