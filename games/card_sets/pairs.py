"""Reads ten pairs, as a grown-up types or pastes them."""

import csv
import re
import unicodedata
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.tools.errors import BadInput

PAIRS = 10
LONGEST_LIST = 1000  # characters
LONGEST_SIDE = 20
# Each kind of separator is tried only if none of the kind before splits most rows in two.
_SURE = ("\t", "|", ";", r"→|-+>|=>", r",\s")
_LIKELY = (",", "=", r"\s[-–—]\s(?!.*=)", r"(?<!\d):|:(?!\d)")  # not "3 - 1 = 2"
_LAST = (r"\s{2,}", r"\s")
_BULLET = re.compile(r"^ *(?:[-–•*·]\s+)?")
_COLUMN = re.compile(
    "card|spot|front|back|english|spanish|french|carta|casilla|inglés|español|francés"
    "|carte|case|anglais|espagnol|français",
    re.IGNORECASE,
)
_HEADING = re.compile(
    f"(?:{_COLUMN.pattern}|question|answer|word|term|definition|number|pregunta|respuesta|palabra"
    "|número|réponse|mot|nombre)s?",
    re.IGNORECASE,
)


class _Row(NamedTuple):
    number: int  # its line in the box, from 1
    cells: list[str]


def read_pairs(pasted: str) -> list[tuple[str, str]]:
    """What is on each card, and on its spot."""
    if len(pasted) > LONGEST_LIST:
        message = _("That list is too long. It can have %(most)s characters.")
        raise BadInput(message % {"most": LONGEST_LIST})
    text = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", pasted))
    numbered = enumerate(text.splitlines(), 1)
    lines = {n: _BULLET.sub("", line) for n, line in numbered if re.search(r"[^\s,;|:-]", line)}
    rows = _best_split(_unnumbered(lines))
    while rows and _is_heading(rows[0], is_one_too_many=len(rows) > PAIRS):
        del rows[0]
    for row in rows:
        _check(row)
    _require_ten(rows)
    for side in (0, 1):
        _require_distinct(rows, side)
    return [(card, spot) for _number, (card, spot) in rows]


def _unnumbered(lines: dict[int, str]) -> dict[int, str]:
    """The "1." of a numbered list becomes a column, which goes if two more follow it."""
    last = enumerate(list(lines)[-PAIRS:], 1)
    rest = {n: re.sub(rf"^{place}[.)]\s+", "", lines[n]) for place, n in last}
    if any(rest[n] == lines[n] for n in rest):
        return lines
    has_pairs = _are_mostly_pairs(_best_split(rest))
    return lines | {n: rest[n] if has_pairs else f"{i}\t{rest[n]}" for i, n in enumerate(rest, 1)}


def _best_split(lines: dict[int, str]) -> list[_Row]:
    tried: list[list[_Row]] = []
    for kind in (_SURE, _LIKELY, _LAST):
        ways = [_split(lines, separator) for separator in kind]
        tried += ways
        # A few rows may lack the space after their comma.
        best = max([*ways, *([_split(lines, ",")] if kind is _SURE else [])], key=_count_pairs)
        if _are_mostly_pairs(max(ways, key=_count_pairs)):
            if kind is _LIKELY:
                _require_one_reading(best, ways)
            return best
    return max(tried, key=_count_pairs)


def _split(lines: dict[int, str], separator: str) -> list[_Row]:
    rows = [_Row(n, _cells(line, separator)) for n, line in lines.items()]
    last = rows[-PAIRS:]
    if all(row.cells[:1] == [str(n)] and len(row.cells) == 3 for n, row in enumerate(last, 1)):
        return [_Row(number, cells[-2:]) for number, cells in rows]
    return rows


def _cells(line: str, separator: str) -> list[str]:
    if len(separator) == 1:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = [re.sub(r'^\s*"(.*)"\s*$', r"\1", cell) for cell in re.split(separator, line)]
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _count_pairs(rows: list[_Row]) -> int:
    return sum(len(row.cells) == 2 for row in rows)


def _are_mostly_pairs(rows: list[_Row]) -> bool:
    return 2 * _count_pairs(rows) > len(rows)


def _require_one_reading(best: list[_Row], ways: list[list[_Row]]) -> None:
    if any(way != best and _count_pairs(way) == _count_pairs(best) for way in ways):
        message = _("Row %(row)s can be read in two ways. Put a semicolon between card and spot.")
        raise BadInput(message % {"row": next(row.number for row in best if len(row.cells) == 2)})


def _is_heading(row: _Row, *, is_one_too_many: bool) -> bool:
    if len(row.cells) != 2:
        return is_one_too_many
    are_columns = all(map(_COLUMN.fullmatch, row.cells)) and len(set(row.cells)) == 2
    return are_columns or (is_one_too_many and _HEADING.fullmatch(row.cells[1]) is not None)


def _check(row: _Row) -> None:
    holes = {"row": row.number, "most": LONGEST_SIDE}
    if len(row.cells) != 2:
        message = _("Row %(row)s is not one pair. Write the card, a comma, and then its spot.")
    elif max(map(len, row.cells)) > LONGEST_SIDE:
        message = _("Row %(row)s is too long for a card. Each side can have %(most)s characters.")
    elif not all(map(_can_be_drawn, row.cells)):
        message = _("Row %(row)s has a character that cannot be shown.")
    else:
        return
    raise BadInput(message % holes)


def _can_be_drawn(text: str) -> bool:
    """Emoji and some scripts are written with joiners."""
    seen = re.sub("[\u200c\u200d]", "", text)
    return seen.isprintable() and any(unicodedata.category(c)[0] in "LNPS" for c in seen)


def _require_ten(rows: list[_Row]) -> None:
    if not rows:
        raise BadInput(_("Type or paste ten pairs first."))
    if len(rows) < PAIRS:
        message = _("A set needs ten pairs, and this list stops at row %(row)s with %(count)s.")
        raise BadInput(message % {"row": rows[-1].number, "count": len(rows)})
    if len(rows) > PAIRS:
        message = _("A set has ten pairs, and row %(row)s is the eleventh. Is row %(top)s a title?")
        raise BadInput(message % {"row": rows[PAIRS].number, "top": rows[0].number})


def _require_distinct(rows: list[_Row], side: int) -> None:
    first: dict[str, int] = {}
    for number, cells in rows:
        if (earlier := first.setdefault(cells[side].casefold(), number)) != number:
            message = _("Row %(row)s repeats “%(words)s” from row %(earlier)s.")
            raise BadInput(message % {"row": number, "words": cells[side], "earlier": earlier})
