import pytest

from games.models import Ending, Game, Move, Result, Seat, Status
from tests.admin.support import GAMES, confirm, logged, page, select, staff_with, told
from tests.results.support import assert_equals_a_rebuild, ended, standing
from tests.support.factories import account, finished, fresh, play, playing, waiting


@pytest.fixture
def game(db):
    return play(playing(account("Ann"), account("Ben")), until=lambda view: view.turns == 2)


def test_nothing_happens_before_the_confirmation(admin, game):
    for asked in (admin.get(page(game, "abort") + "?post=yes"), select(admin, "abort", game)):
        assert "Yes, abort the game" in asked.text
    assert (fresh(game).status, logged()) == (Status.PLAYING, [])
    confirm(admin, "abort", game)
    assert fresh(game).ending == Ending.STOPPED
    assert logged() == [("Root", game.code, "Aborted.")]


def test_one_refusal_does_not_stop_the_rest(admin, game):
    over, room = ended(account(), account()), waiting(account())
    assert "will be skipped. This game is over." in select(admin, "abort", game, over).text
    message = told(select(admin, "abort", game, over, room, post="yes"))
    assert f"{over.code}: This game is over." in message
    assert [fresh(g).status for g in (game, over, room)] == ["aborted", "finished", "aborted"]
    assert {entry[1] for entry in logged()} == {game.code, room.code}


def test_hand_a_seat_to_a_bot(admin, game):
    seat = game.seats.get(index=1)
    assert "Seat 2: Ben" in select(admin, "hand-to-bot", game).text
    for bad in ({}, {"seat": "9" * 30}, {"seat": playing(account(), "easy").seats.first().pk}):
        assert "Pick a seat" in confirm(admin, "hand-to-bot", game, **bad).text
    confirm(admin, "hand-to-bot", game, seat=seat.pk)
    seat.refresh_from_db()
    assert (seat.is_played_by_computer, seat.resigned) == (True, False)
    assert logged() == [("Root", game.code, "Handed seat 2 to a bot.")]


def test_a_seat_is_handed_over_in_one_game_at_a_time(admin, game):
    assert "Select one" in told(select(admin, "hand-to-bot", game, waiting(account())))


def test_voiding_corrects_boards_and_ratings_once(admin):
    ann, ben = account(), account()
    first = ended(ann, ben, is_rated=True)
    ended(ben, ann, is_rated=True)
    confirm(admin, "void", first)
    assert (standing(ann).wins, standing(ann).rating, standing(ben).rating) == (0, 992, 1008)
    assert "void already" in told(confirm(admin, "void", first))
    assert "Made void by an admin" in admin.get(page(first)).text
    assert len(logged()) == 1
    assert_equals_a_rebuild()


def test_true_records_hold(admin, game):
    games = game, finished(account(), "easy", edition="bicycle", length="short")
    room = waiting(account())
    message = told(select(admin, "check", *games, room, post="yes"))
    assert f"{room.code}: No cards have been dealt" in message
    assert [entry[2] for entry in logged()] == ["The record holds."] * 2


def test_a_fault_is_explained_only_once_the_game_is_over(admin, game):
    game.moves.filter(number=1).update(text="place 9")
    assert told(confirm(admin, "check", game)).endswith("is shown once the game is over.")
    confirm(admin, "abort", game)
    assert "Move 1" in told(confirm(admin, "check", game))


def test_a_stacked_draw_pile_is_noticed(admin, game):
    state = game.read_state()
    game.write_state(state._replace(stock=state.stock[::-1]))
    game.save()
    assert "do not lead to the stored position" in told(confirm(admin, "check", game))


@pytest.mark.parametrize("snapshot", ["{", "[]", '{"format": 1}', '{"format": 99}'])
def test_a_damaged_game_can_be_looked_at_aborted_and_deleted(admin, game, snapshot):
    Game.objects.update(snapshot=snapshot)
    assert "cannot be read" in admin.get(page(game)).text
    assert "cannot be read" in told(confirm(admin, "check", game))
    assert "Aborted" in told(confirm(admin, "abort", game))
    assert Game.objects.get().status == "aborted"
    confirm(admin, "delete", game)
    assert not Game.objects.exists()


def test_deleting_games_leaves_the_rest_consistent(admin, game):
    ann, ben = account(), account()
    gone, kept = ended(ann, ben, is_rated=True), ended(ben, ann, is_rated=True)
    Game.objects.filter(pk=kept.pk).update(rematch=game)
    select(admin, "delete", game, gone, waiting(ann), post="yes")
    assert list(Game.objects.values_list("pk", "rematch")) == [(kept.pk, None)]
    assert (Seat.objects.count(), Result.objects.count(), Move.objects.count()) == (2, 2, 0)
    assert (standing(ann).games, standing(ann).rating) == (1, 992)
    assert len(logged()) == 3
    assert_equals_a_rebuild()
    assert "no longer exists" in told(confirm(admin, "delete", game))


RIGHTS = {
    "abort": "games.abort_game",
    "hand-to-bot": "games.hand_over_seat",
    "void": "games.void_result",
    "check": "games.check_record",
    "delete": "games.delete_game",
}


@pytest.mark.parametrize("granted", RIGHTS)
def test_each_operation_has_a_permission_of_its_own(game, granted):
    client = staff_with("games.view_game", "games.change_game", RIGHTS[granted])
    for name in RIGHTS.keys() - {granted}:
        assert confirm(client, name, game).status_code == 403
        select(client, name, game, post="yes")
        assert page(game, name) not in client.get(page(game)).text
    assert logged() == []
    assert client.get(page(game, granted), follow=True).status_code == 200


def test_select_all_is_bounded(admin):
    games = Game.objects.bulk_create(Game() for _ in range(101))
    response = select(admin, "delete", games[0], select_across="1", index="0", post="yes")
    assert "at most 100" in told(response)
    assert Game.objects.count() == 101


def test_an_operation_leads_back_to_the_filtered_list(admin, game):
    address = page(game, "delete") + "?_changelist_filters=status%3Dplaying"
    assert admin.post(address, {"post": "yes"}).url == f"{GAMES}?status=playing"
