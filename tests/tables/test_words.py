"""Sentences that once told of something that had not happened."""

import re

import pytest

from games import rules
from games.models import Seat
from games.tables.services import clock, hosting, waiting_room
from games.tables.services.moves import submit_move
from games.tools.errors import BadInput
from tests.support import factories as f
from tests.tables.endings.support import headline, page, words

pytestmark = pytest.mark.django_db


def part(user, game, name):
    return words(
        re.search(f'id="{name}"[^>]*>(.*?)</(p|span)>', page(user, f"/t/{game.code}/"), re.S)[1]
    )


@pytest.mark.parametrize("name", ["You", " yOU ", "Y0u", "Former player", "Removed player"])
def test_the_games_own_words_are_no_nickname(name):
    with pytest.raises(BadInput, match="uses that name"):
        waiting_room.join(f.waiting(f.account()).code, f.guest(), name)


def test_someone_stored_as_you_is_not_taken_for_the_viewer():
    guest, ann = f.guest(), f.account()
    game = f.playing(guest, ann)
    Seat.objects.filter(user=guest).update(nickname="You")
    assert part(ann, game, "prompt") == "“You”’s turn"
    game = f.finished(guest, ann)
    Seat.objects.filter(user=guest).update(nickname="You")
    assert (headline(ann, game), headline(guest, game)) == ("“You” wins!", "You win!")


def test_the_lesson_teaches_the_swap_and_is_listed_as_a_lesson():
    guest = f.guest()
    game, login = hosting.start_lesson(guest), f.login(guest)
    for move in ("draw", "place 4", "place 2", "discard", "wild", "discard", "take"):
        game = f.play(game, lambda view: view.turn == 0)
        if move == "wild":
            game, move = f.play(game, lambda view: view.held in view.options.wild_cards), "place 5"
        submit_move(game.code, login, move, game.version)
    assert "Swap the real card in" in part(guest, game, "recap")
    assert "<p>Lesson</p>" in page(guest, "/")


def test_a_new_hand_has_no_recap_of_the_old_one_and_names_all_who_filled_up():
    def both_filled(view):
        return view.hand_end and all(None not in layout for layout in view.hand_end.layouts)

    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.playing_until(both_filled, ann, bob, length="short", last_turn=True)
    second = ("Ann", "Bob")[1 - f.view_of(game).hand_end.winner]
    assert f"{second} filled up too" in words(page(None, f"/t/{game.code}/"))
    assert [part(user, game, "recap") for user in (ann, bob)] == ["", ""]


@pytest.mark.parametrize("auto_wild", [False, True])
def test_quick_play_leaves_it_to_the_player_whether_to_swap_out_a_wild(auto_wild):
    def may_swap(view):
        return view.turn == 0 and (view.held or "").isdigit() and len(rules.legal_moves(view)) == 2

    ann = f.account()
    game = f.playing_until(may_swap, ann, f.account(), edition="bicycle")
    waiting_room.set_style(game.code, ann, game.seats.first().pk, "quick", auto_wild=auto_wild)
    assert clock.automatic_mover(game, game.seats.first(), f.view_of(game)) is None
    assert part(ann, game, "prompt").endswith("or trash it.")


def test_the_fairness_page_names_the_order_of_the_deal_whoever_started():
    game = f.play(f.playing(f.account("Ann"), f.account("Bob"), first=1))
    text = words(page(None, f"/t/{game.code}/fair/"))
    assert ("sat down: Ann and Bob" in text, "first player" in text) == (True, False)
