"""What a club's leaders do with rounds, cups and the saved set-up."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs.queries import memberships_of
from games.clubs.services.locking import lock_as_leader
from games.clubs.services.presence import SOCKET_LEASE
from games.clubs.signals import announce_club
from games.models import (
    OPEN,
    Club,
    Cup,
    Ending,
    Game,
    Membership,
    Round,
    Seat,
    Status,
)
from games.rounds import queries
from games.rounds.queries import latest_round, open_cup, scores_so_far
from games.tables.queries.integrity import is_damaged
from games.tables.queries.outcome import places
from games.tables.queries.pace import is_absent, is_played_over_days
from games.tables.services.absence import hand_to_bot, leave_for_good
from games.tables.services.clock import set_paused
from games.tables.services.endings import abort, call_time
from games.tables.services.locking import changing
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing

from .cups import close, close_if_played, entrants
from .dealing import deal_round, deal_tables

# What a club's leaders do with a round.
#
# A page says which round it showed, in `seen`. So a second tap, a stale tab or a second teacher
# never deals another round, nor ends one that they have not seen. A program may leave it out.


@writing()
def start_round(club_id: int, leader: User, seen: int | None = None) -> Round:
    """The next round of the cup, if there is one."""
    club = lock_as_leader(club_id, leader)
    require_no_round(club, seen)
    now = timezone.now()
    close_if_played(club, now)
    cup = open_cup(club)
    players = entrants(cup) if cup and cup.is_over_days else players_here(club)
    return deal_round(club, players, cup, now)


@writing()
def add_latecomers(club_id: int, leader: User, seen: int | None = None) -> None:
    """They play each other, or a bot: a game that has been dealt cannot take another seat."""
    round_ = _running_round(lock_as_leader(club_id, leader), seen)
    now = timezone.now()
    if not (late := queries.latecomers(round_, memberships_of(round_.club), now)):
        raise Refused(_("Everyone who is here has a table."))
    deal_tables(round_, late, now)


@writing()
def pause_round(club_id: int, leader: User, is_paused: bool, seen: int | None = None) -> None:
    _set_paused(_running_round(lock_as_leader(club_id, leader), seen), is_paused)


@writing()
def end_round(club_id: int, leader: User, seen: int | None = None) -> None:
    club = lock_as_leader(club_id, leader)
    stop_tables(_running_round(club, seen), leader)
    close_if_played(club, timezone.now())


@writing()
def give_seat_to_bot(club_id: int, leader: User, seat_id: int) -> None:
    club = lock_as_leader(club_id, leader)
    seat = Seat.objects.filter(pk=seat_id, game__round__club=club).select_related("game").first()
    if seat is None:
        raise Refused(_("That player is no longer at this table."))
    hand_to_bot(seat.game.code, leader, seat_id, as_leader=True)
    announce_club(club_id)


@writing()
def take_part(club_id: int, leader: User, plays: bool, child_id: int | None = None) -> None:
    """A child of the leader's plays at their screen, and so only while the leader plays too."""
    members = lock_as_leader(club_id, leader).memberships
    children = members.filter(user__in=leader.own_children)
    if child_id is None:
        members.filter(user=leader).update(leader_plays=plays)
        if not plays:
            children.filter(leader_plays=True).update(leader_plays=False, here_until=None)
    else:
        lease = timezone.now() + SOCKET_LEASE if plays else None
        if children.filter(user=child_id).update(leader_plays=plays, here_until=lease) and plays:
            members.filter(user=leader).update(leader_plays=True)
    announce_club(club_id)


def players_here(club: Club) -> list[Membership]:
    if not (here := queries.here_among(memberships_of(club), timezone.now())):
        raise Refused(_("Nobody is here yet. Let the players in first."))
    return here


def require_no_round(club: Club, seen: int | None) -> None:
    last = queries.latest_round(club)
    if queries.is_running(last):
        raise Refused(_("A round is being played. Wait for it, or end it first."))
    _require_seen(last, seen)


def stop_tables(round_: Round, leader: User | None = None, *, with_places: bool = True) -> None:
    for code in queries.open_codes(round_):
        _stop_table(code, leader, with_places=with_places)
    announce_club(round_.club_id)


def stop_table_between(club: Club, leader: User, going: User) -> None:
    """Someone who is removed resigns, which must win nothing for whoever removed them."""
    tables = club.tables.filter(round__isnull=False, status__in=OPEN)
    for person in (leader, going):
        theirs = Q(seats__user=person) | Q(seats__user__guardian=person.household_id)
        tables = tables.filter(Q(seats__user=person) if person.is_child else theirs)
    for code in list(tables.order_by("pk").values_list("code", flat=True).distinct()):
        _stop_table(code, leader)


