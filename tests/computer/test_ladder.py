"""Climbing the ladder."""

import re

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from games.accounts.models import PlayStyle, User
from games.computer.services import play_rung
from games.models import Game, RungWin, Speed, Standing, Status
from games.people.services import guest_merge
from games.tables.queries.table import load_table
from games.tables.services import absence, hosting
from games.words.characters import LINES
from tests.computer.support import begun, bots_at, climbed, game_at, played, rungs_won
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def offered(client):
    return sorted(set(map(int, re.findall(r'name="rung"\s+value="(\d)"', page_of(client)))))


def page_of(client):
    return client.get("/ladder/").text


def result_of(game, assert_num_queries):
    table = load_table(game.code)
    context = {"setup": table.setup, "players": table.players, "mine": table.players[:1]}
    with assert_num_queries(0):
        return render_to_string("computer/slots/rung_result.html", context | {"csrf": ""})


def test_a_visitor_sees_every_rung_and_is_dealt_the_first(client):
    words = " ".join(strip_tags(page_of(client)).split())
    assert all(str(lines.hello) in words for lines in LINES.values())
    assert "Widget Sharp Head start: only 2 spots Your chance: 40%" in words
    assert offered(client) == [1]
    game = game_at(client.post("/ladder/", {"rung": "1"}))
    assert (game.rung, game.status, bots_at(game)) == (1, Status.PLAYING, [("rusty", "easy")])


def test_a_win_opens_the_next_rung_and_is_noted_once():
    ann = f.account()
    first = played(ann)
    played(ann)
    assert list(ann.rung_wins.values_list("rung", "won_at")) == [(1, first.finished_at)]
    assert offered(f.client_of(ann)) == [1, 2]


@pytest.mark.parametrize("is_known", [True, False])
def test_a_locked_rung_is_refused_with_the_reason(client, is_known):
    client = f.client_of(climbed(f.account(), 1)) if is_known else client
    reply = client.post("/ladder/", {"rung": "3"}, follow=True)
    assert re.search(r"note error.*?Win rung 2 first", reply.text, re.DOTALL)
    assert (Game.objects.count(), User.objects.count()) == (0, is_known)


@pytest.mark.parametrize("form", [{}, {"rung": "0"}, {"rung": "7"}, {"rung": "top"}])
def test_there_is_no_other_rung(client, form):
    reply = client.post("/ladder/", form)
    assert (reply.status_code, "no such rung" in reply.text) == (422, True)
    assert not User.objects.exists()


def test_only_filling_the_last_spot_oneself_wins_a_rung():
    ann = f.account()
    played(ann, winner=1)
    resigned = f.play(begun(ann), lambda view: view.turns > 2)
    absence.resign(resigned.code, ann)
    handed_over = f.play(begun(ann), lambda view: view.layouts[0].count(None) == 1)
    absence.hand_to_bot(handed_over.code, None, handed_over.seats.get(index=0).pk)
    f.finished(ann, "easy")
    assert Game.objects.filter(status=Status.FINISHED).count() == 4
    assert rungs_won(ann) == []


def test_no_rung_moves_a_board_a_streak_or_a_share_of_wins():
    ann = climbed(f.account(), 2)
    f.finished(ann, "easy")
    before = list(Standing.objects.values())
    for rung, winner in [(1, 1), (1, 0), (3, 1)]:
        played(ann, rung, winner)
    assert list(Standing.objects.values()) == before
    assert rungs_won(ann) == [1, 2]
    assert f.client_of(ann).get(f"/u/{ann.username}/").text.count("Ladder: not on the") == 3


def test_an_open_game_is_resumed():
    ann = climbed(f.account(), 1)
    client, game = f.client_of(ann), begun(ann, 2)
    assert "Resume" in page_of(client)
    assert game_at(client.post("/ladder/", {"rung": "2"})) == game
    assert game_at(client.post("/ladder/", {"rung": "1"})) != game


def test_a_damaged_game_does_not_block_its_rung():
    ann = f.account()
    game = begun(ann)
    Game.objects.filter(pk=game.pk).update(snapshot="{")
    assert play_rung(ann, 1) != game


@pytest.mark.django_db(transaction=True)
def test_two_tabs_at_once_get_one_game():
    ann = f.account()
    race(lambda: play_rung(ann, 1), lambda: play_rung(ann, 1))
    assert Game.objects.count() == 1


