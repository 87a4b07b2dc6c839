"""What an admin's search box finds."""

from typing import NamedTuple

from django.db.models import Q

from games.accounts.models import User
from games.accounts.names import name_key, tidy
from games.codes import read_codes
from games.models import Game, Seat
from games.queries.people.names import account_named

MOST_PLAYERS = 20


class Sought(NamedTuple):
    """The game and the people that some typed words may mean."""

    game_ids: list[int]
    user_ids: list[int]
    has_more_people: bool

    def games(self) -> Q:
        return Q(pk__in=self.game_ids) | seated(self.user_ids)

    def results(self) -> Q:
        return Q(game__in=self.game_ids) | Q(user__in=self.user_ids)


def name_contains(typed: str) -> Q:
    """A filter on User, which ignores case and Unicode form as logging in does."""
    account = Q(is_guest=False, name_key__contains=name_key(typed))
    return account | Q(is_guest=True, guest_name__icontains=tidy(typed))


def seated(user_ids: list[int]) -> Q:
    return Q(pk__in=Seat.objects.filter(user__in=user_ids).values("game"))


def code_or_player(typed: str) -> Sought:
    """An account's whole name means that person alone; other words, any name that has them."""
    game_ids = list(Game.objects.filter(code__in=read_codes(typed)).values_list("pk", flat=True))
    if account := account_named(typed):
        return Sought(game_ids, [account.pk], False)
    if game_ids:
        return Sought(game_ids, [], False)
    people = User.objects.filter(name_contains(typed)).order_by("-pk")
    user_ids = list(people.values_list("pk", flat=True)[: MOST_PLAYERS + 1])
    return Sought([], user_ids[:MOST_PLAYERS], len(user_ids) > MOST_PLAYERS)
