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
# The surest first. The one that splits most rows in two is the list's.
_SEPARATORS = (
    "\t",
    "|",
    ";",
    r"\s*(?:→|-+>|=>)\s*",
    "=",
    r"\s+[-–—]\s+",
    ",",
    ":",
    r"\s{2,}",
    r"\s",
)
_BULLET = re.compile(r"[-–•*·]\s+")
_NUMBER = re.compile(r"\d+[.)]\s+|\d+[\t,;]")
_HEADINGS = re.compile(
    r"(card|spot|front|back|question|answer|word|term|definition|number|english|spanish|french"
    r"|carta|lugar|casilla|pregunta|respuesta|palabra|número|inglés|español|francés"
    r"|carte|case|réponse|mot|nombre|anglais|espagnol|français)s?",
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
    lines = {
        n: line for n, line in enumerate(text.splitlines(), 1) if re.search(r"[^\s,;|:-]", line)
    }
    rows = max((_split(lines, separator) for separator in _SEPARATORS), key=_count_pairs)
    while len(rows) > PAIRS and _is_heading(rows[0]):
        del rows[0]
    for row in rows:
        _check(row)
    _require_ten(rows)
    for side in (0, 1):
        _require_distinct(rows, side)
    return [(card, spot) for _number, (card, spot) in rows]


def _split(lines: dict[int, str], separator: str) -> list[_Row]:
    """A list's own numbers go, unless they are half of each pair."""
    plain = {n: _without(_BULLET, line.strip(" ")) for n, line in lines.items()}
    unnumbered = {n: _without(_NUMBER, line) for n, line in plain.items()}
    ways = [
        [_Row(n, _cells(line, separator)) for n, line in way.items()] for way in (plain, unnumbered)
    ]
    is_numbered = all(plain[n] != unnumbered[n] for n in list(lines)[-2:])
    return max(reversed(ways), key=_count_pairs) if is_numbered else ways[0]


def _without(start: re.Pattern[str], line: str) -> str:
    return line[found.end() :] if (found := start.match(line)) else line


def _cells(line: str, separator: str) -> list[str]:
    if len(separator) == 1:
        cells = next(
            csv.reader([line.replace("\0", "\1")], delimiter=separator, skipinitialspace=True)
        )
    else:
        cells = re.split(separator, line)
    return [" ".join(cell.split()) for cell in cells if cell.strip()]


def _count_pairs(rows: list[_Row]) -> int:
    return sum(len(row.cells) == 2 for row in rows)


def _is_heading(row: _Row) -> bool:
    return len(row.cells) != 2 or all(map(_HEADINGS.fullmatch, row.cells[-1:]))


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
