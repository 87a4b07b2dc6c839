from datetime import timedelta

import pytest
from django.utils import timezone

from games import rules
from games.models import Game, Mover, Status
from games.tables.services import absence, clock, timers, waiting_room
from games.tables.services.moves import submit_move
from tests.support import factories as f
from tests.support.racing import race

pytestmark = pytest.mark.django_db
SECOND = timedelta(seconds=1)


def run_until(game, done):
    """Let time jump from one due moment to the next."""
    for _ in range(5000):
        if done(game := f.fresh(game)):
            return game
        timers.run_due(game.due_at)
    raise AssertionError("it never happened")


def settled(game):
    return run_until(game, lambda game: game.due_at is None)


def set_style(game, user, style, auto_wild=False):
    waiting_room.set_style(game.code, user, game.seats.first().pk, style, auto_wild=auto_wild)


def test_a_bot_makes_one_move_at_a_time_and_not_before_it_is_due():
    game = f.playing(f.account(), "sharp", first=1)
    assert timers.run_due(game.due_at - SECOND / 10) == game.due_at
    next_due = timers.run_due(game.due_at)
    assert f.fresh(game).version == 1
    assert (next_due - game.due_at).total_seconds() == clock.SECONDS_A_MOVE["normal"]
    assert settled(game).turn == 0


def test_a_bot_that_won_a_hand_waits_while_people_read_the_standings():
    game = f.playing_until(
        lambda v: v.hand_end and v.turn == 1, f.account(), "easy", length="short"
    )
    assert game.due_at - game.active_at > clock.HAND_END_PAUSE * SECOND


@pytest.mark.django_db(transaction=True)
def test_processes_that_race_for_a_due_game_act_once():
    game = f.playing(f.account(), "sharp", first=1)
    race(*[lambda: timers.run_due(game.due_at)] * 4)
    assert f.fresh(game).version == game.moves.count() == 1


def test_a_game_that_throws_is_postponed_and_the_rest_go_on(caplog):
    broken, sound = (f.playing(f.account(), "easy", first=1) for _ in range(2))
    Game.objects.filter(pk=broken.pk).update(snapshot="{}")
    timers.run_due(sound.due_at)
    assert f.fresh(sound).version == 1
    assert f.fresh(broken).due_at == sound.due_at + timers.RETRY_AFTER
    assert broken.code in caplog.text


def test_quick_play_takes_one_tap_a_turn():
    user = f.account()
    game = f.playing(user, "sharp", length="short")
    set_style(game, user, "quick", auto_wild=True)
    login = f.login(user)
    while not (game := settled(game)).is_over:
        submit_move(game.code, login, "draw", str(game.version))
    mine = game.moves.filter(seat=0)
    assert set(mine.filter(mover=Mover.PERSON).values_list("text", flat=True)) == {"draw"}
    assert mine.filter(mover=Mover.QUICK, text__startswith="place").exists()


@pytest.mark.parametrize(("card", "auto_wild"), [("WILD", False), ("STEAL", True)])
def test_quick_play_still_asks_for_a_real_choice(card, auto_wild):
    user = f.account()

    def has_choice(view):
        return view.turn == 0 and view.held == card and len(rules.legal_moves(view)) > 1

    game = f.playing_until(has_choice, user, "sharp", edition="bicycle")
    set_style(game, user, "quick", auto_wild)
    assert f.fresh(game).due_at is None


def test_the_way_to_play_changes_in_mid_chain():
    user = f.account()
    game = f.playing_until(f.is_mid_chain, user, f.account())
    set_style(game, user, "quick")
    assert f.fresh(game).due_at is not None
    set_style(game, user, "counting")
    assert (f.fresh(game).due_at, f.fresh(game).version) == (None, game.version)


def test_changing_options_does_not_buy_time():
    user = f.account()
    game = f.playing(user, f.account(), is_rated=True)
    set_style(game, user, "quick")
    absence.take_back(game.code, user)
    assert f.fresh(game).due_at == game.deadline


