"""Gives a guest's results to an account. No rating moves, because a guest plays no rated game."""

from collections import Counter
from datetime import date

from django.db.models import QuerySet

from games import periods
from games.accounts.models import User
from games.models import Excluded, Opponents, Result
from games.queries.results.daily_cap import DAILY_CAP

from .ledger import count_again

Meeting = tuple[date, int]  # a day, and an opponent


def merge_results(guest: User, account: User) -> None:
    """While writing alone. The two have never played each other."""
    own = Result.objects.filter(player=guest.pk)
    changes_standings = own.filter(excluded="", is_void=False).exists()
    past_cap = Result.objects.filter(game__in=_games_past_cap(guest, account))
    opponents = set(past_cap.values_list("player", flat=True)) - {guest.pk}
    past_cap.update(excluded=Excluded.DAILY_CAP)
    own.update(user=account, player=account.pk)
    if changes_standings:
        count_again([account.pk, *opponents])


def _games_past_cap(guest: User, account: User) -> list[int]:
    """The account's games keep their place under each day's cap. The guest's fill what is left."""
    guests = _opponents_results(guest)
    tables = _meetings(guests)
    if not tables:
        return []
    accounts = _meetings(_opponents_results(account).filter(player__in=guests.values("player")))
    met = Counter(meeting for table in accounts.values() for meeting in table)
    past_cap = []
    for game, table in tables.items():
        if any(met[meeting] >= DAILY_CAP for meeting in table):
            past_cap.append(game)
        else:
            met.update(table)
    return past_cap


def _opponents_results(user: User) -> QuerySet[Result]:
    """In the games that take a place under the cap, as void ones do."""
    own = Result.objects.filter(player=user.pk, opponents=Opponents.PEOPLE, excluded="")
    return Result.objects.filter(game__in=own.values("game")).exclude(player=user.pk)


def _meetings(results: QuerySet[Result]) -> dict[int, list[Meeting]]:
    """By game, in the order that they ended."""
    tables: dict[int, list[Meeting]] = {}
    for game, player, at in results.order_by("pk").values_list("game", "player", "finished_at"):
        tables.setdefault(game, []).append((periods.day_of(at), player))
    return tables
