"""The next game for the same people."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.accounts.models import User
from games.errors import Refused
from games.models import Game, Length, Seat, Status
from games.queries.tables.soundness import is_damaged
from games.queries.tables.table import seats_of
from games.services.site.write_locks import writing

from .changing import lock, save_and_announce
from .guards import own_seats
from .hosting import play_now
from .presence import lease_for_page
from .seats import was_removed
from .waiting_room import be_ready, deal_if_ready, join

_KEPT_OF_A_SEAT = (
    *("user", "bot", "bot_level", "is_extra", "extra_name", "extra_avatar", "nickname"),
    *("head_start", "starts", "style", "auto_wild", "is_away"),
)


@writing()
def rematch(code: str, user: User, *, full_match: bool = False) -> str:
    """The code of a game that this person can play next. Everyone who asks is led to the same."""
    game = lock(code)
    seats = seats_of(game)
    own_seats(seats, user)
    if not game.is_over or not game.snapshot:
        raise Refused(_("A rematch comes after a game."))
    while game.rematch and not (following := lock(game.rematch.code)).closed_undealt:
        if _takes(following, user):
            return following.code
        following_seats = seats_of(following)
        if not following.is_over or all(seat.user_id != user.pk for seat in following_seats):
            # The others have gone on without them, and keep their own rematch.
            alone = [seat for seat in seats if seat.bot or seat.user_id == user.pk]
            return _next_game(game, alone, user, full_match).code
        game, seats = following, following_seats
    game.rematch = _next_game(game, seats, user, full_match)
    save_and_announce(game)
    return game.rematch.code


def _takes(game: Game, user: User) -> bool:
    """Whether they can play at this table. If it is waiting, they are now seated and ready."""
    seats = seats_of(game)
    has_seat = any(seat.user_id == user.pk and not seat.resigned for seat in seats)
    if game.status != Status.WAITING:
        return has_seat and not game.is_over and not is_damaged(game, seats)
    if not has_seat:
        if (
            len(seats) >= game.capacity
            or was_removed(game, user.pk)
            or (game.is_rated and user.is_guest)
        ):
            return False
        join(game.code, user)
    be_ready(game.code, user)
    return True


def _next_game(old: Game, old_seats: list[Seat], user: User, full_match: bool) -> Game:
    if not old.table_kind.has_rematch:
        return play_now(user)
    limits.TABLES.spend(user.pk)
    kept = [seat for seat in old_seats if seat.bot or (seat.user and seat.user.is_active)]
    game = Game(club_id=old.club_id, **old.options)
    host_is_here = any(seat.user_id == old.host_id and not seat.is_away for seat in kept)
    game.is_rated &= len(kept) > 1  # or it could not be played with a computer
    game.host_id = old.host_id if old.host_id and host_is_here else user.pk
    if full_match:
        game.length = Length.MATCH
    game.save()
    seats, now = [], timezone.now()
    for index, old_seat in enumerate(kept):
        seat = Seat(game=game, index=index, **{f: getattr(old_seat, f) for f in _KEPT_OF_A_SEAT})
        seat.moved_from = old.code if seat.user_id else ""
        if seat.user_id == user.pk:
            seat.is_away = False
        elif seat.user_id:
            # Nobody is dealt in while they are gone, or has their rating staked for them.
            seat.is_ready = not (game.is_rated or seat.is_away)
        seat.save()
        if seat.user_id and not seat.is_away:
            lease_for_page(game, seat, now)
        seats.append(seat)
    deal_if_ready(game, seats)
    save_and_announce(game)
    return game
