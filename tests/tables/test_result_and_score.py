"""What the result offers to whom, whose layout it keeps in view, and a match's score."""

import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from games.tables.services import absence, endings, hosting, rematches
from tests.support import factories as f

from .test_screen import one_move, screen

pytestmark = pytest.mark.django_db


def page(game, user):
    client = f.client_of(user) if user else Client()
    return client.get(game.get_absolute_url()).content.decode()


def buttons(game, user):
    """Those that have a picture, and a word to be spoken."""
    form = re.search('<form class="again".*?</form>', page(game, user))[0]
    found = re.findall(r'<i class="icon [^>]+></i> <span class="say">(.+?)</span>', form)
    assert " ".join(found).split() == strip_tags(form).split()
    return found


def featured(game, user):
    found = re.findall(r'featured"> <div class="seat[^>]* id="seat(\d)"', page(game, user))
    return sorted(map(int, found))


def scores(html):
    found = re.findall(r'id="score(\d)" class="score( leads)?".*?</i>(.+?)</span>', html)
    return [(score, bool(leads)) for _, leads, score in sorted(found)]


def test_players_may_go_again_change_the_game_or_go_home():
    ann = f.account()
    child = f.chosen(f.child(ann))
    for player in (ann, child):
        game = f.finished(player, "easy")
        assert buttons(game, player) == ["Rematch", "Change the game", "Home"]
        assert ("data-spoken" in page(game, player)) == (player == child)
    assert buttons(f.finished(ann, "easy"), None) == ["Play a game"]


def test_the_replay_is_linked_in_place_of_the_record():
    ann = f.account()
    game = f.finished(ann, "easy")
    result = re.search('<section id="result".*?</section>', page(game, ann))[0]
    assert f'href="{reverse("table:replay", args=[game.code])}"' in result
    assert reverse("table:record", args=[game.code]) not in result


def test_a_rematch_that_is_on_offer_cannot_be_changed():
    ann, bob = f.account(), f.account()
    game = f.finished(ann, bob, is_rated=True, is_public=True)
    rematches.rematch(game.code, ann)
    assert buttons(game, bob) == ["Rematch", "Home"]
    assert buttons(game, None) == ["Watch the rematch", "Home"]


def test_a_lesson_leads_on_to_a_real_game():
    ann = f.guest()
    assert buttons(f.play(hosting.start_lesson(ann)), ann) == ["Play a real game", "Home"]


def test_the_winners_layouts_are_featured_or_else_ones_own():
    ann, bob = f.account(), f.guest()
    assert featured(f.finished(bob, ann, "easy"), ann) == [0]

    game = f.playing(ann, bob)
    assert featured(game, ann) == []
    endings.stop_game(game.code)
    assert (featured(game, ann), featured(game, bob)) == ([0], [1])

    game = f.play(f.playing(ann, bob), lambda view: view.turns == 3)
    absence.resign(game.code, ann)
    assert featured(game, ann) == [1]


def test_one_hand_has_no_score():
    ann = f.account()
    assert 'class="score' not in page(f.playing(ann, "easy"), ann)


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_a_matchs_score_allows_for_a_head_start_and_is_pushed(edition):
    ann = f.account()
    game = f.waiting(ann, "easy", length="short", edition=edition)
    game.seats.filter(user=ann).update(head_start=3)
    game = f.start(game, f.find_deal(f.options_of(game), lambda view: view.sizes == (3, 4)))
    assert scores(page(game, ann)) == [("0/3", True), ("0/5", False)]
    while f.view_of(game).sizes == (3, 5):
        before = screen(game, ann)
        game = one_move(game)
    update = screen(game, ann).update_from(before)
    assert scores(update) == [("1/5", False)]
    assert scores(page(game, ann)) == [("0/3", True), ("1/5", False)]
    assert 'aria-label="Score: 1 of 5 layouts filled"' in update
