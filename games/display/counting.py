"""The help that follows a wrong tap at a counting level."""

from django.utils.translation import gettext as _

from games.accounts.models import PlayStyle
from games.queries.tables.table import Table
from games.rules import PublicView
from games.rules.cards import NUMBERS
from games.rules.moves import unusable_because
from games.words.reasons import say_reason

from .viewer import Perspective

WITH_BLANK_BACKS = (PlayStyle.BLANK, PlayStyle.DOTS)


def help_piece(table: Table, view: PublicView, me: Perspective) -> str:
    """Where the help's words go. It tells the script how far to count, and which card is right."""
    if me.acting is None or table.timed_out or view.held not in NUMBERS:
        return '<p id="help" hidden></p>'
    number = NUMBERS[view.held]
    right = "discard" if unusable_because(view, view.held) else f"s{view.turn}-{number}"
    return f'<p id="help" hidden data-number="{number}" data-right="{right}"></p>'


def help_in_words(view: PublicView, wrong_taps: int) -> str:
    """For a page without scripts. The card in hand is a number."""
    assert view.held is not None
    number = NUMBERS[view.held]
    if reason := unusable_because(view, view.held):
        return " ".join([_("Good try!"), say_reason(reason), _("Tap the trash.")])
    if wrong_taps > 1:
        return _("It goes in spot %(number)s.") % {"number": number}
    numbers = ", ".join(map(str, range(1, number + 1)))
    count = _("Count your spots from the start: %(numbers)s.") % {"numbers": numbers}
    return " ".join([_("Good try!"), count])
