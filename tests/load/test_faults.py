"""A small fault run, and proof that each of its checks can fail."""

import asyncio
import shutil
from random import Random

import pytest
from django.db import connection

from games import rules
from tests.load.client import choose
from tests.load.faults import alerts, cups, player, run, tables
from tests.load.faults.alerts import MAIL, PUSH, Arrival
from tests.load.faults.backstage import CupState, CupTable
from tests.load.faults.run import Cast
from tests.load.faults.witness import Witness, cards_of
from tests.load.options import Options
from tests.load.plans import Plan
from tests.support.factories import seed

OPTIONS = rules.Options("classic", (10, 10), "hand", ("J",))


@pytest.fixture(autouse=True)
def _nobody_thinks(monkeypatch):
    monkeypatch.setattr(player, "THINK_SECONDS", 0.02)


def found(counts):
    return {name for name in run.FAULTS if counts[name]}


def test_nothing_is_lost_through_drops_stray_messages_and_kills(monkeypatch):
    async def rows():
        part = run.on_sqlite if connection.vendor == "sqlite" else run.on_cluster
        return {row.label: row.value async for row in part(Options(kills=2))}

    monkeypatch.setattr(run, "_cast", lambda _: Cast(run.PLANS[1:5], absentees=1, cups=[(2, 2)]))
    counts = asyncio.run(rows())

    assert not found(counts)
    assert counts[run.KILLS] == 2
    assert counts[cups.PAIRINGS] >= 2
    assert counts[alerts.SENT] >= 2
    assert all(counts[name] for name in (player.DOUBLED, player.LATE, tables.SEEN, tables.WON))


def test_a_server_that_forgets_its_moves_is_caught(monkeypatch):
    class Forgetful(run.HurriedSite):
        async def start(self):
            dealt = self.folder / "dealt"
            if not dealt.exists():
                dealt.mkdir()
                for file in self.folder.glob("*.sqlite3*"):
                    shutil.copy(file, dealt)
            for file in self.folder.glob("*.sqlite3*"):
                file.unlink()
            shutil.copytree(dealt, self.folder, dirs_exist_ok=True)
            await super().start()

    monkeypatch.setattr(run, "HurriedSite", Forgetful)

    assert tables.LOST in found(asyncio.run(run.play_through_faults(Cast([Plan()]), kills=1)))


def test_a_game_that_stalls_and_an_alert_that_never_comes_are_caught(monkeypatch):
    monkeypatch.setattr(run, "STALLED_SECONDS", 0.5)
    cast = Cast([Plan(1, bots=1)], absentees=1)
    broken = {"TRASH_PACE": "100", "TRASH_EMAIL_URL": ""}

    counts = asyncio.run(run.play_through_faults(cast, 0, broken))

    assert found(counts) == {tables.UNENDED, alerts.LOST}
    assert counts[tables.UNENDED] == 2


FIRST, SECOND = CupTable("A", 1, [7, 8], [8, 7]), CupTable("B", 2, [8, 7], [7, 8])
CUP = CupState([FIRST, SECOND], {7: 6, 8: 2}, {7: 2, 8: 2}, has_ended=True)


@pytest.mark.parametrize(
    ("change", "faults"),
    [
        ({}, set()),
        ({"has_ended": False}, {cups.UNENDED}),
        ({"tables": [FIRST, SECOND._replace(round=1)]}, {cups.MISDEALT}),
        ({"tables": [FIRST, SECOND._replace(results=[7, 8, 7, 8])]}, {cups.MISCOUNTED}),
        ({"stars": {7: 9, 8: 2}}, {cups.MISSCORED}),
    ],
)
def test_a_cup_is_held_to_its_records(change, faults):
    assert found(cups.audit(CUP._replace(**change), [7, 8], 2, {"A": 0, "B": 1})) == faults


@pytest.mark.parametrize(
    ("second", "killed_at", "faults"),
    [
        (Arrival(MAIL, 1, sender=100, at=20), {}, set()),
        (Arrival(PUSH, 1, sender=200, at=20), {100: 11}, set()),
        (Arrival(PUSH, 1, sender=200, at=20), {100: 21}, {alerts.DOUBLED}),
        (Arrival(PUSH, 1, sender=100, at=20), {}, {alerts.DOUBLED}),
        (Arrival(PUSH, 2, sender=100, at=20), {}, {alerts.UNTRUE}),
    ],
)
def test_an_alert_may_come_twice_only_across_a_kill(second, killed_at, faults):
    inbox = [Arrival(PUSH, 1, sender=100, at=10), second]
    assert found(alerts.audit(inbox, {1, 3}, killed_at)) == faults


@pytest.fixture
def game():
    """A witness that saw a whole game, and that game's moves."""
    witness, moves, chance = Witness(Plan()), [], Random(0)
    state = rules.new_game(OPTIONS, seed(0), 0)
    while legal := rules.legal_moves(state):
        moves.append(choose(legal, chance))
        witness.sent[len(moves) - 1].add(moves[-1])
        state, _ = rules.apply(state, moves[-1])
        witness.saw(len(moves), cards_of(state.view), at_least=0)
    return witness, moves


def record_of(moves):
    return rules.make_record(OPTIONS, seed(0), 0, moves)


def test_a_true_record_passes(game):
    witness, moves = game
    assert not found(tables.audit(witness, record_of(moves)))


def test_a_record_that_is_missing_or_does_not_replay_is_caught(game):
    witness, moves = game
    for data in (None, record_of(moves) | {"moves": moves[1:]}):
        assert found(tables.audit(witness, data)) == {tables.BAD_RECORDS}


def test_a_record_without_its_last_move_is_caught(game):
    witness, moves = game
    assert found(tables.audit(witness, record_of(moves[:-1]))) == {tables.LOST}


def test_a_move_that_was_lost_and_made_again_is_caught(game):
    witness, moves = game
    witness.saw(4, witness.seen[4][0], at_least=5)
    assert found(tables.audit(witness, record_of(moves))) == {tables.LOST}


def test_a_card_that_differs_from_the_record_is_caught(game):
    witness, moves = game
    witness.saw(1, witness.seen[1][0] | {"s1-3": "3 of hearts"}, at_least=0)
    assert found(tables.audit(witness, record_of(moves))) == {tables.CHANGED}


def test_a_move_that_nobody_sent_is_caught(game):
    witness, moves = game
    del witness.sent[3]
    assert found(tables.audit(witness, record_of(moves))) == {tables.UNASKED}
