"""Ways round the rules: winning or losing without playing, and reaching what is not yours."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.models import Game, Status
from games.people.services import accounts, moderation
from games.results.queries import DAILY_CAP
from games.tables.services import absence, hosting, presence, quick_match, rematches
from games.tables.services.locking import lock
from tests.security.access import OPTIONS
from tests.support import factories as f
from tests.support.servers import wait_until


def goes_away(user, game):
    presence.update("a process", [], [(game.pk, user.pk)], timezone.now())


def test_someone_who_has_gone_home_is_not_dealt_into_a_rematch(db):
    ann, bob = f.account(), f.account()
    first = f.finished(bob, ann)
    goes_away(bob, first)
    again = Game.objects.get(code=rematches.rematch(first.code, ann))
    f.client_of(ann).post(f"/t/{again.code}/start/", OPTIONS)
    assert not bob.seats.filter(game__status=Status.PLAYING).exists()


def test_someone_who_gave_up_waiting_is_not_dealt_into_a_rated_quick_match(db):
    ann, bob, cy = (f.account() for _ in range(3))
    game = quick_match.quick_match(ann, size=3)
    quick_match.quick_match(bob, size=3)
    goes_away(ann, game)
    quick_match.quick_match(cy, size=3)
    assert not ann.seats.filter(game__status=Status.PLAYING).exists()


def test_nor_by_a_stranger_who_kept_the_link(db):
    ann = f.account()
    game = quick_match.quick_match(ann)
    goes_away(ann, game)
    f.client_of(f.account()).post(f"/t/{game.code}/join/")
    assert not ann.seats.filter(game__status=Status.PLAYING).exists()


def test_reaching_the_daily_cap_on_the_side_does_not_unrate_a_running_game(db):
    ann, friend, stranger = (f.account() for _ in range(3))
    game = f.playing(ann, friend, stranger, is_rated=True)
    for _ in range(DAILY_CAP):
        absence.resign(f.playing(ann, friend).code, friend)
    absence.resign(game.code, ann)
    absence.resign(game.code, friend)
    assert (game.results.get(user=ann).rating_change or 0) < 0


@pytest.mark.parametrize(("seats", "dealt_first"), [(2, True), (3, True), (3, False)])
def test_tables_that_are_open_side_by_side_do_not_get_round_the_cap(db, seats, dealt_first):
    ann, bob = f.account(), f.account()
    others = [f.account() for _ in range(seats - 2)]
    game = f.waiting(ann, bob, *others, is_rated=True)
    if dealt_first:
        f.start(game)
    for _ in range(DAILY_CAP):
        _give_up(f.playing(ann, bob, *(others if dealt_first else ())))
    if not dealt_first:
        f.start(game)
    _give_up(game)
    assert set(game.results.values_list("excluded", flat=True)) == {"daily_cap"}


def _give_up(game):
    for seat in game.seats.all()[1:]:
        absence.resign(game.code, seat.user)


def test_a_public_table_does_not_give_away_its_private_rematch(client, db):
    ann, bob = f.account(), f.account()
    first = f.finished(ann, bob, is_public=True, is_rated=True)
    code = rematches.rematch(first.code, ann)
    hosting.configure(code, ann, {"is_public": False})
    assert code not in client.get(first.get_absolute_url()).text


def test_a_refused_join_makes_no_guest(client, db):
    game = f.playing(f.account(), "easy")
    client.post(f"/t/{game.code}/join/")
    assert "_auth_user_id" not in client.session


def test_an_endless_host_name_breaks_no_qr_code(client, db):
    address = f"/t/{f.waiting(f.account()).code}/qr.svg"
    assert client.get(address, headers={"Host": "localhost:" + "9" * 4000}).status_code < 500


@pytest.mark.parametrize("remove", [moderation.ban, accounts.delete_account])
def test_removing_a_person_while_one_of_their_games_ends_is_no_deadlock(transactional_db, remove):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer")
    ann, bob = f.account(), f.account()
    last = max(f.playing(ann, bob).code for _ in range(2))

    def remove_ann():
        try:
            remove(ann)
        finally:
            connection.close()

    def someone_waits_for_me():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT 1 FROM pg_locks"
                " WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            return cursor.fetchone()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            lock(last)
            removal = pool.submit(remove_ann)
            wait_until(someone_waits_for_me)
            absence.resign(last, bob)
        removal.result()
    assert set(Game.objects.values_list("status", flat=True)) == {Status.FINISHED}
