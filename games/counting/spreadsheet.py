"""The counting report as an Excel workbook, and as CSV. Both are in English for every reader."""

import csv
import io
import re
import unicodedata

from django.utils import translation
from django.utils.text import slugify

from games.accounts.models import COUNTING_LEVELS, PLAIN_CARDS, PlayStyle

from .display.figures import say_mix_up
from .queries.figures import NUMBERS, Figure
from .queries.learners import Learner
from .queries.report import Period, Report, Row

# Keeps a spreadsheet from reading a name as a formula, a number, a date or a truth value.


_FORMULA_STARTS = ("=", "+", "-", "\N{MINUS SIGN}", "@", "#")
# A spreadsheet reads these in its own language, which may not be the reader's on this site.
_TRUTH_VALUES = {"true", "false", "verdadero", "falso", "vrai", "faux", "wahr", "falsch"}
_CALENDAR = re.findall(
    r"\w+",
    """
    january february march april may june july august september october november december
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
    januar februar marz mrz juni juli oktober dezember
    monday tuesday wednesday thursday friday saturday sunday
    """,
)
# Exponents, times, currencies and the parts of a date.
_AMONG_DIGITS = re.compile(r"[aeprtz]|[ap]?m|de|eur|usd|gbp|chf|kr|[年月日時时分秒]")


def as_text(name: str) -> str:
    """An apostrophe goes before a name that is at risk. Any other is left exactly as it is.

    >>> as_text("=1+1"), as_text("March 3"), as_text("May"), as_text("Sam (2)")
    ("'=1+1", "'March 3", 'May', 'Sam (2)')
    """
    plain = _plain(name)
    is_at_risk = (
        name[:1].isspace()
        or plain.startswith(_FORMULA_STARTS)
        or plain in _TRUTH_VALUES
        or _could_be_a_value(plain)
    )
    return f"'{name}" if is_at_risk else name


def _plain(name: str) -> str:
    """Without full-width forms, capitals, accents and what cannot be seen."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf", "Cc")).strip()


def _could_be_a_value(plain: str) -> bool:
    if not re.search(r"\d", plain) or re.fullmatch(r"[^\W\d]+ \(\d+\)", plain):
        return False  # the second May of a class, "May (2)", is no date
    return all(map(_could_be_part_of_a_value, re.findall(r"[^\W\d]+", plain)))


def _could_be_part_of_a_value(word: str) -> bool:
    is_in_calendar = len(word) >= 3 and any(full.startswith(word) for full in _CALENDAR)
    return is_in_calendar or _AMONG_DIGITS.fullmatch(word) is not None


BYTE_ORDER_MARK = "\ufeff"  # without it, Excel reads the file in the system's old encoding
_MEASURES = ("Tries", "Percent right", "Tries before", "Percent right before", "Change")
HEADER = (
    "Name",
    "Level",
    "Mix-ups",
    *_MEASURES,
    *(f"{measure} for {number}" for measure in _MEASURES for number in NUMBERS),
    "Card set",
    "Way to play",
)
_WIDTHS = (26, 14, 48)  # of the columns with words, in characters

Cell = str | int | None


def as_xlsx(report: Report) -> bytes:
    from xlsxwriter import Workbook  # 2.5 MB, which most sites never need

    file, rows = io.BytesIO(), _rows(report)
    with Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Counting")
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
        text = book.add_format({"num_format": "@"})  # so that editing a cell leaves it text
        sheet.write_row(0, 0, HEADER, heading)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                if isinstance(cell, int):
                    sheet.write_number(row, column, cell)
                elif cell:
                    sheet.write_string(row, column, cell, text)
        for column, width in enumerate(_WIDTHS):
            sheet.set_column(column, column, width)
        sheet.set_column(len(_WIDTHS), len(HEADER) - 1, 13)
        sheet.set_row(0, 32)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows), len(HEADER) - 1)
    return file.getvalue()


def as_csv(report: Report) -> str:
    text = io.StringIO()
    # Every word is quoted, so a spreadsheet that splits at semicolons cannot split a name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    # A grown-up's own set puts typed words in other columns than the name's.
    writer.writerows(
        [as_text(c) if isinstance(c, str) else c for c in row] for row in _rows(report)
    )
    return BYTE_ORDER_MARK + text.getvalue()


def file_name(title: str, period: Period, extension: str) -> str:
    """Only ASCII letters, digits and hyphens, whatever the club is called."""
    days = f"{period.first_day} to {period.last_day}" if period.days else f"to {period.last_day}"
    return slugify(f"counting {title} {days}") + f".{extension}"


def _rows(report: Report) -> list[list[Cell]]:
    with translation.override("en"):
        return list(map(_cells, report.rows))


def _cells(row: Row) -> list[Cell]:
    *each_number, overall = map(_measures, row.figures)
    return [
        row.learner.name,
        _level(row.learner),
        ", ".join(map(say_mix_up, row.taps.mix_ups())),
        *overall,
        *(value for measure in zip(*each_number, strict=True) for value in measure),
        str(row.cards.name),
        str(PlayStyle(row.learner.style).label),
    ]


def _level(learner: Learner) -> str:
    if learner.style not in COUNTING_LEVELS:
        return "Not counting"
    is_blank = (learner.style, learner.card_set) == (PlayStyle.BLANK, PLAIN_CARDS)
    return "Blank backs" if is_blank else str(learner.cards.name)


def _measures(figure: Figure) -> tuple[Cell, ...]:
    now, before, change = figure
    return now.tries, now.percent, before.tries, before.percent, change.value
