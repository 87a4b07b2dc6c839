"""The report's three lists, a child's line over the term, and their page to take home."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.accounts.models import PlayStyle
from games.card_sets.catalogue import CardSet
from games.counting.queries.figures import Share
from games.counting.queries.learners import Learner
from games.counting.queries.next_steps import Need, Step, easier_for, harder_for, is_too_hard
from games.counting.queries.report import TermWeek
from games.counting.services import mark_of
from games.tables.display import cards as looks
from games.tables.display.cards import Look

from .figures import MIX_UPS_SHOWN, say_mix_up

FACES_SENT_HOME = 6


class Entry(NamedTuple):
    learner: Learner
    share: Share
    mix_ups: list[str]
    move_to: str  # the set or the help that its button gives, if any
    mark: str
    too_few_spots: int  # how many they have met, if that calls for a look before they move up


class Children(NamedTuple):
    entries: list[Entry]

    @property
    def movable(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.move_to and not entry.too_few_spots]


def lists(steps: Sequence[Step]) -> dict[str, Children]:
    return {need.value: Children([_entry(s) for s in steps if s.need == need]) for need in Need}


def _entry(step: Step) -> Entry:
    learner, move_to, mix_ups = step.learner, "", []
    if step.need == Need.READY and (harder := harder_for(learner)):
        move_to = harder.title
    elif step.need == Need.HELP:
        mix_ups = list(map(say_mix_up, step.recent.mix_ups()[:MIX_UPS_SHOWN]))
        if is_too_hard(step.share):  # a mix-up alone calls for practice, and no step back
            style, key = easier_for(learner)
            is_same_set = key == learner.card_set
            move_to = str(PlayStyle(style).label if is_same_set else learner.set_called(key).title)
    spots = step.spots_met if step.need == Need.READY and not step.may_move_unasked else 0
    return Entry(learner, step.share, mix_ups, move_to, mark_of(learner), spots)


def term_line(weeks: Sequence[TermWeek]) -> str:
    """The share right, week by week, with a ring wherever another set begins."""
    scored = [(n, week) for n, week in enumerate(weeks) if week.share.percent is not None]
    if not scored:
        return ""
    points = {n: f"{5 + 10 * n} {29 - (week.share.percent or 0) // 4}" for n, week in scored}
    new = [n for (_n, before), (n, week) in pairwise(scored) if week.card_set != before.card_set]
    figures = [_("%(percent)s%%") % {"percent": week.share.percent} for _n, week in scored]
    return format_html(
        '<svg class="term" viewBox="0 0 120 33" role="img" aria-label="{}">'
        '<path class="axis" d="M1 4h118M1 29h118"/><path d="M{}"/><path class="weeks" d="{}"/>'
        '<path class="new" d="{}"/><path class="new hole" d="{}"/></svg>',
        _("Week by week: %(figures)s") % {"figures": ", ".join(figures)},
        "L".join(points.values()),
        "".join(f"M{point}h0" for point in points.values()),
        *["".join(f"M{points[n]}h0" for n in new)] * 2,
    )


class Letter(NamedTuple):
    learner: Learner
    share: Share
    is_ready: bool
    earlier: list[CardSet]
    line: str
    to_practise: list[tuple[Look, str]]  # each card, and its spot


def letter(step: Step, weeks: Sequence[TermWeek]) -> Letter:
    learner, cards = step.learner, step.learner.cards
    keys = dict.fromkeys(week.card_set for week in weeks if week.card_set)
    missed = step.recent.missed[:FACES_SENT_HOME]
    return Letter(
        learner,
        step.share,
        step.need == Need.READY,
        [learner.sets[key] for key in keys if key in learner.sets and key != learner.card_set],
        term_line(weeks),
        [(looks.in_set(face), cards.labels[number - 1]) for number, face in missed],
    )
