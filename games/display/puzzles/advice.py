"""What a puzzle says: the prompt, the raccoon's reason for it, and the spots that they mean."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.display.viewer import Words
from games.puzzles import PRACTICE, Attempt, Sitting
from games.rules import Card, Reason, Why
from games.rules.cards import NUMBERS
from games.words.reasons import say_reason
from games.words.sentences import fill, joined


class Advice(NamedTuple):
    prompt: str
    coach: str = ""
    nudge: str = ""  # for a tap on the wrong card
    marks: tuple[tuple[int, str], ...] = ()  # spots, each with a class
    is_stuck: bool = False  # so the way on is Undo


def advice_for(sitting: Sitting, words: Words, *, is_coached: bool) -> Advice:
    attempt = sitting.attempt
    if attempt.is_cleared:
        return Advice(_("Cleared in one turn!"))
    if sitting.shows_hint:
        return _hint(attempt, words)
    if attempt.dead_end:
        return _dead_end(attempt, attempt.dead_end)
    advice = _next_move(attempt, words)
    if attempt.puzzle is PRACTICE and not attempt.spots:
        advice = _suggestion(advice, attempt.hint()[1])
    return advice._replace(coach=_lesson(attempt) if is_coached or not attempt.spots else "")


def is_dead(card: Card, attempt: Attempt) -> bool:
    """Whether it could have no spot in this layout, whenever it was found."""
    is_wild = card in attempt.view.options.wild_cards
    return not is_wild and NUMBERS.get(card, attempt.puzzle.size + 1) > attempt.puzzle.size


def _next_move(attempt: Attempt, words: Words) -> Advice:
    card = attempt.view.held
    holes = {"spot": NUMBERS.get(card or ""), **words.card(card)}
    if card in NUMBERS:
        nudge = fill(_("%(the_card)s goes in spot %(spot)s."), **holes)
        return Advice(fill(_("%(a_card)s! Tap spot %(spot)s."), **holes), nudge=nudge)
    prompt = fill(_("A wild %(card)s! Pick any face-down spot."), **holes)
    return Advice(prompt, nudge=_("A wild card needs a face-down spot."))


def _lesson(attempt: Attempt) -> str:
    held, layout = attempt.view.held, attempt.view.layouts[0]
    if not attempt.spots:
        return _("Fill every spot in one turn! The small cards show what is hiding underneath.")
    if held in NUMBERS and layout[NUMBERS[held] - 1]:
        return _("A wild is minding that spot. Swap the real card in, and play the wild again!")
    if layout.count(None) == 1:
        return _("One spot left! The last card goes in the trash, so it can be anything.")
    if held in NUMBERS:
        return _("Each number has its own spot. You get the card hiding there.")
    if any(is_dead(attempt.puzzle.layout[spot - 1], attempt) for spot in _face_down(attempt)):
        return _("The grey card with a trash can has no spot, so leave it for last.")
    return _("Look ahead: where will the small card send you next?")


def _suggestion(advice: Advice, spot: int) -> Advice:
    prompt = _("A wild goes anywhere. Try spot %(spot)s.") % {"spot": spot}
    return advice._replace(prompt=prompt, marks=((spot, "hinted"),))


def _hint(attempt: Attempt, words: Words) -> Advice:
    kept, spot = attempt.hint()
    if too_many := len(attempt.spots) - kept:
        prompt = ngettext(
            "Tap Undo to go back %(count)s move.", "Tap Undo to go back %(count)s moves.", too_many
        )
        wrong = attempt.spots[kept]
        coach = _("It cannot be cleared from here. The wild should not have gone on spot %(spot)s.")
        prompt %= {"count": too_many}
        marks = ((wrong, "at-fault"),)
        return Advice(prompt, coach % {"spot": wrong}, prompt, marks, is_stuck=True)
    advice = _next_move(attempt, words)
    if attempt.view.held not in NUMBERS:
        advice = _suggestion(advice, spot)
    return advice._replace(coach=_("It can be cleared from here!"), marks=((spot, "hinted"),))


def _dead_end(attempt: Attempt, reason: Reason) -> Advice:
    stranded = _face_down(attempt)
    left = ngettext(
        "%(count)s spot is still face down.", "%(count)s spots are still face down.", len(stranded)
    )
    why = [
        say_reason(reason),
        _("A card like that must come last."),
        left % {"count": len(stranded)},
    ]
    marks = [(spot, "stranded") for spot in stranded]
    if reason.key == Why.SPOT_FILLED and reason.number:
        marks.append((reason.number, "at-fault"))
    prompt = _("Dead end! Tap Undo to try another way.")
    return Advice(prompt, joined(why), prompt, tuple(marks), is_stuck=True)


def _face_down(attempt: Attempt) -> list[int]:
    return [spot for spot, card in enumerate(attempt.view.layouts[0], 1) if card is None]
