"""Whole games between bots, and their statistics."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from math import sqrt
from random import Random
from typing import NamedTuple

from games.rules import Options, PublicView, apply, new_game

from .policy import choose

Player = Callable[[PublicView, Random], str]


class PlayedGame(NamedTuple):
    seed: str
    first: int
    moves: tuple[str, ...]
    winner: int
    turns: int


def bot(level: str) -> Player:
    return lambda view, rng: choose(view, level, rng)


def game_seed(run_seed: int, number: int) -> str:
    """The seed of game `number`, from 0, in a run. It is predictable: never deal people from it."""
    return sha256(f"simulate:{run_seed}:{number}".encode()).hexdigest()


def play(options: Options, seed: str, first: int, players: Sequence[Player]) -> PlayedGame:
    state, rng, moves = new_game(options, seed, first), Random(seed), []
    while state.view.winner is None:
        move = players[state.view.turn](state.view, rng)
        moves.append(move)
        state, _ = apply(state, move)
    return PlayedGame(seed, first, tuple(moves), state.view.winner, state.view.turns)


def simulate(
    options: Options, players: Sequence[Player], games: int, run_seed: int, first: int | None = None
) -> Iterator[PlayedGame]:
    """Unless `first` is given, the seats take turns to start, which can be an advantage."""
    for number in range(games):
        starter = number % len(players) if first is None else first
        yield play(options, game_seed(run_seed, number), starter, players)


@dataclass
class Tally:
    """Counts only, so that a run of any length fits in memory."""

    wins: Counter[int] = field(default_factory=Counter)  # by seat
    starter_wins: int = 0
    turns: Counter[int] = field(default_factory=Counter)  # games, by their length
    moves: Counter[int] = field(default_factory=Counter)

    def add(self, game: PlayedGame) -> None:
        self.wins[game.winner] += 1
        self.starter_wins += game.winner == game.first
        self.turns[game.turns] += 1
        self.moves[len(game.moves)] += 1


def share_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win share. It stays honest for a handful of games.

    >>> [round(bound, 3) for bound in share_interval(50, 100)]
    [0.404, 0.596]
    """
    z = 1.96
    centre = wins + z * z / 2
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4)
    return max(0.0, (centre - spread) / (games + z * z)), (centre + spread) / (games + z * z)
