"""The endings on which screens and the ledger could most easily part."""

import pytest

from games.clubs.queries import club_standings, head_to_head
from games.clubs.services import membership
from games.models import Result, Status
from games.results.services import ledger
from games.tables.services import absence, waiting_room
from games.tools.errors import Refused
from tests.results.support import assert_equals_a_rebuild, standing
from tests.support import factories as f
from tests.tables.endings.support import headline, page, places, result_sheet, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return f.account("Ann")


@pytest.fixture
def bob():
    return f.account("Bob")


def won_by(seat, *people, **options):
    """Dealt so that sensible play lets this seat finish first."""
    game = f.waiting(*people, **options)
    wanted = f.find_deal(f.options_of(game), lambda v: v.winner == seat)
    return f.start(game, wanted)


def test_resigning_never_wins_even_against_a_seat_lost_to_the_clock(ann, bob):
    game = f.time_out(f.playing(ann, bob, is_rated=True, length="match"), 0)
    promise = words(page(bob, f"/t/{game.code}/resign/confirm/"))
    assert "You will be placed last. It counts as a rated loss." in promise
    absence.resign(game.code, bob)
    assert places(game) == [1, 2]
    assert game.results.get(user=bob).rating_change == -8
    assert (headline(ann, game), headline(bob, game)) == ("Game over", "Game over")
    assert standing(ann).wins == standing(bob).wins == 0


def test_the_last_person_left_can_claim_the_win_even_ahead_of_a_bot(ann, bob):
    game = f.playing(ann, bob, "sharp", turn_seconds=15, length="match")
    with pytest.raises(Refused, match="only while"):
        absence.claim_win(game.code, bob)
    f.time_out(game, 0)
    assert "Claim the win" in page(bob, f"/t/{game.code}/")
    assert "Claim the win" not in page(ann, f"/t/{game.code}/")
    with pytest.raises(Refused, match="only while"):
        absence.claim_win(game.code, ann)
    f.client_of(bob).post(f"/t/{game.code}/claim-win/")
    assert (places(game), headline(bob, game), standing(bob).wins) == ([3, 1, 2], "You win!", 1)
    assert "Ann ran out of time." in words(result_sheet(bob, game))


def test_a_seat_taken_back_has_three_time_outs_afresh_and_ends_the_claim(ann, bob):
    game = f.time_out(f.playing(ann, bob, turn_seconds=15, length="match"), 0)
    absence.take_back(game.code, ann)
    with pytest.raises(Refused, match="only while"):
        absence.claim_win(game.code, bob)
    assert game.seats.first().timeouts == 0


def test_a_seat_handed_to_a_bot_is_placed_by_its_cards_and_wins_nothing(ann, bob):
    game = won_by(0, ann, bob, f.account("Cy"))
    absence.hand_to_bot(game.code, None, game.seats.first().pk)
    f.play(game)
    sheet = words(result_sheet(bob, game))
    assert (places(game)[0], headline(bob, game)) == (1, "Game over")
    assert "The computer finished first in Ann’s seat." in sheet
    assert "Every spot filled" not in sheet
    assert not Result.objects.filter(won=True).exists()
    assert "Had left the game: no win" in page(ann, "/u/Ann/")


def test_whoever_stayed_wins_without_a_full_layout_being_claimed(ann, bob):
    game = won_by(0, ann, bob, "sharp")
    absence.resign(game.code, ann)
    f.play(game)
    assert places(game)[0] == 3
    assert "Every spot filled" not in result_sheet(None, game)


def test_a_game_given_up_at_the_deal_is_a_win_nowhere(ann, bob):
    club = membership.create_club(ann, "Cats")
    membership.join_club(club, bob)
    f.finished(ann, bob, is_rated=True)
    game = f.playing(ann, bob, is_rated=True)
    absence.resign(game.code, bob)
    assert headline(ann, game) == "Game over"
    assert "Won 1 of 1 rated game, where chance alone would give 0.5" in page(ann, "/u/Ann/")
    assert "Won 0 of 2 rated games, where chance alone would give 1" in page(bob, "/u/Bob/")
    assert page(ann, "/u/Ann/").count("rank rank-1") == 1
    assert [(row.score, row.games) for row in club_standings([ann, bob])] == [(1, 1), (0, 2)]
    assert [duel[1:] for duel in head_to_head(ann, [ann, bob])] == [(1, 0)]
    assert_equals_a_rebuild()


def test_when_everyone_on_a_device_resigns_nobody_is_first(ann):
    game = f.waiting(ann)
    waiting_room.add_extra(game.code, ann, "Mia")
    f.play(f.start(game), lambda view: view.turns == 2)
    absence.resign(game.code, ann)
    assert (places(game), headline(ann, game)) == ([2, 2], "Game over")


def test_a_promise_that_has_gone_stale_is_not_acted_on(ann, bob):
    game = f.playing(ann, bob, f.account(), f.account())
    absence.resign(game.code, bob)
    f.client_of(ann).post(f"/t/{game.code}/resign/", {"confirmed": 1, "resigned_before": 0})
    assert not game.seats.first().resigned
    assert "placed 3rd of 4" in words(page(ann, f"/t/{game.code}/resign/confirm/"))


def test_only_a_guests_own_win_is_offered_to_be_kept():
    for seat, is_offered in ((0, True), (1, False)):
        guest = f.guest()
        game = f.waiting(guest)
        waiting_room.add_extra(game.code, guest, "Mia")
        waiting_room.add_bot(game.code, guest, "sharp")
        options = f.options_of(game)
        f.play(f.start(game, f.find_deal(options, lambda view, n=seat: view.winner == n)))
        assert ("keep this win" in result_sheet(guest, game)) == is_offered


def test_a_void_result_is_no_win_at_its_table_either(ann, bob):
    game = f.finished(ann, bob)
    ledger.void_result(game)
    assert (f.fresh(game).status, headline(ann, game)) == (Status.FINISHED, "Game over")
    assert "Made void by an admin" in result_sheet(ann, game)
