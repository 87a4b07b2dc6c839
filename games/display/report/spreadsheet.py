"""The counting report as CSV. It is in English for every reader."""

import csv
import io

from django.utils import translation
from django.utils.text import slugify

from games.queries.counting.figures import NUMBERS, Figure
from games.queries.counting.report import Period, Report, Row

from .grid import level_name, say_mix_up
from .text_cells import as_text

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the system's old encoding
_MEASURES = ("Tries", "Percent right", "Tries before", "Percent right before", "Change")
HEADER = (
    "Name",
    "Level",
    "Mix-ups",
    *_MEASURES,
    *(f"{measure} for {number}" for measure in _MEASURES for number in NUMBERS),
)


def as_csv(report: Report) -> str:
    text = io.StringIO()
    # Every word is quoted, so a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    with translation.override("en"):
        writer.writerows(map(_cells, report.rows))
    return BYTE_ORDER_MARK + text.getvalue()


def file_name(title: str, period: Period) -> str:
    """Only ASCII letters, digits and hyphens, whatever the club is called."""
    days = f"{period.first_day} to {period.last_day}" if period.days else f"to {period.last_day}"
    return slugify(f"counting {title} {days}") + ".csv"


def _cells(row: Row) -> list[object]:
    *each_number, overall = map(_measures, row.figures)
    return [
        as_text(row.learner.name),
        level_name(row.learner.style),
        ", ".join(map(say_mix_up, row.taps.mix_ups())),
        *overall,
        *(value for measure in zip(*each_number, strict=True) for value in measure),
    ]


def _measures(figure: Figure) -> tuple[object, ...]:
    now, before, change = figure
    return now.tries, now.percent, before.tries, before.percent, change.value
