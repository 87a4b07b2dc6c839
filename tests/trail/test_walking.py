"""What opens a step, and what its games earn."""

import re

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.accounts.models import PlayStyle, User
from games.models import Game, Speed, Standing, Status
from games.people.services import guest_merge
from games.results.services.ledger import delete_game, void_result
from games.rules import legal_moves
from games.tables.queries.table import load_table
from games.tables.services import absence, hosting
from games.tables.services.moves import submit_move
from games.trail.chances import chance_of
from games.trail.characters import LINES
from games.trail.queries import progress_of
from games.trail.services import play_game
from games.trail.stars import Star
from games.trail.steps import STEPS
from tests.computer.support import bots_at, game_at
from tests.support import factories as f
from tests.support.racing import race
from tests.trail.support import ALL, begun, having_won, played, stars, walked

pytestmark = pytest.mark.django_db


def open_steps(client):
    page = client.get("/ladder/").text
    return [int(n) for n in re.findall(r'id="step-(\d+)"\s+class="stone (?:open|done)', page)]


def card(client, step=""):
    html = client.get("/ladder/", {"step": step}, headers={"HX-Request": "true"}).text
    return " ".join(strip_tags(html).split())


def result_of(game, assert_num_queries):
    table = load_table(game.code)
    context = {"setup": table.setup, "players": table.players, "mine": table.players[:1]}
    with assert_num_queries(0):
        return render_to_string("trail/slots/step_result.html", context | {"csrf": ""})


def test_a_visitor_sees_the_whole_trail_and_is_dealt_the_first_step(client):
    assert client.get("/ladder/").text.count('class="stone') == 60
    assert open_steps(client) == [1, 10]
    assert "You have 10 spots. Widget has 2 spots." in card(client, 30)
    assert "Your chance: about 40% Back to step 1" in card(client, 30)
    game = game_at(client.post("/ladder/", {"step": "1"}))
    assert (game.step, game.status, bots_at(game)) == (1, Status.PLAYING, [("rusty", "easy")])


@pytest.mark.parametrize("step", ["", "0", "61", "x", "9" * 50])
def test_an_address_with_no_such_step_shows_the_next(client, step):
    assert card(client, step).startswith("1. Three spots")


@pytest.mark.parametrize(("winner", "earned"), [(0, ALL), (1, Star.FINISHED | Star.CAREFUL)])
def test_won_or_lost_a_step_opens_the_next(winner, earned):
    ann = f.account()
    played(ann, winner=winner)
    assert stars(ann) == {1: earned}
    assert open_steps(f.client_of(ann)) == [1, 2, 10]


def test_passing_over_a_useful_card_costs_a_star_until_another_game_earns_it():
    ann = f.account()

    def can_take(view):
        return view.turn == 0 and "take" in legal_moves(view)

    for _ in range(100):
        game = f.play(play_game(ann, STEPS[1]), can_take)
        if game.status == Status.PLAYING:
            break
        ann.step_results.all().delete()
    submit_move(game.code, f.login(ann), "draw", game.version)
    f.play(game)
    before = stars(ann)[1]
    assert Star.CAREFUL not in Star(before)
    played(ann, winner=1)
    assert stars(ann)[1] == before | Star.CAREFUL


def test_a_win_on_a_rung_opens_the_next_rung_as_on_the_ladder(client):
    assert game_at(client.post("/ladder/", {"rung": "1"})).step == 10
    ann = f.account()
    client = f.client_of(ann)
    played(ann, 10, winner=1)
    assert open_steps(client) == [*range(1, 12)]
    assert progress_of(ann).next_step.number == 1
    won = played(ann, 10)
    assert progress_of(ann).next_step.number == 11
    played(ann, 10)
    assert open_steps(client) == [*range(1, 12), 20]
    assert game_at(client.post("/ladder/", {"rung": "2"})).step == 20
    [win] = client.get("/accounts/data.json").json()["rungs_won"]
    assert (win["rung"], win["won_at"][:22]) == (1, won.finished_at.isoformat()[:22])


@pytest.mark.parametrize("is_known", [True, False])
@pytest.mark.parametrize("form", [{"step": "3"}, {"step": "4"}, {"rung": "2"}])
def test_a_locked_step_is_refused_with_the_reason(client, is_known, form):
    client = f.client_of(walked(f.account(), 1)) if is_known else client
    reply = client.post("/ladder/", form, follow=True)
    assert re.search(r"note error.*?Finish step \d+ first", reply.text, re.DOTALL)
    assert (Game.objects.count(), User.objects.count()) == (0, is_known)


@pytest.mark.parametrize("form", [{}, {"rung": "0"}, {"rung": "7"}, {"step": "61"}, {"step": "x"}])
def test_there_is_no_other_step(client, form):
    reply = client.post("/ladder/", form)
    assert (reply.status_code, "no such step" in reply.text) == (422, True)
    assert not User.objects.exists()


def test_only_staying_to_the_end_finishes_a_step():
    ann = f.account()
    resigned = f.play(begun(ann, 10), lambda view: view.turns > 2)
    absence.resign(resigned.code, ann)
    handed_over = f.play(begun(ann, 10), lambda view: view.layouts[0].count(None) == 1)
    absence.hand_to_bot(handed_over.code, None, handed_over.seats.get(index=0).pk)
    f.finished(ann, "easy")
    assert Game.objects.filter(status=Status.FINISHED).count() == 3
    assert stars(ann) == {}


