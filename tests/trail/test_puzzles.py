"""The trail's puzzles."""

import pytest

from games.trail.stars import Star
from games.trail.steps import STEPS
from tests.support import factories as f
from tests.trail.support import ALL, stars, tap, walked

pytestmark = pytest.mark.django_db
STEP = 4
PAGE, SOLUTION = f"/ladder/{STEP}/", STEPS[STEP].play.solution


@pytest.fixture
def ann():
    return walked(f.account(), STEP - 1)


@pytest.fixture
def client(ann):
    return f.client_of(ann)


@pytest.mark.parametrize(
    ("first", "earned"),
    [((), ALL), ((1, "undo"), Star.FINISHED | Star.WON), (("hint",), Star.FINISHED | Star.CAREFUL)],
)
def test_help_costs_stars_and_never_the_way_on(client, ann, first, earned):
    assert "/ladder/?step=5" in tap(client, STEP, *first, *SOLUTION).text
    assert stars(ann)[STEP] == earned
    assert not ann.puzzle_results.exists()


def test_moves_and_a_hint_outlast_leaving_and_an_older_page(client, ann):
    tap(client, STEP, "hint", SOLUTION[0])
    assert "Resume" in client.get("/ladder/").text
    assert client.post("/ladder/", {"step": STEP}).url == PAGE
    assert 'data-made="1"' in client.get(PAGE).text
    tap(client, STEP, SOLUTION[0], moves="", hints="0")
    tap(client, STEP, *SOLUTION[1:])
    assert Star.WON not in Star(stars(ann)[STEP])


def test_the_last_tap_may_come_twice_and_playing_again_starts_afresh(client, ann):
    tap(client, STEP, "hint", *SOLUTION, SOLUTION[-1])
    assert ann.step_results.filter(step=STEP).count() == 1
    assert "Cleared in one turn" in client.get(PAGE).text
    assert 'data-made="0"' in client.post("/ladder/", {"step": STEP}, follow=True).text
    tap(client, STEP, *SOLUTION)
    assert stars(ann)[STEP] == ALL


def test_it_is_played_without_scripts(client, ann):
    for spot in SOLUTION:
        assert client.post(PAGE, {"move": f"place {spot}"}).url == PAGE
    assert STEP in stars(ann)


def test_a_page_that_was_drawn_for_someone_else_plays_nothing(client, ann):
    tap(client, STEP, SOLUTION[0], player=ann.pk + 1)
    assert not ann.step_sittings.exists()


@pytest.mark.parametrize("sent", [{"move": "place 9"}, {"moves": "1-1-1-1"}, {"tool": "<b>"}])
def test_nonsense_is_refused_and_changes_nothing(client, ann, sent):
    assert client.post(PAGE, sent).status_code == 422
    assert not ann.step_sittings.exists()


def test_only_an_open_puzzle_is_shown(client):
    assert client.get("/ladder/8/").url == f.Client().get(PAGE).url == "/ladder/"
    for number in (1, 61, 10**30):
        assert client.get(f"/ladder/{number}/").status_code == 404
