"""What each rung says of the chance of winning it."""

import re
import shlex
from io import StringIO
from itertools import pairwise
from math import sqrt
from pathlib import Path

import pytest
from django.core.management import call_command

from games.bots import BOTS
from games.bots.ladder import RUNGS
from games.computer.services import play_rung
from tests.computer.support import climbed
from tests.support import factories as f

DOCS = (Path(__file__).parents[2] / "docs/reference/bots.md").read_text()
GAMES = 1000


def documented(rung):
    """The arguments of `simulate` in the rung's row, and the share that they gave."""
    row = re.search(rf"^\| {rung} \|.*`(--bots .*)` \| ([\d.]+)% ±", DOCS, re.MULTILINE)
    return shlex.split(row[1]), float(row[2])


def simulated_wins(rung):
    report = StringIO()
    arguments = ["--seed", "1", "--games", str(GAMES), "--first", "0", *documented(rung)[0]]
    call_command("simulate", *arguments, stdout=report)
    return int(re.search(r"Seat 0 \(sharp\) +(\d+)", report.getvalue())[1])


def test_the_stated_chances_are_simulated_ones_and_each_is_lower_than_the_last():
    wins = [simulated_wins(number) for number in RUNGS]
    for rung, won in zip(RUNGS.values(), wins, strict=True):
        chance = rung.chance / 100
        # Three standard errors, since one of six 95% intervals would often miss.
        assert abs(won / GAMES - chance) < 3 * sqrt(chance * (1 - chance) / GAMES)
        assert rung.chance == round(documented(rung.number)[1])
    for figures in (wins, [rung.chance for rung in RUNGS.values()]):
        assert all(lower > higher for lower, higher in pairwise(figures))


@pytest.mark.parametrize("rung", RUNGS)
def test_the_real_table_is_the_one_that_was_simulated_even_for_a_child_with_a_head_start(db, rung):
    game = play_rung(climbed(f.child(f.account(), head_start=3), 5), rung)
    view = f.view_of(game)
    levels = [seat.bot_level or "sharp" for seat in game.seats.all()]
    arguments = ["--bots", ",".join(levels), "--spots", ",".join(map(str, view.sizes))]
    assert arguments == documented(rung)[0]
    assert (view.turn, game.edition, game.length) == (0, "classic", "hand")
    assert not game.has_house_rules


def test_each_bot_has_a_rung_of_its_own():
    assert sorted(rung.opponents[0].bot for rung in RUNGS.values()) == sorted(BOTS)
