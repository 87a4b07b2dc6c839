"""The next game for the same people."""

from collections.abc import Sequence
from enum import Enum, auto

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs.queries import member_ids
from games.models import Game, Kind, Length, Seat, Status
from games.tables import signals
from games.tables.queries.access import Access, Company, refusal_to_sit
from games.tables.queries.integrity import is_damaged
from games.tables.queries.pace import is_played_over_days
from games.tables.queries.readiness import terms_of
from games.tables.queries.table import seats_of, table_of
from games.tools import limits
from games.tools.errors import Refused
from games.tools.write_locks import writing

from .challenges import tables_between
from .dealing import deal_if_ready
from .hosting import play_now
from .locking import lock, own_seats, save_and_announce
from .presence import lease_for_page
from .seats import WAY_TO_PLAY, admit, play_apart, was_removed
from .waiting_room import be_ready, join

_KEPT_OF_A_SEAT = (
    *("user", "bot", "bot_level", "is_extra", "extra_name", "extra_avatar", "nickname"),
    *("device", "nickname_travels", "head_start", "head_start_is_hosts", "starts", "is_away"),
    *WAY_TO_PLAY,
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
    if instead := signals.rematching.answer(game=game, user=user):
        return str(instead.code)
    if game.is_members_only and user.pk not in member_ids(game.club_id):
        return _go_on_alone(game, seats, user, wish)
    terms, people = _terms_asked_for(game, seats, wish), {seat.user_id for seat in seats}
    while game.rematch and not (following := lock(game.rematch.code)).closed_undealt:
        if _takes(following, user, terms, people):
            return following.code
        following_seats = seats_of(following)
        if not following.is_over or not any(seat.is_moved_by(user) for seat in following_seats):
            # The others have gone on without them, and keep their own rematch.
            return _go_on_alone(game, seats, user, wish)
        game, seats = following, following_seats
    if (invited := _invitation_between(game, seats)) and _takes(invited, user, terms, people):
        return invited.code
    game.rematch = _next_game(game, seats, user, wish)
    save_and_announce(game)
    return game.rematch.code


def _terms_asked_for(old: Game, seats: list[Seat], wish: Wish) -> str:
    """Those of the game that their page showed."""
    if wish is Wish.CHANGE:
        return "other terms"  # which no table has, so it is a yes to none
    length = Length.MATCH if wish is Wish.FULL_MATCH else old.length
    return terms_of(Game(**old.options | {"length": length}), seats)


def _invitation_between(old: Game, seats: list[Seat]) -> Game | None:
    """One of two friends may have asked the other already, by a challenge or from another game."""
    pair = [seat.user for seat in seats if seat.user and not seat.is_extra]
    if not (len(pair) == len(seats) == 2 and old.is_among_friends):
        return None
    rematches = Game.objects.filter(rematch=OuterRef("pk"))
    invitations = tables_between(*pair).filter(Q(kind=Kind.INVITED) | Exists(rematches))
    return invitations.filter(Q(status=Status.WAITING) | Q(started_at__gte=old.finished_at)).first()


def _go_on_alone(game: Game, seats: list[Seat], user: User, wish: Wish) -> str:
    alone = [seat for seat in seats if seat.bot or seat.is_moved_by(user)]
    return _next_game(game, alone, user, wish).code


def _takes(game: Game, user: User, terms: str, people: set[int | None]) -> bool:
    """Whether they can play at this table. If it is waiting, they are now seated.

    They have said yes only to these terms, and staked a rating only against these people. If the
    table is otherwise, its page asks them.
    """
    seats = seats_of(game)
    has_seat = any(seat.is_moved_by(user) and not seat.resigned for seat in seats)
    if game.status != Status.WAITING:
        return has_seat and not game.is_over and not is_damaged(game, seats)
    if not has_seat:
        if (
            len(seats) >= game.capacity
            or was_removed(game, user.pk)
            or (game.is_rated and user.is_guest)
            or refusal_to_sit(game, seats, user)
        ):
            return False
        join(game.code, user, terms=terms)
    has_new_rival = game.is_rated and any(seat.user_id not in people for seat in seats)
    if terms == terms_of(game, seats) and not has_new_rival:
        be_ready(game.code, user, terms)
    return True


def _next_game(old: Game, old_seats: list[Seat], user: User, wish: Wish) -> Game:
    if not old.table_kind.has_rematch:
        return play_now(user)
    limits.TABLES.spend(user.pk)
    kept = _who_comes(old, old_seats, user)
    people = {seat.user_id for seat in kept if seat.user_id}
    game = Game(began_apart=is_played_over_days(old), **old.options)
    is_for_club = old.is_members_only and not old.table_kind.is_for_family
    if is_for_club and user.pk in member_ids(old.club_id):
        game.club_id, game.is_members_only = old.club_id, True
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
    _carry_approvals(old, game, kept)
    seats: list[Seat] = []
    now = timezone.now()
    for index, (old_seat, wins) in enumerate(zip(kept, _wins_so_far(old, kept), strict=True)):
        seat = Seat(game=game, index=index, **{f: getattr(old_seat, f) for f in _KEPT_OF_A_SEAT})
        seat.moved_from, seat.earlier_wins = old.code if seat.user_id else "", wins
        if seat.user:
            admit(game, seats, seat.user)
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
    """Those who may still meet. Whoever asks has the first claim, and then the host."""
    is_member = old.is_members_only and user.pk in member_ids(old.club_id)
    coming: list[Seat] = []
    for seat in sorted(seats, key=lambda s: (not s.is_moved_by(user), s.user_id != old.host_id)):
        company = Company.of(old, coming)._replace(is_public=False, is_members_only=is_member)
        if seat.user and seat.user.is_active and not Access(seat.user, company).to_sit(company):
            coming.append(seat)
    return [seat for seat in seats if seat.bot or seat in coming]


def _carry_approvals(old: Game, game: Game, kept: list[Seat]) -> None:
    """While their grown-up plays on too, whoever was watching a child may follow."""
    if any(seat.is_child for seat in kept):
        grown_ups = [s.user for s in kept if s.user and not (s.is_child or s.is_away)]
        here = [user.household_id for user in grown_ups]
        for given in old.approvals.filter(guardian__in=here, child=None):
            game.approvals.create(guardian_id=given.guardian_id)


def _follow_settings(seat: Seat, child: User) -> None:
    """A guardian may have changed them since. A head start that another host gave carries on."""
    for name in WAY_TO_PLAY:
        setattr(seat, name, getattr(child, name))
    if not seat.head_start_is_hosts:
        seat.head_start = child.head_start


def _wins_so_far(old: Game, kept: list[Seat]) -> Sequence[int]:
    players = table_of(old).players
    return [players[seat.index].wins or int(players[seat.index].won) for seat in kept]
