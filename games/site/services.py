"""The site's own upkeep."""

import threading
import time
from collections.abc import Iterable
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.accounts.sessions import LOGIN_LASTS
from games.clubs.services.departures import delete_class
from games.models import (
    OPEN,
    Club,
    Ending,
    Failure,
    Game,
    Move,
    Mover,
    Result,
    Seat,
    SiteSettings,
    Submission,
)
from games.people.services.accounts import delete_account
from games.results.services.ledger import count_periods_again
from games.tables.services.endings import abort
from games.tables.services.locking import lock, save_and_announce
from games.tools import outcomes, site_settings
from games.tools.errors import Unavailable
from games.tools.write_locks import writing_alone

from . import queries

# Clears away what nobody will come back to. `site.queries` says what that is.


BATCH = 200
MOST_FAILURES = 5  # kept for each part
HOUSEHOLDS = 20  # each takes dozens of queries, and other chores wait


def clear_away(now: datetime) -> bool:
    """Do a bounded share of the work, and say whether more is left."""
    counts = (
        _expire_tables(now),
        _delete_games(queries.undealt_tables(now)),
        _delete_forgotten(),
    )
    has_more_guests = _delete_guests(now) == HOUSEHOLDS
    Session.objects.filter(expire_date__lt=now).delete()
    Failure.objects.filter(last_at__lt=now - queries.FAILURES_KEPT).delete()
    # django-axes drops these only at someone's next login, which may be months away.
    AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME).delete()
    return _delete_a_class(now) or has_more_guests or BATCH in counts


def _expire_tables(now: datetime) -> int:
    idle = queries.idle_tables(now)
    codes = list(idle.values_list("code", flat=True)[:BATCH])
    for code in codes:
        with transaction.atomic():
            game = lock(code)
            if idle.filter(code=code).exists():
                abort(game, Ending.EXPIRED, now)
                save_and_announce(game)
    return len(codes)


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
    """A household at a time, since everything else waits."""
    unused = queries.unused_guests(now)
    ids = list(unused.values_list("pk", flat=True)[:HOUSEHOLDS])
    for guest_id in ids:
        with writing_alone():
            if guest := unused.filter(pk=guest_id).first():
                delete_account(guest)
    return len(ids)


def _delete_a_class(now: datetime) -> bool:
    """One at a time, since everything else waits. Says whether there are more."""
    unused = queries.unused_classes(now)
    if not unused.exists():
        return False
    with writing_alone():
        if club := unused.first():
            delete_class(club)
    return unused.exists()


# A visit counts as use: see `site.queries`. Each is noted once a day at most.


RENEWED_AT = "games.renewed_at"  # in the session: Unix time


@transaction.atomic
def renew_login(user_id: int, session_key: str, now: datetime) -> bool:
    """From the row as it is now: saving a request's copy could undo what another tab did."""
    if not User.objects.filter(pk=user_id).update(last_seen_at=now):
        return False
    row = Session.objects.select_for_update().filter(session_key=session_key).first()
    if row is None:
        return False
    row.session_data = SessionStore().encode(row.get_decoded() | {RENEWED_AT: int(now.timestamp())})
    row.expire_date = now + LOGIN_LASTS
    row.save(force_update=True)
    return True


def visit_club(club: Club, now: datetime) -> None:
    Club.objects.filter(pk=club.pk).update(visited_at=now)


# What the owner chooses, and is told.


_storing = threading.Lock()


def change_settings(**choices: object) -> None:
    """Other processes follow within a second."""
    zone = site_settings.time_zone()
    SiteSettings.objects.update_or_create(pk=1, defaults=choices)
    site_settings.refresh()
    count_periods_again(zone, timezone.now())


def note_variables() -> None:
    """No backup holds the environment, and a site must not open or change its days by moving."""
    site_settings.refresh()
    stored, is_closed = site_settings.stored(), settings.TRASH_INVITATION_ONLY
    zone = settings.TIME_ZONE if site_settings.is_set("TRASH_TIME_ZONE") else ""
    if (stored.is_closed_by_variable, stored.zone_of_variable) != (is_closed, zone):
        change_settings(is_closed_by_variable=is_closed, zone_of_variable=zone)


