"""A past for the people of a scratch site. Every game is a copy of one that was really played."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import product
from random import Random
from unittest import mock

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import F, Max
from django.utils import timezone

from games.accounts.models import User
from games.card_sets.catalogue import SETS
from games.models import (
    Club,
    Cup,
    CupPlayer,
    FirstTap,
    Game,
    Kind,
    PuzzleResult,
    Result,
    Seat,
    StepResult,
)
from games.people.services.children import MOST_CHILDREN
from games.results.services.ledger import count_again
from games.results.services.stars import count_all_stars
from games.rounds.services import leading
from games.site import sample
from games.tools import bulk
from games.tools.codes import new_code
from tests.security.world import World
from tests.support import factories as f

YEAR = timedelta(days=365)
TAPS_A_YEAR = 1000  # for one pupil: three or four hands in each week of school
MOST_PUPILS = 95  # with the world's own and the leaders, a full club
MOST_CLASSES = 20  # likewise, as many as one teacher may have
ROUNDS_A_CUP = 10


def fill_site(accounts: int, results: int) -> None:
    # Nothing here reads these games' millions of moves, which would take most of the run to write.
    with mock.patch.object(sample.History, "_store_moves"):
        sample.fill_site(accounts, results, seed=0, advance=lambda results: None)


@transaction.atomic
def grown_world(games: int) -> World:
    """The world of tests/security. Its host has played `games`, and the rest is in proportion."""
    world, dice = World(), Random(0)
    pupils, rounds = min(MOST_PUPILS, 2 + games * 28 // 500), 1 + games * 3 // 50
    for club in (world.classroom, world.busy_class, world.open_class):
        for number in range(pupils):
            f.pupil(club, f"Pupil {number}", is_here=True, style="blank")
    leading.add_latecomers(world.busy_class.pk, world.teacher)
    for club in (world.busy_class, world.classroom):
        world.last_table = _add_rounds(club, rounds, dice)
    world.last_cup = world.classroom.cups.latest("pk")
    in_class = list(User.objects.filter(classroom=world.classroom))
    _add_taps(in_class, min(TAPS_A_YEAR, 2 * games) * len(in_class), dice)
    for number in range(min(MOST_CLASSES, games // 250)):
        f.pupil(world.another_class(f"Class {number}"))

    for number in range(min(MOST_CHILDREN - 2, games // 800)):
        f.child(world.parent, f"Child {number}")
    family = [world.parent, *world.parent.children.all()]
    _add_taps(family[1:], 2 * games, dice)
    relatives = list(User.objects.filter(memberships__club=world.family))
    _add_games([dice.sample(relatives, 2) for _ in range(games)])
    family += [f.member(world.family_club) for _ in range(min(50, games // 100))]
    _add_games([dice.sample(family, 2) for _ in range(games)], club_id=world.family_club.pk)
    for person, played in ((world.host, games), (world.guest, games // 5)):
        _add_private_games(person, played, opponents=1 + played // 10)
    for person in (world.host, world.guest, world.child, world.pupil):
        _add_puzzles(person, days=min(1000, games // 5))
    goes = (
        StepResult(user=world.host, step=1 + n % 40, stars=dice.choice([1, 3, 5, 7]))
        for n in range(games)
    )
    StepResult.objects.bulk_create(goes)
    count_all_stars()
    return world


@transaction.atomic
def player_with_history(games: int, opponents: int) -> User:
    _add_private_games(me := f.guest(), games, opponents)
    return me


def _add_private_games(person: User, games: int, opponents: int) -> None:
    """The worst case for a home page, where each is part of a score. Ten more are being played."""
    others = [f.guest() for _ in range(opponents)]
    _add_games([(person, others[number % opponents]) for number in range(games)])
    for number in range(10):
        f.playing(person, others[number % opponents], first=number % 2)


def _add_rounds(club: Club, count: int, dice: Random) -> Game:
    """They come before any round that the club has. Returns the last table."""
    pupils, now = list(User.objects.filter(classroom=club)), timezone.now()
    club.memberships.update(joined_at=now - 2 * YEAR)
    club.rounds.update(number=F("number") + count)
    pairs, round_ids = [], []
    for number in range(count):
        if number % ROUNDS_A_CUP == 0:
            cup = Cup.objects.create(club=club, length=ROUNDS_A_CUP, ended_at=now)
            CupPlayer.objects.bulk_create(
                CupPlayer(cup=cup, user=pupil, stars=dice.randint(10, 30), games=ROUNDS_A_CUP)
                for pupil in pupils
            )
        dice.shuffle(pupils)
        pairs += zip(pupils[::2], pupils[1::2], strict=False)
        round_ids += [club.rounds.create(number=number + 1, cup=cup).pk] * (len(pupils) // 2)
    own = {"club_id": club.pk, "kind": Kind.ROUND, "host_id": None, "is_members_only": True}
    _add_games(pairs, round_ids, **own)
    return club.tables.latest("pk")


def _add_games(
    pairs: Sequence[Sequence[User]], round_ids: Sequence[int] = (), **fields: object
) -> None:
    """Over the last year. The first of each pair wins."""
    played = f.finished(f.guest(), f.guest())
    seats, results = list(played.seats.order_by("index")), list(played.results.order_by("place"))
    first = Game.objects.aggregate(last=Max("pk"))["last"] + 1
    rows = {Game: [], Seat: [], Result: []}
    taken = set(Game.objects.values_list("code", flat=True))
    for number, pair in enumerate(pairs):
        ended = {"finished_at": played.finished_at - YEAR * (1 - number / len(pairs))}
        taken.add(code := next(code for code in iter(new_code, None) if code not in taken))
        game = {"id": first + number, "code": code, "host_id": pair[0].pk}
        game["round_id"] = round_ids[number] if round_ids else None
        rows[Game].append(vars(played) | ended | game | fields)
        for seat, result, person in zip(seats, results, pair, strict=True):
            own = {"game_id": first + number, "user_id": person.pk}
            rows[Seat].append(vars(seat) | own)
            rows[Result].append(vars(result) | own | ended | {"player": person.pk})
    for model, values in rows.items():
        bulk.insert(model, values, with_ids=model is Game)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), [Game]):
            cursor.execute(sql)
    count_again(list({person.pk for pair in pairs for person in pair}))


def _add_taps(children: Sequence[User], count: int, dice: Random) -> None:
    """Over the last year, from set to set. One in five is wrong."""
    sets = list(SETS)[:14]
    people = User.objects.filter(pk__in=[child.pk for child in children])
    people.update(style="counting", card_set=sets[-1])
    blank, now = vars(FirstTap(version=0, club_id=children[0].classroom_id)), timezone.now()
    taps = (
        blank
        | {"user_id": dice.choice(children).pk, "made_at": now - YEAR * left / count}
        | {"level": dice.choice(["counting", "blank"]), "face": dice.randrange(2)}
        | {"card_set": sets[(count - left) * len(sets) // count]}
        | {"number": (number := dice.randint(1, 10))}
        | {"tapped": number if dice.random() < 0.8 else dice.randint(0, 10)}
        for left in range(count, 0, -1)
    )
    bulk.insert(FirstTap, taps, with_ids=False)


def _add_puzzles(person: User, days: int) -> None:
    """Every size, on each day up to yesterday."""
    dates = [timezone.localdate() - timedelta(days=ago + 1) for ago in range(days)]
    PuzzleResult.objects.bulk_create(
        PuzzleResult(user=person, day=day, solved_on=day, size=size)
        for day, size in product(dates, (5, 7, 10))
    )
