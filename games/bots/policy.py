"""How each level picks among the legal moves. docs/reference/bots.md has the measurements."""

from random import Random

from games.rules import PublicView, legal_moves
from games.rules.cards import STEAL, WILD
from games.rules.moves import DISCARD, DRAW, TAKE
from games.rules.placings import left_to_do

EASY = "easy"
SHARP = "sharp"
LEVELS = (EASY, SHARP)

# How often Easy draws although it could use the top discard.
OVERLOOK_CHANCE = 0.5


def choose(view: PublicView, level: str, rng: Random) -> str:
    """A legal move for the seat whose turn it is. Sharp never uses `rng`."""
    if level not in LEVELS:
        raise ValueError(f"There is no bot level {level!r}.")
    moves = legal_moves(view)
    if not moves:
        raise ValueError("The game is over, so there is no move to choose.")
    if len(moves) == 1:
        return moves[0]
    if TAKE in moves:
        return DRAW if level == EASY and rng.random() < OVERLOOK_CHANCE else TAKE
    plays = [move for move in moves if move != DISCARD]
    if level == EASY:
        return rng.choice(plays)
    if view.held == STEAL:
        return min(plays, key=lambda move: _steal_rank(view, move))
    # Where a wild goes does not change the odds, because the real card frees it again.
    return plays[0]


def _steal_rank(view: PublicView, move: str) -> tuple[int, ...]:
    seat, spot = map(int, move.split()[1:])
    return (view.layouts[seat][spot - 1] != WILD, *left_to_do(view, seat))
