"""The game record: all that is needed to play a game again, and the position that it claims."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from .cards import Card, seed_hash
from .engine import apply, new_game
from .errors import IllegalMove, InvalidOptions, RecordError
from .events import Event, EventKind
from .options import Options
from .quoting import quoted
from .state import PublicView, State

RECORD_FORMAT = 1
MAX_MOVES = 50_000


class Record(NamedTuple):
    """A record of the right shape. Only `check` tells whether it is true."""

    options: Options
    seed: str
    first: int
    moves: tuple[str, ...]
    result: Mapping[str, Any]

    @classmethod
    def from_json(cls, data: object) -> "Record":
        """Read a parsed record, or raise RecordError. Unknown keys are ignored."""
        if isinstance(data, list):
            raise RecordError("A record must be a JSON object, not a list. Put one on each line.")
        if not isinstance(data, Mapping):
            raise RecordError(f"A record must be a JSON object, not {quoted(data)}.")
        version = _required(data, "format")
        if type(version) is not int or version != RECORD_FORMAT:
            raise RecordError(
                f"Unknown format {quoted(version)}. This release reads format {RECORD_FORMAT}."
            )
        try:
            options = Options.from_json(_object(data, "rules"))
        except InvalidOptions as error:
            raise RecordError(f'Impossible options in "rules": {error}') from error
        seed, first = _required(data, "seed"), _required(data, "first")
        try:
            new_game(options, seed, first)
        except InvalidOptions as error:
            raise RecordError(str(error)) from error
        if "seed_hash" in data:
            _check_seed_hash(data["seed_hash"], seed)
        return cls(options, seed, first, _moves(data), _object(data, "result"))

    def check(self) -> State:
        """The position after the last move, or RecordError if the record is not true."""
        state = _last_position(self.options, self.seed, self.first, self.moves)
        for key, actual in result_of(state.view).items():
            if key not in self.result:
                raise RecordError(f'The result has no "{key}".')
            _compare(f"result.{key}", self.result[key], actual)
        return state


def make_record(options: Options, seed: str, first: int, moves: Iterable[str]) -> dict[str, Any]:
    """The record of these moves as JSON values. Callers may add keys of their own."""
    moves = list(moves)
    return {
        "format": RECORD_FORMAT,
        "rules": options.to_json(),
        "seed": seed,
        "first": first,
        "moves": moves,
        "result": result_of(_last_position(options, seed, first, moves).view),
    }


def check_record(data: object) -> State:
    """Replay a parsed record to its last position, or raise RecordError with the cause."""
    return Record.from_json(data).check()


def positions(
    options: Options, seed: str, first: int, moves: Iterable[str]
) -> Iterator[tuple[State, tuple[Event, ...]]]:
    """The deal, then the position after each move, each with the events that led to it."""
    state = new_game(options, seed, first)
    yield state, (Event(EventKind.DEALT, first),)
    for number, move in enumerate(moves, 1):
        try:
            state, events = apply(state, move)
        except IllegalMove as error:
            raise RecordError(f"Move {number} ({quoted(move)}) is illegal: {error}") from error
        yield state, events


def revealed_layouts(state: State) -> tuple[tuple[Card, ...], ...]:
    """Each seat's cards, face-down ones included. For the replay of a finished game alone."""
    return tuple(
        tuple(card for spot in zip(up, down, strict=True) for card in spot if card is not None)
        for up, down in zip(state.view.layouts, state.face_down, strict=True)
    )


def _last_position(options: Options, seed: str, first: int, moves: Iterable[str]) -> State:
    for position in positions(options, seed, first, moves):
        state = position[0]
    return state


def result_of(view: PublicView) -> dict[str, Any]:
    return {
        "winner": view.winner,
        "layouts": [list(layout) for layout in view.layouts],
        "stock": view.stock,
        "discard": list(view.discard),
    }


def _compare(path: str, claimed: object, actual: object) -> None:
    if isinstance(claimed, list) and isinstance(actual, list):
        if len(claimed) != len(actual):
            raise RecordError(
                f"Wrong result: {path} has length {len(claimed)}, "
                f"but the moves give length {len(actual)}."
            )
        for index, item in enumerate(actual):
            _compare(f"{path}[{index}]", claimed[index], item)
    # The types are compared too, because Python holds True equal to 1.
    elif type(claimed) is not type(actual) or claimed != actual:
        raise RecordError(
            f"Wrong result: {path} is {quoted(claimed)}, but the moves give {quoted(actual)}."
        )


def _required(data: Mapping[str, Any], key: str) -> Any:
    if key not in data:
        raise RecordError(f'The record has no "{key}".')
    return data[key]


def _object(data: Mapping[str, Any], key: str) -> Mapping[str, Any]:
    value = _required(data, key)
    if not isinstance(value, Mapping):
        raise RecordError(f'"{key}" must be a JSON object, not {quoted(value)}.')
    return value


def _moves(data: Mapping[str, Any]) -> tuple[str, ...]:
    moves = _required(data, "moves")
    if not isinstance(moves, list):
        raise RecordError(f'"moves" must be a list, not {quoted(moves)}.')
    if len(moves) > MAX_MOVES:
        raise RecordError(f"The record has {len(moves):,} moves; the limit is {MAX_MOVES:,}.")
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise RecordError(f'Move {number} ({quoted(move)}) must be text, such as "draw".')
    return tuple(moves)


def _check_seed_hash(claimed: object, seed: str) -> None:
    if not isinstance(claimed, str) or claimed.lower() != seed_hash(seed):
        raise RecordError(
            f'"seed_hash" is {quoted(claimed)}, but the SHA-256 of the seed is {seed_hash(seed)}.'
        )
