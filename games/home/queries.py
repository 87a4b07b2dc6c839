"""What the home page shows someone who has been here before."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import F, Q

from games.accounts.models import User
from games.clubs.queries import classes_led_by
from games.family.queries.members import families_of
from games.models import Club, Ending, Game, Result, Seat, Status
from games.people.queries.household import on_this_device
from games.people.queries.scores import Friend, friends_of
from games.tables.queries.lobby import ListedTable, listed_tables, own_tables, questions_for

MOST_FRIENDS = 12
MOST_TABLES = 6  # in each list. The lobby has the rest
TELL_OF_REFUSAL = timedelta(days=1)


class Face(NamedTuple):
    user: User
    is_awaited: bool  # a turn or an invitation waits for them


class Home(NamedTuple):
    faces: list[Face]  # empty unless there is someone else to choose
    questions: list[tuple[User, ListedTable]]  # from their children
    my_turn: list[ListedTable]
    invitations: list[ListedTable]
    other_tables: list[ListedTable]
    declined: list[ListedTable]
    last_game: ListedTable | None
    friends: list[Friend]
    has_more_tables: bool
    has_family: bool  # so this is no first visit
    classes: list[Club]  # that they lead


def home_of(user: User, now: datetime) -> Home:
    tables = own_tables(user)
    lists = (
        [table for table in tables if table.is_my_turn],
        [table for table in tables if table.is_invitation],
        [table for table in tables if not (table.is_my_turn or table.is_invitation)],
    )
    my_turn, invitations, other_tables = (found[:MOST_TABLES] for found in lists)
    last_id = last_game_id(user)
    last = listed_tables(Game.objects.filter(pk=last_id), user) if last_id else []
    faces = _faces(user)
    return Home(
        faces=faces,
        questions=questions_for(user) if faces and not user.is_child else [],
        my_turn=my_turn,
        invitations=invitations,
        other_tables=other_tables,
        declined=_declined(user, now),
        last_game=last[0] if last else None,
        friends=friends_of(user, MOST_FRIENDS),
        has_more_tables=any(len(found) > MOST_TABLES for found in lists),
        has_family=not user.is_child and bool(faces or families_of(user).exists()),
        classes=[] if user.is_child else classes_led_by(user),
    )


def last_game_id(user: User) -> int:
    """Their last finished game that counts for anything, or 0."""
    latest = Result.objects.filter(player=user.pk).order_by("-finished_at")
    return latest.values_list("game", flat=True).first() or 0


def _faces(user: User) -> list[Face]:
    people = on_this_device(user)
    if len(people) < 2:
        return []
    turn = Q(game__status=Status.PLAYING, game__turn=F("index"), left_at=None)
    invitation = Q(game__status=Status.WAITING, is_ready=False)
    seats = Seat.objects.filter(turn | invitation, user__in=people, place=None)
    awaited = set(seats.values_list("user", flat=True))
    return [Face(person, person.pk in awaited) for person in people]


def _declined(user: User, now: datetime) -> list[ListedTable]:
    """The latest refusal, unless they have sat down somewhere since."""
    since = max(now - TELL_OF_REFUSAL, user.last_seated_at)
    asked = Seat.objects.filter(user=user, place=None, is_ready=True).values("game")
    games = Game.objects.filter(pk__in=asked, ending=Ending.DECLINED, finished_at__gte=since)
    latest = games.order_by("-finished_at").values_list("pk", flat=True).first()
    return listed_tables(Game.objects.filter(pk=latest), user) if latest else []
