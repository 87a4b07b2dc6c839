"""A player who leaves after each turn and comes back only when told, and the audit of that."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple, Self

from aiosmtpd.controller import Controller

from games import rules
from tests.alerts.stand_ins import Device, Mailbox, PushService
from tests.support.ports import free_port
from tests.support.push_connection import PORT

from ..client import Sight
from ..plans import Dealt, Plan
from ..servers import HOST
from . import backstage
from .player import Player
from .serve import LEASE_SECONDS
from .stage import Stage
from .tables import Table
from .witness import Witness, replayed

PUSH, MAIL = "push", "mail"
SEAT = 1
SLOW_SECONDS = 0.2  # each stand-in's delay, for kills to land in
LOOK_SECONDS = 0.1
SETTLE_SECONDS = 1.5  # for the site to store that they are back
DAWDLE = 0.3  # the chance of staying away for long enough to be told again

LOST = "alerts that never came"
DOUBLED = "alerts repeated by a sender that was not killed"
UNTRUE = "alerts of a turn that was not theirs"
FAULTS = (LOST, DOUBLED, UNTRUE)
SENT = "alerts, by push and by mail"
REPEATED = "alerts repeated after their sender was killed"
FIGURES = (SENT, REPEATED)

_TRACE = re.compile(r"&turn=(\d+)&sender=(\d+)")


class Arrival(NamedTuple):
    way: str
    turn: int
    sender: int  # a process id
    at: float


class _SlowMailbox(Mailbox):
    """A sender that dies while it waits has delivered nothing."""

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, to: str, _: Any) -> str:
        await asyncio.sleep(SLOW_SECONDS)
        envelope.rcpt_tos.append(to)
        return "250 OK"


class StandIns:
    """The push service is slow to answer, so a sender that dies there has delivered."""

    def __enter__(self) -> Self:
        self.push, self.mailbox = PushService(answers_after=SLOW_SECONDS), _SlowMailbox()
        self._smtp = Controller(self.mailbox, hostname=HOST, port=free_port(), ready_timeout=30)
        self._smtp.start()
        self.environment = {
            PORT: str(self.push.server_port),
            "TRASH_EMAIL_URL": f"smtp://{HOST}:{self._smtp.port}",
            "TRASH_EMAIL_FROM": "trash@example.org",
        }
        self.inboxes: defaultdict[str, list[Arrival]] = defaultdict(list)  # by mail address
        self.devices: dict[str, tuple[Device, str]] = {}  # by path, with their owner's address
        return self

    def __exit__(self, *_: object) -> None:
        self._smtp.stop()
        self.push.close()

    def sort(self) -> None:
        """Puts what has come into its reader's inbox."""
        while self.push.pushes:
            push = self.push.pushes.pop(0)
            device, address = self.devices[push.path]
            self._file(address, PUSH, device.read(push)["url"])
        while self.mailbox.mails:
            mail = self.mailbox.mails.pop(0)
            self._file(mail["To"], MAIL, mail.get_content())

    def _file(self, address: str, way: str, text: str) -> None:
        [(turn, sender)] = _TRACE.findall(text)
        self.inboxes[address].append(Arrival(way, int(turn), int(sender), time.monotonic()))


class Absentee(Player):
    """An alert that is lost stalls its game. Once the kills are over, it stays at the table."""

    def __init__(self, stage: Stage, witness: Witness, stand_ins: StandIns, address: str) -> None:
        super().__init__(stage, witness, Random(address))
        self._stand_ins, self.inbox = stand_ins, stand_ins.inboxes[address]
        self.is_waiting = True
        self._answered: set[int] = set()
        self._turn_began: int | None = None  # the version

    async def _arrive(self) -> bool:
        if not self.is_waiting:
            return True
        while not (turns := self._told(PUSH) & self._told(MAIL) - self._answered):
            if self._witness.is_over:
                return False
            await asyncio.sleep(LOOK_SECONDS)
            self._stand_ins.sort()
        self._answered |= turns
        self.is_waiting, self._turn_began = False, None
        if self._chance.random() < DAWDLE:
            await self._dawdle()
        return True

    async def _walks_off(self, sight: Sight) -> bool:
        if self._turn_began is None:
            self._turn_began = sight.version
            await asyncio.sleep(SETTLE_SECONDS)
        is_next_turn = "draw" in sight.moves and sight.version > self._turn_began
        self.is_waiting = self._stage.is_under_fire and (is_next_turn or not sight.moves)
        return self.is_waiting

    async def _dawdle(self) -> None:
        until = time.monotonic() + LEASE_SECONDS + 2
        while self._stage.is_under_fire and time.monotonic() < until:
            await asyncio.sleep(LOOK_SECONDS)
            self._stand_ins.sort()

    def _told(self, way: str) -> set[int]:
        return {arrival.turn for arrival in self.inbox if arrival.way == way}


class Correspondence(Table):
    def __init__(self, stage: Stage, dealt: Dealt, stand_ins: StandIns, address: str) -> None:
        super().__init__(stage, Plan(), dealt)
        self._stand_ins = stand_ins
        self._absentee = Absentee(stage, self.witness, stand_ins, address)
        self.players = [self.players[0], self._absentee]

    def audit(self) -> Counter[str]:
        counts = super().audit()
        self._stand_ins.sort()
        if not (record := replayed(self.record)):
            return counts + Counter({LOST: int(self._absentee.is_waiting)})
        positions = rules.positions(record.options, record.seed, record.first, record.moves)
        turns = {state.view.turns for state, _ in positions if state.view.turn == SEAT}
        return counts + audit(self._absentee.inbox, turns, self.stage.killed_at)


async def deal(stage: Stage, stand_ins: StandIns) -> Correspondence:
    number = next(stage.numbers)
    device = Device(stand_ins.push, await stage.backstage.call(backstage.push_key))
    address = f"absentee{number}@example.org"
    stand_ins.devices[device.path] = device, address
    dealt = await stage.backstage.call(backstage.deal_to_absentee, number, device.form, address)
    return Correspondence(stage, dealt, stand_ins, address)


def audit(
    inbox: Sequence[Arrival], turns: Collection[int], killed_at: Mapping[int, float]
) -> Counter[str]:
    """An alert may come again only if the process that sent it was killed in between."""
    copies = defaultdict(list)
    for arrival in inbox:
        copies[arrival.way, arrival.turn].append(arrival)
    counts = Counter({SENT: len(copies), UNTRUE: sum(turn not in turns for _, turn in copies)})
    for same in copies.values():
        for first, again in pairwise(same):
            was_killed = first.sender != again.sender and first.sender in killed_at
            counts[REPEATED if was_killed and killed_at[first.sender] < again.at else DOUBLED] += 1
    return counts
