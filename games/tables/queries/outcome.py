"""The one account of how a game ends. The ledger is written from it, and screens read it."""

from collections.abc import Sequence
from typing import NamedTuple

from games import rules
from games.models import Ending, Exit, Game, Seat
from games.rules.facts import Facts


class Outcome(NamedTuple):
    """Of a finished game. It goes by the stored places, so no change of rules rewrites one."""

    leaders: frozenset[int]  # the seats that came first, and had stayed
    cut_short: bool  # given up before everyone had a turn
    is_void: bool

    @classmethod
    def of(
        cls, game: Game, seats: Sequence[Seat], view: rules.PublicView, *, is_void: bool = False
    ) -> "Outcome":
        leaders = (seat.index for seat in seats if seat.place == 1 and seat.exit == Exit.STAYED)
        cut_short = game.ending == Ending.GIVEN_UP and view.turns < len(seats)
        return cls(frozenset(leaders), cut_short, is_void)

    @property
    def winners(self) -> frozenset[int]:
        return frozenset() if self.cut_short or self.is_void else self.leaders


NO_OUTCOME = Outcome(frozenset(), cut_short=False, is_void=False)


def places(
    view: rules.PublicView,
    seats: Sequence[Seat],
    *,
    resigning: Sequence[Seat] = (),
    claimed_by: Seat | None = None,
) -> list[int]:
    """Each seat's place if the game ended now, after `resigning` had done so."""
    resigned = [*_in_order_of_leaving(seats, Exit.RESIGNED), *(seat.index for seat in resigning)]
    timed_out = [n for n in _in_order_of_leaving(seats, Exit.TIMED_OUT) if n not in resigned]
    if claimed_by:
        view = view._replace(winner=claimed_by.index)
    found = rules.placings(view, [*resigned, *timed_out])
    # Everyone on a shared device may resign at once, and then nobody is first.
    return [max(place, 2) if seat in resigned else place for seat, place in enumerate(found)]


def claimant(seats: Sequence[Seat]) -> Seat | None:
    """The one person who is left, if the clock took the seats of all who did not resign."""
    exits = [seat.exit for seat in seats]
    if Exit.TIMED_OUT not in exits or Exit.HANDED_OVER in exits:
        return None
    playing = [seat for seat in seats if not seat.is_played_by_computer]
    return playing[0] if len(playing) == 1 else None


def is_given_up(game: Game, seats: Sequence[Seat]) -> bool:
    """Whether too few are left to play on. In a round, bots play on for whoever may come back."""
    if game.table_kind.is_run_by_club:
        no_people = all(seat.user_id is None or seat.resigned for seat in seats)
    else:
        no_people = all(seat.is_played_by_computer for seat in seats)
    return no_people or sum(not seat.resigned for seat in seats) < 2


def _in_order_of_leaving(seats: Sequence[Seat], way: Exit) -> list[int]:
    return [n for _, n in sorted((s.left_at, s.index) for s in seats if s.exit == way)]


# The facts of a game that is over. Every move keeps them up to date, in `Game.facts`.


_NOT_TO_CHEER = (Ending.STOPPED, Ending.EXPIRED)


def kept_facts(game: Game, seats: int) -> Facts | None:
    """None if they are damaged, or have fallen behind its moves."""
    if game.version == 0:
        return Facts.at_the_deal(seats)
    facts = Facts.from_text(game.facts, seats)
    return facts if facts and facts.moves == game.version else None


def facts_to_tell(game: Game, state: rules.State) -> str:
    """As `Facts.to_text` has them, or nothing."""
    if not game.may_reveal_cards or game.ending in _NOT_TO_CHEER:
        return ""
    facts = kept_facts(game, len(state.view.sizes))
    return facts.to_text() if facts else ""
