"""Asking someone for a game with no link, and their answer."""

from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import OPEN, Ending, Game, Kind, Length, Result, Seat, Status
from games.models.tables import among_friends
from games.people.queries.acquaintance import kept_apart_from, known_to
from games.tables.queries.readiness import starts_when_ready, terms_of
from games.tables.queries.table import seats_of
from games.tools import limits
from games.tools.errors import NotAllowed
from games.tools.write_locks import writing

from .endings import abort
from .hosting import last_choices
from .locking import changing, own_seats, require_status, save_and_announce
from .seats import seat_person
from .waiting_room import be_ready, withdraw


def challenge(user: User, other_id: int) -> Game:
    """Two people have one table at a time, so challenging back is saying yes."""
    other = User.objects.filter(pk=other_id, is_active=True).exclude(pk=user.pk).first()
    if other is None or not known_to(user, [other.pk]) or other.pk in kept_apart_from(user):
        raise NotAllowed(
            _("You can challenge only people whom you know, or have played privately.")
        )
    with writing():
        game = tables_between(user, other).first() or _open_table(user, other)
    is_asked = (
        game.status == Status.WAITING and game.seats.filter(user=user, is_ready=False).exists()
    )
    # Asking back is a yes only to the game that they would have asked for.
    own = terms_of(Game(**_options(user, other)), [])
    if is_asked and own == terms_of(game, seats_of(game)):
        be_ready(game.code, user, own)
    return game


def decline(code: str, user: User) -> None:
    """Any others who were asked can still play."""
    with changing(code) as (game, seats):
        require_status(game, Status.WAITING)
        mine = own_seats(seats, user)
        others = [seat for seat in seats if seat not in mine]
        is_invitation = starts_when_ready(game) and not all(seat.is_ready for seat in mine)
        if is_invitation and len(others) == 1:
            abort(game, Ending.DECLINED, timezone.now())
        else:
            withdraw(game, seats, mine)


def tables_between(one: User, other: User) -> QuerySet[Game]:
    """Their open tables for two, newest first. It locks them, so two who ask at once get one."""
    pair = User.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
    list(pair.select_for_update(no_key=True))
    theirs = Seat.objects.filter(among_friends("game"), user=one, place=None).values("game")
    games = Game.objects.filter(pk__in=theirs, status__in=OPEN).annotate(
        size=Count("seats"), with_other=Count("seats", filter=Q(seats__user=other))
    )
    return games.filter(size=2, with_other=1).order_by("-pk")


def _open_table(user: User, other: User) -> Game:
    limits.CHALLENGES.spend(user.pk)
    game = Game.objects.create(host=user, kind=Kind.INVITED, **_options(user, other))
    seats: list[Seat] = []
    seat_person(game, seats, user, earlier_wins=0)
    seat_person(game, seats, other, earlier_wins=0, is_ready=False, is_away=True)
    save_and_announce(game)
    return game


def _options(user: User, other: User) -> dict[str, Any]:
    """As the two last played. The answer may take hours, so there is no clock and no rating."""
    results = Result.objects.filter(
        among_friends("game"), player=user.pk, game__results__player=other.pk
    )
    last = results.order_by("-finished_at").first()
    game = last.game if last else Game(**last_choices(user))
    fixed = {"is_rated": False, "turn_seconds": 0, "max_seats": 2}
    return game.options | fixed | {"last_turn": game.last_turn and game.length != Length.HAND}
