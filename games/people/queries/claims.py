"""Who someone in an unknown browser may be, by the table that they have opened."""

from collections.abc import Mapping
from typing import NamedTuple

from games.accounts.models import User
from games.models import Game, Seat
from games.site.queries import is_closed_by_a_ban, is_let_in
from games.tables.queries.access import Company, refusal_to_see
from games.tables.queries.table import game_by_code, seats_of
from games.tools.codes import read_code
from games.tools.limits import Guesser


class Claim(NamedTuple):
    """A table that is hidden from them must look the same as no table, unless they name a seat."""

    code: str = ""
    game: Game | None = None
    seats: tuple[Seat, ...] = ()  # people's own
    seat: Seat | None = None  # the one that they say is theirs
    may_see: bool = False

    @property
    def person(self) -> User | None:
        """Who would have to log in: for a child's seat, their guardian."""
        user = self.seat and self.seat.user
        return (user.guardian or user) if user else None


def claim_in(
    sent: Mapping[str, object], user: User | None, cookies: Mapping[str, str], guesser: Guesser
) -> Claim:
    if not (code := read_code(str(sent.get("table", "")))):
        return Claim()
    guesser.check()
    game = game_by_code(code)
    if game is None or not game.is_among_friends:
        guesser.missed([code])
        return Claim(code)
    everyone = seats_of(game)
    seats = tuple(s for s in everyone if s.user and not (s.is_extra or s.is_banned))
    seat = next((seat for seat in seats if str(seat.pk) == sent.get("seat")), None)
    is_shut_out = not is_let_in(user, cookies) and is_closed_by_a_ban(code)
    may_see = not (is_shut_out or refusal_to_see(Company.of(game, everyone), user))
    if not (may_see or seat):
        guesser.missed([code if "seat" not in sent else f"{code} {str(sent['seat'])[:20]}"])
    return Claim(code, game, seats, seat, may_see)
