import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction

from games import rules
from games.models import Game, Kind, Move, Status, turn_log
from games.tables.queries.records import record_of
from games.tables.services import hosting
from games.tables.services.moves import LoggedOut, StaleMove, submit_move
from games.tables.signals import move_made
from games.tools.errors import BadInput, NotAllowed, Refused, Unavailable
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return f.account("Ann")


@pytest.fixture
def bob():
    return f.account("Bob")


@pytest.fixture
def game(ann, bob):
    return f.playing(ann, bob)


def stored(game):
    return Game.objects.values().get(pk=game.pk), list(Move.objects.values())


@pytest.fixture
def announced():
    positions = []

    def listen(position, **_):
        positions.append((position, connection.in_atomic_block))

    move_made.connect(listen)
    yield positions
    move_made.disconnect(listen)


def test_a_move_is_stored_and_raises_the_version_by_one(game, ann):
    submit_move(game.code, f.login(ann), "draw", "0")
    assert f.fresh(game).version == 1
    assert list(game.moves.values_list("number", "seat", "text")) == [(1, 0, "draw")]
    assert f.view_of(game).held == game.read_state().stock[0]


@pytest.mark.parametrize(
    ("move", "version", "refusal", "words"),
    [
        ("discard", "0", BadInput, "not holding a card"),
        ("Draw", "0", BadInput, "not a move"),
        ("place 1\x00", "0", BadInput, "not a move"),
        ("draw", "1", StaleMove, "moved on"),
        ("draw", None, BadInput, "version"),
        ("draw", "-1", BadInput, "version"),
        ("draw", "٠", BadInput, "version"),
        ("draw", "9" * 5000, BadInput, "version"),
        (["draw"], "0", BadInput, "text"),
    ],
    ids=range(9),
)
def test_a_bad_move_changes_nothing(game, ann, move, version, refusal, words):
    before = stored(game)
    with pytest.raises(refusal, match=words):
        submit_move(game.code, f.login(ann), move, version)
    assert stored(game) == before


def test_only_the_seat_whose_turn_it_is_may_move(game, bob):
    before = stored(game)
    for login, words in ((f.login(bob), "Ann's turn"), (f.login(f.guest()), "watching")):
        with pytest.raises(NotAllowed, match=words):
            submit_move(game.code, login, "draw", "0")
    with pytest.raises(NotAllowed, match="watching"):
        submit_move(game.code, None, "draw", "0")
    assert stored(game) == before


def test_the_session_is_checked_for_every_move(game, ann):
    login = f.login(ann)
    submit_move(game.code, login, "draw", "0")
    Session.objects.update(expire_date=game.created_at)
    with pytest.raises(LoggedOut):
        submit_move(game.code, login, f.best_move(f.view_of(game)), "1")


def test_nobody_moves_before_the_deal_or_after_the_end(ann, bob):
    with pytest.raises(Refused, match="not started"):
        submit_move(f.waiting(ann, bob).code, f.login(ann), "draw", "0")
    over = f.finished(ann, bob)
    with pytest.raises(Refused, match="over"):
        submit_move(over.code, f.login(ann), "draw", str(over.version))


@pytest.mark.django_db(transaction=True)
def test_a_move_sent_four_times_at_once_is_made_once(game, ann):
    login = f.login(ann)
    outcomes = race(*[lambda: submit_move(game.code, login, "draw", "0")] * 4)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == [
        "NoneType",
        *["StaleMove"] * 3,
    ]
    assert f.fresh(game).version == game.moves.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_move_is_announced_only_once_it_is_committed(game, ann, announced):
    login = f.login(ann)
    with transaction.atomic():
        submit_move(game.code, login, "draw", "0")
        transaction.set_rollback(True)
    assert announced == []
    submit_move(game.code, login, "draw", "0")
    assert [(seen.version, in_transaction) for seen, in_transaction in announced] == [(1, False)]


def test_a_failed_write_is_refused_whole(game, ann):
    def fail_inserts(execute, sql, *rest):
        if "INSERT" in sql:
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    login, before = f.login(ann), stored(game)
    with connection.execute_wrapper(fail_inserts), pytest.raises(Unavailable, match="disk is full"):
        submit_move(game.code, login, "draw", "0")
    assert stored(game) == before


@pytest.mark.parametrize("edition", ["classic", "bicycle"])
def test_a_whole_match_leaves_places_and_a_record_that_replays(ann, bob, edition):
    game = f.play(f.playing(ann, bob, "easy", edition=edition, length="short"))
    state = rules.check_record(record_of(game))
    assert state == game.read_state()
    assert (game.status, game.due_at) == (Status.FINISHED, None)
    assert game.seats.get(place=1).index == state.view.winner
    assert len(game.log.splitlines()) <= turn_log.KEPT_TURNS + 1


def test_the_log_gives_back_the_events_of_the_last_move(ann, bob):
    game = f.playing_until(
        lambda v: v.held == "STEAL" and len(rules.legal_moves(v)) > 1, ann, bob, edition="bicycle"
    )
    _, events = rules.apply(game.read_state(), f.best_move(f.view_of(game)))
    game = f.play(game, lambda view: view.held != "STEAL")
    assert turn_log.last_move(game.log) == events


def test_every_way_of_playing_the_lesson_wins_it(ann):
    def winners(state):
        view = state.view
        if view.winner is not None:
            return {view.winner}
        moves = rules.legal_moves(view) if view.turn == 0 else [f.best_move(view)]
        return set().union(*(winners(rules.apply(state, move)[0]) for move in moves))

    lesson = hosting.start_lesson(ann)
    assert winners(lesson.read_state()) == {0}
    lesson = f.play(lesson)
    assert (lesson.kind, lesson.status, lesson.results.count()) == (Kind.LESSON, "finished", 0)
