"""A puzzle as words and cards, and the calendar of days gone by."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import turn_log
from games.rules import Card, EventKind, Reason, Why, legal_moves
from games.rules.cards import NUMBERS, rank_and_suit
from games.tables.display import cards, narration
from games.tables.display.context import link_to_send
from games.tables.display.viewer import LABELS, Chooser, Viewer, Words
from games.words.reasons import say_reason
from games.words.sentences import fill, joined

from .deals import FIRST_DAY, PRACTICE, SIZES
from .queries import DAY, Diary
from .sitting import Attempt, Sitting

# What a puzzle says: the prompt, the raccoon's reason for it, and the spots that they mean.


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


# A sitting, as the table's own pieces.


class Hidden(NamedTuple):
    """The small card on a back."""

    text: str
    kind: str  # its suit, or "wild" or "dead"


class Spot(NamedTuple):
    id: str
    look: cards.Look
    label: str
    move: str
    hidden: Hidden | None


def table_context(sitting: Sitting, viewer: Viewer, *, is_coached: bool) -> dict[str, Any]:
    attempt, view = sitting.attempt, sitting.attempt.view
    words = Words(("",), viewer.language, 0, viewer.ace_as_one)
    advice = advice_for(sitting, words, is_coached=is_coached)
    marks = dict(advice.marks)
    held = view.held and _face(attempt, view.held)
    if held and attempt.dead_end:
        held = _marked(held, "at-fault")
    # Translators: the trash has no card, as in "Trash: empty".
    trash = cards.Look("none", "", pgettext("pile", "empty"))
    told = [event for event in attempt.events if event.kind != EventKind.WON]
    return {
        "advice": advice,
        "spots": [
            _spot(attempt, spot, marks.get(spot, ""), words)
            for spot in range(1, attempt.puzzle.size + 1)
        ],
        "held": held,
        "chain": view.chain,
        "trash": trash,
        "trash_label": pgettext("pile", "Trash: %(card)s") % {"card": trash.name},
        "made": len(attempt.spots),
        "face_down": view.layouts[0].count(None),
        "is_cleared": attempt.is_cleared,
        "is_under_way": sitting.is_under_way,
        "is_coached": is_coached,
        "events": turn_log.append("", 0, attempt.events).partition("|")[2],
        "story": narration.say_move(told, words),
        "preferences": viewer.preferences,
        "preference_labels": LABELS.items(),
        "choosers": [Chooser(None, "", viewer.preferences.switched_on)],
    }


def _spot(attempt: Attempt, spot: int, mark: str, words: Words) -> Spot:
    if card := attempt.view.layouts[0][spot - 1]:
        look, hidden = _face(attempt, card), None
        label = _("Spot %(number)s: %(card)s")
    else:
        card = attempt.puzzle.layout[spot - 1]
        look, hidden = cards.back(spot), _hidden(attempt, card, words)
        label = _("Spot %(number)s: face down, hiding %(card)s")
    label %= {"number": spot, "card": _face(attempt, card).name}
    move = f"place {spot}"
    is_legal = move in legal_moves(attempt.view)
    return Spot(f"s0-{spot}", _marked(look, mark), label, move if is_legal else "", hidden)


def _hidden(attempt: Attempt, card: Card, words: Words) -> Hidden:
    rank, suit = rank_and_suit(card)
    if is_dead(card, attempt):
        return Hidden(rank, "dead")
    if card not in NUMBERS:
        return Hidden(rank, "wild")
    return Hidden(str(NUMBERS[card]) if words.ace_as_one else rank, suit)


def _face(attempt: Attempt, card: Card) -> cards.Look:
    return cards.face(card, is_wild=card in attempt.view.options.wild_cards)


def _marked(look: cards.Look, mark: str) -> cards.Look:
    return look._replace(classes=f"{look.classes} {mark}".strip())


# A day's three puzzles as someone has done them, and the result that they can share.


MOST_STARS = 3


def day_context(diary: Diary, day: date, sitting: Sitting, origin: str) -> dict[str, Any]:
    solves, size = diary.of_day(day), sitting.attempt.puzzle.size
    solve = solves[size]
    next_day = diary.day_after_solving(day)
    return {
        "day": day,
        "today": diary.today,
        "size": size,
        "solves": solves,
        "solve": solve,
        "stars": sitting.stars,
        "praise": _praise(sitting),
        "streak": diary.streak,
        "is_in_streak": day == diary.today or day in diary.days_on_time(),
        "next_day": next_day if diary.unsolved(next_day) else None,
        "message_to_send": solve and shared_result(diary, day, origin),
    }


def shared_result(diary: Diary, day: date, origin: str) -> str:
    """It names no card and no move."""
    # Translators: the first line of a result that someone sends to a friend.
    lines = [_("Trash puzzle, %(date)s") % {"date": day.isoformat()}]
    for size, solve in diary.of_day(day).items():
        stars = solve.stars if solve else 0
        spots = ngettext("%(size)s spot", "%(size)s spots", size) % {"size": size}
        lines.append(f"{'⭐' * stars}{'▫️' * (MOST_STARS - stars)} {spots}")
    if day == diary.today and diary.streak > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", diary.streak)
        lines.append(f"🔥 {days % {'count': diary.streak}}")
    return "\n".join([*lines, link_to_send(origin, "daily:day", day.isoformat())])


def _praise(sitting: Sitting) -> str:
    count = sitting.hints
    if count and sitting.is_replay:
        again = ngettext(
            "Played again, with %(count)s hint.", "Played again, with %(count)s hints.", count
        )
        return again % {"count": count}
    if count:
        return ngettext("With %(count)s hint.", "With %(count)s hints.", count) % {"count": count}
    if sitting.is_replay:
        return _("Played again, with no hints.")
    return _("With no hints.") if sitting.undos else _("First try, with no hints.")


# One month of puzzles.


class Square(NamedTuple):
    day: date
    solved: list[bool]  # by size
    is_on_time: bool

    @property
    def done(self) -> int:
        return sum(self.solved)


def month_context(diary: Diary, first: date) -> dict[str, Any]:
    on_time = diary.days_on_time()

    def square(day: date) -> Square | None:
        if day.month != first.month:
            return None
        return Square(day, [(day, size) in diary.solves for size in SIZES], day in on_time)

    weeks = Calendar().monthdatescalendar(first.year, first.month)
    following = (first + timedelta(days=31)).replace(day=1)
    return {
        "month": first,
        "weekdays": weeks[0],
        "weeks": [[square(day) for day in week] for week in weeks],
        "earlier": first - DAY if first > FIRST_DAY else None,
        "later": following if following <= diary.today else None,
        "today": diary.today,
        "streak": diary.streak,
        "best_streak": diary.best_streak,
        "total": len(diary.solves),
    }
