import pytest

from games.models import Ending, Status
from games.tables.queries.table import load_table
from games.tables.services import hosting, waiting_room
from games.tools.errors import BadInput, NotAllowed, Refused
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


def names(game):
    return [player.name for player in load_table(game.code).players]


def test_joining_twice_is_joining_once():
    bob = f.account("Bob")
    assert names(f.waiting(f.account("Ann"), bob, bob)) == ["Ann", "Bob"]


@pytest.mark.django_db(transaction=True)
def test_a_race_for_the_last_seat_has_one_winner_and_polite_losers():
    game = f.waiting(f.account(), max_seats=2)
    rivals = [f.guest() for _ in range(4)]
    outcomes = race(*[lambda user=user: waiting_room.join(game.code, user) for user in rivals])
    assert outcomes.count(None) == 1
    assert {str(o) for o in outcomes if o} == {
        "Sorry, the last seat has just been taken. You are welcome to watch."
    }
    assert game.seats.count() == 2


@pytest.mark.parametrize(("edition", "most"), [("classic", 6), ("bicycle", 4)])
def test_a_table_takes_as_many_as_its_edition_seats(edition, most):
    host = f.account()
    game = f.waiting(host, *["easy"] * (most - 1), edition=edition)
    assert len(set(names(game))) == most
    with pytest.raises(Refused, match="full"):
        waiting_room.add_bot(game.code, host, "easy")
    with pytest.raises(Refused, match="last seat"):
        waiting_room.join(game.code, f.guest())


def test_when_the_host_leaves_the_next_person_has_the_controls():
    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.waiting(ann, "easy", bob)
    with pytest.raises(NotAllowed):
        hosting.start(game.code, bob)
    waiting_room.add_extra(game.code, ann, "Mia")
    waiting_room.leave(game.code, ann)
    assert list(game.seats.values_list("index", "user")) == [(0, None), (1, bob.pk)]
    hosting.start(game.code, bob)
    assert f.fresh(game).status == Status.PLAYING


def test_a_table_with_only_bots_left_closes():
    host = f.guest()
    game = f.waiting(host, "easy")
    waiting_room.leave(game.code, host)
    assert (f.fresh(game).status, f.fresh(game).ending) == (Status.ABORTED, Ending.CLOSED)


def test_the_host_removes_a_person_with_everyone_on_their_device():
    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.waiting(ann, bob, is_public=True)
    waiting_room.add_extra(game.code, bob, "")
    with pytest.raises(NotAllowed):
        waiting_room.remove(game.code, bob, game.seats.get(index=0).pk)
    waiting_room.remove(game.code, ann, game.seats.get(index=1).pk)
    assert names(game) == ["Ann"]
    with pytest.raises(NotAllowed, match="taken you off"):
        waiting_room.join(game.code, bob)


def test_a_typed_name_shows_only_while_the_table_is_private():
    host, guest = f.account("Ann"), f.guest()
    game = f.waiting(host)
    waiting_room.join(game.code, guest, "  Grandma   Jo ")
    waiting_room.add_extra(game.code, host, "Mia")
    assert names(game) == ["Ann", "Grandma Jo", "Mia"]
    hosting.configure(game.code, host, {"is_public": True})
    assert names(game) == ["Ann", guest.guest_name, game.seats.get(index=2).extra_name]


@pytest.mark.parametrize("typed", ["x" * 25, "a\x00b", "a\u202eb"])
def test_an_impossible_name_is_refused(typed):
    game = f.waiting(f.account())
    with pytest.raises(BadInput):
        waiting_room.join(game.code, f.guest(), typed)
    assert game.seats.count() == 1


def test_a_head_start_and_a_chosen_starter_shape_the_deal():
    host = f.account()
    game = f.waiting(host, "easy")
    waiting_room.add_extra(game.code, host, "Mia")
    for index in (1, 2):
        seat_id = game.seats.get(index=index).pk
        waiting_room.adjust(
            game.code, host, seat_id, head_start=4 * (index - 1), starts=True, level=""
        )
    game = f.start(game)
    assert (f.view_of(game).sizes, game.first, game.has_head_start) == ((10, 10, 4), 2, True)


def test_without_a_chosen_starter_it_is_drawn_by_lot():
    host, firsts = f.account(), set()
    for _ in range(40):
        game = f.waiting(host, "easy")
        hosting.start(game.code, host)
        firsts.add(f.fresh(game).first)
    assert firsts == {0, 1}


@pytest.mark.parametrize(
    ("others", "choices", "words"),
    [
        ([], {}, "needs two players"),
        (["easy"], {"last_turn": True}, "needs a match"),
        (["easy"] * 4, {"edition": "bicycle"}, "Bicycle seats 4"),
        (["easy"] * 2, {"max_seats": 2}, "This table seats 2"),
        (["easy"], {"is_rated": True}, "between accounts"),
        (["easy"], {"is_rated": True, "upcard": True}, "no house rules"),
    ],
)
def test_an_impossible_table_is_explained_and_not_dealt(others, choices, words):
    host = f.account()
    game = f.waiting(host, *others)
    hosting.configure(game.code, host, choices)
    assert words in f.client_of(game.host).get(game.get_absolute_url()).text
    with pytest.raises(Refused, match=words):
        hosting.start(game.code, host)
    assert f.fresh(game).status == Status.WAITING


def test_a_rated_game_has_equal_layouts_a_drawn_starter_and_no_guests():
    host = f.account()
    game = f.waiting(host, f.account(), is_rated=True)
    with pytest.raises(NotAllowed, match="needs an account"):
        waiting_room.join(game.code, f.guest())
    with pytest.raises(Refused, match="casual"):
        waiting_room.add_extra(game.code, host, "Mia")
    waiting_room.adjust(game.code, host, game.seats.first().pk, head_start=3, starts=True, level="")
    with pytest.raises(Refused, match=r"no head starts.*drawn by lot"):
        hosting.start(game.code, host)


def test_nobody_is_dealt_into_a_rated_game_that_they_did_not_sit_down_for():
    ann, bob = f.account("Ann"), f.account("Bob")
    game = f.waiting(ann, bob)
    hosting.configure(game.code, ann, {"is_rated": True})
    with pytest.raises(Refused, match="Waiting for Bob"):
        hosting.start(game.code, ann)
    waiting_room.be_ready(game.code, bob)
    assert f.start(game).is_rated


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 0), ({"turn_seconds": 60}, 60), ({"is_public": True}, 30), ({"is_rated": True}, 30)],
)
def test_only_private_casual_tables_may_have_no_clock(options, seconds):
    game = f.playing(f.account(), f.account(), **options)
    assert (game.turn_seconds, game.deadline is not None) == (seconds, bool(seconds))


def test_a_way_to_play_is_remembered_for_the_next_table():
    user = f.guest()
    game = hosting.play_now(user)
    waiting_room.set_style(game.code, user, game.seats.first().pk, "quick", auto_wild=True)
    user.refresh_from_db()
    seat = hosting.play_now(user).seats.first()
    assert (seat.style, seat.auto_wild) == ("quick", True)
