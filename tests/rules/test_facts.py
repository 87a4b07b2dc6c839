"""The facts of real records, against a count that reads no events and keeps nothing as it goes."""

import json
from itertools import groupby, takewhile
from pathlib import Path

import pytest

from games import rules
from games.rules.facts import Facts

RECORDS = [
    rules.Record.from_json(json.loads(line))
    for name in ("legal", "other-wilds")
    for line in (Path(__file__).parent / f"records/{name}.jsonl").read_text().splitlines()
]


def history_of(record):
    return list(rules.positions(record.options, record.seed, record.first, record.moves))


def chains(record, states):
    """Each turn's seat, and the numbers of its moves that placed a card."""
    placed = [n for n, move in enumerate(record.moves, 1) if move.startswith("place")]
    turns = groupby(placed, lambda n: (states[n - 1].view.turns, states[n - 1].view.turn))
    return [(seat, list(numbers)) for (_turn, seat), numbers in turns]


def wilds(record, states):
    """The seat and move of each, told from the cards that were secret until then."""
    found = []
    for number, move in enumerate(record.moves, 1):
        before, card = states[number - 1], None
        if move == "draw":
            card = states[number].view.held
        elif move.startswith("place"):
            card = before.face_down[before.view.turn][int(move.split()[1]) - 1]
        if card in ("WILD", "JOKER") or (card and card[:-1] in record.options.wild):
            found.append((before.view.turn, number))
    return found


def gap(view, seat):
    """Behind someone both in what is left to do, and in what has been done."""
    left = view.sizes if view.options.length == "match" else [r.count(None) for r in view.layouts]
    done = [dealt - to_go for dealt, to_go in zip(view.options.spots, left, strict=True)]
    return max(min(left[seat] - left[n], done[n] - done[seat]) for n in range(len(left)))


@pytest.mark.parametrize("record", RECORDS, ids=range(len(RECORDS)))
def test_facts_agree_with_a_count_made_another_way(record):
    history, seats = history_of(record), range(len(record.options.spots))
    states = [state for state, _events in history]
    facts = Facts.of(history, len(seats))

    made = chains(record, states)
    assert facts.chains == states[-1].view.longest_chains
    for seat in seats:
        longest = max((moves for n, moves in made if n == seat), key=len, default=[0])
        assert (facts.chains_began[seat], facts.chains_ended[seat]) == (longest[0], longest[-1])
    if made:
        assert facts.first_longest == max(made, key=lambda chain: len(chain[1]))[0]

    for seat in seats:
        own = [
            (s.view, m) for s, m in zip(states, record.moves, strict=False) if s.view.turn == seat
        ]
        assert facts.turns[seat] == sum(move in ("draw", "take") for _view, move in own)
        assert facts.taken[seat] == sum(move == "take" for _view, move in own)
        declined = [view for view, move in own if move in ("draw", "discard")]
        assert facts.passed_over[seat] == sum(len(rules.legal_moves(v)) > 1 for v in declined)
        placed = [(v, int(move.split()[1])) for v, move in own if move.startswith("place")]
        assert facts.freed[seat] == sum(bool(v.layouts[seat][spot - 1]) for v, spot in placed)
    if facts.winner >= 0:
        last_turn = takewhile(lambda move: move not in ("draw", "take"), reversed(record.moves))
        assert facts.turn_has_steal == any(move.startswith("steal") for move in last_turn)
        assert facts.last_was_wild == (states[-2].view.held in record.options.wild_cards)

    found = wilds(record, states)
    assert facts.wilds == tuple(sum(seat == n for seat, _move in found) for n in seats)
    assert facts.first_wild == (found[0][1] if found else 0)

    for seat in seats:
        gaps = [gap(state.view, seat) for state in states]
        assert (facts.behind[seat], facts.behind_at[seat]) == (max(gaps), gaps.index(max(gaps)))

    assert facts.winner == (-1 if record.result["winner"] is None else record.result["winner"])
    assert Facts.from_text(facts.to_text(), len(seats)) == facts


def test_the_records_hold_the_hard_cases():
    games = [(r, Facts.of(history_of(r), len(r.options.spots))) for r in RECORDS]
    assert any(facts.chains.count(max(facts.chains)) > 1 for _record, facts in games)
    assert any(any(facts.passed_over) for _record, facts in games)
    assert any(facts.winner >= 0 and facts.turn_has_steal for _record, facts in games)
    assert any(len(set(record.options.spots)) > 1 for record, _facts in games)
    assert any(move.startswith("steal") for record, _facts in games for move in record.moves)
    for length in ("hand", "match"):
        won = [f for r, f in games if r.options.length == length and f.winner >= 0]
        assert any(facts.behind[facts.winner] for facts in won)


def test_a_head_start_is_no_lead_to_come_back_from():
    options = rules.Options("classic", (10, 5), "hand", ("J",))
    state = rules.new_game(options, "0" * 64)
    one_up = state.view._replace(layouts=(state.view.layouts[0], ("AS", None, None, None, None)))
    assert Facts.at_the_deal(2).after(state.view, (), one_up).behind == (1, 0)


@pytest.mark.parametrize("text", ["", "nonsense", "1 2 3", Facts.at_the_deal(3).to_text()])
def test_other_text_is_no_facts(text):
    assert Facts.from_text(text, 2) is None
