"""Deals games and starts cups through the services, in a process that is never killed."""

import asyncio
import os
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple, Self, TypeVar

import django

from .. import dealer
from ..plans import Dealt, Plan

_T = TypeVar("_T")


class Backstage:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._process = ProcessPoolExecutor(1, get_context("spawn"), _set_up, (environment,))

    async def call(self, function: Callable[..., _T], *args: Any) -> _T:
        return await asyncio.wrap_future(self._process.submit(_call, function, args))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.shutdown(cancel_futures=True)


class CupTable(NamedTuple):
    code: str
    round: int
    players: list[int]  # by seat
    results: list[int]  # whose they are, in the ledger


class CupState(NamedTuple):
    tables: list[CupTable]
    stars: dict[int, int]
    games: dict[int, int]
    has_ended: bool


def deal(plan: Plan, number: int) -> Dealt:
    from django.db import transaction

    with transaction.atomic():
        return dealer.deal(plan, number)


def push_key() -> str:
    from games.alerts.services import push

    return push.public_key()


def deal_to_absentee(number: int, subscription: Mapping[str, str], address: str) -> Dealt:
    """The second seat is away, and has asked for both kinds of alert."""
    from django.db import transaction

    from games.alerts.services.destinations import subscribe
    from games.models import Destination, Seat
    from games.models.alerts import MAIL
    from tests.alerts.support import ORIGIN, leave

    with transaction.atomic():
        dealt = dealer.deal(Plan(), number)
        seat = Seat.objects.get(game__code=dealt.code, index=1)
        keys = {name: subscription[name] for name in ("p256dh", "auth")}
        session_key = dealt.cookies[1].partition("=")[2]
        subscribe(seat.user, session_key, ORIGIN, address=subscription["endpoint"], **keys)
        Destination.objects.create(
            user=seat.user,
            service=MAIL,
            address=address,
            is_confirmed=True,
            language="en",
            origin=ORIGIN,
        )
        leave(seat.game, seat.user)
    return dealt


def start_cup(number: int, players: int, rounds: int) -> tuple[int, dict[int, str]]:
    """Over days, so that the servers deal every later round. Gives each player's cookie."""
    from django.db import transaction

    from games.accounts.models import User
    from games.clubs.services import membership
    from games.rounds.services import leading

    with transaction.atomic():
        owner, *people = (User.objects.create_user(f"cup{number}x{n}") for n in range(players + 1))
        club = membership.create_club(owner, f"Club {number}")
        for person in people:
            membership.join_club(club, person)
        cup = leading.start_cup(club.pk, owner, rounds, [person.pk for person in people])
        return cup.pk, {person.pk: dealer.log_in(person) for person in people}


def read_cup(cup_id: int) -> CupState:
    from games.models import Cup, Game, Result

    cup = Cup.objects.get(pk=cup_id)  # first, so that an ended one has all its tables
    games = Game.objects.filter(round__cup=cup).select_related("round").prefetch_related("seats")
    results = list(Result.objects.filter(game__round__cup=cup).values_list("game", "user"))
    tables = [
        CupTable(
            game.code,
            game.round.number,
            [seat.user_id for seat in game.seats.all()],
            [user for game_id, user in results if game_id == game.pk],
        )
        for game in games
    ]
    entries = list(cup.players.all())
    return CupState(
        tables,
        {entry.user_id: entry.stars for entry in entries},
        {entry.user_id: entry.games for entry in entries},
        cup.ended_at is not None,
    )


def _set_up(environment: Mapping[str, str]) -> None:
    os.environ.clear()
    os.environ.update(environment)
    django.setup()


def _call(function: Callable[..., _T], args: tuple[Any, ...]) -> _T:
    from django.db import connection

    try:
        return function(*args)
    finally:
        if connection.vendor == "sqlite":
            connection.close()  # so that a killed server is the last to have had the file open
