"""What the family's page shows to one of its grown-ups."""

from datetime import datetime
from itertools import combinations
from typing import Any, NamedTuple

from django.urls import reverse

from games.accounts.models import User
from games.accounts.names import name_key
from games.people.queries.acquaintance import kept_apart_from
from games.people.queries.scores import Total
from games.words.sentences import listed_names

from .queries.members import Family, Turn, turns_among
from .queries.scores import scores_among

PAIRINGS_AT_FIRST = 6


class Relative(NamedTuple):
    user: User
    name: str
    address: str  # of the page about them, if the reader has one
    score: Total
    is_awaited: bool
    is_champion: bool
    may_be_challenged: bool
    has_yet_to_come: bool  # by the link that the family made for them


class TurnRow(NamedTuple):
    table: Turn
    players: list[Relative]
    awaited: Relative
    is_mine: bool
    may_open: bool


def family_context(family: Family, viewer: User, now: datetime, *, in_full: bool) -> dict[str, Any]:
    is_parent = family.has_parent(viewer)
    people = [one for one in family.people if one.is_active or is_parent]
    turns = turns_among([one.pk for one in people])
    awaited = {pk for table in turns for pk in table.awaited}
    totals, pairings, wins = scores_among(people, now)
    best, out_of_reach = max(wins.values(), default=0), kept_apart_from(viewer) | {viewer.pk}
    relatives = {}
    for score in totals:
        one, place = score.person, family.memberships.get(score.person.pk)
        relatives[one.pk] = Relative(
            one,
            family.names[one.pk],
            _address(one, viewer, is_parent),
            score,
            is_awaited=one.pk in awaited,
            is_champion=wins.get(one.pk) == best,
            may_be_challenged=one.is_active
            and one.pk not in out_of_reach
            and not (place and place.is_lost),
            has_yet_to_come=bool(place and place.allows_card and one.last_login is None),
        )
    champions = [each.name for each in relatives.values() if each.is_champion]
    return {
        "relatives": list(relatives.values()),
        "champions": listed_names(champions) if champions else "",
        "champion_count": len(champions),
        "turns": sorted(
            (_turn_row(table, relatives, viewer, is_parent) for table in turns),
            key=lambda row: not row.is_mine,
        ),
        "pairings": pairings if in_full else pairings[:PAIRINGS_AT_FIRST],
        "has_more_pairings": not in_full and len(pairings) > PAIRINGS_AT_FIRST,
        "look_alikes": [relatives[one.pk] for one in _look_alikes(family)] if is_parent else [],
    }


def _address(person: User, viewer: User, is_parent: bool) -> str:
    if person == viewer:
        return reverse("settings")
    return (
        reverse("child" if person.is_child else "relative", args=[person.pk]) if is_parent else ""
    )


def _turn_row(
    table: Turn, relatives: dict[int, Relative], viewer: User, is_parent: bool
) -> TurnRow:
    players, is_mine = [relatives[pk] for pk in table.players], viewer.pk in table.awaited
    has_own_child = is_parent and any(each.user.is_child for each in players)
    awaited = relatives[viewer.pk if is_mine else table.awaited[0]]
    return TurnRow(table, players, awaited, is_mine, viewer.pk in table.players or has_own_child)


def _look_alikes(family: Family) -> tuple[User, ...]:
    """Two children with one name, or else one face, as when each parent has added them."""
    pairs = list(combinations([one for one in family.people if one.is_child and one.is_active], 2))
    by_name = ((a, b) for a, b in pairs if name_key(a.nickname) == name_key(b.nickname))
    return next(by_name, None) or next(((a, b) for a, b in pairs if a.avatar == b.avatar), ())
