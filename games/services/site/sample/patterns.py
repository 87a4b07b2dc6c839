"""Real games between made-up people: played by the rules, so that they replay and check."""

from datetime import datetime
from random import Random
from typing import NamedTuple

from games import bots, rules
from games.models import (
    BotLevel,
    Edition,
    Ending,
    Game,
    Length,
    Move,
    Mover,
    Result,
    Seat,
    Status,
    turn_log,
)
from games.rules.facts import Facts
from games.services.results.ledger import results_of


class Pattern(NamedTuple):
    """A finished game, unsaved. Its people have the first seats, and stand-in ids from 1."""

    game: Game
    seats: list[Seat]
    moves: list[Move]
    results: list[Result]


def play_pattern(rng: Random, now: datetime) -> Pattern:
    people = rng.choices((1, 2, 3, 4), (25, 55, 12, 8))[0]
    game = Game(
        status=Status.FINISHED,
        ending=Ending.WON,
        edition=rng.choices(Edition.values, (7, 3))[0],
        length=Length.SHORT if people <= 2 and rng.random() < 0.04 else Length.HAND,
        is_public=people > 1 and rng.random() < 0.6,
        finished_at=now,
    )
    game.is_rated = game.is_public and rng.random() < 0.75
    seats = [Seat(index=index, user_id=index + 1, is_away=True) for index in range(people)]
    if people == 1:
        seats.append(Seat(index=1, bot=rng.choice(sorted(bots.BOTS)), bot_level=BotLevel.SHARP))
    moves = _play(game, seats, rng)
    view = game.read_state().view
    for seat, place in zip(seats, rules.placings(view), strict=True):
        seat.place = place
    return Pattern(game, seats, moves, results_of(game, seats, view))


def _play(game: Game, seats: list[Seat], rng: Random) -> list[Move]:
    options = game.for_rules((game.spots,) * len(seats))
    seed = rng.randbytes(32).hex()
    game.first, game.seed_hash = rng.randrange(len(seats)), rules.seed_hash(seed)
    state = rules.new_game(options, seed, game.first)
    moves: list[Move] = []
    facts = Facts.at_the_deal(len(seats))
    while (view := state.view).winner is None:
        text = bots.choose(view, bots.SHARP, rng)
        state, events = rules.apply(state, text)
        facts = facts.after(view, events, state.view)
        game.log = turn_log.append(game.log, view.turns, events)
        mover = Mover.BOT if seats[view.turn].bot else Mover.PERSON
        moves.append(Move(number=len(moves) + 1, seat=view.turn, text=text, mover=mover))
    game.write_state(state)
    game.facts = facts.to_text()
    game.version = game.revision = len(moves)
    return moves
