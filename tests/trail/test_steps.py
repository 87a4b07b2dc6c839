"""Every step can be finished, is short, and has the chance that it states."""

import re
from io import StringIO
from itertools import pairwise
from math import sqrt

import pytest
from django.core.management import call_command

from games.bots import BOTS
from games.bots.simulation import bot, simulate
from games.models import Speed
from games.rules import positions
from games.tables.display.describe import PERSON_SECONDS_A_MOVE
from games.tables.services.clock import HAND_END_PAUSE, SECONDS_A_MOVE
from games.trail.chances import arguments, measured
from games.trail.queries import progress_of
from games.trail.services import play_game
from games.trail.steps import LANDS, STEPS, step_of_rung
from tests.computer.support import game_at
from tests.support import factories as f
from tests.trail.support import rules_of, tap, walked

GAMES = {number: step.play for number, step in STEPS.items() if not step.is_puzzle}
PUZZLES = [step.play for step in STEPS.values() if step.is_puzzle]


def test_one_person_finishes_every_step_through_the_pages(db):
    ann = f.account()
    client = f.client_of(ann)
    for number, step in STEPS.items():
        assert progress_of(ann).next_step is step
        assert str(step.idea) in client.get("/ladder/").text
        reply = client.post("/ladder/", {"step": number})
        if step.is_puzzle:
            assert "Cleared in one turn" in tap(client, number, *step.play.solution).text
        else:
            f.play(game_at(reply))
    assert progress_of(ann).is_complete


def test_there_are_six_lands_that_end_on_their_hosts_and_no_step_comes_twice():
    assert [land.host for land in LANDS] == list(BOTS)
    assert [step_of_rung(n).play.opponents[0].bot for n in range(1, 7)] == list(BOTS)
    assert len(STEPS) == len({*GAMES.values(), *(each.layout for each in PUZZLES)}) == 60
    for number, deal in GAMES.items():
        assert STEPS[number].land.host in [each.bot for each in deal.opponents]


def test_the_rungs_are_the_games_that_the_ladder_had():
    flags = [arguments(step_of_rung(rung).play, 10) for rung in range(1, 7)]
    assert [each.removesuffix(" --first 0 --edition classic --length hand") for each in flags] == [
        "--bots sharp,easy --spots 10,10",
        "--bots sharp,sharp --spots 10,10",
        "--bots sharp,sharp --spots 10,2",
        "--bots sharp,sharp,sharp,easy --spots 10,10,10,10",
        "--bots sharp,sharp,sharp --spots 10,2,10",
        "--bots sharp,sharp,sharp,sharp --spots 10,2,10,10",
    ]


def test_each_puzzle_is_harder_than_the_last():
    for easier, harder in pairwise(PUZZLES):
        assert easier.size <= harder.size
        assert easier.chance > harder.chance > 0


def test_every_head_start_has_a_chance_and_no_other_is_kept():
    wanted = {arguments(d, d.spots_for(ahead)) for d in GAMES.values() for ahead in range(10)}
    assert wanted == measured().keys()


@pytest.mark.parametrize("number", GAMES)
def test_other_deals_give_the_stated_chance(number):
    flags, report, games = arguments(GAMES[number], GAMES[number].spots_for(0)), StringIO(), 200
    call_command("simulate", "--seed", "1", "--games", str(games), *flags.split(), stdout=report)
    won, chance = (
        int(re.search(r"0 \(sharp\) +(\d+)", report.getvalue())[1]),
        measured()[flags] / 100,
    )
    # Of 48 intervals, narrower ones would often miss.
    assert abs(won / games - chance) < 3.5 * sqrt(chance * (1 - chance) / games)


@pytest.mark.parametrize("number", GAMES)
def test_a_step_takes_under_five_minutes(number):
    deal, options = GAMES[number], rules_of(GAMES[number])
    players = [bot("sharp"), *(bot(each.level) for each in deal.opponents)]
    for game in simulate(options, players, 40, run_seed=2, first=deal.first):
        views = [state.view for state, _ in positions(options, game.seed, game.first, game.moves)]
        own = sum(view.turn == 0 for view in views)
        moves = own * PERSON_SECONDS_A_MOVE + (len(views) - own) * SECONDS_A_MOVE[Speed.NORMAL]
        assert moves + views[-1].hand * HAND_END_PAUSE < 5 * 60


@pytest.mark.parametrize("head_start", [0, 3])
def test_the_real_table_is_the_one_that_was_simulated(db, head_start):
    mia = walked(f.child(f.account(), head_start=head_start), 60)
    for number, deal in GAMES.items():
        game = play_game(mia, STEPS[number])
        view, seats = f.view_of(game), list(game.seats.all())
        words = arguments(deal, deal.spots_for(head_start)).split()
        flags = dict(pairwise([*words, ""]))
        assert flags["--bots"] == ",".join(seat.bot_level or "sharp" for seat in seats)
        assert flags["--spots"] == ",".join(map(str, view.sizes))
        assert (int(flags["--first"]), flags["--edition"]) == (view.turn, view.options.edition)
        assert (flags["--length"] == "hand") == (view.options.length == "hand")
        if game.edition == "classic":
            assert flags.get("--wild", "J") == (",".join(view.options.wild) or "none")
        assert ("--upcard" in flags) == view.options.upcard
        assert ("--last-turn" in flags) == view.options.last_turn
