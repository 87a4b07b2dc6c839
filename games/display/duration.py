"""About how long a game takes. docs/reference/bots.md has the measurements."""

from games.models import Edition, Length, Speed
from games.models.options import Options, usual_spots
from games.services.tables.due_times import HAND_END_PAUSE, SECONDS_A_MOVE

PERSON_SECONDS_A_MOVE = 2.5
# Mean moves with 2, 4 and 6 seats, from 1, 5 and 10 spots. The key's flag is "one hand".
_MOVES: dict[tuple[str, bool], tuple[tuple[int, ...], ...]] = {
    (Edition.CLASSIC, True): ((12, 12, 12), (32, 50, 65), (40, 68, 95)),
    (Edition.CLASSIC, False): ((12, 12, 12), (174, 364, 565), (503, 1352, 2311)),
    (Edition.BICYCLE, True): ((12, 12, 12), (32, 47, 47), (39, 66, 66)),
    (Edition.BICYCLE, False): ((12, 12, 12), (141, 242, 242), (380, 710, 710)),
}
_BY_WILD_RANKS = (1.4, 1.0, 0.8, 0.65, 0.6)


def minutes(options: Options, people: int, bots: int) -> int:
    """Empty seats, up to two, count as people."""
    seats = max(2, people + bots)
    bots_time = bots * SECONDS_A_MOVE[Speed(options["speed"])]
    a_move = (bots_time + (seats - bots) * PERSON_SECONDS_A_MOVE) / seats
    estimate = (mean_moves(options, seats) * a_move + HAND_END_PAUSE) / 60
    return max(1, round(estimate) if estimate < 15 else 5 * round(estimate / 5))


def mean_moves(options: Options, seats: int) -> float:
    rows = _MOVES[options["edition"], options["length"] == Length.HAND]
    one, five, ten = ((row[(seats - 2) // 2] + row[(seats - 1) // 2]) / 2 for row in rows)
    spots: int = options["starting_size"] or usual_spots(options["length"])
    moves = (
        one + (five - one) * (spots - 1) / 4 if spots < 5 else five + (ten - five) * (spots - 5) / 5
    )
    if options["edition"] == Edition.CLASSIC:
        moves *= _BY_WILD_RANKS[len(options["wild"].split())]
    return moves