def test_a_time_out_plays_that_turn_sensibly_and_no_more():
    game = f.playing(f.account(), f.account(), is_public=True)
    expected = game.read_state()
    while expected.view.turn == 0:
        expected, _ = rules.apply(expected, f.best_move(expected.view))
    game = run_until(game, lambda game: game.turn == 1)
    assert game.read_state() == expected
    assert set(game.moves.values_list("mover", flat=True)) == {Mover.CLOCK}
    assert (game.timed_out, game.deadline - game.active_at) == (False, 30 * SECOND)


def test_a_chain_is_never_cut_short_by_the_clock():
    game = f.playing(f.account(), f.account(), is_public=True)
    late = game.deadline - SECOND
    game = f.play(game, lambda view: view.held, now=late)
    assert game.deadline == late + clock.MID_TURN_SECONDS * SECOND


def idle_until_replaced(game):
    while not game.seats.first().left_at:
        game = run_until(game, lambda game: game.turn == 1)
        game = f.play(game, lambda view: view.turn == 0)
    return game


def test_after_repeated_time_outs_a_bot_has_the_seat_until_it_is_taken_back():
    idler = f.account()
    game = idle_until_replaced(f.playing(idler, f.account(), is_public=True, length="match"))
    assert game.seats.first().timeouts == timers.TIMEOUTS_TO_LOSE_SEAT
    assert game.deadline is None
    absence.take_back(game.code, idler)
    assert f.fresh(game).due_at == f.fresh(game).deadline is not None
    submit_move(game.code, f.login(idler), "draw", str(game.version))
    assert (game.seats.first().timeouts, game.seats.first().left_at) == (0, None)


def test_idling_never_dodges_a_rated_loss_even_if_the_bot_wins():
    idler = f.account()
    game = f.finished(idler, f.account(), is_rated=True, length="short")
    game = f.playing(idler, f.account(), is_rated=True, length="short", deal=deal_of(game))
    game = f.play(idle_until_replaced(game))
    assert f.view_of(game).winner == 0
    result = game.results.get(user=idler)
    assert (result.place, result.rating_change < 0) == (2, True)


def deal_of(game):
    return next(n for n in range(5000) if f.seed(n) == game.read_state().seed)


def test_when_everyone_has_idled_away_the_game_ends():
    game = settled(f.playing(f.account(), f.account(), "easy", is_public=True, length="match"))
    assert (game.status, f.view_of(game).winner) == (Status.FINISHED, None)
    assert list(game.seats.values_list("place", flat=True)) == [3, 2, 1]


def test_a_clock_found_long_overdue_starts_afresh():
    game = f.playing(f.account(), f.account(), is_rated=True)
    much_later = game.deadline + timedelta(hours=3)
    timers.run_due(much_later)
    game = f.fresh(game)
    assert (game.version, game.seats.first().timeouts) == (0, 0)
    assert game.deadline >= much_later + 30 * SECOND


def test_a_clock_about_to_run_out_when_the_server_returns_starts_afresh():
    game = f.playing(f.account(), f.account(), is_rated=True)
    timers.restart_clocks(timezone.now())
    assert f.fresh(game).deadline == game.deadline
    timers.restart_clocks(game.deadline - SECOND)
    assert f.fresh(game).deadline >= game.deadline + 29 * SECOND


@pytest.mark.parametrize(
    ("set_back", "notice"), [(3600, timers.run_due), (60, timers.restart_clocks)]
)
def test_nothing_waits_out_a_system_clock_that_was_set_back(set_back, notice):
    with_bot = f.playing(f.account(), "easy", first=1)
    with_clock = f.playing(f.account(), f.account(), turn_seconds=15)
    now = timezone.now() - set_back * SECOND
    notice(now)
    assert f.fresh(with_clock).deadline < now + 20 * SECOND
    timers.run_due(now + 5 * SECOND)
    assert f.fresh(with_bot).version == 1
