"""On this day, five spots hide 5 4 3 A 5, and seven hide Q 6 3 4 J J 5."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import User
from games.models import Game, PuzzleResult
from games.puzzles.deals import PRACTICE, SIZES
from games.puzzles.queries import diary_of
from games.puzzles.services import record_solve
from games.puzzles.sitting import Sitting, play, written
from games.rules import legal_moves
from games.tools.errors import Refused
from tests.puzzles.support import (
    DAY,
    carried,
    marked,
    offered,
    press,
    puzzle_of,
    solve,
    tap,
    text_of,
)
from tests.support import factories as f

pytestmark = pytest.mark.usefixtures("clock")

PAGE = f"/daily/{DAY}/"


def help_taken():
    return PuzzleResult.objects.values_list("hints", "undos").get()


def test_a_visitor_plays_at_once_and_is_a_guest_only_after_the_last_move(client):
    page = client.get("/daily/")
    assert offered(page) == [1, 2, 3, 4, 5]
    assert "Spot 2: face down, hiding 4 of hearts" in page.text
    page = tap(client, page, 3, 3, 2, 4, 1)
    assert not User.objects.exists()
    page = tap(client, page, 5)
    assert "Cleared in one turn! First try, with no hints." in text_of(page, "result")
    result = PuzzleResult.objects.get()
    assert (result.day, result.size, result.solved_on) == (DAY, 5, DAY)
    assert result.user.is_guest
    assert not Game.objects.exists()


def test_today_opens_the_first_unsolved_puzzle_and_then_the_last_result(client):
    for size in SIZES:
        page = client.get("/daily/")
        assert len(offered(page)) == size
        tap(client, page, *puzzle_of(size).solution)
    assert "That is all three." in text_of(client.get("/daily/"), "result")
    assert len(offered(client.get(f"{PAGE}?size=7&moves="))) == 7


@pytest.mark.parametrize(
    ("size", "spots", "why", "at_fault", "stranded"),
    [
        (5, (1, 5), "Spot 5 is already filled.", [5], [2, 3, 4]),
        (7, (5, 1), "The queen has no spot.", [], [2, 3, 4, 6, 7]),
    ],
)
def test_a_dead_end_shows_why(client, size, spots, why, at_fault, stranded):
    page = tap(client, client.get(f"{PAGE}?size={size}"), *spots)
    assert text_of(page, "prompt").startswith("Dead end!")
    assert text_of(page, "coach").startswith(why)
    assert (marked(page, "at-fault"), marked(page, "stranded")) == (at_fault, stranded)
    assert offered(page) == []


def test_undo_goes_back_to_the_last_choice_and_costs_one_star(client):
    page = press(client, tap(client, client.get(PAGE), 3, 3, 1, 5), tool="undo")
    assert (carried(page)["moves"], offered(page)) == ("3-3", [1, 2, 4, 5])
    assert "2 stars of 3" in tap(client, page, 2, 4, 1, 5).text
    assert help_taken() == (0, 1)


def test_starting_again_counts_only_if_a_move_was_made(client):
    page = press(client, press(client, client.get(PAGE), tool="undo"), tool="again")
    assert "undos" not in carried(page)
    page = press(client, tap(client, page, 3, 3, 2), tool="again")
    assert (carried(page)["moves"], carried(page)["undos"]) == ("", "1")


@pytest.mark.parametrize("size", SIZES)
def test_following_hints_clears_the_puzzle(client, size):
    page, asked = client.get(f"{PAGE}?size={size}"), 0
    while offered(page):
        page, asked = press(client, press(client, page, tool="hint"), tool="hint"), asked + 1
        page = tap(client, page, *marked(page, "hinted"))
    assert help_taken() == (asked, 0)
    assert "1 star of 3" in page.text


def test_a_hint_in_a_lost_position_says_how_far_back_and_undo_goes_there(client):
    lost = play(puzzle_of(10), (7, 8))
    assert not lost.dead_end
    page = press(client, tap(client, client.get(f"{PAGE}?size=10"), *lost.spots), tool="hint")
    assert text_of(page, "prompt") == "Tap Undo to go back 2 moves."
    assert marked(page, "at-fault") == [7]
    assert carried(press(client, page, tool="undo"))["moves"] == ""


def dead_ends(puzzle, spots=()):
    attempt = play(puzzle, spots)
    if attempt.dead_end:
        yield attempt
    elif not attempt.is_cleared:
        for move in legal_moves(attempt.view):
            yield from dead_ends(puzzle, (*spots, int(move.removeprefix("place "))))


def test_one_undo_goes_back_just_as_far_as_a_hint_would_say():
    puzzles = [puzzle_of(size, DAY.replace(day=day)) for size in (5, 7) for day in range(1, 8)]
    lost = [attempt for puzzle in puzzles for attempt in dead_ends(puzzle)]
    assert len(lost) > 100
    assert [attempt.spots for attempt in lost if attempt.hint()[0] != attempt.last_choice] == []


def test_a_link_with_every_move_stores_nothing_and_leaves_the_last_tap(client):
    page = client.get(PAGE, {"moves": written(puzzle_of(5).solution)})
    assert offered(page) == [5]
    assert not PuzzleResult.objects.exists()


def test_a_result_survives_a_reload_and_its_address_and_message_spoil_nothing(client):
    page = solve(client, 7)
    address = page.redirect_chain[-1][0]
    assert address == f"{PAGE}?size=7"
    assert "Cleared in one turn!" in text_of(client.get(address), "result")
    assert text_of(page, "tell-message") == (
        f"Trash puzzle, {DAY} ▫️▫️▫️ 5 spots ⭐⭐⭐ 7 spots ▫️▫️▫️ 10 spots http://testserver{PAGE}"
    )
    assert len(offered(f.client_of(f.guest()).get(address))) == 7


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"moves": "3", "move": "place 1"}, "The 3 only goes in spot 3."),
        ({"move": "place 6"}, "You have no spot 6."),
        ({"moves": "1-2-3-4", "move": "place 5"}, "do not fit"),
        ({"moves": "3-3-2-4-1-5-5"}, "do not fit"),
        ({"move": "discard"}, "do not fit"),
        ({"size": "6"}, "do not fit"),
        ({"hints": "-1"}, "do not fit"),
        ({"moves": "³"}, "do not fit"),
        ({"tool": "solve"}, "do not fit"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(client, form, message):
    for send in (client.post, client.get):
        reply = send(PAGE, form)
        assert reply.status_code == 422
        assert message in reply.text
    assert not User.objects.exists()


@pytest.mark.parametrize("attempt", [play(puzzle_of(5), (3, 3)), play(PRACTICE, PRACTICE.solution)])
def test_only_a_cleared_puzzle_of_that_day_is_kept(attempt):
    with pytest.raises(Refused):
        record_solve(f.guest(), DAY, Sitting(attempt), diary_of(None))


def test_a_puzzle_reads_no_game_and_shows_the_same_cards_to_everyone(client):
    game = f.playing(ann := f.account(), f.account())
    player = f.client_of(ann)
    asked = {"size": 10, "tool": "hint", "code": game.code, "seed": game.read_state().seed}
    with CaptureQueriesContext(connection) as queries:
        page = player.get(PAGE, asked)
        solve(player)
    assert not [q["sql"] for q in queries if re.search("FROM .games_(game|seat|move)", q["sql"])]
    hidden = re.compile(', hiding ([^"]*)"')
    assert hidden.findall(page.text) == hidden.findall(client.get(PAGE, {"size": 10}).text)
    assert "hiding" not in player.get(game.get_absolute_url()).text


def test_the_practice_teaches_each_idea_as_it_comes_and_stores_nothing(client):
    page = client.get("/daily/practice/")
    assert marked(page, "hinted") == [2]
    assert "A wild goes anywhere" in text_of(page, "prompt")
    assert "must come last" in text_of(tap(client, page, 1), "coach")
    for spot, lesson in ((2, "its own spot"), (3, "Swap the real card"), (2, "The last card")):
        page = tap(client, page, spot)
        assert lesson in text_of(page, "coach")
    assert "comes last" in text_of(tap(client, page, 1), "result")
    assert not User.objects.exists()


def test_the_raccoon_coaches_until_the_first_solve(client):
    position = f"{PAGE}?size=7&moves=5"
    assert "leave it for last" in text_of(client.get(position), "coach")
    solve(client)
    assert text_of(client.get(position), "coach") == ""


@pytest.mark.parametrize("is_visitor", [True, False])
def test_an_ace_can_be_shown_as_1_from_the_menu(client, is_visitor):
    client = client if is_visitor else f.client_of(f.child(f.account()))
    page = tap(client, client.get(PAGE), 2)
    action = re.search('id="preferences"[^>]*action="([^"]*)"', page.text)[1]
    page = client.post(action, {"aceAsOne": "on"}, follow=True)
    assert text_of(page, "s0-4") == "4 1"
    assert text_of(tap(client, page, 4), "prompt") == "A 1! Tap spot 1."
