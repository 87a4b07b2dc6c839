"""A small fault run, and proof that each of its checks can fail."""

import asyncio
import shutil
from random import Random

import pytest

from games import rules
from tests.load.client import choose
from tests.load.faults import run as faults
from tests.load.faults.witness import Witness, cards_of
from tests.load.plans import Plan
from tests.load.servers import Site
from tests.support.factories import seed

OPTIONS = rules.Options("classic", (10, 10), "hand", ("J",))


def play(site_class, plans, kills):
    with site_class(faults.QUICK_BOTS) as site:
        return asyncio.run(faults.play_through_faults(site, plans, kills))


def found(counts):
    return {name for name in faults.FAULTS if counts[name]}


def test_nothing_is_lost_through_drops_stray_messages_and_kills():
    counts = play(Site, faults.PLANS[:5], kills=2)

    assert not found(counts)
    assert counts[faults.KILLS] == 2
    assert all(counts[name] for name in (faults.DOUBLED, faults.LATE, faults.SEEN, faults.WON))


def test_a_server_that_forgets_its_moves_is_caught():
    class Forgetful(Site):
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

    assert faults.LOST in found(play(Forgetful, [Plan()], kills=1))


def test_a_game_that_stalls_is_caught(monkeypatch):
    class SleepingBots(Site):
        def __init__(self, _):
            super().__init__({"TRASH_PACE": "100"})

    monkeypatch.setattr(faults, "STALLED_SECONDS", 0.5)

    assert found(play(SleepingBots, [Plan(1, bots=1)], kills=0)) == {faults.UNENDED}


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
    assert not found(faults.audit(witness, record_of(moves)))


def test_a_record_that_is_missing_or_does_not_replay_is_caught(game):
    witness, moves = game
    for data in (None, record_of(moves) | {"moves": moves[1:]}):
        assert found(faults.audit(witness, data)) == {faults.BAD_RECORDS}


def test_a_record_without_its_last_move_is_caught(game):
    witness, moves = game
    assert found(faults.audit(witness, record_of(moves[:-1]))) == {faults.LOST}


def test_a_move_that_was_lost_and_made_again_is_caught(game):
    witness, moves = game
    witness.saw(4, witness.seen[4][0], at_least=5)
    assert found(faults.audit(witness, record_of(moves))) == {faults.LOST}


def test_a_card_that_differs_from_the_record_is_caught(game):
    witness, moves = game
    witness.saw(1, witness.seen[1][0] | {"s1-3": "3 of hearts"}, at_least=0)
    assert found(faults.audit(witness, record_of(moves))) == {faults.CHANGED}


def test_a_move_that_nobody_sent_is_caught(game):
    witness, moves = game
    del witness.sent[3]
    assert found(faults.audit(witness, record_of(moves))) == {faults.UNASKED}
