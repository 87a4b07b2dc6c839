"""Who may see and do what in a class. Each part adds what its rules need to the World."""

from . import (
    board,
    card_sets,
    counting,
    door,
    joining,
    pupils,
    report,
    roster,
    rounds,
    stations,
    year_end,
)

PARTS = (roster, door, rounds, pupils, board, counting, report, joining)
PARTS += (card_sets, stations, year_end)
RULES = [rule for part in PARTS for rule in part.RULES]
