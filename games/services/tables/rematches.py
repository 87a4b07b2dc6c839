"""The next game for the same people."""

from collections.abc import Sequence
from enum import Enum, auto

from django.utils import timezone
from django.utils.translation import gettext as _

from games import limits
from games.accounts.models import User
from games.errors import Refused
from games.models import Game, Kind, Length, Seat, Status
from games.queries.clubs.members import member_ids
from games.queries.people.acquaintance import kept_apart_from
from games.queries.people.friends import score_between
from games.queries.tables.members_only import may_sit
from games.queries.tables.soundness import is_damaged
from games.queries.tables.table import seats_of, table_of
from games.services.site.write_locks import writing

from .against_computer import play_rung_again
from .changing import lock, save_and_announce
from .guards import own_seats
from .hosting import play_now
from .presence import lease_for_page
from .seats import keep_to_club, play_apart, was_removed
from .waiting_room import be_ready, deal_if_ready, join

_KEPT_OF_A_SEAT = (
    *("user", "bot", "bot_level", "is_extra", "extra_name", "extra_avatar", "nickname"),
    *(
        "device",
        "nickname_travels",
        "head_start",
        "head_start_is_hosts",
        "starts",
        "style",
        "auto_wild",
        "is_away",
    ),
)


class Wish(Enum):
    """What the next game is to be. The first person to ask decides."""

    SAME = auto()
    FULL_MATCH = auto()
    CHANGE = auto()  # whoever asks is its host, and starts it


@writing()
def rematch(code: str, user: User, wish: Wish = Wish.SAME) -> str:
    """The code of a game that this person can play next. Everyone who asks is led to the same."""
    game = lock(code)
    seats = seats_of(game)
    own_seats(seats, user)
    if not game.is_over or not game.snapshot:
        raise Refused(_("A rematch comes after a game."))
    if game.rung:
        return play_rung_again(user, game.rung).code
    if game.is_members_only and user.pk not in member_ids(game.club_id):
        return _go_on_alone(game, seats, user, wish)
    while game.rematch and not (following := lock(game.rematch.code)).closed_undealt:
        if _takes(following, user, wish):
            return following.code
        following_seats = seats_of(following)
        if not following.is_over or not any(seat.is_moved_by(user) for seat in following_seats):
            # The others have gone on without them, and keep their own rematch.
            return _go_on_alone(game, seats, user, wish)
        game, seats = following, following_seats
    game.rematch = _next_game(game, seats, user, wish)
    save_and_announce(game)
    return game.rematch.code


def _go_on_alone(game: Game, seats: list[Seat], user: User, wish: Wish) -> str:
    alone = [seat for seat in seats if seat.bot or seat.is_moved_by(user)]
    return _next_game(game, alone, user, wish).code


def _takes(game: Game, user: User, wish: Wish) -> bool:
    """Whether they can play at this table. If it is waiting, they are now seated."""
    seats = seats_of(game)
    has_seat = any(seat.is_moved_by(user) and not seat.resigned for seat in seats)
    if game.status != Status.WAITING:
        return has_seat and not game.is_over and not is_damaged(game, seats)
    if not has_seat:
        if (
            len(seats) >= game.capacity
            or was_removed(game, user.pk)
            or (game.is_rated and user.is_guest)
            or (user.is_child and not game.is_among_friends)
            or not may_sit(game, seats, user)
            or game.host_id in kept_apart_from(user)
        ):
            return False
        join(game.code, user)
    if wish is not Wish.CHANGE:  # or they would be dealt into the game that they wanted changed
        be_ready(game.code, user)
    return True


def _next_game(old: Game, old_seats: list[Seat], user: User, wish: Wish) -> Game:
    if not old.table_kind.has_rematch:
        return play_now(user)
    limits.TABLES.spend(user.pk)
    kept = _who_comes(old, old_seats, user)
    people = {seat.user_id for seat in kept if seat.user_id}
    game = Game(club_id=old.club_id, **old.options)
    game.is_unlisted = old.is_unlisted or old.table_kind.is_run_by_club
    game.was_public = not old.is_among_friends and len(people) > 1
    host_is_here = any(seat.user_id == old.host_id and not seat.is_away for seat in kept)
    game.is_rated &= len(kept) > 1  # or it could not be played with a computer
    game.host_id = old.host_id if host_is_here and old.host_id else own_seats(kept, user)[0].user_id
    if wish is Wish.FULL_MATCH:
        game.length = Length.MATCH
    elif wish is Wish.CHANGE:
        game.kind = Kind.CHANGED
        game.host_id = user.pk if user.pk in people else own_seats(kept, user)[0].user_id
    game.save()
    seats: list[Seat] = []
    now = timezone.now()
    for index, (old_seat, wins) in enumerate(zip(kept, _wins_so_far(old, kept), strict=True)):
        seat = Seat(game=game, index=index, **{f: getattr(old_seat, f) for f in _KEPT_OF_A_SEAT})
        seat.moved_from, seat.earlier_wins = old.code if seat.user_id else "", wins
        if seat.user:
            keep_to_club(game, seats, seat.user)
        if seat.user and seat.is_child:
            _follow_settings(seat, seat.user)
        if seat.is_moved_by(user):
            seat.is_away = False
        elif seat.user_id:
            # Nobody is dealt in while they are gone, or has their rating staked for them.
            seat.is_ready = not (game.is_rated or seat.is_away)
        seat.save()
        if seat.user_id and not seat.is_away:
            lease_for_page(game, seat, now)
        seats.append(seat)
    play_apart(seats, user)
    if not game.table_kind.waits_for_host:
        deal_if_ready(game, seats)
    save_and_announce(game)
    return game


def _who_comes(old: Game, seats: list[Seat], user: User) -> list[Seat]:
    """No two with a block between them. Whoever asks has the first claim, and then the host."""
    coming: set[int] = set()
    apart: set[int] = set()
    if old.is_members_only and user.pk in (members := member_ids(old.club_id)):
        seats = [seat for seat in seats if seat.bot or seat.user_id in members]
    for seat in sorted(seats, key=lambda s: (not s.is_moved_by(user), s.user_id != old.host_id)):
        if seat.user and seat.user.is_active and seat.user.pk not in apart | coming:
            coming.add(seat.user.pk)
            apart |= kept_apart_from(seat.user)
    return [seat for seat in seats if seat.bot or seat.user_id in coming]


def _follow_settings(seat: Seat, child: User) -> None:
    """A guardian may have changed them since. A head start that another host gave carries on."""
    seat.style, seat.auto_wild = child.style, child.auto_wild
    if not seat.head_start_is_hosts:
        seat.head_start = child.head_start


def _wins_so_far(old: Game, kept: list[Seat]) -> Sequence[int]:
    """Two friends have the score on their home pages. Others count from their first game."""
    pair = [seat.user_id for seat in kept if seat.user_id and not seat.is_extra]
    if len(pair) == len(kept) == 2 and old.is_among_friends:
        return score_between(*pair)
    players = table_of(old).players
    return [players[seat.index].wins or int(players[seat.index].won) for seat in kept]
