"""No test here may use the database: pytest-django would fail it."""

import io
import json
from datetime import date, timedelta
from fractions import Fraction
from hashlib import sha256

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from games import rules
from games.puzzles.deals import Puzzle, puzzles_of
from games.puzzles.sitting import play
from games.rules.cards import CLASSIC_PACK

DAYS = [date(2026, 12, 1) + timedelta(37 * n) for n in range(40)]


def printed(*flags):
    output = io.StringIO()
    call_command("puzzle", *flags, stdout=output)
    return json.loads(output.getvalue())


def choices(attempt):
    moves = rules.legal_moves(attempt.view)
    return [int(move.split()[1]) for move in moves if move.startswith("place")]


def chance_by_the_engine(puzzle, spots=()):
    attempt = play(puzzle, spots)
    if attempt.is_cleared:
        return Fraction(1)
    chances = [chance_by_the_engine(puzzle, (*spots, spot)) for spot in choices(attempt)]
    return Fraction(sum(chances), len(chances) or 1)


def test_a_days_puzzles_never_change():
    assert [" ".join(puzzle.layout) for puzzle in puzzles_of(date(2026, 12, 25))] == [
        "3S 2H 8S 5D JH",
        "7D 2S AC 5H KD 6S JS",
        "6D 9D 4S 7S QD AS JS 3H 5H 8D",
    ]
    layouts = json.dumps([[puzzle.layout for puzzle in puzzles_of(day)] for day in DAYS])
    assert sha256(layouts.encode()).hexdigest() == (
        "590b30e80e4acd928a2ad42fe843ca645f5800809b978a05b2b3c975bde5f28a"
    )


def test_each_can_be_cleared_but_seldom_by_luck():
    for day in [*DAYS, date.min, date.max]:
        for puzzle, size, most in zip(puzzles_of(day), (5, 7, 10), (50, 20, 5), strict=True):
            assert len({*puzzle.layout, puzzle.held}) == size + 1
            assert play(puzzle, puzzle.solution).is_cleared
            assert 0 < puzzle.chance * 100 <= most


LIKELY = [card for card in CLASSIC_PACK if card[0] in "A2345JK" and card != "JC"]


@given(st.lists(st.sampled_from(LIKELY), min_size=1, max_size=5, unique=True))
def test_the_solver_agrees_with_the_engine(layout):
    puzzle = Puzzle(tuple(layout))
    assert puzzle.chance == chance_by_the_engine(puzzle)


def test_the_solver_agrees_with_the_engine_on_a_whole_day():
    for puzzle in puzzles_of(date(2026, 12, 25))[:2]:
        assert puzzle.chance == chance_by_the_engine(puzzle)


@given(st.sampled_from(DAYS), st.integers(0, 2), st.data())
def test_hints_lead_from_anywhere_to_the_end(day, which, data):
    puzzle = puzzles_of(day)[which]
    attempt = play(puzzle)
    while choices(attempt) and data.draw(st.integers(0, 9)):
        attempt = play(puzzle, (*attempt.spots, data.draw(st.sampled_from(choices(attempt)))))
    assert bool(attempt.dead_end) == (not attempt.is_cleared and not choices(attempt))
    went_back = 0
    while not attempt.is_cleared:
        kept, spot = attempt.hint()
        went_back += kept < len(attempt.spots)
        attempt = play(puzzle, (*attempt.spots[:kept], spot))
    assert went_back <= 1


def test_a_move_is_refused_as_at_any_table():
    with pytest.raises(rules.IllegalMove):
        play(puzzles_of(DAYS[0])[0], [6])


def test_the_command_prints_three_with_their_solutions():
    first, *others = printed("--date", " 2026-12-25 ")
    assert first == {
        "layout": ["3S", "2H", "8S", "5D", "JH"],
        "held": "JC",
        "solution": [f"place {spot}" for spot in (2, 2, 4, 5, 1, 3)],
    }
    assert [len(puzzle["layout"]) for puzzle in others] == [7, 10]


def test_the_commands_day_is_today(monkeypatch):
    monkeypatch.setattr(timezone, "localdate", lambda: DAYS[3])
    assert printed() == printed("--date", DAYS[3].isoformat())


@pytest.mark.parametrize("text", ["2026-02-30", "tomorrow", ""])
def test_the_command_refuses_what_is_no_date(text):
    with pytest.raises(CommandError, match="is not a date such as 2026-12-25"):
        printed("--date", text)
