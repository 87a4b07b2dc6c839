"""What one viewer calls the players and the cards."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import pgettext

from games.rules import Card
from games.rules.cards import NUMBERS
from games.words import cards
from games.words.names import as_name, listed, sentence


class Words(NamedTuple):
    names: tuple[str, ...]  # by seat
    you: int | None = None  # the viewer's seat, if they have just one
    ace_as_one: bool = False
    language: str = "en"  # it must be the active one. It is here so that caches tell them apart

    def name(self, seat: int) -> SafeString:
        """As a label. A sentence about "you" is a sentence of its own, since its verb differs."""
        if seat == self.you:
            return SafeString(pgettext("a player’s name", "You"))
        return _marked(self.names[seat])

    def others(self, seats: Sequence[int]) -> list[str]:
        return [self.name(seat) for seat in seats if seat != self.you]

    def listed_others(self, seats: Sequence[int]) -> str:
        return listed(self.others(seats))

    def card(self, card: Card | None) -> dict[str, str]:
        """The holes `card`, `a_card` and `the_card`."""
        is_one = self.ace_as_one and NUMBERS.get(card or "") == 1
        return _phrases("1" if is_one else card, self.language)


def fill(message: str, **holes: object) -> SafeString:
    """A sentence as HTML. The holes are numbers, and what Words gives."""
    return SafeString(sentence(message % holes))


def joined(sentences: Sequence[str]) -> SafeString:
    return SafeString(" ".join(filter(None, sentences)))


_marked = lru_cache(maxsize=4096)(as_name)


@cache
def _phrases(card: Card | None, language: str) -> dict[str, str]:
    if card is None:
        return {}
    name, a_card, the_card = cards.card_name(card), cards.a_card(card), cards.the_card(card)
    return {"card": name, "a_card": a_card, "the_card": the_card}
