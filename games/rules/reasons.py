"""Why a move is refused: a key and values for the site to translate, and English for programs."""

from enum import StrEnum, auto
from typing import NamedTuple

from .cards import Card, a_card, card_name


class Why(StrEnum):
    NOT_A_MOVE = auto()
    GAME_OVER = auto()
    NOT_HOLDING = auto()
    EMPTY_DISCARD = auto()
    PLAY_FIRST = auto()  # card
    DISCARD_FIRST = auto()  # card
    PICKED = auto()  # card
    USABLE = auto()  # card
    NOTHING_TO_STEAL = auto()
    DEAD_CARD = auto()  # card
    NO_SUCH_SPOT = auto()  # number
    SPOT_FILLED = auto()  # number
    WILD_NEEDS_FACE_DOWN = auto()
    STEAL_HAS_NO_SPOT = auto()
    WRONG_SPOT = auto()  # card, number
    NEEDS_STEAL = auto()
    OWN_SEAT = auto()
    NO_SUCH_SEAT = auto()  # number
    VICTIM_LACKS_SPOT = auto()  # number
    FACE_DOWN = auto()
    UNUSABLE_THEFT = auto()  # because


_ENGLISH = {
    Why.NOT_A_MOVE: "That is not a move. The moves are draw, take, place S, steal P S and discard.",
    Why.GAME_OVER: "The game is over.",
    Why.NOT_HOLDING: "You are not holding a card yet. Draw one first.",
    Why.EMPTY_DISCARD: "The discard pile is empty.",
    Why.PLAY_FIRST: "You are already holding {a_card}. Play it first.",
    Why.DISCARD_FIRST: "You are already holding {a_card}. Discard it first.",
    Why.PICKED: "You picked that {card} yourself, so you must play it.",
    Why.USABLE: "You can use that {card}, so you must play it.",
    Why.NOTHING_TO_STEAL: "There is nothing to steal yet.",
    Why.DEAD_CARD: "The {card} has no spot.",
    Why.NO_SUCH_SPOT: "You have no spot {number}.",
    Why.SPOT_FILLED: "Spot {number} is already filled.",
    Why.WILD_NEEDS_FACE_DOWN: "A wild card needs a face-down spot.",
    Why.STEAL_HAS_NO_SPOT: "A Steal has no spot. It takes a card from another player.",
    Why.WRONG_SPOT: "The {card} only goes in spot {number}.",
    Why.NEEDS_STEAL: "You need a Steal card to steal.",
    Why.OWN_SEAT: "You cannot steal from yourself.",
    Why.NO_SUCH_SEAT: "There is no seat {number}.",
    Why.VICTIM_LACKS_SPOT: "That player has no spot {number}.",
    Why.FACE_DOWN: "Face-down cards cannot be stolen.",
    Why.UNUSABLE_THEFT: "You can only steal a card that you can use. {because}",
}


class Reason(NamedTuple):
    key: Why
    card: Card | None = None
    number: int | None = None
    because: "Reason | None" = None

    def __str__(self) -> str:
        names = {"card": card_name(self.card), "a_card": a_card(self.card)} if self.card else {}
        return _ENGLISH[self.key].format(number=self.number, because=self.because, **names)
