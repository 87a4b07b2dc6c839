"""The rules' reasons, in the reader's language."""

from django.utils.translation import gettext_lazy as _

from games.rules import Reason, Why

from .cards import a_card, the_card
from .sentences import sentence

_SENTENCES = {
    # Translators: the moves are typed by programs, so they stay in English.
    Why.NOT_A_MOVE: _(
        "That is not a move. The moves are draw, take, place S, steal P S and discard."
    ),
    Why.GAME_OVER: _("The game is over."),
    Why.NOT_HOLDING: _("You are not holding a card yet. Draw one first."),
    Why.EMPTY_DISCARD: _("The discard pile is empty."),
    Why.PLAY_FIRST: _("You are already holding %(a_card)s. Play it first."),
    Why.DISCARD_FIRST: _("You are already holding %(a_card)s. Discard it first."),
    Why.PICKED: _("You picked %(the_card)s yourself, so you must play it."),
    Why.USABLE: _("You can use %(the_card)s, so you must play it."),
    Why.NOTHING_TO_STEAL: _("There is nothing to steal yet."),
    Why.DEAD_CARD: _("%(the_card)s has no spot."),
    Why.NO_SUCH_SPOT: _("You have no spot %(number)s."),
    Why.SPOT_FILLED: _("Spot %(number)s is already filled."),
    Why.WILD_NEEDS_FACE_DOWN: _("A wild card needs a face-down spot."),
    Why.STEAL_HAS_NO_SPOT: _("A Steal has no spot. It takes a card from another player."),
    Why.WRONG_SPOT: _("%(the_card)s only goes in spot %(number)s."),
    Why.NEEDS_STEAL: _("You need a Steal card to steal."),
    Why.OWN_SEAT: _("You cannot steal from yourself."),
    Why.NO_SUCH_SEAT: _("There is no seat %(number)s."),
    Why.VICTIM_LACKS_SPOT: _("That player has no spot %(number)s."),
    Why.FACE_DOWN: _("Face-down cards cannot be stolen."),
    Why.UNUSABLE_THEFT: _("You can only steal a card that you can use. %(because)s"),
}


def say_reason(reason: Reason | None, **names: str) -> str:
    """`names` fill its holes, for cards and spots that are not called by their numbers."""
    if reason is None:
        return ""
    values = {"number": reason.number, "because": say_reason(reason.because)}
    if reason.card:
        values |= {"a_card": a_card(reason.card), "the_card": the_card(reason.card)}
    return sentence(str(_SENTENCES[reason.key]) % (values | names))
