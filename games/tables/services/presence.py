"""Who is at a table. Leases are the truth, and Seat.is_away follows them."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q

from games.accounts.models import User
from games.models import Game, Presence, Seat, Status
from games.models.seat import moved_by
from games.tables.queries.readiness import must_look
from games.tools.errors import NoSuchTable
from games.tools.write_locks import writing

from .locking import lock, save_and_announce

LEASE = timedelta(seconds=15)
# Someone who must be looking has to have shown a sign of life as lately as this.
GLANCE = timedelta(seconds=4)
PAGE = "page"
HOST_GRACE = timedelta(seconds=60)  # long enough to go and paste the link into a chat

Visit = tuple[int, int]  # a game's id and a user's


def lease_for_page(game: Game, seat: Seat, now: datetime) -> None:
    """For someone with no socket: they have just sat down, or they poll."""
    assert seat.user_id is not None
    _lease([(game.pk, seat.user_id)], PAGE, now + (GLANCE if must_look(game, seat) else LEASE))


def lease_for_pages(seats: Iterable[Seat], now: datetime) -> None:
    """For people on their way to a game just dealt. A whole school's pages take a while."""
    visits = [(seat.game_id, seat.user_id) for seat in seats if seat.user_id]
    _lease(visits, PAGE, now + 3 * LEASE)


def seen_on_page(game_id: int, user: User, now: datetime) -> None:
    """It does nothing for someone who has no seat there."""
    seats = (
        Seat.objects.filter(moved_by(user), game=game_id).exclude(user=None).select_related("game")
    )
    if not seats.exists():
        return
    with writing():
        for seat in seats:
            lease_for_page(seat.game, seat, now)
    _follow_leases([game_id], now)


def update(source: str, arrived: Collection[Visit], gone: Collection[Visit], now: datetime) -> None:
    """One process's news about its sockets."""
    with writing():
        seats = Seat.objects.filter(game__in={game_id for game_id, _ in arrived})
        _lease(set(arrived) & set(seats.values_list("game", "user")), source, now + LEASE)
        own = Presence.objects.filter(game__in={g for g, _ in gone}, source__in=[source, PAGE])
        leases = own.values_list("pk", "game", "user")
        own.filter(pk__in=[pk for pk, g, u in leases if (g, u) in gone]).delete()
    _follow_leases({game_id for game_id, _ in (*arrived, *gone)}, now)


@writing()
def renew(source: str, now: datetime) -> int:
    """Extend a process's leases, and say how many it has."""
    return Presence.objects.filter(source=source).update(expires_at=now + LEASE)


def sweep(now: datetime) -> None:
    """Drop lapsed leases, whoever held them, and any from before the clock was set back."""
    lapsed = Presence.objects.filter(Q(expires_at__lte=now) | Q(expires_at__gt=now + 4 * LEASE))
    if game_ids := set(lapsed.values_list("game", flat=True)):
        with writing():
            lapsed.delete()
        _follow_leases(game_ids, now)


def _lease(visits: Iterable[Visit], source: str, until: datetime) -> None:
    Presence.objects.bulk_create(
        [Presence(game_id=g, user_id=u, source=source, expires_at=until) for g, u in visits],
        update_conflicts=True,
        unique_fields=["game", "user", "source"],
        update_fields=["expires_at"],
    )


def _follow_leases(game_ids: Collection[int], now: datetime) -> None:
    leases = Presence.objects.filter(game=OuterRef("game"), user=OuterRef("user"))
    is_here = Exists(leases.filter(expires_at__gt=now))
    wrong = Seat.objects.filter(user__isnull=False, is_away=is_here)
    for code in set(wrong.filter(game__in=game_ids).values_list("game__code", flat=True)):
        with suppress(NoSuchTable), transaction.atomic():
            game = lock(code)
            wrong.filter(game=game).update(is_away=~F("is_away"), presence_changed_at=now)
            time_absent_host(game, now)
            save_and_announce(game)


def time_absent_host(game: Game, now: datetime) -> None:
    """A waiting room whose host has gone, while others wait, gets a new host after a while."""
    if game.status != Status.WAITING or game.table_kind.starts_when_full:
        return
    here = set(game.seats.filter(is_away=False).exclude(user=None).values_list("user", flat=True))
    stranded = here and game.host_id not in here
    game.due_at = (game.due_at or now + HOST_GRACE) if stranded else None
