"""A move may start from the game as this process left it, but the database has the last word."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import FirstTap, Game, Move, Result
from games.tables.queries.table import seats_of
from games.tables.services import absence, fast_path
from games.tables.services.moves import LoggedOut, StaleMove, submit_move
from games.tools.errors import NoSuchTable, NotAllowed, Refused
from tests.counting import scenes
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def ann():
    return f.account("Ann")


@pytest.fixture
def game(ann):
    """Ann has drawn."""
    game = f.playing(ann, f.account("Bob"), f.account("Cy"))
    submit_move(game.code, f.login(ann), "draw", 0)
    return f.fresh(game)


def move(game, login):
    submit_move(game.code, login, f.best_move(game.read_state().view), game.version)


def stored():
    return list(Game.objects.values()), list(Move.objects.values())


def test_the_next_move_reads_nothing(game, ann):
    login = f.login(ann)
    with CaptureQueriesContext(connection) as queries:
        move(game, login)
    verbs = [query["sql"].split()[0] for query in queries]
    assert verbs in (["WITH"], ["BEGIN", "UPDATE", "INSERT", "COMMIT"])
    assert f.fresh(game).version == game.moves.count() == 2


@pytest.mark.parametrize(("first_tap", "tapped"), [(None, 3), ("5", 5), ("3", 3)])
def test_a_counting_childs_move_reads_nothing_and_keeps_its_tap(first_tap, tapped):
    game, child = scenes.counting("times-7", scenes.fits(3))
    login = f.login(child)
    fast_path.keep(game := f.fresh(game), seats_of(game), game.read_state())
    held_at = game.version
    with CaptureQueriesContext(connection) as queries:
        submit_move(game.code, login, "place 3", held_at, first_tap)
    assert "SELECT" not in [query["sql"].split()[0] for query in queries]
    assert list(FirstTap.objects.values_list("version", "number", "tapped")) == [
        (held_at, 3, tapped)
    ]


def test_a_whole_game_is_stored_as_it_would_be_with_no_memory():
    people = f.account(), f.account()
    logins, game = [f.login(person) for person in people], f.playing(*people)
    with transaction.atomic():  # nothing is committed, so nothing is kept
        expected = play_out(game, logins)
        transaction.set_rollback(True)
    assert play_out(game, logins) == expected


def play_out(game, logins):
    steps = []
    while not (game := f.fresh(game)).is_over:
        move(game, logins[game.turn])
        steps.append(Game.objects.values_list("snapshot", "log", "facts", "revision").get())
    moves = list(game.moves.values_list("number", "seat", "text", "mover"))
    return steps, moves, list(Result.objects.order_by("place").values_list("user", "won"))


def test_a_move_made_by_another_process_is_not_made_again(game, ann):
    login, stale = f.login(ann), fast_path.take(game.code)
    move(game, login)
    fast_path.keep(*stale)
    before = stored()
    with pytest.raises(StaleMove):
        move(game, login)
    assert stored() == before


def test_a_stale_memory_refuses_nothing(game, ann):
    stale = fast_path.take(game.code)
    game = f.play(game, lambda view: view.turn == 1)
    fast_path.keep(*stale)
    move(game, f.login(game.seats.get(index=1).user))
    assert f.fresh(game).version == game.version + 1


def test_someone_who_has_resigned_since_cannot_move(game, ann):
    stale = fast_path.take(game.code)
    absence.resign(game.code, ann)
    fast_path.keep(*stale)
    with pytest.raises(NotAllowed, match="resigned"):
        move(game, f.login(ann))


@pytest.mark.parametrize(
    "change", [{"is_paused": True}, {"status": "aborted"}, {"snapshot": "{}"}], ids=str
)
def test_a_change_through_the_models_is_not_overwritten(game, ann, change):
    login = f.login(ann)
    Game.objects.update(**change)
    before = stored()
    with pytest.raises(Refused):
        move(game, login)
    assert stored() == before


def test_a_deleted_game_is_gone(game, ann):
    Game.objects.all().delete()
    with pytest.raises(NoSuchTable):
        move(game, f.login(ann))


def test_a_child_who_has_moved_out_cannot_be_moved_from_the_old_device(ann):
    mia = f.child(ann)
    game, login = f.playing(mia, "easy"), f.login(f.chosen(mia))
    submit_move(game.code, login, "draw", 0)
    type(mia).objects.filter(pk=mia.pk).update(guardian=f.account())
    with pytest.raises(LoggedOut):
        move(f.fresh(game), login)


def test_a_move_sent_four_times_at_once_is_made_once(game, ann):
    login = f.login(ann)
    outcomes = race(*[lambda: move(game, login)] * 4)
    assert sorted(type(one).__name__ for one in outcomes) == ["NoneType", *["StaleMove"] * 3]
    assert f.fresh(game).version == game.moves.count() == 2


def test_the_longest_untouched_game_is_forgotten(game, monkeypatch):
    monkeypatch.setattr(fast_path, "MOST_GAMES", 1)
    other = f.play(f.playing(f.account(), "easy"), lambda view: view.held)
    assert fast_path.take(game.code) is None
    assert fast_path.take(other.code)


def test_a_child_on_their_own_device_cannot_move_once_their_guardian_is_banned(ann):
    mia = f.child(ann)
    game, login = f.playing(mia, "easy"), f.login(mia)
    submit_move(game.code, login, "draw", 0)
    type(ann).objects.filter(pk=ann.pk).update(is_active=False)
    with pytest.raises(LoggedOut):
        move(f.fresh(game), login)