def store_outcomes(now: datetime) -> None:
    """Each waits until it is stored, as it must while the disk is full."""
    with _storing:
        _store_outcomes()


def _store_outcomes() -> None:
    working: set[str] = set()
    for _number in range(len(outcomes.unstored)):
        outcome = outcomes.unstored[0]
        failures = Failure.objects.filter(part=outcome.part)
        if outcome.reason:
            _store_failure(outcome, failures)
            working.discard(outcome.part)
        elif outcome.part not in working:
            if failures.filter(is_over=False).exists():  # nearly never, so nothing is written
                failures.update(is_over=True)
            working.add(outcome.part)
        outcomes.unstored.popleft()


def _store_failure(outcome: outcomes.Outcome, failures: QuerySet[Failure]) -> None:
    news = {"last_at": outcome.at, "is_over": outcome.is_passing}
    if not failures.filter(reason=outcome.reason).update(times=F("times") + 1, **news):
        Failure.objects.create(part=outcome.part, reason=outcome.reason, **news)
        older = failures.order_by("-last_at").values_list("pk", flat=True)[MOST_FAILURES:]
        failures.filter(pk__in=list(older)).delete()


# Whether a move could be stored just now, found out by storing one.


_ID = 0  # below every real id, so that none is used up
_LIKE_A_SNAPSHOT = " " * 4096


@transaction.atomic
def try_storing_a_move() -> None:
    """Raises what a move would. The rows go before the commit, which still reaches the disk."""
    Game.objects.create(pk=_ID, code="", snapshot=_LIKE_A_SNAPSHOT)
    Move.objects.create(
        pk=_ID, game_id=_ID, number=1, seat=0, mover=Mover.BOT, made_at=timezone.now()
    )
    Game.objects.filter(pk=_ID).delete()


# Who does a form's work, and who gets a copy of the reply. Every process shares the database.


KEPT = timedelta(seconds=20)
LONGEST_WAIT_SECONDS = 15
LOOK_AGAIN_SECONDS = 0.05


def claim_submission(fingerprint: str) -> str | None:
    """None if the caller is to do the work. Otherwise it waits for the reply of whoever does."""
    same = Submission.objects.filter(fingerprint=fingerprint)
    give_up_at = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < give_up_at:
        now = timezone.now()
        earlier = same.exclude(_expired(now)).first()
        if earlier is None and _insert(fingerprint, now):
            return None
        if earlier and earlier.reply:
            return earlier.reply
        time.sleep(LOOK_AGAIN_SECONDS)
    raise Unavailable(_("We are still working on your first tap. Wait a moment, then reload."))


def keep_reply(fingerprints: Iterable[str], reply: str) -> None:
    expires_at = timezone.now() + KEPT
    Submission.objects.bulk_create(
        [Submission(fingerprint, reply, expires_at) for fingerprint in fingerprints],
        update_conflicts=True,
        unique_fields=["fingerprint"],
        update_fields=["reply", "expires_at"],
    )


def release_submission(fingerprint: str) -> None:
    """The work was not done, so a repeat may try it."""
    Submission.objects.filter(fingerprint=fingerprint).delete()


def forget_old_submissions(now: datetime) -> None:
    Submission.objects.filter(_expired(now)).delete()


def _insert(fingerprint: str, now: datetime) -> bool:
    try:
        with transaction.atomic():
            Submission.objects.filter(_expired(now), fingerprint=fingerprint).delete()
            Submission.objects.create(fingerprint=fingerprint, expires_at=now + KEPT)
    except IntegrityError:
        return False
    return True


def _expired(now: datetime) -> Q:
    """One from the far future was kept before the system's clock was set back."""
    return ~Q(expires_at__range=(now, now + 3 * KEPT))
