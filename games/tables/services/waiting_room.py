"""What people do about seats in a waiting room."""

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import User
from games.accounts.names import clean_nickname
from games.card_sets.queries import require_on_offer
from games.models import Ending, Game, Seat, Status
from games.people.queries.household import NotYourChild, on_this_device
from games.tables.queries.quick_match import Waiting
from games.tables.queries.readiness import needs_every_yes, starts_when_ready
from games.tools.errors import NotAllowed, NotForChildren, Refused

from . import clock
from .consent import (
    agree,
    ask_again,
    have_changed,
    is_approved,
    rearranging,
    require_terms,
    vouch_for,
)
from .dealing import deal_if_ready
from .endings import abort
from .locking import changing, own_seats, require_status, require_waiting_host, seat_by_id
from .presence import time_absent_host
from .seats import (
    keep_out,
    play_apart,
    require_room,
    seat_bot,
    seat_extra,
    seat_person,
    unseat,
    was_removed,
)

NEEDS_ACCOUNT = gettext_lazy(
    "This table is rated, so it needs an account. Sign up or log in to join it."
)


def join(code: str, user: User, nickname: str = "", terms: str = "") -> None:
    """Joining twice is joining once, with the later name. `terms` are those that were shown."""
    nickname = clean_nickname(nickname)
    if user.is_child or not user.is_guest:
        nickname = ""
    with changing(code) as (game, seats):
        if any(seat.user_id == user.pk for seat in seats):
            if nickname and not game.is_over:
                game.seats.filter(user=user, is_extra=False).update(nickname=nickname)
            return
        require_free_seat(game, seats)
        if user.is_guest and game.is_rated and not game.table_kind.is_rated_between_accounts:
            raise NotAllowed(NEEDS_ACCOUNT)
        if game.is_public and was_removed(game, user.pk):
            raise NotAllowed(_("The host has taken you off this table. Try another one."))
        must_be_asked = have_changed(game, seats, terms) and needs_every_yes(game)
        seat_person(game, seats, user, nickname=nickname, is_ready=not must_be_asked)
        vouch_for(game, user)
        if game.is_rated and starts_when_ready(game):  # the others staked a rating without them
            ask_again([seat for seat in seats if seat.user_id != user.pk])
        if Waiting.of(game, timezone.now(), seats).starts_by_itself:
            deal_if_ready(game, seats)
        time_absent_host(game, timezone.now())


def require_free_seat(game: Game, seats: list[Seat]) -> None:
    if game.status == Status.PLAYING:
        raise Refused(_("Sorry, this game has just started. You are welcome to watch."))
    require_status(game, Status.WAITING)
    require_room(game, seats)


def leave(code: str, user: User) -> None:
    with changing(code) as (game, seats):
        require_status(game, Status.WAITING)
        withdraw(game, seats, own_seats(seats, user))


def be_ready(code: str, user: User, terms: str = "") -> None:
    """Agree to the terms that were shown. An invitation starts by itself once everyone has."""
    with changing(code) as (game, seats):
        require_status(game, Status.WAITING)
        play_apart(seats, user)
        mine = own_seats(seats, user)
        require_terms(game, seats, terms)
        for seat in mine:
            agree(game, seat)
        if starts_when_ready(game):
            deal_if_ready(game, seats)


def add_bot(code: str, user: User, level: str) -> None:
    with changing(code) as (game, seats):
        require_waiting_host(game, user)
        _require_room_for_more(game, seats)
        with rearranging(game, seats, user):
            seat_bot(game, seats, level)


def add_extra(code: str, user: User, nickname: str) -> None:
    """Seat another person on this device."""
    nickname = clean_nickname(nickname)
    with changing(code) as (game, seats):
        first = own_seats(seats, user)[0]
        assert first.user is not None
        _require_fit_for_sharing(game)
        _require_room_for_more(game, seats)
        seat_extra(game, seats, first.user, nickname)


def seat_relative(code: str, user: User, person_id: int, terms: str = "") -> None:
    """Seat someone of the household on this device, or answer their invitation from it."""
    person = next((one for one in on_this_device(user) if one.pk == person_id), None)
    if person is None or (user.is_child and not user.is_on_guardians_device):
        raise NotYourChild
    with changing(code) as (game, seats):
        _require_fit_for_sharing(game)
        if not game.is_among_friends:
            raise NotForChildren
        if user.is_child and not person.is_child and not _children_among(seats, user):
            raise NotAllowed(_("That is for grown-ups."))  # she may only ask them to play with her
        if needs_every_yes(game):
            require_terms(game, seats, terms)
        vouch_for(game, user)
        if all(seat.user_id != person.pk for seat in seats):
            _require_room_for_more(game, seats)
            seat_person(game, seats, person)
        for seat in seats:
            if seat.user_id in (person.pk, user.pk):
                seat.device_id = user.device_id
                seat.save(update_fields=["device"])
                agree(game, seat)
        if starts_when_ready(game):
            deal_if_ready(game, seats)
        if game.status == Status.WAITING:
            time_absent_host(game, timezone.now())


def remove(code: str, user: User, seat_id: int) -> None:
    """The host removes anyone; anyone removes whoever shares their device."""
    with changing(code) as (game, seats):
        require_status(game, Status.WAITING)
        seat = seat_by_id(seats, seat_id)
        if not (seat.is_moved_by(user) and (seat.is_extra or seat.device_id)):
            require_waiting_host(game, user)
        if seat.user_id not in (None, user.pk) and not seat.is_extra:
            keep_out(game, seat)
        whole_device = seat.user_id is not None and not seat.is_extra
        leaving = [s for s in seats if s.user_id == seat.user_id] if whole_device else [seat]
        staying = [other for other in seats if other not in leaving]
        if user.is_child and not (_children_among(staying, user) or is_approved(game, user)):
            # A grown-up whom a child has seated does not stay on without her.
            leaving += [other for other in staying if other.is_moved_by(user)]
        with rearranging(game, seats, user):
            unseat(game, seats, leaving)


