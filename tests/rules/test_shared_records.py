"""Games written by a separate implementation of the rules."""

import pytest

from games.rules import Record, RecordError, check_record, legal_moves, make_record
from tests.rules.support import load_records

LEGAL = [*load_records("legal"), *load_records("other-wilds")]


@pytest.mark.parametrize("data", LEGAL)
def test_a_legal_record_replays_to_its_result(data):
    assert check_record(data).view.winner == data["result"]["winner"]


@pytest.mark.parametrize("data", LEGAL)
def test_we_write_the_same_record(data):
    written = make_record(*Record.from_json(data)[:4])
    assert written == {key: value for key, value in data.items() if key != "covers"}


@pytest.mark.parametrize("data", load_records("illegal"), ids=lambda data: data["why"])
def test_an_illegal_record_is_refused_at_its_last_move(data):
    *earlier, last = data["moves"]
    with pytest.raises(RecordError, match=rf'^Move {len(earlier) + 1} \("{last}"\) is illegal: \w'):
        check_record(data)
    assert last not in legal_moves(check_record(data | {"moves": earlier}))
