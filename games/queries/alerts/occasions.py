"""Which seats a table is waiting for, and why. It is read from the games, so moves pay nothing."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from games.errors import Damaged
from games.models import Alert, Game, Seat, Status
from games.queries.people.acquaintance import kept_apart_from
from games.queries.tables.soundness import sound_state

from .destinations import may_be_reachable

AWAY_FOR = timedelta(minutes=1)
SEATS_A_LOOK = 100
CHALLENGE, REMATCH = "challenge", "rematch"  # any other occasion is "turn NUMBER"


def tables_to_look_at(now: datetime) -> set[str]:
    """The codes of some games that have a seat to look at."""
    return set(seats_to_look_at(now).values_list("game__code", flat=True)[:SEATS_A_LOOK])


def seats_to_look_at(now: datetime) -> QuerySet[Seat]:
    """Those that may be due an alert, at games that have changed since the last look."""
    has_turn = Q(game__status=Status.PLAYING, game__turn=F("index"), game__due_at=None)
    is_asked = Q(game__status=Status.WAITING, is_ready=False)
    looked_at = Alert.objects.filter(seat=OuterRef("pk"), revision=OuterRef("game__revision"))
    return (
        Seat.objects.alias(since=Coalesce("presence_changed_at", "game__created_at"))
        .filter(may_be_reachable(), place=None, is_away=True, since__lte=now - AWAY_FOR)
        .filter(has_turn | is_asked, ~Exists(looked_at), game__turn_seconds=0)
        .order_by()
    )


def occasion(game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    """What there is to tell this seat's person now, if anything."""
    if game.is_over or game.clock or not seat.is_away or seat.is_played_by_computer:
        return ""
    if game.is_paused:
        return ""
    if game.status == Status.WAITING:
        return _invitation(game, seats, seat)
    # Computers do not mind waiting, and nor does someone at the same screen.
    if game.turn != seat.index or not people_elsewhere(seats, seat):
        return ""
    try:
        state = sound_state(game, seats)
    except Damaged:
        return ""
    return f"turn {state.view.turns}" if state else ""


def people_elsewhere(seats: Sequence[Seat], seat: Seat) -> list[Seat]:
    """The seats that people still play on other devices."""
    return [
        other
        for other in seats
        if other.user_id and not other.resigned and _device(other) != _device(seat)
    ]


def inviter(game: Game, seats: Sequence[Seat], seat: Seat) -> Seat | None:
    ready = [other for other in people_elsewhere(seats, seat) if other.is_ready]
    return min(ready, key=lambda other: other.user_id != game.host_id, default=None)


def _invitation(game: Game, seats: Sequence[Seat], seat: Seat) -> str:
    by = inviter(game, seats, seat)
    if seat.is_ready or by is None or seat.user is None or by.user_id in kept_apart_from(seat.user):
        return ""
    if Game.objects.filter(rematch=game).exists():
        return REMATCH
    return CHALLENGE if game.table_kind.starts_when_ready else ""


def _device(seat: Seat) -> int | None:
    return seat.device_id or seat.user_id
