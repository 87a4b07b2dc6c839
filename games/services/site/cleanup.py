"""Clears away what nobody will come back to."""

from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.accounts.models import User, grown_up
from games.models import OPEN, Ending, Game, KeepOffer, Membership, Presence, Result, Seat, Status
from games.queries.clubs.pupils import classes_unused_since, leads_a_class
from games.services.clubs.departures import delete_class
from games.services.clubs.membership import leave_every_club
from games.services.people.keeping import stop_waiting
from games.services.tables.changing import lock, save_and_announce
from games.services.tables.endings import abort

from .write_locks import writing_alone

IDLE_WAITING_ROOM = timedelta(days=7)
IDLE_GAME = timedelta(days=60)
KEEP_UNDEALT = timedelta(days=7)
UNUSED_GUEST = timedelta(days=90)
UNUSED_CLASS = timedelta(days=548)  # 18 months: a whole school year, and the summers round it
BATCH = 200


def clear_away(now: datetime) -> bool:
    """Do a bounded share of the work, and say whether more is left."""
    counts = _expire_tables(now), _delete_undealt(now), _delete_guests(now), _delete_forgotten()
    overdue = stop_waiting(now, BATCH)
    Session.objects.filter(expire_date__lt=now).delete()
    # django-axes drops these only at someone's next login, which may be months away.
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    return _delete_a_class(now) or BATCH in (*counts, overdue)


def _expire_tables(now: datetime) -> int:
    idle = Game.objects.filter(
        Q(status=Status.WAITING, active_at__lt=now - IDLE_WAITING_ROOM)
        # With a clock a game ends by itself, so one that looks idle has sat through an outage.
        | Q(status=Status.PLAYING, turn_seconds=0, active_at__lt=now - IDLE_GAME),
        ~Exists(Presence.objects.filter(game=OuterRef("pk"), expires_at__gt=now)),
    )
    codes = list(idle.values_list("code", flat=True)[:BATCH])
    for code in codes:
        with transaction.atomic():
            game = lock(code)
            if idle.filter(code=code).exists():
                abort(game, Ending.EXPIRED, now)
                save_and_announce(game)
    return len(codes)


def _delete_undealt(now: datetime) -> int:
    return _delete_games(
        Game.objects.filter(
            status=Status.ABORTED, started_at=None, finished_at__lt=now - KEEP_UNDEALT
        )
    )


def _delete_forgotten() -> int:
    """Games whose people have all been deleted, unless someone's rating still rests on one."""
    former = Seat.objects.filter(user=None, bot="").values("game")
    people = Seat.objects.filter(game=OuterRef("pk"), user__isnull=False)
    rated = Result.objects.filter(is_rated=True, is_void=False)
    later = rated.filter(player=OuterRef("player"), pk__gt=OuterRef("pk"))
    rests_on = rated.filter(Exists(later), game=OuterRef("pk"))
    games = Game.objects.filter(~Exists(people), ~Exists(rests_on), pk__in=former)
    return _delete_games(games.exclude(status__in=OPEN))


def _delete_games(games: QuerySet[Game]) -> int:
    if ids := list(games.values_list("pk", flat=True)[:BATCH]):
        with writing_alone():
            Game.objects.filter(pk__in=ids).delete()
    return len(ids)


def _delete_guests(now: datetime) -> int:
    """Whole households. A child goes only with their guardian, and never with an account."""
    since = now - UNUSED_GUEST
    unused = User.objects.filter(
        ~_has_been_used(since),
        ~Exists(User.objects.filter(_has_been_used(since), guardian=OuterRef("pk"))),
        ~Exists(KeepOffer.objects.filter(guest=OuterRef("pk"), made_at__gte=since)),
        ~leads_a_class(),
        grown_up(),
        is_guest=True,
    )
    if not unused.exists():
        return 0
    with writing_alone():
        ids = list(unused.values_list("pk", flat=True)[:BATCH])
        people = User.objects.filter(Q(pk__in=ids) | Q(guardian__in=ids))
        members = people.filter(Exists(Membership.objects.filter(user=OuterRef("pk"))))
        for member in members.order_by(F("guardian").asc(nulls_last=True), "pk"):
            leave_every_club(member)
        Seat.objects.filter(user__in=people).update(nickname="")
        people.delete()
    return len(ids)


def _delete_a_class(now: datetime) -> bool:
    """One at a time, since everything else waits. Says whether there are more."""
    unused = classes_unused_since(now - UNUSED_CLASS)
    if not unused.exists():
        return False
    with writing_alone():
        if club := unused.first():
            delete_class(club)
    return unused.exists()


def _has_been_used(since: datetime) -> Q:
    """For users: they have sat down or finished a game since then, or have an open one."""
    seats = Seat.objects.filter(
        Q(game__finished_at=None) | Q(game__finished_at__gte=since), user=OuterRef("pk")
    )
    return Q(last_seated_at__gte=since) | Q(Exists(seats))
