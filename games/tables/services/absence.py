"""People who leave a running game, for good or for a while, and come back."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from django.core import signing
from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User, household_of, in_households
from games.models import OPEN, Ending, Game, Seat, Status
from games.tables.queries.access import Access, Company, misfits, refusal_to_sit
from games.tables.queries.integrity import is_damaged
from games.tables.queries.outcome import claimant, is_given_up
from games.tables.queries.pace import is_absent, is_played_over_days
from games.tables.queries.table import find_game, seats_of
from games.tools.errors import NotAllowed, Refused

from . import clock
from .endings import abort, finish
from .locking import changing, own_seats, pass_host_on, require_host, require_status, seat_by_id
from .presence import lease_for_page
from .seats import admit, unseat
from .waiting_room import withdraw


def part_strangers(people: Collection[int]) -> None:
    """After a block by one of them, or their leaving a club. The caller is writing alone."""
    heads = list(User.objects.filter(pk__in=people).values_list(household_of(), flat=True))
    for code in open_codes(in_households(heads, "user")):
        with changing(code) as (game, seats):
            if game.status == Status.WAITING:
                part_waiting(game, seats)
            elif _keeps_child_in_wrong_company(game, seats):
                abort(game, Ending.CLOSED, timezone.now())


def part_waiting(game: Game, seats: list[Seat]) -> None:
    if leaving := misfits(game, seats):
        withdraw(game, seats, leaving)


def open_codes(which_seats: Q) -> list[str]:
    seats = Seat.objects.filter(which_seats, place=None, game__status__in=OPEN)
    # Whoever locks several games takes the older first.
    return list(dict.fromkeys(seats.order_by("game").values_list("game__code", flat=True)))


def _keeps_child_in_wrong_company(game: Game, seats: Sequence[Seat]) -> bool:
    """A game between grown-ups goes on, or a block would be a way out of a loss."""
    playing = [seat for seat in seats if not seat.resigned]
    company = Company.of(game, seats)
    children = [seat.user for seat in playing if seat.user and seat.user.is_child]
    if any(Access(child, company).is_blocked_at(company) for child in children):
        return True
    households = {seat.user.household_id for seat in playing if seat.user}
    has_lost_its_club = game.is_members_only and game.club_id is None
    is_in_question = children and len(households) > 1 and not has_lost_its_club
    return bool(is_in_question and misfits(game, playing))


def resign(
    code: str, user: User, seat_id: int | None = None, resigned_before: int | None = None
) -> None:
    """Give up one seat on this device, or all of them. A page says what its promise rested on."""
    with changing(code) as (game, seats):
        mine = own_seats(seats, user)
        require_status(game, Status.PLAYING)
        if resigned_before not in (None, sum(seat.resigned for seat in seats)):
            raise Refused(_("Someone has resigned since you were asked. Have another look first."))
        if seat_id is not None:
            mine = [seat_by_id(mine, seat_id)]
        give_up(game, seats, mine, timezone.now(), for_good=True)


def claim_win(code: str, user: User) -> None:
    with changing(code) as (game, seats):
        mine = own_seats(seats, user)
        require_status(game, Status.PLAYING)
        if (seat := claimant(seats)) not in mine:
            raise Refused(_("You can claim the win only while the clock has everyone else's seat."))
        finish(game, seats, timezone.now(), claimed_by=seat)


def hand_to_bot(code: str, user: User | None, seat_id: int, *, as_leader: bool = False) -> None:
    """The way past someone who is absent: a player's, a leader's, or with no `user` an admin's.

    A leader who is in the room, and not at the table, is the judge of who is absent.
    """
    with changing(code) as (game, seats):
        require_status(game, Status.PLAYING)
        seat = seat_by_id(seats, seat_id)
        now = timezone.now()
        if user and not as_leader:
            _require_right_to_replace(game, seats, user)
        if seat.is_played_by_computer:
            raise Refused(_("The computer already plays that seat."))
        if user and not seat.is_moved_by(user):
            has_stake = any(s.user and s.user.household_id == user.household_id for s in seats)
            if has_stake or is_played_over_days(game, now):
                _require_absent(game, seat, now)
        give_up(game, seats, [seat], now, for_good=False)


def take_back(code: str, user: User) -> None:
    with changing(code) as (game, seats):
        mine = [seat for seat in own_seats(seats, user) if not seat.resigned]
        require_status(game, Status.PLAYING)
        if not mine:
            raise Refused(_("You have resigned from this game."))
        return_to_seats(game, seats, mine)


def give_up(
    game: Game, seats: Sequence[Seat], leaving: Sequence[Seat], now: datetime, *, for_good: bool
) -> None:
    """A bot plays these seats on, unless too few are left. The caller holds the lock, and saves."""
    for seat in leaving:
        if not seat.resigned:
            # Places go by the order of leaving, which must not depend on a clock's honesty.
            later = [other.left_at + timedelta.resolution for other in seats if other.left_at]
            seat.left_at, seat.resigned = max([now, *later]), for_good
            seat.save(update_fields=["left_at", "resigned"])
    pass_host_on(game, seats)
    if is_given_up(game, seats):
        finish(game, seats, now)
    else:
        clock.schedule(game, seats[game.turn], game.read_state().view, now)


def leave_every_table(user: User) -> None:
    """For a ban or a deletion, writing alone: leave waiting rooms, and resign running games."""
    for code in open_codes(Q(user=user)):
        with changing(code) as (game, seats):
            leave_for_good(game, seats, [seat for seat in seats if seat.user_id == user.pk])


def resign_against(user: User, blocked: Collection[int]) -> None:
    """Writing alone. A block stops a game with their children, and must be no way out of a loss."""
    for code in open_codes(Q(user=user, resigned=False, game__status=Status.PLAYING)):
        with changing(code) as (game, seats):
            children = [seat.user_id for seat in seats if seat.is_child and not seat.resigned]
            if children and all(pk in blocked for pk in children):
                leave_for_good(game, seats, [seat for seat in seats if seat.user_id == user.pk])


def leave_for_good(game: Game, seats: list[Seat], leaving: list[Seat]) -> None:
    """Whatever state the open table is in. The caller holds the lock, and saves."""
    if game.status == Status.WAITING:
        withdraw(game, seats, leaving)
    elif is_damaged(game, seats):
        abort(game, Ending.STOPPED, timezone.now())
    else:
        give_up(game, seats, leaving, timezone.now(), for_good=True)


def refresh_old_tables(*people: User) -> None:
    """While writing alone. A finished table that someone still has open is drawn again."""
    own = Seat.objects.filter(user__in=people).values("game")
    Game.objects.filter(pk__in=own).exclude(status__in=OPEN).update(revision=F("revision") + 1)


def refresh_tables(user: User) -> None:
    """Show a new name, face or household at every open table of this person's."""
    for code in open_codes(Q(user=user)):
        with changing(code) as (game, seats):
            if game.status == Status.WAITING:
                part_waiting(game, seats)


