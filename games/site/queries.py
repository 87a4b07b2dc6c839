"""What the site may clear away, and whom it lets in."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.db.models import Exists, F, ForeignObjectRel, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from games.accounts.models import User, grown_up, unbanned
from games.accounts.sessions import LOGIN_LASTS, RENEW_AFTER
from games.clubs.queries import LEADS, all_classes
from games.models import (
    OPEN,
    Club,
    Destination,
    Failure,
    Game,
    KeepOffer,
    Membership,
    Presence,
    Round,
    Seat,
    Status,
)
from games.models.alerts import MAIL
from games.tools import outcomes, site_settings

# May this be cleared away? Not while its owner could come back, or their family or club is in use.
#
# A visit counts as use. Only a guest who holds nothing goes quickly.


IDLE_WAITING_ROOM = timedelta(days=7)
IDLE_GAME = LOGIN_LASTS
KEEP_UNDEALT = timedelta(days=7)
EMPTY_GUEST = timedelta(days=30)
UNUSED_GUEST = LOGIN_LASTS + RENEW_AFTER  # the last visit may be a day later than was noted
UNUSED_CLASS = timedelta(days=548)  # 18 months: a whole school year, and the summers round it
CLASS_NOTICE = timedelta(days=183)
FAILURES_KEPT = timedelta(days=7)


class ClassKept(NamedTuple):
    club: Club
    until: datetime


def idle_tables(now: datetime) -> QuerySet[Game]:
    here = Seat.objects.filter(game=OuterRef("pk"))
    # A challenge, a rematch or a family's table waits for its people as a slow game does.
    is_slow = Q(status=Status.PLAYING) | Q(
        Exists(here.filter(user__isnull=False).exclude(user=OuterRef("host"))),
        host__isnull=False,
        is_public=False,
    )
    # With a clock a game ends by itself, so one that looks idle has sat through an outage.
    is_slow &= Q(turn_seconds=0)
    since = now - IDLE_GAME
    parents = _seen(since, "user__guardian__") | _seen(since, "user__guardian__co_parents__")
    is_visited = Exists(here.filter(_seen(since, "user__") | parents))
    return Game.objects.filter(
        (is_slow & Q(active_at__lt=since) & ~is_visited)
        | (~is_slow & Q(status=Status.WAITING, active_at__lt=now - IDLE_WAITING_ROOM)),
        ~Exists(Presence.objects.filter(game=OuterRef("pk"), expires_at__gt=now)),
        status__in=OPEN,
    )


def undealt_tables(now: datetime) -> QuerySet[Game]:
    return Game.objects.filter(
        status=Status.ABORTED, started_at=None, finished_at__lt=now - KEEP_UNDEALT
    )


def unused_guests(now: datetime) -> QuerySet[User]:
    """Grown-ups. A child goes only with their guardian, and never with an account."""
    in_use = _in_use(now - UNUSED_GUEST)
    unused = Q(~in_use, ~Exists(User.objects.filter(in_use, guardian=OuterRef("pk"))))
    # By invitation only, being in is itself something to lose.
    if not site_settings.is_by_invitation():
        unused |= _holds_nothing()
    return User.objects.filter(~_seen(now - EMPTY_GUEST), unused, grown_up(), is_guest=True)


def unused_classes(now: datetime) -> QuerySet[Club]:
    return all_classes().alias(used_at=_last_use()).filter(used_at__lt=now - UNUSED_CLASS)


def pupils_kept_until(club: Club) -> datetime | None:
    """If nobody uses the class meanwhile. None for a club with no pupils."""
    used_at = all_classes().filter(pk=club.pk).values_list(_last_use(), flat=True).first()
    return used_at + UNUSED_CLASS if used_at else None


def classes_going(leader: User, now: datetime) -> list[ClassKept]:
    """Those of theirs whose pupils are within `CLASS_NOTICE` of going."""
    led = Membership.objects.filter(LEADS, user=leader).values("club")
    if not led.exists():  # nearly everyone, on every home page
        return []
    classes = all_classes().filter(pk__in=led).annotate(used_at=_last_use())
    going = classes.filter(used_at__lt=now + CLASS_NOTICE - UNUSED_CLASS).order_by("used_at")
    return [ClassKept(club, club.used_at + UNUSED_CLASS) for club in going]


def _seen(since: datetime, path: str = "") -> Q:
    """For users, or the rows that reach one by this path."""
    moments = ("last_seen_at", "last_seated_at", "last_login")
    return Q(*((f"{path}{moment}__gte", since) for moment in moments), _connector=Q.OR)


def _in_use(since: datetime) -> Q:
    """For users."""
    person = OuterRef("pk")
    fellows = Membership.objects.filter(_seen(since, "user__"), club=OuterRef("club"))
    club_needs_them = (
        Q(club__visited_at__gte=since)
        | Exists(fellows)
        | Q(LEADS, club__in=all_classes())
        | Q(allows_card=True)  # their card is on a fridge for as long as the family lasts
    )
    return (
        _seen(since)
        | Exists(Seat.objects.filter(user=person, game__status__in=OPEN))
        | Exists(Membership.objects.filter(club_needs_them, user=person))
        | Exists(KeepOffer.objects.filter(_seen(since, "account__"), guest=person))
        | Exists(
            Destination.objects.filter(user=person, service=MAIL, is_confirmed=True, is_muted=False)
        )
    )


def _holds_nothing() -> Q:
    """For users: no row of any table names them, so a new table counts without being listed."""
    named_by = [
        relation.field
        for relation in User._meta.get_fields(include_hidden=True)
        if isinstance(relation, ForeignObjectRel)
    ]
    rows = (key.model._base_manager.filter(**{key.name: OuterRef("pk")}) for key in named_by)
    return Q(*(~Exists(each) for each in rows), nickname="", is_active=True)


def _last_use() -> Greatest:
    """For classes. On SQLite the greatest of anything and null is null."""
    seen = Greatest("last_seen_at", "last_seated_at", Coalesce("last_login", "last_seen_at"))
    pupils = User.objects.filter(classroom=OuterRef("pk")).annotate(seen=seen).order_by("-seen")
    rounds = Round.objects.filter(club=OuterRef("pk")).order_by("-started_at")
    return Greatest(
        F("visited_at"),
        Subquery(pupils.values("seen")[:1]),
        Coalesce(Subquery(rounds.values("started_at")[:1]), F("visited_at")),
    )


# What the owner must be told without asking.


COPY_IS_LATE = timedelta(days=2)


def backups_need_attention(now: datetime) -> bool:
    copied_at = site_settings.stored().copied_at
    failing = Failure.objects.filter(part__in=(outcomes.BACKUP, outcomes.COPY), is_over=False)
    return bool(copied_at and now - copied_at > COPY_IS_LATE) or failing.exists()


# Who is let in to a site that is by invitation only. On any other site, everyone is.


# A pass names the link that a browser opened, so it lapses when that link does.
PASS_COOKIE = f"{settings.TRASH_COOKIE_PREFIX}pass"
PASS_LASTS = timedelta(days=1)
# Finished games are kept for good, and each one that invited would be one more code to guess.
INVITES_AFTER_ITS_END = timedelta(days=7)

_SALT = "games.pass"


def is_let_in(user: User | None, cookies: Mapping[str, str]) -> bool:
    if user is not None or not site_settings.is_by_invitation():
        return True
    try:
        kind, key = signing.loads(cookies.get(PASS_COOKIE, ""), salt=_SALT, max_age=PASS_LASTS)
    except (signing.BadSignature, UnicodeError):
        return False
    if kind == "club":
        return Club.objects.filter(invitation=key).exists()
    return _invites(key)


def pass_from(linked: Club | Game) -> str:
    """For whoever has opened its link. Empty if that shows a table, and invites no more."""
    if isinstance(linked, Club):
        return signing.dumps(["club", linked.invitation], salt=_SALT)
    return signing.dumps(["table", linked.code], salt=_SALT) if _invites(linked.code) else ""


def inviting_tables() -> QuerySet[Game]:
    lately = Q(started_at__isnull=False, finished_at__gt=timezone.now() - INVITES_AFTER_ITS_END)
    return Game.objects.filter(Q(status__in=OPEN) | lately, is_members_only=False)


def is_closed_by_a_ban(code: str) -> bool:
    """A stranger with this link may be the banned person, so it does not even show the table."""
    banned = Seat.objects.filter(~unbanned("user"), user__isnull=False)
    sat_here = Exists(banned.filter(game=OuterRef("pk")))
    return Game.objects.filter(Q(link_is_spent=True) | sat_here, code=code).exists()


def _invites(code: str) -> bool:
    return inviting_tables().filter(code=code).exists() and not is_closed_by_a_ban(code)
