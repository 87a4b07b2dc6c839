"""The counting report's figures in words."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.accounts.models import PlayStyle
from games.models.counting import TRASH

from .queries import Change, Figure, Learner, MixUp, Report, Row, Taps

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

    @property
    def alone(self) -> list["Cell"]:
        """As a row of one."""
        return [self]


class Line(NamedTuple):
    learner: Learner
    level: str
    cells: list[Cell]
    has_moved_level: bool


class Habits(NamedTuple):
    learner: Learner
    shown: list[str]
    more: int


class Week(NamedTuple):
    monday: date
    level: str
    cells: list[Cell]


class NumberLine(NamedTuple):
    number: int
    cell: Cell
    wrong_taps: list[str]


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


def lines(report: Report) -> list[Line]:
    return [
        Line(
            row.learner,
            level_name(row.learner.style),
            list(map(cell, row.figures)),
            bool(row.earlier_level),
        )
        for row in report.rows
    ]


def habits(report: Report) -> list[Habits]:
    """The children who mix numbers up, starting with whoever has done it most often."""
    found = [(row.learner, mix_ups) for row in report.rows if (mix_ups := row.taps.mix_ups())]
    found.sort(key=lambda each: -each[1][0].times)
    return [
        Habits(learner, list(map(say_mix_up, all_[:MIX_UPS_SHOWN])), len(all_[MIX_UPS_SHOWN:]))
        for learner, all_ in found
    ]


def shared_mix_ups(report: Report) -> list[str]:
    """Pairs of numbers that are worth a word with the whole class."""
    children = Counter(
        pair
        for row in report.rows
        for pair in {tuple(sorted((m.number, m.tapped))) for m in row.taps.mix_ups()}
        if TRASH not in pair
    )
    commonest = sorted(children.items(), key=lambda each: (-each[1], each[0]))
    return [
        ngettext(
            "%(count)s child mixes up %(lower)s and %(higher)s",
            "%(count)s children mix up %(lower)s and %(higher)s",
            count,
        )
        % {"count": count, "lower": lower, "higher": higher}
        for (lower, higher), count in commonest[:SHARED_MIX_UPS_SHOWN]
        if count > 1
    ]


def say_mix_up(mix_up: MixUp) -> str:
    if mix_up.tapped == TRASH:
        # Translators: it follows a child's name. Keep it short: 60 of them share a printed page.
        words = ngettext(
            "taps the trash for %(number)s: %(times)s of %(tries)s try",
            "taps the trash for %(number)s: %(times)s of %(tries)s tries",
            mix_up.tries,
        )
    else:
        # Translators: it follows a child's name. Keep it short: 60 of them share a printed page.
        words = ngettext(
            "taps %(tapped)s for %(number)s: %(times)s of %(tries)s try",
            "taps %(tapped)s for %(number)s: %(times)s of %(tries)s tries",
            mix_up.tries,
        )
    return words % mix_up._asdict()


def number_lines(row: Row) -> list[NumberLine]:
    return [
        NumberLine(
            number,
            cell(row.figures[number - 1]),
            [
                _say_wrong_tap(tapped, times)
                for tapped, times in sorted(taps.items(), key=lambda each: (-each[1], each[0]))
                if tapped != number
            ],
        )
        for number, taps in row.taps.by_number.items()
    ]


def week(monday: date, taps: Taps) -> Week:
    return Week(monday, level_name(taps.main_level), [cell(Figure(s)) for s in taps.shares()])


def level_name(style: str) -> str:
    """Short enough for a column."""
    names: dict[str, str] = {
        PlayStyle.COUNTING: pgettext("counting level", "Numerals"),
        PlayStyle.BLANK: pgettext("counting level", "Blank backs"),
        PlayStyle.DOTS: pgettext("counting level", "Dots"),
    }
    return names.get(style) or pgettext("counting level", "Not counting")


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


def _say_wrong_tap(tapped: int, times: int) -> str:
    if tapped == TRASH:
        words = ngettext("the trash (%(count)s time)", "the trash (%(count)s times)", times)
    else:
        words = ngettext("spot %(spot)s (%(count)s time)", "spot %(spot)s (%(count)s times)", times)
    return words % {"spot": tapped, "count": times}
