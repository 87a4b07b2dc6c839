"""Any move of a game that is over, reached from a checkpoint."""

import pytest

from games import rules
from games.models import Move
from games.tables.queries import records
from games.tables.queries.records import record_of
from games.tools.errors import NotAllowed
from tests.support import factories as f


@pytest.fixture
def game(db):
    game = f.play(f.playing(f.guest(), "easy", "easy", length="short"))
    assert game.version > 4 * records.CHECKPOINT_MOVES
    return game


def test_every_move_is_as_it_was_played(game):
    record, kept = rules.Record.from_json(record_of(game)), records.history_of(game)
    played = list(rules.positions(record.options, record.seed, record.first, record.moves))
    assert [kept.at(move)[:2] for move in range(game.version + 1)] == played
    assert kept.at(game.version).log == game.log
    assert len(kept.deals) == f.view_of(game).hand


def test_a_late_step_plays_no_more_moves_than_an_early_one(game, client, monkeypatch):
    replay, applied, apply = f"/t/{game.code}/replay/", [], rules.apply
    client.get(replay)
    for module in (rules, rules.record):
        monkeypatch.setattr(module, "apply", lambda *move: applied.append(move) or apply(*move))
    for move in (5, 3 * records.CHECKPOINT_MOVES + 5):
        applied.clear()
        assert f'data-version="{move}"' in client.get(replay, {"move": move}).text
        assert len(applied) == 5


def test_a_running_game_has_no_history_to_give(db):
    with pytest.raises(NotAllowed):
        records.history_of(f.playing(f.guest(), "easy"))


def test_other_moves_in_the_same_game_are_not_taken_for_the_old_ones(game):
    """As after a restore, when a game ends another way in as many moves."""
    kept = records.history_of(game)
    number, other = next(
        (number + 1, move)
        for number, made in enumerate(kept.moves)
        for move in map(str, rules.legal_moves(kept.at(number).state.view))
        if move != made
    )
    game.version = number
    moves = Move.objects.filter(game=game, number=number)
    for text in (other, kept.moves[number - 1]):
        moves.update(text=text)
        assert records.history_of(game).moves[-1] == text
