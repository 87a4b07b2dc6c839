"""Which face each number has for one hand. It rests on nothing that is hidden."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from .catalogue import SPOTS, CardSet
from .faces import Face

MISSED_SHARE = 0.5  # of hands, in which a number gets a face that the child has missed


@dataclass(frozen=True, eq=False)
class Faces:
    cards: CardSet
    places: tuple[int, ...]  # for each number, in its list of faces
    dealt_by: tuple[str, int, str]

    def of(self, number: int) -> Face:
        return self.cards.face(number, self.places[number - 1])

    def of_hand_before(self) -> "Faces":
        salt, hand, missed = self.dealt_by
        return deal_faces(self.cards, salt, hand - 1, missed)


@lru_cache(maxsize=2048)
def deal_faces(cards: CardSet, salt: str, hand: int, missed: str = "") -> Faces:
    """`salt` differs from game to game. `missed` is as `Seat.missed_faces` has it."""
    dice, places = Random(f"{salt} {hand}"), []
    for number in SPOTS:
        every = range(len(cards.faces[number - 1]))
        again = [place for place in every if f"{number}:{place}" in missed.split()]
        places.append(dice.choice(again if again and dice.random() < MISSED_SHARE else every))
    return Faces(cards, tuple(places), (salt, hand, missed))