def resume_if_unled(club: Club) -> None:
    """With no leader left to lift it, a pause would last for good. The caller holds the lock."""
    last = queries.latest_round(club)
    if last and last.is_paused and not memberships_of(club):
        _set_paused(last, False)


def leave_round(club: Club, people: Collection[int]) -> None:
    """Or the round, and a cup with it, would wait for someone who is no longer in the club."""
    theirs = Seat.objects.filter(user__in=people, resigned=False).values("game")
    running = club.tables.filter(round__isnull=False, status=Status.PLAYING, pk__in=theirs)
    for code in list(running.order_by("pk").values_list("code", flat=True)):
        with changing(code) as (game, seats):
            leave_for_good(game, seats, [seat for seat in seats if seat.user_id in people])


def _stop_table(code: str, leader: User | None, *, with_places: bool = True) -> None:
    """Where no card has been placed, nothing but head starts would decide, so nothing does."""
    with changing(code) as (game, seats):
        if game.is_over:  # since it was listed
            return
        has_begun = not is_damaged(game, seats) and any(game.read_state().view.longest_chains)
        if with_places and has_begun and not (leader and _would_gain(leader, game, seats)):
            call_time(game, seats, timezone.now())
        else:
            abort(game, Ending.CALLED, timezone.now())


def _would_gain(leader: User, game: Game, seats: list[Seat]) -> bool:
    """Over days nobody sees a leader choose the moment when their own household is ahead."""
    now = timezone.now()
    own = [seat for seat in seats if seat.user and seat.user.household_id == leader.household_id]
    rivals = [seat for seat in seats if seat not in own and not seat.is_played_by_computer]
    if not is_played_over_days(game) or not own or not rivals:
        return False
    found = places(game.read_state().view, seats)
    is_ahead = any(found[one.index] < found[other.index] for one in own for other in rivals)
    return is_ahead and not any(is_absent(game, seat, now) for seat in rivals)


def _set_paused(round_: Round, is_paused: bool) -> None:
    round_.is_paused = is_paused
    round_.save(update_fields=["is_paused"])
    for code in queries.open_codes(round_):
        set_paused(code, is_paused)
    announce_club(round_.club_id)


def _running_round(club: Club, seen: int | None) -> Round:
    last = queries.latest_round(club)
    if last is None or not queries.is_running(last):
        raise Refused(_("No round is being played."))
    _require_seen(last, seen)
    return last


def _require_seen(last: Round | None, seen: int | None) -> None:
    if seen not in (None, last.number if last else 0):
        raise Refused(_("Another round has been dealt since. Have another look first."))


# Starting a cup, and ending one early.


MOST_ROUNDS = 10


@writing()
def start_cup(
    club_id: int,
    leader: User,
    length: int,
    over_days_with: Collection[int] | None = None,
    seen: int | None = None,
) -> Cup:
    """It deals the first round: to these members, or else to whoever is here."""
    club, now = lock_as_leader(club_id, leader), timezone.now()
    close_if_played(club, now)
    if open_cup(club):
        raise Refused(_("A cup is being played. Finish it, or end it first."))
    require_no_round(club, seen)
    if over_days_with is None:
        players = players_here(club)
    else:
        players = [each for each in memberships_of(club) if each.user_id in over_days_with]
    return begin_cup(club, players, length, now, is_over_days=over_days_with is not None)


def begin_cup(
    club: Club, players: list[Membership], length: int, now: datetime, *, is_over_days: bool
) -> Cup:
    if len(players) < 2:
        raise BadInput(_("A cup needs two players or more."))
    cup = Cup.objects.create(club=club, length=length, is_over_days=is_over_days)
    deal_round(club, players, cup, now)
    return cup


@writing()
def end_cup(club_id: int, leader: User, cup_id: int, *, cancel: bool = False) -> None:
    finish_cup(lock_as_leader(club_id, leader), leader, cup_id, cancel=cancel)


def finish_cup(club: Club, leader: User, cup_id: int, *, cancel: bool = False) -> None:
    """The standings stay as they are. Ending twice is ending once.

    It can be cancelled until a game has counted, so that nobody loses a star that they have won.
    """
    cup = open_cup(club)
    if cup is None or cup.pk != cup_id:
        return
    if last := latest_round(club):
        stop_tables(last, leader, with_places=not cancel)
    if cancel and scores_so_far(cup).games:  # asked last, since a game may have been ending
        raise Refused(_("Someone has won stars in this cup, so it can only be ended."))
    close(cup, timezone.now())