@transaction.atomic
def move_open_seats(guest: User, account: User) -> bool:
    """A guest has logged in: their open games, and their children's on this screen, come along.

    Returns whether the two were playing each other.
    """
    were_playing = False
    for code in open_codes(Q(user=guest) | Q(device=guest)):
        with changing(code) as (game, seats):
            own = [seat for seat in seats if seat.user_id == guest.pk]
            on_screen = [seat for seat in seats if seat.device_id == guest.pk]
            are_both_there = bool(own) and any(seat.user_id == account.pk for seat in seats)
            were_playing |= are_both_there and game.status != Status.WAITING
            if game.is_over:  # since it was listed
                continue
            if not _may_take_over(game, seats, account):  # until it keeps the guest
                continue
            if are_both_there and game.table_kind.starts_when_full and not game.started_at:
                # Or they would be matched with themselves.
                unseat(game, seats, own)
                continue
            transfer_seats(game, seats, guest, account)
            for seat in on_screen:
                seat.device = account
                seat.save(update_fields=["device"])
    return were_playing


def _may_take_over(game: Game, seats: Sequence[Seat], account: User) -> bool:
    """Whoever has been dealt in with a child is no stranger to them, under any name."""
    if game.status == Status.WAITING:
        return not refusal_to_sit(game, seats, account)
    company = Company.of(game, seats)
    access = Access(account, company)
    return access.fits_club_of(company) and not access.is_blocked_at(company)


