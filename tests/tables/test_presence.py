import pytest
from django.utils import timezone

from games.tables.queries.lobby import open_tables
from games.tables.services import presence, timers
from tests.support import factories as f

pytestmark = pytest.mark.django_db


def away(game):
    return list(game.seats.values_list("is_away", flat=True))


def test_someone_is_here_while_any_process_holds_a_socket_of_theirs():
    user, now = f.account(), timezone.now()
    game = f.playing(user, "easy")
    visit = [(game.pk, user.pk)]
    presence.update("one", visit, [], now)
    presence.update("two", visit, [], now)
    presence.update("one", [], visit, now)
    assert away(game) == [False, False]
    presence.update("two", [], visit, now)
    assert away(game) == [True, False]
    assert (f.fresh(game).version, f.fresh(game).revision) == (0, game.revision + 1)


def test_a_killed_server_leaves_no_ghosts_and_their_table_drops_off_the_list():
    user, now = f.account(), timezone.now()
    game = f.waiting(user, is_public=True)
    presence.update("one", [(game.pk, user.pk)], [], now)
    presence.renew("one", now + presence.LEASE)
    presence.sweep(now + presence.LEASE)
    assert list(open_tables()) == [game]
    presence.sweep(now + 2 * presence.LEASE)
    assert (away(game), list(open_tables())) == ([True], [])
    presence.seen_on_page(game.pk, user, now + 2 * presence.LEASE)
    assert list(open_tables()) == [game]


@pytest.mark.parametrize("comes_back", [False, True])
def test_a_host_who_stays_away_hands_the_waiting_room_on(comes_back):
    ann, bob, now = f.account(), f.account(), timezone.now()
    game = f.waiting(ann, bob)
    presence.update("one", [], [(game.pk, ann.pk)], now)
    if comes_back:
        presence.update("one", [(game.pk, ann.pk)], [], now)
    timers.run_due(now + presence.HOST_GRACE)
    assert f.fresh(game).host == (ann if comes_back else bob)
