"""Each move, and the events that it reports."""

import pytest

from games.rules import Event, Options, RulesError, apply, from_snapshot, legal_moves, new_game
from games.rules import EventKind as Kind
from games.rules.cards import shuffle
from tests.rules.support import SEED, after, position


def test_the_deal_goes_seat_by_seat_and_then_turns_the_upcard():
    options = Options("classic", (3, 2), "hand", ("J",), upcard=True)
    deck = shuffle(options.deck(), SEED, 0)
    state = new_game(options, SEED, first=1)
    assert state.face_down == (deck[:3], deck[3:5])
    assert (state.view.discard, state.stock, state.view.turn) == (deck[5:6], deck[6:], 1)


def test_a_chain_runs_until_a_card_has_no_use():
    state = position("classic", "(QS) (AH) (9C)", "(2C)", stock="2S")
    state, drawn = apply(state, "draw")
    state, placed = apply(state, "place 2")
    state = after(state, "place 1")
    assert drawn == (Event(Kind.DREW, 0, "2S"),)
    assert placed == (Event(Kind.PLACED, 0, "2S", spot=2, uncovered="AH"),)
    assert (state.view.chain, legal_moves(state)) == (2, ("discard",))

    state, discarded = apply(state, "discard")
    view = state.view
    assert discarded == (Event(Kind.DISCARDED, 0, "QS"),)
    assert (view.turn, view.turns, view.chain, view.longest_chains) == (1, 1, 0, (2, 0))


def test_a_usable_discard_may_be_taken():
    state = position("classic", "(QS) (KS)", "(2C)", discard="9C 2H")
    assert legal_moves(state) == ("draw", "take")
    state, events = apply(state, "take")
    assert events == (Event(Kind.TOOK, 0, "2H"),)
    assert (state.view.held, state.view.discard) == ("2H", ("9C",))


@pytest.mark.parametrize(
    ("wild", "held", "moves"),
    [
        (("J",), "JD", ("place 1", "place 3")),
        (("J",), "KD", ("discard",)),
        (("K",), "JD", ("discard",)),
        (("K",), "KD", ("place 1", "place 3")),
        (("JOKER",), "JOKER", ("place 1", "place 3")),
    ],
)
def test_a_wild_fits_any_face_down_spot(wild, held, moves):
    assert legal_moves(position("classic", "(QS) 2S (QH)", "(2C)", held=held, wild=wild)) == moves


def test_the_real_card_frees_a_wild():
    state = position("classic", "JS (QS)", "(2C)", held="AH")
    assert legal_moves(state) == ("place 1",)
    assert after(state, "place 1").view.held == "JS"


def test_bicycle_lets_a_player_leave_a_wild_where_it_is():
    state = position("bicycle", "WILD (END)", "(2)", held="1")
    assert legal_moves(state) == ("place 1", "discard")


def test_only_the_taken_card_must_be_played_not_the_one_it_uncovers():
    state = after(position("bicycle", "WILD (1) (END)", "(2)", discard="2"), "take", "place 2")
    assert legal_moves(state) == ("place 1", "discard")


def test_a_steal_takes_a_usable_face_up_card_and_leaves_a_face_down_one():
    state = position("bicycle", "1 (END) (END)", "1 2 (3) WILD 5", held="STEAL", stock="9 8")
    assert legal_moves(state) == ("steal 1 2", "steal 1 4", "discard")
    state, events = apply(state, "steal 1 2")
    assert events == (
        Event(Kind.STOLE, 0, "2", spot=2, victim=1),
        Event(Kind.DISCARDED, 0, "STEAL"),
    )
    assert (state.view.layouts[1][1], state.face_down[1][1]) == (None, "9")
    assert legal_moves(state) == ("place 2",)


def test_the_steal_card_misses_the_reshuffle_that_it_causes():
    state = position("bicycle", "(END) (END)", "1 (2)", held="STEAL", discard="7 8")
    state = after(state, "steal 1 1")
    assert state.view.discard == ("STEAL",)
    assert (state.face_down[1][0], *state.stock) == shuffle(("7", "8"), SEED, 1)


@pytest.mark.parametrize(
    ("edition", "pile", "left"), [("classic", "7S 8S 9S", ("9S",)), ("bicycle", "7 8 9", ())]
)
def test_an_empty_stock_is_refilled_only_when_a_card_is_needed(edition, pile, left):
    last, *_ = cards = pile.split()
    state = position(edition, f"({last})", f"({last})", stock=cards[2], discard=" ".join(cards[:2]))
    state = after(state, "draw", "discard")
    assert state.view.stock == 0
    state, events = apply(state, "draw")
    assert [event.kind for event in events] == [Kind.RESHUFFLED, Kind.DREW]
    assert state.view.discard == left
    assert (state.view.held, *state.stock) == shuffle(cards[: 3 - len(left)], SEED, 1)


def test_a_snapshot_of_another_format_is_refused():
    with pytest.raises(RulesError, match="cannot read snapshot format 2"):
        from_snapshot({"format": 2})
