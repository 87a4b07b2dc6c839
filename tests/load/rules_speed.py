"""The engine's speed: `python -m tests.load.rules_speed`."""

import time
from collections.abc import AsyncIterator
from itertools import count, cycle
from random import Random

from games.bots.simulation import game_seed
from games.rules import Options, apply, legal_moves, new_game

from .report import Row

MOVES = 200_000
TABLES = (
    Options("classic", (10,) * 2, "hand", ("J",)),
    Options("classic", (10,) * 2, "match", ("J",)),
    Options("classic", (5,) * 6, "match", ("J", "K", "JOKER"), last_turn=True, upcard=True),
    Options("bicycle", (10,) * 2, "hand"),
    Options("bicycle", (10,) * 4, "match"),
)


async def run(sizes: object) -> AsyncIterator[Row]:
    yield Row("moves per CPU second", measure())


def measure(moves: int = MOVES) -> float:
    """Moves per CPU second: `legal_moves` and `apply` in whole random games, deals included."""
    rng, made = Random(0), 0
    started = time.process_time()
    for number, options in zip(count(), cycle(TABLES)):
        state = new_game(options, game_seed(0, number))
        while legal := legal_moves(state):
            state, _ = apply(state, rng.choice(legal))
            made += 1
        if made >= moves:
            break
    return made / (time.process_time() - started)


if __name__ == "__main__":
    print(f"{measure():,.0f} moves per CPU second")
