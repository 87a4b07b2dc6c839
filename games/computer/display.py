"""The ladder's rungs, as pages and a table's result show them."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from games.bots import BOTS, SHARP
from games.bots.ladder import RUNGS, Opponent
from games.tables.queries.table import Player
from games.words import Text
from games.words.characters import LINES

from .queries import Progress


class Character(NamedTuple):
    key: str
    name: str
    face: str
    is_sharp: bool
    head_start: int

    @classmethod
    def of(cls, opponent: Opponent) -> "Character":
        key = opponent.bot
        return cls(key, BOTS[key], f"bots/{key}", opponent.level == SHARP, opponent.head_start)

    @property
    def spots_ahead(self) -> range:
        return range(self.head_start)


class ShownRung(NamedTuple):
    number: int
    opponents: list[Character]
    chance: int
    is_open: bool
    is_won: bool
    is_begun: bool

    @property
    def host(self) -> Character:
        return self.opponents[0]

    @property
    def hello(self) -> Text:
        return LINES[self.host.key].hello

    @property
    def chance_dots(self) -> list[str]:
        """The chance for someone who cannot read it: so many games in ten, to the nearest half."""
        full, half = divmod(round(self.chance / 5), 2)
        return ["full"] * full + ["half"] * half + ["none"] * (10 - full - half)


class Farewell(NamedTuple):
    """What follows a game of a rung."""

    speaker: Player | None  # nobody speaks after a game that was given up
    line: Text
    is_won: bool
    next_rung: ShownRung | None


def shown_rung(number: int, progress: Progress, begun: Container[int] = ()) -> ShownRung:
    rung = RUNGS[number]
    return ShownRung(
        number,
        [Character.of(opponent) for opponent in rung.opponents],
        rung.chance,
        is_open=progress.is_open(number) or number in begun,
        is_won=number in progress.won,
        is_begun=number in begun,
    )


def farewell(number: int, players: Sequence[Player]) -> Farewell:
    """It needs no database, so a push can draw it."""
    bots = [player for player in players if player.bot_level]
    winner = next((player for player in players if player.won), None)
    if winner is None or any(player.has_left for player in players):
        return Farewell(None, "", is_won=False, next_rung=None)
    if winner in bots:
        line = LINES[_key_of(winner)].has_won
        return Farewell(winner, line, is_won=False, next_rung=None)
    above = shown_rung(number + 1, Progress(frozenset({number}))) if number + 1 in RUNGS else None
    return Farewell(
        bots[0],
        LINES[_key_of(bots[0])].has_lost,
        is_won=True,
        next_rung=above,
    )


def _key_of(bot: Player) -> str:
    return bot.face.removeprefix("bots/")
