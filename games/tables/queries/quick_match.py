"""Who is waiting for a quick match, and the tables that could have them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import OPEN, Game, Kind, Move, Mover, Presence, Seat, Status

from .lobby import attended
from .readiness import QuickMatchTerms, standard_terms
from .table import seats_of

MOST_HOSTS_TRIED = 30
HOSTS_TIME = timedelta(seconds=30)  # to start, before quick match looks elsewhere


class Waiting(NamedTuple):
    game: Game
    seats: list[Seat]
    looking: set[int]  # the people who have this table in front of them now

    @classmethod
    def of(cls, game: Game, now: datetime, seats: list[Seat] | None = None) -> "Waiting":
        seats = seats_of(game) if seats is None else seats
        leases = Presence.objects.filter(game=game, expires_at__gt=now)
        here = {seat.user_id for seat in seats if not seat.is_away}
        return cls(
            game, seats, {user for user in leases.values_list("user", flat=True) if user in here}
        )

    @property
    def is_quick_match(self) -> bool:
        return self.game.kind == Kind.QUICK

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id in self.looking]

    @property
    def absent(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id not in self.looking]

    @property
    def starts_by_itself(self) -> bool:
        is_open = self.game.table_kind.starts_when_full and self.game.status == Status.WAITING
        return is_open and len(self.present) == self.game.capacity

    def fits(self, terms: QuickMatchTerms) -> bool:
        """A host's table is no use without its host."""
        is_attended = self.looking if self.is_quick_match else self.game.host_id in self.looking
        is_open = self.game.status == Status.WAITING and bool(is_attended)
        return is_open and standard_terms(self.game, self.seats) == terms

    @property
    def can_make_way(self) -> list[Seat]:
        """The seats of people who came by quick match, and are not looking."""
        return [seat for seat in self.absent if self.is_quick_match or seat.matched_for]

    def has_lost_its_host(self, seat: Seat) -> bool:
        return self.game.is_over or self.game.host_id not in self.looking - {seat.user_id}

    def is_idle(self, seat: Seat, now: datetime) -> bool:
        """Whether the host is sitting on a table that is full, or no longer what was asked for."""
        has_room = len(self.seats) < self.game.capacity
        is_filling = has_room and self.fits(QuickMatchTerms.read(seat.matched_for))
        return not is_filling and now - self.game.active_at > HOSTS_TIME

    def kept_waiting(self, now: datetime) -> list[Seat]:
        """Those who came to this host's table by quick match, and would do better in the queue."""
        matched = [seat for seat in self.present if seat.matched_for and not self.game.started_at]
        return [seat for seat in matched if self.has_lost_its_host(seat) or self.is_idle(seat, now)]


def tables_for(terms: QuickMatchTerms) -> list[Game]:
    """Those that may fit, oldest first."""
    wanted = Q(edition=terms.edition, length=terms.length)
    quick = attended(_quick_matches()).filter(wanted, max_seats=terms.size)
    public = Game.objects.filter(status=Status.WAITING, is_public=True, kind=Kind.HOSTED)
    hosted = attended(public).filter(wanted, max_seats__gte=terms.size)
    if terms.size < Game(edition=terms.edition).capacity:
        hosted = hosted.filter(max_seats=terms.size)
    return sorted([*quick, *hosted.order_by("pk")[:MOST_HOSTS_TRIED]], key=lambda game: game.pk)


def terms_waited_for() -> set[QuickMatchTerms]:
    rows = attended(_quick_matches()).values_list("edition", "length", "max_seats")
    return {QuickMatchTerms(*row) for row in rows}


def longest_wait(user_id: int | None) -> QuickMatchTerms | None:
    """What someone else has waited longest for, if anyone is waiting."""
    games = attended(_quick_matches()).order_by("pk")
    others = games.exclude(seats__user=user_id) if user_id else games
    row = others.values_list("edition", "length", "max_seats").first()
    return QuickMatchTerms(*row) if row else None


def hosts_with_matched_seats() -> QuerySet[Game]:
    matched = Seat.objects.filter(game=OuterRef("pk"), is_away=False).exclude(matched_for="")
    return Game.objects.filter(Exists(matched), status=Status.WAITING)


def own_table(user_id: int, terms: QuickMatchTerms) -> str | None:
    """The code of the table at which this person already waits for such a game."""
    quick = Q(
        game__kind=Kind.QUICK,
        game__edition=terms.edition,
        game__length=terms.length,
        game__max_seats=terms.size,
    )
    seats = Seat.objects.filter(user=user_id, place=None, game__status=Status.WAITING)
    return (
        seats.filter(quick | Q(matched_for=str(terms))).values_list("game__code", flat=True).first()
    )


def unseen_game(user_id: int) -> Game | None:
    """A quick match that they have been dealt into, and whose clock may be running on them."""
    own_move = Move.objects.filter(
        game=OuterRef("game"), seat=OuterRef("index"), mover=Mover.PERSON
    )
    seats = Seat.objects.filter(~Exists(own_move), user=user_id, place=None, left_at=None)
    seats = seats.filter(game__status=Status.PLAYING, game__kind=Kind.QUICK, game__is_public=True)
    seat = seats.select_related("game").first()
    return seat.game if seat else None


def moved_to(game: Game, user_id: int) -> Game | None:
    """Where quick match has taken someone who sat at this table."""
    seats = Seat.objects.filter(user=user_id, place=None, game__status__in=OPEN)
    seats = seats.filter(moved_from__contains=game.code)
    seat = seats.select_related("game").order_by("-pk").first()
    return seat.game if seat else None


def _quick_matches() -> QuerySet[Game]:
    return Game.objects.filter(status=Status.WAITING, is_public=True, kind=Kind.QUICK)
