"""A household's scores, straight from the ledger, so head starts and shared screens count."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count

from games.accounts.models import User
from games.models import Result
from games.models.results import WALKOVERS, WINS
from games.queries.clubs.members import head_to_head


class Score(NamedTuple):
    person: User
    wins: int = 0
    games: int = 0


class Pairing(NamedTuple):
    """How often each of two people finished ahead of the other."""

    one: User
    other: User
    ahead: int
    behind: int


def scores_of(people: Sequence[User]) -> list[Score]:
    """Over all of their games, against anyone."""
    results = Result.objects.filter(player__in=[one.pk for one in people], is_void=False)
    totals = results.values_list("player").annotate(
        wins=Count("pk", filter=WINS), games=Count("pk", filter=~WALKOVERS)
    )
    figures = {player: rest for player, *rest in totals}
    return [Score(person, *figures.get(person.pk, ())) for person in people]


def pairings_of(person: User, people: Sequence[User]) -> list[Pairing]:
    duels = head_to_head(person, people)
    return [Pairing(person, duel.rival, duel.ahead, duel.behind) for duel in duels if duel.rival]


def pairings_among(people: Sequence[User]) -> list[Pairing]:
    """Each pair once. The last person is asked about first, since a guardian has most games."""
    return [
        pairing
        for count in range(len(people) - 1, 0, -1)
        for pairing in pairings_of(people[count], people[:count])
    ]