@pytest.mark.parametrize("strike", [void_result, delete_game])
def test_a_void_takes_back_that_games_stars_alone(strike):
    ann = f.account()
    played(ann, winner=1)
    strike(played(ann))
    assert stars(ann) == {1: Star.FINISHED | Star.CAREFUL}
    assert ann.star_totals.get().stars == 2


def test_no_step_moves_a_streak_or_a_share_of_wins():
    ann = walked(f.account(), 2)
    f.finished(ann, "easy")
    before = list(Standing.objects.values())
    for step, winner in [(1, 1), (1, 0), (3, 1)]:
        played(ann, step, winner)
    assert list(Standing.objects.values()) == before
    assert f.client_of(ann).get(f"/u/{ann.username}/").text.count("only its stars count") == 3


def test_an_open_game_is_resumed():
    ann = walked(f.account(), 1)
    client, game = f.client_of(ann), begun(ann, 2)
    assert card(client).endswith("Resume")
    assert game_at(client.post("/ladder/", {"step": "2"})) == game
    assert game_at(client.post("/ladder/", {"step": "1"})) != game


def test_a_damaged_game_does_not_block_its_step():
    ann = f.account()
    game = begun(ann)
    Game.objects.filter(pk=game.pk).update(snapshot="{")
    assert play_game(ann, STEPS[1]) != game


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_get_one_game():
    ann = f.account()
    race(lambda: play_game(ann, STEPS[1]), lambda: play_game(ann, STEPS[1]))
    assert Game.objects.count() == 1


@pytest.mark.parametrize("winner", [0, 1])
def test_a_rematch_and_play_again_are_the_same_step(winner):
    ann = walked(f.account(), 29)
    client, old = f.client_of(ann), played(ann, 30, winner)
    new = game_at(client.post(f"/t/{old.code}/rematch/"))
    assert (new.step, new.status, f.view_of(new).sizes) == (30, Status.PLAYING, (10, 2))
    assert game_at(client.post("/again/")) == new


def test_a_chosen_speed_goes_along_the_trail():
    ann = f.account()
    game = begun(ann)
    hosting.set_speed(game.code, ann, Speed.FAST)
    f.play(game)
    assert play_game(ann, STEPS[2]).speed == Speed.FAST


def test_a_child_keeps_their_head_start_and_their_cards_and_is_told_their_own_chance():
    mia = f.child(f.account(), head_start=2, style=PlayStyle.COUNTING, card_set="ten-frames")
    client, deal = f.client_of(f.chosen(mia)), STEPS[10].play
    assert "data-speaks" in client.get("/ladder/").text
    assert "You keep your head start. You have 2 spots." in card(client, 10)
    assert f"about {chance_of(deal, 2)}%" in card(client, 10)
    assert chance_of(deal, 2) > chance_of(deal, 10)
    game = played(mia, 10)
    seat = game.seats.get(index=0)
    assert (seat.style, seat.card_set) == (PlayStyle.COUNTING, "ten-frames")
    assert f.view_of(game).options.spots == (2, 10)
    assert (stars(mia), stars(mia.guardian)) == ({10: ALL}, {})
    assert "head start" not in card(f.client_of(mia.guardian), 10)


def test_a_pupils_game_is_closed_to_strangers(client):
    pupil = f.pupil(f.club())
    game = played(pupil)
    assert stars(pupil) == {1: ALL}
    assert client.get(game.get_absolute_url()).status_code == 404


def test_a_guest_who_logs_in_keeps_their_stars_and_the_game_in_progress():
    guest, ann = f.guest(), f.account()
    played(ann, 1, winner=1)
    played(guest, 1)
    played(guest, 2)
    game = begun(guest, 3)
    assert guest_merge.bring_along(guest, ann)
    assert play_game(ann, STEPS[3]) == game
    f.play(game)
    assert list(stars(ann)) == [1, 3]
    guest_merge.keep(ann, guest.pk)
    assert stars(ann) == {1: ALL, 2: ALL, 3: ALL}
    assert ann.star_totals.get().stars == 9


def test_the_result_shows_that_games_stars_and_leads_on(django_assert_num_queries):
    ann = walked(f.account(), 39)
    won, lost = (result_of(played(ann, 40, n), django_assert_num_queries) for n in (0, 2))
    assert str(LINES["gizmo"].has_lost) in won
    assert str(LINES["pixel"].has_won) in lost
    assert [result.count("is-earned") for result in (won, lost)] == [3, 2]
    assert all("/ladder/?step=41#step-41" in result for result in (won, lost))

    game = f.play(begun(ann, 10), lambda view: view.turns > 2)
    absence.resign(game.code, ann)
    resigned = result_of(game, django_assert_num_queries)
    assert not re.search("<q>|is-earned|Next step", resigned)
    assert "Next step" not in result_of(played(walked(ann, 59), 60), django_assert_num_queries)


def test_from_the_end_the_map_leads_to_what_is_missing():
    ann = having_won(f.account(), *range(1, 7))
    assert progress_of(ann).next_step.number == 1
    assert progress_of(walked(ann, 55)).next_step.number == 56
    assert progress_of(walked(ann, 59)).next_step.number == 60
