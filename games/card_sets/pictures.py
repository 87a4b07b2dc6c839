"""What is drawn on a card, as SVG that is 100 units wide.

Each thing to be counted has the class `unit`, in the order of counting.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from unicodedata import east_asian_width

from django.utils.html import format_html_join
from django.utils.safestring import SafeString

HEIGHT = 134
# How many are in each row. No row is too long to take in at a glance.
_ROWS = (
    *((1,), (1, 1), (1, 1, 1), (2, 2), (2, 1, 2)),
    *((2, 2, 2), (2, 3, 2), (3, 2, 3), (3, 3, 3), (2, 3, 3, 2)),
)
_SHORT_LINE, _LONGEST_LINE = 3.5, 5.5  # ems
_FINGER_TOPS = (7, 2, 6, 14)


def dots(count: int) -> SafeString:
    radius, across, down = (14, 44, 38) if count <= 6 else (11.5, 30, 31)
    return _svg("dots", (_dot(x, y, radius) for x, y in _scattered(count, across, down)))


class _Frame(NamedTuple):
    """A ten frame stands upright, as a card does, and fills its first five before its second."""

    left: float
    cell: float

    @property
    def top(self) -> float:
        return HEIGHT / 2 - 2.5 * self.cell

    def lines(self) -> str:
        left, cell, top = self.left, self.cell, self.top
        uprights = "".join(f"M{left + n * cell:g} {top:g}v{5 * cell:g}" for n in range(3))
        rungs = "".join(f"M{left:g} {top + n * cell:g}h{2 * cell:g}" for n in range(6))
        return f'<path class="frame" d="{uprights}{rungs}"/>'

    def dots(self, places: range, name: str = "unit") -> str:
        left, cell, top = self.left, self.cell, self.top
        centres = ((left + (n // 5 + 0.5) * cell, top + (n % 5 + 0.5) * cell) for n in places)
        return "".join(_dot(x, y, 0.4 * cell, name) for x, y in centres)


_ALONE = _Frame(26, 24)


def ten_frame(count: int) -> SafeString:
    return _svg("frames", [_ALONE.lines(), _ALONE.dots(range(count))])


def two_ten_frames(ones: int) -> SafeString:
    """The full frame is counted as one ten."""
    full, rest = _Frame(5, 21), _Frame(53, 21)
    ten = f'<g class="unit">{full.dots(range(10), "")}</g>'
    return _svg("frames", [full.lines(), rest.lines(), ten, rest.dots(range(ones))])


def frame_to_fill(given: int) -> SafeString:
    """It shows only as help."""
    there, missing = _ALONE.dots(range(given), ""), _ALONE.dots(range(given, 10), "unit missing")
    return _svg("frames helping", [_ALONE.lines(), there, missing])


def fingers(count: int) -> SafeString:
    if count <= 5:
        return _svg("hands", [_placed(_hand(count, "unit"), 50, 66, 1.5)])
    hands = _placed(_hand(5, "unit"), 50, 35, 1.02), _placed(_hand(count - 5, "unit"), 50, 99, 1.02)
    return _svg("hands", hands)


def hands(count: int) -> SafeString:
    return _svg("hands", _several(_hand(5, ""), count))


def cherries(pairs: int) -> SafeString:
    pair = (
        '<path class="stem" d="M16 36Q20 14 32 5Q40 16 44 36"/>'
        '<circle cx="16" cy="43" r="12.5"/><circle cx="44" cy="43" r="12.5"/>'
    )
    return _svg("cherries", _several(pair, pairs))


def rods(count: int) -> SafeString:
    """Each is ten cubes."""
    top = 11 if count > 5 else 41
    left = 54.5 - 9 * min(count, 5)
    corners = ((left + n % 5 * 18, top + n // 5 * 60) for n in range(count))
    cuts = "m-9 5.2h9" * 9
    return _svg(
        "rods", (f'<path class="unit" d="M{x:g} {y}v52h9v-52zm9 0{cuts}"/>' for x, y in corners)
    )


def tallies(count: int) -> SafeString:
    strokes = []
    for n in range(count):
        top = (13 if count > 5 else 44) + n // 5 * 62
        left = 26 if count > 3 else 58 - 8 * count
        path = f"M13 {top + 37}l74-28" if n % 5 == 4 else f"M{left + n % 5 * 16} {top}v46"
        strokes.append(f'<path class="unit" d="{path}"/>')
    return _svg("tallies", strokes)


def bar(tenths: int) -> SafeString:
    names = ["unit" if n < tenths else "empty" for n in range(10)]
    part = '<rect class="{}" x="28" y="{:g}" width="44" height="11.4"/>'
    return _svg("parts", (part.format(name, 112.6 - 11.4 * n) for n, name in enumerate(names)))


def lettering(text: str) -> SafeString:
    """As large as fits, on as many lines as it needs."""
    lines = _lines(text.replace("= ", "=\xa0").replace("÷ ", "÷\xa0"))
    size = min(52, 82 / max(map(_width, lines)), 84 / len(lines))
    first = 50 + size * (0.35 - 0.55 * (len(lines) - 1))
    rows = ((f"{first + 1.1 * size * n:.0f}", line) for n, line in enumerate(lines))
    texts = format_html_join("", '<text x="50" y="{}">{}</text>', rows)
    return _svg("words", [f'<g font-size="{size:.0f}" translate="no">{texts}</g>'], height=100)


def _lines(text: str) -> list[str]:
    words = [half for word in text.split(" ") for half in _halves(word)]
    room, lines = max(_SHORT_LINE, *map(_width, words)), words[:1]
    for word in words[1:]:
        if _width(longer := f"{lines[-1]} {word}") <= room:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _halves(word: str) -> list[str]:
    """Only a word that would be too small to read is broken."""
    if _width(word) <= _LONGEST_LINE or not word.isalnum():
        return [word]
    middle = (len(word) + 1) // 2
    return [word[:middle] + ("" if east_asian_width(word[0]) == "W" else "-"), word[middle:]]


def _width(text: str) -> float:
    """In ems, a little more than in the site's own type. What is joined to an emoji adds none."""
    return sum(map(_letter_width, re.sub("\u200d.|[\ufe0f\U0001f3fb-\U0001f3ff]", "", text)))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.2
    if letter in " \xa0.,:;'’!|ijlI":
        return 0.28
    return 0.92 if letter in "mwMW" else 0.7 if letter.isupper() else 0.57