def adjust(
    code: str, user: User, seat_id: int, *, head_start: int, starts: bool, level: str
) -> None:
    """The host's say over one seat."""
    with changing(code) as (game, seats):
        require_waiting_host(game, user)
        seat = seat_by_id(seats, seat_id)
        if seat.user and seat.is_child and head_start != seat.head_start:
            if user.is_child:
                raise NotAllowed(_("A grown-up chooses a child’s head start."))
            # Their own guardian's choice lasts. Another host's holds for this table's rematches.
            own_child = user.own_children.filter(pk=seat.user.pk)
            lasts = _is_at_table(seats, user) and own_child.update(head_start=head_start)
            seat.head_start_is_hosts = not lasts
        with rearranging(game, seats, user):
            for other in seats:
                other.starts = starts if other is seat else other.starts and not starts
            seat.head_start = head_start
            if seat.bot and level:
                seat.bot_level = level
        Seat.objects.bulk_update(
            seats, ["head_start", "head_start_is_hosts", "starts", "bot_level"]
        )


def rename(code: str, user: User, seat_id: int, nickname: str) -> None:
    """Name a guest's seat or an extra one, for this private table alone."""
    nickname = clean_nickname(nickname)
    with changing(code) as (game, seats):
        seat = _own_seat(game, seats, user, seat_id)
        if user.is_child and not seat.is_extra:
            raise NotAllowed(_("That is for grown-ups."))
        is_guest = seat.user is not None and seat.user.is_guest and not seat.is_child
        if game.is_public or not (seat.is_extra or is_guest):
            raise Refused(_("Typed names are for guests and shared devices at private tables."))
        seat.nickname, seat.nickname_travels = nickname, True
        seat.save(update_fields=["nickname", "nickname_travels"])


def set_style(
    code: str, user: User, seat_id: int, style: str, *, auto_wild: bool, card_set: str = ""
) -> None:
    """Choose a way to play, before or during the game. A person's own choice is remembered.

    What is left empty stays as it is.
    """
    with changing(code) as (game, seats):
        seat = _own_seat(game, seats, user, seat_id)
        if user.is_child and not seat.is_extra:
            raise NotAllowed(_("A grown-up chooses how you play."))
        chosen: dict[str, object] = {"style": style, "auto_wild": auto_wild} if style else {}
        if card_set not in ("", seat.card_set):
            require_on_offer(card_set, seat.user)
            chosen["card_set"] = card_set
        if "card_set" in chosen or style not in ("", seat.style):
            chosen["level_since"] = timezone.now()
        seat.auto_wild = auto_wild if style else seat.auto_wild
        restyle(game, seat, style or seat.style, card_set or seat.card_set)
        # A dealt table's menu is in a child's reach, so for them it changes this game alone.
        in_childs_reach = game.status == Status.PLAYING or not _is_at_table(seats, user)
        if not (seat.is_extra or (seat.is_child and in_childs_reach)):
            User.objects.filter(pk=seat.user_id or 0).update(**chosen)


def restyle(game: Game, seat: Seat, style: str, card_set: str) -> None:
    """The caller holds the lock, and saves the game."""
    if card_set != seat.card_set:
        seat.missed_faces = ""
    seat.style, seat.card_set = style, card_set
    seat.save(update_fields=["style", "card_set", "missed_faces", "auto_wild"])
    if game.status == Status.PLAYING and seat.index == game.turn:
        clock.schedule(game, seat, game.read_state().view, timezone.now())


def withdraw(game: Game, seats: list[Seat], leaving: list[Seat]) -> None:
    """An invitation closes when only one is left. If it waited only for these, the others play."""
    is_invitation = starts_when_ready(game)
    unseat(game, seats, leaving)
    if game.is_over or not is_invitation:
        return
    if len(seats) == 1:
        abort(game, Ending.CLOSED, timezone.now())
    elif (
        not all(seat.is_ready for seat in leaving) and len({s.user_id for s in seats} - {None}) > 1
    ):
        deal_if_ready(game, seats)


def _children_among(seats: list[Seat], user: User) -> list[Seat]:
    return [seat for seat in seats if seat.user and seat.user.guardian_id == user.household_id]


def _is_at_table(seats: list[Seat], guardian: User) -> bool:
    """If not, their device may be in a child's hands, and a child's settings change here alone."""
    return any(seat.user_id == guardian.pk for seat in seats)


def _own_seat(game: Game, seats: list[Seat], user: User, seat_id: int) -> Seat:
    seat = seat_by_id(seats, seat_id)
    if not seat.is_moved_by(user):
        raise NotAllowed(_("That is not your seat."))
    if game.is_over:
        raise Refused(_("This game is over."))
    return seat


def _require_fit_for_sharing(game: Game) -> None:
    require_status(game, Status.WAITING)
    if game.table_kind.starts_when_full or game.is_rated:
        raise Refused(_("Sharing a device is for casual tables that have a host."))


def _require_room_for_more(game: Game, seats: list[Seat]) -> None:
    if len(seats) >= game.capacity:
        raise Refused(_("This table is full: it seats %(seats)s.") % {"seats": game.capacity})
