"""Fills an empty site: accounts, their finished games, clubs, and tables for the lobby."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from random import Random
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from games.accounts.guests import AVATARS
from games.accounts.models import User
from games.accounts.names import name_key
from games.errors import Refused
from games.models import Club, Edition, Game, Membership
from games.services.results.ledger import rebuild
from games.services.site import many_rows
from games.services.tables import hosting, waiting_room
from games.words.guest_names import ADJECTIVES

from .history import FAMILY_SIZE, SPAN, History

ACCOUNTS_PER_CLUB = 60
ACCOUNTS_PER_OPEN_TABLE = 100


@transaction.atomic
def fill_site(accounts: int, results: int, seed: int, advance: Callable[[int], object]) -> None:
    """All or nothing. `advance` hears of each result twice: when written, and when counted."""
    if Game.objects.exists() or User.objects.filter(is_staff=False).exists():
        raise Refused(
            "This site already has players or games, so it was left alone. "
            "Point TRASH_DATA_DIR at an empty folder, or DATABASE_URL at an empty database."
        )
    rng, now = Random(seed), timezone.now()
    first = 1 + (User.objects.aggregate(last=Max("pk"))["last"] or 0)
    players = range(first, first + accounts)
    many_rows.insert(User, _account_rows(players, rng, now), with_ids=True)
    History(players, results, rng, now).write(advance)
    with connection.cursor() as cursor:
        for sql in connection.ops.sequence_reset_sql(no_style(), [User, Game]):
            cursor.execute(sql)
    rebuild(advance)
    _add_clubs(players, rng)
    _open_tables(players, rng)


def _account_rows(players: Sequence[int], rng: Random, now: datetime) -> Iterator[dict[str, Any]]:
    # Nobody can log in to these accounts.
    blank = vars(User(password=make_password(None), last_seated_at=now))
    taken = set(User.objects.values_list("name_key", flat=True))
    for player in players:
        avatar = rng.choice(AVATARS)
        name = f"{rng.choice(ADJECTIVES)}{avatar.title()}{rng.randrange(10)}"
        while name_key(name) in taken:
            name += str(rng.randrange(10))
        taken.add(name_key(name))
        yield blank | {
            "id": player,
            "username": name,
            "name_key": name_key(name),
            "avatar": avatar,
            "date_joined": now - SPAN - timedelta(days=rng.randrange(1, 200)),
        }


def _add_clubs(players: Sequence[int], rng: Random) -> None:
    starts = range(0, len(players), ACCOUNTS_PER_CLUB)
    clubs = Club.objects.bulk_create(
        Club(name=f"The {rng.choice(ADJECTIVES)} Raccoons") for _ in starts
    )
    Membership.objects.bulk_create(
        Membership(club=club, user_id=player)
        for club, start in zip(clubs, starts, strict=True)
        for player in players[start : start + FAMILY_SIZE]
    )


def _open_tables(players: Sequence[int], rng: Random) -> None:
    """Every other one is waiting, and the rest have been dealt."""
    for number in range(2 + len(players) // ACCOUNTS_PER_OPEN_TABLE):
        host, other = User.objects.filter(pk__in=rng.sample(players, 2)).order_by("pk")
        game = hosting.open_table(host, is_public=True, edition=rng.choice(Edition.values))
        if number % 2:
            waiting_room.join(game.code, other)
            hosting.start(game.code, host)
