"""What holds in every position of every kind of game."""

import json
from collections import Counter
from itertools import islice
from random import Random

import pytest
from hypothesis import given

from games.rules import (
    EventKind,
    IllegalMove,
    apply,
    check_record,
    from_snapshot,
    legal_moves,
    make_record,
    placings,
    public_view,
    to_snapshot,
    why_illegal,
)
from games.rules.cards import NUMBERS
from games.rules.snapshot import view_to_json
from tests.rules.support import any_deal, hidden_cards, random_play, seeded, with_other_secrets

EVERY_MOVE = [
    "draw",
    "take",
    "discard",
    *(f"place {spot}" for spot in range(12)),
    *(f"steal {seat} {spot}" for seat in range(5) for spot in range(12)),
]


@seeded
@given(any_deal())
def test_every_card_exists_exactly_once(deal):
    deck = Counter(deal.view.options.deck())
    for state, _ in random_play(deal):
        view = state.view
        shown = [view.held, *view.discard, *(card for row in view.layouts for card in row)]
        assert Counter(filter(None, shown + hidden_cards(state))) == deck
        assert view.stock == len(state.stock)


@seeded
@given(any_deal())
def test_each_spot_holds_one_card_and_a_face_up_one_belongs_there(deal):
    wilds = deal.view.options.wild_cards
    for state, _ in random_play(deal):
        for ups, downs in zip(state.view.layouts, state.face_down, strict=True):
            for spot, (up, down) in enumerate(zip(ups, downs, strict=True), 1):
                assert (up is None) != (down is None)
                assert up is None or up in wilds or NUMBERS[up] == spot


@seeded
@given(any_deal())
def test_a_legal_move_exists_until_someone_wins(deal):
    *_, (last, move) = islice(random_play(deal), 20_000)
    assert move is None
    assert None not in last.view.layouts[last.view.winner]
    assert last.view.held is None
    assert [seat for seat, place in enumerate(placings(last.view)) if place == 1] == [
        last.view.winner
    ]


@seeded
@given(any_deal())
def test_every_other_move_is_refused_with_a_reason(deal):
    for state, _ in islice(random_play(deal), 0, 200, 11):
        for move in EVERY_MOVE:
            reason = why_illegal(state.view, move)
            if move in legal_moves(state):
                assert reason is None
                apply(state, move)
            else:
                with pytest.raises(IllegalMove, match=r"^[A-Z].*\.$") as refusal:
                    apply(state, move)
                assert str(refusal.value) == reason
                assert "None" not in reason


@seeded
@given(any_deal())
def test_a_snapshot_survives_a_round_trip(deal):
    for state, move in random_play(deal):
        restored = from_snapshot(json.loads(json.dumps(to_snapshot(state))))
        assert restored == state
        assert hash(restored) == hash(state)  # so no list has crept in
        if move is None or state.view.hand_end:
            assert repr(restored) == repr(state)


@seeded
@given(any_deal())
def test_permuting_hidden_cards_changes_nothing_public(deal):
    rng = Random(0)
    for state, _ in islice(random_play(deal), 0, None, 5):
        other = with_other_secrets(state, rng)
        assert public_view(other) == public_view(state)
        assert legal_moves(other) == legal_moves(state)
        assert repr(other) == repr(state)
        assert state.seed not in json.dumps(view_to_json(public_view(state)))


@seeded
@given(any_deal())
def test_a_move_shows_no_hidden_card_but_the_one_it_turns_up(deal):
    rng = Random(0)
    for state, move in islice(random_play(deal), 300):
        if move is None or (move == "draw" and not state.stock):
            continue
        other = with_other_secrets(state, rng)
        if move == "draw":
            other = other._replace(stock=(state.stock[0], *other.stock[1:]))
        elif move.startswith("place"):
            seat, index = state.view.turn, int(move.split()[1]) - 1
            rows = [list(row) for row in other.face_down]
            rows[seat][index] = state.face_down[seat][index]
            other = other._replace(face_down=tuple(map(tuple, rows)))
        (mine, my_events), (theirs, their_events) = apply(state, move), apply(other, move)
        assert their_events == my_events
        dealt = my_events[-1].kind == EventKind.DEALT
        upcard = {"discard": ()} if dealt and state.view.options.upcard else {}
        assert theirs.view._replace(**upcard) == mine.view._replace(**upcard)


@seeded
@given(any_deal())
def test_a_game_replays_from_its_record(deal):
    states, moves = zip(*random_play(deal), strict=True)
    record = make_record(deal.view.options, deal.seed, deal.view.turn, moves[:-1])
    assert check_record(json.loads(json.dumps(record))) == states[-1]
