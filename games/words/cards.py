"""What cards are called. Each has its own phrases, because an article depends on its noun."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.rules import Card
from games.rules.cards import END, JOKER, NUMBERS, STEAL, WILD, rank_and_suit

from . import Text
from .sentences import listed, sentence


class _Phrases(NamedTuple):
    bare: Text
    a: Text
    the: Text


_NAMED = {
    "A": _Phrases(gettext_lazy("ace"), gettext_lazy("an ace"), gettext_lazy("the ace")),
    "J": _Phrases(gettext_lazy("jack"), gettext_lazy("a jack"), gettext_lazy("the jack")),
    "Q": _Phrases(gettext_lazy("queen"), gettext_lazy("a queen"), gettext_lazy("the queen")),
    "K": _Phrases(gettext_lazy("king"), gettext_lazy("a king"), gettext_lazy("the king")),
    JOKER: _Phrases(gettext_lazy("joker"), gettext_lazy("a joker"), gettext_lazy("the joker")),
    WILD: _Phrases(pgettext_lazy("card", "Wild"), gettext_lazy("a Wild"), gettext_lazy("the Wild")),
    STEAL: _Phrases(
        pgettext_lazy("card", "Steal"), gettext_lazy("a Steal"), gettext_lazy("the Steal")
    ),
    END: _Phrases(
        pgettext_lazy("card", "End Turn"), gettext_lazy("an End Turn"), gettext_lazy("the End Turn")
    ),
}
_OF_SUIT = {
    "S": gettext_lazy("%(card)s of spades"),
    "H": gettext_lazy("%(card)s of hearts"),
    "D": gettext_lazy("%(card)s of diamonds"),
    "C": gettext_lazy("%(card)s of clubs"),
}
RANK_PLURALS = {
    "J": gettext_lazy("jacks"),
    "Q": gettext_lazy("queens"),
    "K": gettext_lazy("kings"),
    JOKER: gettext_lazy("jokers"),
}


def card_name(card: Card) -> str:
    """Such as "queen". Suits play no part in Trash."""
    rank = rank_and_suit(card)[0]
    return str(_NAMED[rank].bare) if rank in _NAMED else rank


def a_card(card: Card) -> str:
    rank = rank_and_suit(card)[0]
    if rank in _NAMED:
        return str(_NAMED[rank].a)
    # Translators: a card, as in "You drew a 7".
    return _("an 8") if NUMBERS[card] == 8 else _("a %(number)s") % {"number": rank}


def the_card(card: Card) -> str:
    rank = rank_and_suit(card)[0]
    # Translators: a card, as in "Take the 7".
    return str(_NAMED[rank].the) if rank in _NAMED else _("the %(number)s") % {"number": rank}


def full_name(card: Card, *, is_wild: bool = False) -> str:
    """With its suit, for a screen reader."""
    suit = rank_and_suit(card)[1]
    if not suit:
        return card_name(card)
    name = _OF_SUIT[suit] % {"card": card_name(card)}
    # Translators: as in "wild jack of hearts".
    return _("wild %(card)s") % {"card": name} if is_wild else name


def wild_ranks(ranks: str) -> str:
    """Classic's wild cards, from their ranks with spaces between: "Jacks and kings wild"."""
    names = [RANK_PLURALS.get(rank, rank) for rank in ranks.split()]
    # Translators: as in "jacks and kings wild". Its first letter is made a capital.
    return sentence(_("%(ranks)s wild") % {"ranks": listed(names)}) if names else _("No wilds")
