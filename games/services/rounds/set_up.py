"""A club's saved set-up: the game that its rounds play, and how each member plays it."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import BadInput
from games.models import Club, Edition, Game, Length, Status
from games.queries.rounds import rounds as queries
from games.queries.tables.soundness import is_damaged
from games.services.clubs.events import announce_club
from games.services.clubs.locks import lock_as_leader
from games.services.site.write_locks import writing
from games.services.tables import due_times
from games.services.tables.changing import changing


class WayToPlay(NamedTuple):
    style: str  # empty for the member's own
    head_start: int | None  # None for the member's own


@writing()
def save_set_up(
    club_id: int, leader: User, choices: Mapping[str, Any], ways: Mapping[int, WayToPlay]
) -> None:
    """`ways` go by user id. A way to play shows at once, and all else from the next round."""
    club = lock_as_leader(club_id, leader)
    game = Game(**queries.options_of(club) | dict(choices) | queries.FIXED_OPTIONS)
    if game.edition == Edition.CLASSIC and game.last_turn and game.length == Length.HAND:
        raise BadInput(_("One last turn needs a match, because a single hand ends at once."))
    club.options = json.dumps(game.options)
    club.save(update_fields=["options"])
    members = list(club.memberships.filter(user__in=ways).select_related("user").order_by("user"))
    _restyle_round(club, {m.user_id: ways[m.user_id].style or m.user.style for m in members})
    for member in members:
        style, head_start = ways[member.user_id]
        if member.user.is_pupil:  # so that practice at home is at the same level
            own = {"style": style or member.user.style, "head_start": head_start or 0}
            User.objects.filter(pk=member.user_id).update(**own)
        member.style, member.head_start = style, head_start
        member.save(update_fields=["style", "head_start"])
    announce_club(club_id)


def _restyle_round(club: Club, styles: Mapping[int, str]) -> None:
    last = queries.latest_round(club)
    for code in queries.open_codes(last) if last else ():
        with changing(code) as (game, seats):
            for seat in seats:
                if (style := styles.get(seat.user_id or 0, seat.style)) != seat.style:
                    seat.style = style
                    seat.save(update_fields=["style"])
            if game.status == Status.PLAYING and not is_damaged(game, seats):
                due_times.schedule(game, seats[game.turn], game.read_state().view, timezone.now())
