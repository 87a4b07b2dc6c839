"""The counting report's figures in words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.accounts.models import PlayStyle
from games.card_sets.catalogue import CardSet
from games.counting.queries.figures import NUMBERS, Change, Figure, MixUp, Taps
from games.counting.queries.learners import Learner
from games.counting.queries.report import Grid, Report, Row
from games.models.counting import TRASH
from games.tables.display.pieces import one_line

SECURE_FROM = 80  # percent
STRUGGLING_BELOW = 50
MIX_UPS_SHOWN = 2  # for each child, so that a class of 30 fits a sheet of paper
SHARED_MIX_UPS_SHOWN = 3


class Cell(NamedTuple):
    band: str  # "none", "few", "low", "middle" or "high"
    percent: str
    tries: int
    tries_in_words: str
    change: Change
    before: str
    change_in_words: str

    @property
    def has_changed(self) -> bool:
        return self.change in (Change.UP, Change.DOWN)


class Level(NamedTuple):
    """Its two parts are named as where they are chosen."""

    card_set: str
    way: str  # empty for the usual one


class Line(NamedTuple):
    learner: Learner
    level: Level
    cells: str
    overall: Cell
    has_moved_level: bool


class Sheet(NamedTuple):
    labels: Sequence[str]
    lines: list[Line]
    whole: str  # everyone's cells
    overall: Cell


class Habits(NamedTuple):
    learner: Learner
    shown: list[str]
    more: int


class Week(NamedTuple):
    monday: date
    level: Level
    cells: str


class NumberLine(NamedTuple):
    label: str
    cells: str
    cell: Cell
    wrong_taps: list[str]


def cells(figures: Sequence[Figure]) -> str:
    language = get_language()
    return mark_safe("".join([_cell_html(_as_shown(figure), language) for figure in figures]))


def _as_shown(figure: Figure) -> Figure:
    """A class has hundreds of cells, and without what they do not show most are alike."""
    return figure if figure.change in (Change.UP, Change.DOWN) else Figure(figure.now)


@lru_cache(maxsize=4096)
def _cell_html(figure: Figure, language: str) -> str:
    return one_line(render_to_string("counting/_cell.html", {"cell": cell(figure)}))


def cell(figure: Figure) -> Cell:
    now, before, change = figure
    earlier = _percent(before.percent)
    return Cell(
        _band(now.percent) if now.tries else "none",
        _percent(now.percent),
        now.tries,
        ngettext("%(count)s try", "%(count)s tries", now.tries) % {"count": now.tries},
        change,
        earlier,
        _say_change(change, earlier),
    )


def sheet(grid: Grid) -> Sheet:
    whole = grid.everyone()
    return Sheet(grid.labels, list(map(_line, grid.rows)), cells(whole), cell(whole[-1]))


def _line(row: Row) -> Line:
    learner = row.learner
    style = learner.style if row.cards is learner.cards else row.taps.main_level[1]
    overall = cell(row.figures[-1])
    return Line(learner, level(row.cards, style), cells(row.figures), overall, row.has_moved)


def mix_ups_by_child(report: Report) -> list[tuple[Learner, list[MixUp]]]:
    """Of those who have any, starting with whoever has made one most often."""
    found: dict[int, list[MixUp]] = defaultdict(list)
    learners = {row.learner.user_id: row.learner for row in report.rows}
    for row in report.rows:
        found[row.learner.user_id] += row.taps.mix_ups()
    ranked = [
        (learners[pk], sorted(some, key=lambda one: -one.times))
        for pk, some in found.items()
        if some
    ]
    return sorted(ranked, key=lambda each: -each[1][0].times)


def habits(learner: Learner, mix_ups: Sequence[MixUp]) -> Habits:
    shown = list(map(say_mix_up, mix_ups[:MIX_UPS_SHOWN]))
    return Habits(learner, shown, len(mix_ups) - len(shown))


def shared_mix_ups(by_child: Sequence[tuple[Learner, Sequence[MixUp]]]) -> list[str]:
    """Those that are worth a word with the whole class."""
    children = Counter(
        shared
        for _learner, mix_ups in by_child
        for shared in {_alike(m) for m in mix_ups if m.tapped}
    )
    commonest = sorted(children.items(), key=lambda each: (-each[1], each[0]))
    return [
        _say_shared(*key, count) for key, count in commonest[:SHARED_MIX_UPS_SHOWN] if count > 1
    ]


def _alike(mix_up: MixUp) -> tuple[str, str, str]:
    """Two numbers are mixed up whichever is taken for the other."""
    if mix_up.question:
        return mix_up.question, "", mix_up.tapped
    lower, higher = sorted((mix_up.number, mix_up.tapped), key=lambda label: (len(label), label))
    return "", lower, higher


def _say_shared(question: str, lower: str, higher: str, count: int) -> str:
    if question:
        words = ngettext(
            "%(count)s child takes %(question)s for %(tapped)s",
            "%(count)s children take %(question)s for %(tapped)s",
            count,
        )
        return words % {"count": count, "question": question, "tapped": higher}
    words = ngettext(
        "%(count)s child mixes up %(lower)s and %(higher)s",
        "%(count)s children mix up %(lower)s and %(higher)s",
        count,
    )
    return words % {"count": count, "lower": lower, "higher": higher}


def say_mix_up(mix_up: MixUp) -> str:
    if not mix_up.tapped:
        # Translators: it follows a child's name. Keep it short: 60 of them share a printed page.
        words = ngettext(
            "taps the trash for %(number)s: %(times)s of %(tries)s try",
            "taps the trash for %(number)s: %(times)s of %(tries)s tries",
            mix_up.tries,
        )
    elif mix_up.question:
        # Translators: as in "7 × 8 taken for 49". Keep it short.
        words = ngettext(
            "%(number)s taken for %(tapped)s: %(times)s of %(tries)s try",
            "%(number)s taken for %(tapped)s: %(times)s of %(tries)s tries",
            mix_up.tries,
        )
    else:
        # Translators: it follows a child's name. Keep it short: 60 of them share a printed page.
        words = ngettext(
            "taps %(tapped)s for %(number)s: %(times)s of %(tries)s try",
            "taps %(tapped)s for %(number)s: %(times)s of %(tries)s tries",
            mix_up.tries,
        )
    return words % (mix_up._asdict() | {"number": mix_up.question or mix_up.number})


def number_lines(row: Row) -> list[NumberLine]:
    """The first is for all the spots together."""
    labels, (*figures, overall) = row.cards.labels, row.figures
    lines = [NumberLine("", cells([overall]), cell(overall), [])]
    for number, label, figure in zip(NUMBERS, labels, figures, strict=True):
        wrong = sorted(row.taps.instead_of(number).items(), key=lambda each: (-each[1], each[0]))
        said = [_say_wrong_tap(labels, *each) for each in wrong]
        lines.append(NumberLine(label, cells([figure]), cell(figure), said))
    return lines


def week(monday: date, taps: Taps) -> Week:
    return Week(monday, level(*taps.main_level), cells([Figure(share) for share in taps.shares()]))


def level(cards: CardSet, style: str) -> Level:
    is_usual = style == PlayStyle.COUNTING or (style == PlayStyle.BLANK and cards.needs_labels)
    return Level(cards.title, "" if is_usual else str(PlayStyle(style).label))


def _band(percent: int | None) -> str:
    if percent is None:
        return "few"
    return "high" if percent >= SECURE_FROM else "low" if percent < STRUGGLING_BELOW else "middle"


def _percent(percent: int | None) -> str:
    return "" if percent is None else _("%(percent)s%%") % {"percent": percent}


def _say_change(change: Change, earlier: str) -> str:
    match change:
        case Change.UP:
            return _("Up from %(share)s") % {"share": earlier}
        case Change.DOWN:
            return _("Down from %(share)s") % {"share": earlier}
        case Change.UNCLEAR:
            return _("No clear change (was %(share)s)") % {"share": earlier}
    return ""


def _say_wrong_tap(labels: Sequence[str], tapped: int, times: int) -> str:
    if tapped == TRASH:
        words = ngettext("the trash (%(count)s time)", "the trash (%(count)s times)", times)
    else:
        words = ngettext("spot %(spot)s (%(count)s time)", "spot %(spot)s (%(count)s times)", times)
    return words % {"spot": labels[tapped - 1], "count": times}
