import copy
from contextlib import suppress
from hashlib import sha256

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import (
    EventKind,
    Record,
    RecordError,
    check_record,
    positions,
    revealed_layouts,
)
from games.rules.record import MAX_MOVES
from tests.rules.support import load_records, position, seeded

GAME = load_records("legal")[0]
RESULT = GAME["result"]


def refusal(data):
    with pytest.raises(RecordError) as error:
        check_record(data)
    return str(error.value)


def test_positions_are_the_deal_and_one_after_each_move():
    (deal, dealt), *rest = positions(*Record.from_json(GAME)[:4])
    assert (deal.view.turns, [event.kind for event in dealt]) == (0, [EventKind.DEALT])
    assert len(rest) == len(GAME["moves"])
    assert rest[-1][1][-1].kind == EventKind.WON


def test_revealed_layouts_show_what_lies_face_down():
    state = position("classic", "AS (QS)", "(9H) JD (3C)")
    assert revealed_layouts(state) == (("AS", "QS"), ("9H", "JD", "3C"))


def test_unknown_keys_are_ignored_at_every_level():
    extra = {"note": ["anything"]}
    data = GAME | extra | {"rules": GAME["rules"] | extra, "result": RESULT | extra}
    assert check_record(data) == check_record(GAME)


def test_the_seed_hash_is_checked_when_it_is_given():
    digest = sha256(GAME["seed"].encode()).hexdigest()
    assert check_record(GAME | {"seed_hash": digest.upper()}) == check_record(GAME)
    assert f"SHA-256 of the seed is {digest}" in refusal(GAME | {"seed_hash": "0" * 64})
    assert '"seed_hash" is null' in refusal(GAME | {"seed_hash": None})


@pytest.mark.parametrize("key", ["format", "rules", "seed", "first", "moves", "result"])
def test_a_missing_key_is_named(key):
    assert refusal({k: v for k, v in GAME.items() if k != key}) == f'The record has no "{key}".'


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "Unknown format 2."),
        ({"format": True}, "Unknown format true."),
        ({"format": "1"}, 'Unknown format "1".'),
        ({"rules": []}, '"rules" must be a JSON object, not [].'),
        ({"rules": {}}, 'The rules have no "edition".'),
        ({"rules": GAME["rules"] | {"spots": [10]}}, 'Impossible options in "rules": Classic is'),
        ({"seed": "\ud800"}, "The seed must be 64 lower-case hex digits."),
        ({"first": False}, "The first seat must be a number from 0 to 1."),
        ({"moves": "draw"}, '"moves" must be a list, not "draw".'),
        ({"moves": ["draw", 7]}, "Move 2 (7) must be text"),
        ({"moves": ["\x1b[2J\n"]}, r'Move 1 ("\u001b[2J\n") is illegal: That is not a move.'),
        ({"moves": ["x" * 999]}, "xxx...) is illegal"),
        ({"moves": ["draw"] * (MAX_MOVES + 1)}, "50,001 moves; the limit is 50,000."),
        ({"result": None}, '"result" must be a JSON object, not null.'),
        ({"result": {}}, 'The result has no "winner".'),
    ],
)
def test_a_record_of_the_wrong_shape_is_explained(change, cause):
    assert cause in refusal(GAME | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"winner": None}, f"result.winner is null, but the moves give {RESULT['winner']}."),
        ({"winner": bool(RESULT["winner"])}, "result.winner is "),
        ({"stock": 99}, f"result.stock is 99, but the moves give {RESULT['stock']}."),
        ({"discard": []}, "result.discard has length 0, but"),
        ({"discard": ["XX", *RESULT["discard"][1:]]}, 'result.discard[0] is "XX", but'),
        ({"layouts": [RESULT["layouts"][0], ["XX"] * 10]}, 'result.layouts[1][0] is "XX", but'),
    ],
)
def test_the_part_of_a_result_that_differs_is_named(change, cause):
    assert cause in refusal(GAME | {"result": RESULT | change})


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
PATHS = [
    *((key,) for key in [*GAME, "seed_hash"]),
    *((part, key) for part in ("rules", "result") for key in GAME[part]),
    ("moves", 0),
    ("rules", "spots", 0),
    ("rules", "wild", 0),
    ("result", "layouts", 0),
]


@settings(seeded, max_examples=300)
@given(st.sampled_from(PATHS), json_values)
def test_any_value_anywhere_is_harmless_or_refused_in_one_plain_line(path, value):
    part = data = copy.deepcopy(GAME)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    with suppress(RecordError):
        assert check_record(data).view.winner == RESULT["winner"]
        return
    message = refusal(data)
    assert message.isascii()
    assert message.isprintable()