@pytest.mark.parametrize("winner", [0, 1])
def test_a_rematch_and_play_again_are_the_same_rung(winner):
    ann = climbed(f.account(), 2)
    client, old = f.client_of(ann), played(ann, 3, winner)
    new = game_at(client.post(f"/t/{old.code}/rematch/"))
    assert (new.rung, new.status, f.view_of(new).sizes) == (3, Status.PLAYING, (10, 2))
    assert game_at(client.post("/again/")) == new


def test_a_chosen_speed_goes_up_the_ladder():
    ann = f.account()
    game = begun(ann)
    hosting.set_speed(game.code, ann, Speed.FAST)
    f.play(game)
    assert play_rung(ann, 2).speed == Speed.FAST


def test_a_child_plays_in_their_own_way_and_is_told_about_their_head_start():
    mia = f.child(f.account(), head_start=4, style=PlayStyle.COUNTING)
    page = page_of(f.client_of(f.chosen(mia)))
    assert "Your own head start is not used" in page
    assert "data-say" in page
    assert played(mia).seats.get(index=0).style == PlayStyle.COUNTING
    assert (rungs_won(mia), rungs_won(mia.guardian)) == ([1], [])
    assert "Your own head start" not in page_of(f.client_of(mia.guardian))


def test_a_pupils_rung_is_closed_to_strangers(client):
    pupil = f.pupil(f.club())
    game = played(pupil)
    assert rungs_won(pupil) == [1]
    assert client.get(game.get_absolute_url()).status_code == 404


def test_a_guest_who_logs_in_keeps_their_rungs_and_the_game_in_progress():
    guest, ann = f.guest(), climbed(f.account(), 1)
    played(guest, 1)
    played(guest, 2)
    game = begun(guest, 3)
    assert guest_merge.bring_along(guest, ann)
    assert play_rung(ann, 3) == game
    f.play(game)
    assert rungs_won(ann) == [1, 3]
    guest_merge.keep(ann, guest.pk)
    assert rungs_won(ann) == [1, 2, 3]
    assert RungWin.objects.count() == 3


def test_trying_again_never_skips_a_rung_that_the_account_has_not_won():
    guest, ann = climbed(f.guest(), 2), f.account()
    game = begun(guest, 3, winner=1)
    guest_merge.bring_along(guest, ann)
    f.play(game)
    assert game_at(f.client_of(ann).post(f"/t/{game.code}/rematch/")).rung == 1


def test_the_result_gives_the_prize_only_the_first_time(django_assert_num_queries):
    ann = f.account()
    first, second = (result_of(played(ann), django_assert_num_queries) for _ in range(2))
    for result in (first, second):
        assert str(LINES["rusty"].has_lost) in result
        assert re.search(r'name="rung"\s+value="2"', result)
    assert ("Waves" in first, "Waves" in second) == (True, False)


def test_after_a_loss_the_winner_speaks_and_after_resigning_nobody(django_assert_num_queries):
    ann = climbed(f.account(), 3)
    lost = result_of(played(ann, 4, winner=2), django_assert_num_queries)
    assert str(LINES["pixel"].has_won) in lost
    game = f.play(begun(ann), lambda view: view.turns > 2)
    absence.resign(game.code, ann)
    resigned = result_of(game, django_assert_num_queries)
    assert "<q>" not in resigned
    assert all("Try again" in result and "Next rung" not in result for result in (lost, resigned))


def test_the_top_rung_completes_the_ladder(django_assert_num_queries):
    ann = climbed(f.account(), 5)
    assert "Next rung" not in result_of(played(ann, 6), django_assert_num_queries)
    assert "the whole ladder" in page_of(f.client_of(ann))
    assert offered(f.client_of(ann)) == [1, 2, 3, 4, 5, 6]


def test_another_page_learns_the_next_rung_in_one_query(django_assert_num_queries):
    template = Template("{% load computer %}{% next_rung user as r %}{{r.number}} {{r.host.name}}")
    ann = climbed(f.account(), 2)
    with django_assert_num_queries(1):
        assert template.render(Context({"user": ann})) == "3 Widget"
        assert template.render(Context()) == "1 Rusty"
