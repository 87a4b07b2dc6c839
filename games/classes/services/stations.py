"""Making a tablet a class's own, and the turns that pupils take at it."""

import secrets
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from itertools import count

from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.classes.queries import stations as queries
from games.classes.queries.pupils import pupils_of
from games.clubs.services.locking import lock_as_leader, lock_club
from games.clubs.signals import announce_club
from games.models import Club, Edition, Ending, Game, Kind, Length, Membership, Seat, Station
from games.rounds.queries import options_of
from games.rounds.services.dealing import seats_for
from games.tables.services.dealing import deal_new_tables
from games.tables.services.endings import abort
from games.tables.services.locking import changing
from games.tools import limits
from games.tools.codes import DOOR_LENGTH, new_code
from games.tools.errors import BadInput, Refused
from games.tools.write_locks import writing

MOST_STATIONS = 30
MOST_PLAYERS = 3
MOST_HANDS = 5
TERM_DAYS = 120
ABANDONED_AFTER = timedelta(minutes=15)
IN_PLAY_FOR = timedelta(minutes=2)  # after a move, so that no other station takes its children
GROWN_UPS_VISIT = 15 * 60  # seconds that their login lasts on a station


class NoStation(Refused):
    status = 410

    def __init__(self) -> None:
        super().__init__(_("This station has ended. Ask your teacher."))


# A leader's side.


@writing()
def open_station(club_id: int, leader: User, hands: int, days: int) -> Station:
    club, now = lock_as_leader(club_id, leader), timezone.now()
    taken = set(queries.stations_of(club).values_list("number", flat=True))
    if len(taken) >= MOST_STATIONS:
        message = _("A class can have %(most)s stations. End one first.")
        raise Refused(message % {"most": MOST_STATIONS})
    announce_club(club_id)
    return club.stations.create(
        number=next(number for number in count(1) if number not in taken),
        hands=hands,
        code=new_code(DOOR_LENGTH),
        ends_at=now + timedelta(days=days),
    )


@writing()
def claim(code: str) -> Station:
    """Of two tablets that race for one code, one wins."""
    station = _locked(queries.station_by_code(code))
    if station.code != code:
        raise NoStation
    station.code, station.tablet = "", secrets.token_hex(16)
    station.save(update_fields=["code", "tablet"])
    announce_club(station.club_id)
    return station


@writing()
def end_station(club_id: int, leader: User, station_id: int) -> None:
    for station in lock_as_leader(club_id, leader).stations.filter(pk=station_id):
        _end(station)


@writing()
def call_first(club_id: int, leader: User, pupils: Collection[str]) -> int:
    """`pupils` are user ids, as a form sends them. Returns how many it found."""
    club = lock_as_leader(club_id, leader)
    chosen = [each.pk for each in pupils_of(club) if str(each.user_id) in pupils]
    return club.memberships.filter(pk__in=chosen).update(called_at=club.created_at - timedelta(1))


def clear_stations(club: Club, people: Collection[int]) -> None:
    """Of any turn that one of these is in. The caller has locked the club."""
    for station in club.stations.filter(game__seats__user__in=people).distinct():
        _clear(station)


def tidy(now: datetime) -> None:
    """A game that was left would stay open to its first pupil, with the others' seats, at home."""
    lapsed = list(queries.lapsed_stations(now))
    idle = Station.objects.filter(game__active_at__lt=now - ABANDONED_AFTER)
    for found in (*lapsed, *idle):
        with writing():
            lock_club(found.club_id)
            for station in Station.objects.filter(pk=found.pk, game=found.game_id):
                (_end if found in lapsed else _clear)(station)


def _end(station: Station) -> None:
    _clear(station)
    station.delete()
    announce_club(station.club_id)


# The pupils' side.


@writing()
def begin_turn(station: Station, faces: Sequence[str]) -> tuple[Game, User]:
    """`faces` are user ids, as a form sends them. The tablet is to log in as the user returned."""
    station = _locked(station)
    players = [each for each in pupils_of(station.club) if str(each.user_id) in faces]
    if not players:
        raise BadInput(_("Tap your face first."))
    if len(players) > MOST_PLAYERS:
        raise BadInput(_("Three can play at once."))
    _clear(station)
    people, lately = [each.user_id for each in players], timezone.now() - IN_PLAY_FOR
    elsewhere = Seat.objects.filter(user__in=people, game__in=station.club.stations.values("game"))
    if (
        busy := elsewhere.filter(place=None, game__active_at__gt=lately)
        .select_related("user")
        .first()
    ):
        assert busy.user
        raise Refused(
            _("%(name)s is playing at another station.") % {"name": busy.user.familiar_name}
        )
    clear_stations(station.club, people)
    station.hands_left, station.called = station.hands, ""
    return _deal(station, players), players[0].user


def note_session(station: Station, session_key: str) -> None:
    Station.objects.filter(pk=station.pk).update(session_key=session_key)


@writing()
def go_on(station: Station, after: str) -> Game | None:
    """From the result of the table with this code: the game to play now, if the turn has one."""
    station = _locked(station)
    game = station.game
    if game is None or game.code != after or not game.is_over:
        return game if game and not game.is_over else None  # a second tap, or Back
    ids, members = queries.players_at(station), {m.user_id: m for m in pupils_of(station.club)}
    is_whole = game.ending == Ending.WON and not game.seats.filter(resigned=True).exists()
    is_whole &= members.keys() >= set(ids) and not game.seats.filter(user=None, bot="").exists()
    if station.hands_left and is_whole:
        return _deal(station, [members[pk] for pk in ids])
    called = queries.next_in_line(station, but_not=ids)[: len(ids) or 1]
    _note_called(called)
    station.called = " ".join(str(each.user_id) for each in called)
    station.save(update_fields=["called"])
    _clear(station)
    return None


def _deal(station: Station, players: Sequence[Membership]) -> Game:
    """Each hand is a game of its own, so that a turn which is cut short keeps its results."""
    limits.TABLES.spend(f"station-{station.pk}")
    now, club = timezone.now(), station.club
    game = Game(kind=Kind.STATION, club=club, is_members_only=True, **options_of(club))
    game.length = Length.HAND
    game.last_turn &= game.edition != Edition.CLASSIC  # where it needs a match
    screens = {each.user_id: players[0].user_id for each in players if len(players) > 1}
    seats = seats_for(game, players, screens, now)
    for seat in seats:
        seat.is_away = False
    # In the ledger's order, since a game of two of them may be ending.
    people = User.objects.filter(pk__in=[each.user_id for each in players]).order_by("pk")
    list(people.select_for_update(no_key=True).values_list("pk"))
    people.update(last_seated_at=now)
    deal_new_tables([(game, seats)], now)
    _note_called(players)
    station.game, station.hands_left = game, station.hands_left - 1
    station.save(update_fields=["game", "hands_left", "called"])
    return game


def _note_called(pupils: Sequence[Membership]) -> None:
    Membership.objects.filter(pk__in=[each.pk for each in pupils]).update(called_at=timezone.now())


def _clear(station: Station) -> None:
    """Of the last turn's game and login."""
    if station.game and not station.game.is_over:
        with changing(station.game.code) as (game, _seats):
            if not game.is_over:
                abort(game, Ending.CLOSED, timezone.now())
    Session.objects.filter(pk=station.session_key).delete()
    station.game, station.session_key = None, ""
    station.save(update_fields=["game", "session_key"])


def _locked(station: Station | None) -> Station:
    club = lock_club(station.club_id) if station else None
    if station and club and (stored := queries.stations_of(club).filter(pk=station.pk).first()):
        return stored
    raise NoStation
