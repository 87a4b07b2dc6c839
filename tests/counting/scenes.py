"""Tables at which someone who is counting holds a chosen sort of card."""

from games import rules
from games.accounts.models import PlayStyle
from games.rules.cards import NUMBERS
from tests.support import factories as f


def fits(number):
    """Seat 0 holds this number, and its first five spots are face down."""

    def wanted(view):
        return (
            view.turn == 0
            and NUMBERS.get(view.held) == number
            and f"place {number}" in rules.legal_moves(view)
            and not any(view.layouts[0][:5])
            and bool(view.discard)
        )

    return wanted


def is_dead(view):
    return view.turn == 0 and view.held in NUMBERS and rules.legal_moves(view) == ("discard",)


def may_be_trashed(view):
    """In Bicycle: a Wild is in the number's spot."""
    return view.turn == 0 and view.held in NUMBERS and len(rules.legal_moves(view)) == 2


def way(level):
    """A level is a style, or a set with labelled backs. Dots have blank ones."""
    if level in PlayStyle.values:
        return {"style": level, "card_set": "numerals"}
    return {"style": "blank" if level == "dots" else "counting", "card_set": level}


def counting(level, wanted, player=None, **options):
    """A child, unless another player is given, against their parent."""
    parent = f.account()
    player = player or f.child(parent)
    game = f.playing_until(wanted, f.guest(), parent, **options)
    game.seats.filter(index=0).update(user=player, **way(level))
    return game, player
