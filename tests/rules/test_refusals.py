"""The words in which a move or an option is refused."""

import pytest

from games.rules import IllegalMove, InvalidOptions, Options, Reason, Why, apply, new_game
from games.words.reasons import say_reason
from tests.rules.support import SEED, after, position


def classic(**table):
    return position("classic", "AS JS (QS) (QH)", "(2C) 2D", **table)


def bicycle(**table):
    return position("bicycle", "1 WILD (END) (END)", "1 2 (3) 4 5", stock="9", **table)


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (classic(), "discard", "You are not holding a card yet. Draw one first."),
        (classic(), "place 3", "You are not holding a card yet. Draw one first."),
        (classic(), "take", "The discard pile is empty."),
        (classic(discard="QD"), "take", "The queen has no spot."),
        (classic(discard="9D"), "take", "You have no spot 9."),
        (classic(discard="AD"), "take", "Spot 1 is already filled."),
        (classic(held="3D"), "draw", "You are already holding a 3. Play it first."),
        (classic(held="8D"), "take", "You are already holding an 8. Discard it first."),
        (classic(held="3D"), "discard", "You can use that 3, so you must play it."),
        (classic(held="2H"), "discard", "You can use that 2, so you must play it."),
        (classic(held="3D"), "place 4", "The 3 only goes in spot 3."),
        (classic(held="3D"), "place 0", "You have no spot 0."),
        (classic(held="AD"), "place 1", "Spot 1 is already filled."),
        (classic(held="KD"), "place 3", "The king has no spot."),
        (classic(held="JD"), "place 2", "A wild card needs a face-down spot."),
        (classic(held="JD"), "steal 1 2", "You need a Steal card to steal."),
        (bicycle(held="WILD"), "discard", "You can use that Wild, so you must play it."),
        (bicycle(held="END"), "place 3", "The End Turn has no spot."),
        (
            bicycle(held="STEAL"),
            "place 3",
            "A Steal has no spot. It takes a card from another player.",
        ),
        (bicycle(held="STEAL"), "steal 0 2", "You cannot steal from yourself."),
        (bicycle(held="STEAL"), "steal 2 1", "There is no seat 2."),
        (bicycle(held="STEAL"), "steal 1 6", "That player has no spot 6."),
        (bicycle(held="STEAL"), "steal 1 3", "Face-down cards cannot be stolen."),
        (
            bicycle(held="STEAL"),
            "steal 1 5",
            "You can only steal a card that you can use. You have no spot 5.",
        ),
        (
            after(bicycle(discard="STEAL"), "take"),
            "discard",
            "You picked that Steal yourself, so you must play it.",
        ),
        (
            after(bicycle(held="STEAL"), "steal 1 2"),
            "discard",
            "You picked that 2 yourself, so you must play it.",
        ),
        (
            position("bicycle", "(1)", "(1)", discard="STEAL"),
            "take",
            "There is nothing to steal yet.",
        ),
        (
            after(position("bicycle", "(1)", "(1)", held="1"), "place 1"),
            "draw",
            "The game is over.",
        ),
    ],
)
def test_an_illegal_move_is_explained(state, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        apply(state, move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(
    "move",
    ["", "Place 3", "place  3", "place 03", "place 3\n", " place 3", "place ٣", "place", None, 3],
)
def test_a_move_is_written_exactly(move):
    with pytest.raises(IllegalMove, match="That is not a move"):
        apply(classic(held="3D"), move)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"edition": "poker"}, "edition must be"),
        ({"edition": ["classic"]}, "edition must be"),
        ({"spots": [10]}, "Classic is for 2 to 6 seats, not 1"),
        ({"spots": [10] * 7}, "Classic is for 2 to 6 seats, not 7"),
        ({"edition": "bicycle", "spots": [10] * 5}, "Bicycle is for 2 to 4 seats, not 5"),
        *(({"spots": [10, size]}, "spots from 1 to 10") for size in (0, 11, True, 2.0, "2", None)),
        ({"spots": "55"}, '"spots" must be a list'),
        ({"length": "short"}, "length must be"),
        *(
            ({"wild": wild}, "wild must be")
            for wild in (["A"], ["Q", "J"], ["K", "J"], ["J", "J"], [[]])
        ),
        ({"wild": "J"}, '"wild" must be a list'),
        ({"upcard": 1}, "true or false"),
        ({"last_turn": True}, "One last turn needs a match"),
        ({"edition": "bicycle", "upcard": True}, 'Bicycle has no "upcard" option'),
    ],
)
def test_impossible_options_are_explained(rules, reason):
    with pytest.raises(InvalidOptions, match=reason):
        Options.from_json({"edition": "classic", "spots": [10, 10], "length": "hand"} | rules)


@pytest.mark.parametrize(
    ("seed", "first", "reason"),
    [
        *((seed, 0, "64 lower-case hex") for seed in (SEED[1:], SEED.upper(), SEED + "\n", 7)),
        *((SEED, first, "from 0 to 1") for first in (-1, 2, True, "0")),
    ],
)
def test_a_deal_needs_a_seed_and_a_first_seat(seed, first, reason):
    with pytest.raises(InvalidOptions, match=reason):
        new_game(Options("bicycle", (10, 10), "hand"), seed, first)


def test_the_site_has_a_sentence_for_every_reason():
    for key in Why:
        reason = Reason(key, "QS", 7, Reason(Why.SPOT_FILLED, number=3))
        assert say_reason(reason) == str(reason).replace("that queen", "the queen")