def transfer_seats(game: Game, seats: Sequence[Seat], old: User, new: User) -> None:
    already_seated = any(seat.user_id == new.pk for seat in seats)
    for seat in seats:
        if seat.user_id != old.pk:
            continue
        if already_seated and not seat.is_extra:
            seat.is_extra, seat.extra_name, seat.extra_avatar = True, old.guest_name, old.avatar
            if old.nickname and not seat.nickname and game.is_among_friends:
                seat.nickname, seat.nickname_travels = old.nickname, True
        if not new.is_guest and not seat.is_extra:
            seat.nickname = ""
        seat.user, seat.device, seat.is_away = new, None, False
        seat.save()
        lease_for_page(game, seat, timezone.now())
    if game.host_id == old.pk:
        game.host = new


def return_to_seats(game: Game, seats: Sequence[Seat], returning: Sequence[Seat]) -> None:
    for seat in returning:
        if seat.left_at:
            # Their absence, if they go again, counts from now.
            game.active_at = seat.presence_changed_at = timezone.now()
            seat.left_at, seat.timeouts = None, 0
            seat.save(update_fields=["left_at", "timeouts", "presence_changed_at"])
    clock.schedule(game, seats[game.turn], game.read_state().view, timezone.now())


def _require_right_to_replace(game: Game, seats: Sequence[Seat], user: User) -> None:
    if all(mine.is_played_by_computer for mine in own_seats(seats, user)):
        raise NotAllowed(_("Only someone who is still playing can do that."))
    if user.is_child:
        raise NotAllowed(_("That is for grown-ups."))
    if game.turn_seconds:
        raise Refused(_("This table has a clock, which looks after absent players."))


def _require_absent(game: Game, seat: Seat, now: datetime) -> None:
    if is_absent(game, seat, now):
        return
    if is_played_over_days(game, now):
        message = _("This game is played over days, so %(name)s has three days for each turn.")
    else:
        message = _("%(name)s may be right back. Give them two minutes.")
    raise Refused(message % {"name": seat.shown_name(game)})


# A guest's way back to their seat, from a device that has lost its cookie.


SEAT_LINK_LIFE = timedelta(days=2)

_SEAT_LINK_SALT = "games.seat-link"


def seat_link_token(code: str, user: User, seat_id: int) -> str:
    """For the host to send to a guest who has lost their device's cookie. It works once."""
    game = find_game(code)
    require_host(game, user)
    seat = seat_by_id(seats_of(game), seat_id)
    require_status(game, Status.PLAYING)
    if not _is_grown_guests(seat) or seat.user == user or seat.resigned:
        raise Refused(_("A seat link is for a guest. Someone with an account just logs in."))
    if game.is_public:
        raise NotAllowed(_("Seat links are for private tables."))
    return signing.dumps([seat.pk, seat.user_id], salt=_SEAT_LINK_SALT)


def seat_of_link(game: Game, seats: Sequence[Seat], token: str) -> Seat:
    try:
        seat_id, user_id = signing.loads(token, salt=_SEAT_LINK_SALT, max_age=SEAT_LINK_LIFE)
    except (signing.BadSignature, UnicodeError):
        seat_id = user_id = None
    require_status(game, Status.PLAYING)
    for seat in seats:
        is_guest = _is_grown_guests(seat)
        if (seat.pk, seat.user_id) == (seat_id, user_id) and is_guest and not seat.resigned:
            return seat
    raise Refused(_("This link has been used, or is too old. Ask the host for a new one."))


def claim_seat(code: str, user: User, token: str) -> None:
    with changing(code) as (game, seats):
        seat = seat_of_link(game, seats, token)
        assert seat.user is not None
        mine = [other for other in seats if other.user_id == seat.user_id and not other.resigned]
        if seat.user != user:
            if any(other.user_id == user.pk for other in seats):
                raise Refused(
                    _("You already have a seat here. Open this link on the other device.")
                )
            admit(game, seats, user)
            if user.is_guest and not seat.is_extra:
                seat.nickname = seat.name_at_table(game)
            transfer_seats(game, seats, seat.user, user)
        return_to_seats(game, seats, mine)


def _is_grown_guests(seat: Seat) -> bool:
    """A child's seat is never given away: their guardian can always get back to it."""
    return seat.user is not None and seat.user.is_guest and not seat.user.is_child
