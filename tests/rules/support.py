"""Typed-in positions, the shared records, and random games for property tests."""

import json
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from games.rules import Options, apply, legal_moves, new_game

RECORDS = Path(__file__).parent / "records"
SEED = "0123456789abcdef" * 4

seeded = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)


def load_records(name):
    return [json.loads(line) for line in (RECORDS / f"{name}.jsonl").read_text().splitlines()]


def position(edition, *layouts, held=None, stock="", discard="", turn=0, length="hand", **rules):
    """A state from text. In a layout, `(7H)` lies face down. The stock is listed from its top."""
    rows = [layout.split() for layout in layouts]
    if edition == "classic":
        rules.setdefault("wild", ("J",))
    state = new_game(Options(edition, tuple(map(len, rows)), length, **rules), SEED, turn)
    view = state.view._replace(
        layouts=tuple(tuple(None if "(" in card else card for card in row) for row in rows),
        stock=len(stock.split()),
        discard=tuple(discard.split()),
        held=held,
    )
    face_down = tuple(tuple(card[1:-1] if "(" in card else None for card in row) for row in rows)
    return state._replace(view=view, stock=tuple(stock.split()), face_down=face_down)


def after(state, *moves):
    for move in moves:
        state, _ = apply(state, move)
    return state


@st.composite
def any_options(draw):
    edition = draw(st.sampled_from(["classic", "bicycle"]))
    seats = draw(st.integers(2, 6 if edition == "classic" else 4))
    spots = tuple(draw(st.integers(1, 10)) for _ in range(seats))
    length = draw(st.sampled_from(["hand", "match"]))
    if edition == "bicycle":
        return Options(edition, spots, length)
    chosen = draw(st.sets(st.sampled_from(["J", "Q", "K", "JOKER"])))
    wild = tuple(rank for rank in ("J", "Q", "K", "JOKER") if rank in chosen)
    last_turn = length == "match" and draw(st.booleans())
    return Options(edition, spots, length, wild, last_turn, draw(st.booleans()))


@st.composite
def any_deal(draw):
    options = draw(any_options())
    seed = draw(st.binary(min_size=32, max_size=32)).hex()
    return new_game(options, seed, draw(st.integers(0, len(options.spots) - 1)))


def random_play(state):
    """(state, move) through a whole game of random legal moves. The last move is None."""
    rng = Random(state.seed)
    while moves := legal_moves(state):
        move = rng.choice(moves)
        yield state, move
        state, _ = apply(state, move)
    yield state, None


def hidden_cards(state):
    return [*state.stock, *(card for row in state.face_down for card in row if card)]


def with_other_secrets(state, rng):
    """The same table, with another seed and its hidden cards permuted."""
    cards = hidden_cards(state)
    rng.shuffle(cards)
    face_down = tuple(tuple(card and cards.pop() for card in row) for row in state.face_down)
    return state._replace(seed=rng.randbytes(32).hex(), stock=tuple(cards), face_down=face_down)
