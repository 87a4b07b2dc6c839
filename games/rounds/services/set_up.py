"""A club's saved set-up: the game that it deals, and how each child plays it."""

import json
from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import User, grown_up
from games.card_sets.queries import require_on_offer
from games.clubs.queries import Way, way_of
from games.clubs.services.locking import lock_as_leader
from games.clubs.services.ways import change_way
from games.clubs.signals import announce_club
from games.models import Edition, Game, Length
from games.models.kinds import KINDS
from games.rounds import queries
from games.tables.queries.integrity import is_damaged
from games.tables.services.absence import open_codes
from games.tables.services.locking import changing
from games.tables.services.waiting_room import restyle
from games.tools.errors import BadInput
from games.tools.write_locks import writing, writing_alone

_DEALT_BY_CLUB = [key for key, kind in KINDS.items() if kind.is_run_by_club]


@writing()
def save_game(club_id: int, leader: User, choices: Mapping[str, Any]) -> None:
    """It holds from the next deal."""
    club = lock_as_leader(club_id, leader)
    game = Game(**queries.options_of(club) | dict(choices) | queries.FIXED_OPTIONS)
    if game.edition == Edition.CLASSIC and game.last_turn and game.length == Length.HAND:
        raise BadInput(_("One last turn needs a match, because a single hand ends at once."))
    club.options = json.dumps(game.options)
    club.save(update_fields=["options"])
    announce_club(club_id)


@writing_alone()  # it needs people before their games, which is against the order of locks
def save_way(
    club_id: int, leader: User, children: Collection[int] | None, way: Mapping[str, Any]
) -> int:
    """For these children, or with None for all. Returns how many they are.

    A style and a set show at once, and a head start from the next deal.
    """
    club = lock_as_leader(club_id, leader)
    if key := way.get("card_set"):
        require_on_offer(key, club)
    found = club.memberships.exclude(grown_up("user")).select_related("user").order_by("user")
    members = [each for each in found if children is None or each.user_id in children]
    for member in members:
        change_way(member, **way)
    ways = {member.user_id: way_of(member) for member in members}
    for code in open_codes(Q(user__in=ways, game__club=club, game__kind__in=_DEALT_BY_CLUB)):
        _restyle_table(code, ways)
    return len(members)


def _restyle_table(code: str, ways: Mapping[int, Way]) -> None:
    with changing(code) as (game, seats):
        for seat in seats:
            if (way := ways.get(seat.user_id or 0)) and not is_damaged(game, seats):
                restyle(game, seat, way.style, way.card_set)