def _svg(name: str, shapes: Iterable[str], height: int = HEIGHT) -> SafeString:
    head = f'<svg class="face {name}" viewBox="0 0 100 {height}" aria-hidden="true">'
    return SafeString(f"{head}{''.join(shapes)}</svg>")


def _scattered(count: int, across: float, down: float) -> Iterator[tuple[float, float]]:
    rows = _ROWS[count - 1]
    for row, length in enumerate(rows):
        for column in range(length):
            x, y = column - (length - 1) / 2, row - (len(rows) - 1) / 2
            yield 50 + x * across, HEIGHT / 2 + y * down


def _several(shape: str, count: int) -> Iterator[str]:
    """Of a shape that is 60 units square."""
    scale = 1 if count <= 2 else 0.66 if count <= 6 else 0.48
    across, down = 66 * scale, 64 * scale
    return (_placed(shape, x, y, scale, "unit") for x, y in _scattered(count, across, down))


def _placed(shape: str, x: float, y: float, scale: float, name: str = "") -> str:
    move = f"translate({x - 30 * scale:.1f} {y - 30 * scale:.1f}) scale({scale})"
    return f'<g class="{name}" transform="{move}">{shape}</g>'


def _dot(x: float, y: float, radius: float, name: str = "unit") -> str:
    return f'<circle class="{name}" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'


def _hand(raised: int, name: str) -> str:
    """The thumb is the fifth to go up. A folded finger lies on the palm, so it is not counted."""
    finger = '<rect class="{}" x="{:g}" y="{}" width="9" height="{}" rx="4.5"{}/>'
    lefts = [16 + 9.5 * n for n in range(4)]
    up = [finger.format(name, x, y, 42 - y, "") for x, y in zip(lefts, _FINGER_TOPS, strict=True)]
    up.append(finger.format(name, 17, 24, 32, ' transform="rotate(-42 21 52)"'))
    folded = [finger.format("folded", x, 27, 14, "") for x in lefts]
    folded.append(finger.format("folded", 16, 30, 21, ' transform="rotate(78 21 46)"'))
    palm = '<path class="palm" d="M16 32v11q0 15 15 15h7.5q15 0 15-15v-11"/>'
    return "".join([*up[:raised], palm, *folded[raised:]])
