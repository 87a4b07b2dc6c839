"""The kinds of face that a number card can have: what it shows, what it is called, and its help.

Words come in the active language.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext_lazy

from games.words import Text

from . import pictures


class Count(NamedTuple):
    """A part of the help: a sentence, and then things that light up in turn."""

    words: str
    on: str  # "card" or "spots"
    steps: list[tuple[int, str]]  # which lights up, from 1, if it is there, and what is said


def _in_turn(said: Sequence[object]) -> list[tuple[int, str]]:
    return list(enumerate(map(str, said), 1))


def _along(labels: Sequence[str], words: str) -> Count:
    return Count(words, "spots", _in_turn(labels))


# Faces are told apart by identity, which makes them quick keys for a cache.
@dataclass(frozen=True, eq=False)
class Face:
    """The spot's own label. Every other kind asks something."""

    value: int

    shows_answer = True  # as a numeral or a picture of it, and not as a question
    is_said = True  # or else saying it would give the answer

    @property
    def text(self) -> str:
        return str(self.value)

    @property
    def name(self) -> str:
        """As it is spoken."""
        return self.text

    @property
    def instruction(self) -> str:
        """For one that is not said."""
        return _("Read the card.")

    def drawing(self) -> SafeString:
        return pictures.lettering(self.text)

    def help(self, labels: Sequence[str]) -> list[Count]:
        """`labels` are those of the spots, up to the right one."""
        return [_along(labels, _("Let’s count the spots."))]


class Things(NamedTuple):
    draw: Callable[[int], SafeString]
    name: Text  # takes a count
    instruction: Text
    counting: Text
    before: int = 0  # a first lot, which is counted at a glance


_COUNT_DOTS = gettext_lazy("Count the dots."), gettext_lazy("Let’s count the dots.")
DOTS = Things(
    pictures.dots, ngettext_lazy("%(count)s dot", "%(count)s dots", "count"), *_COUNT_DOTS
)
FRAME = Things(
    pictures.ten_frame,
    ngettext_lazy("%(count)s dot in a ten frame", "%(count)s dots in a ten frame", "count"),
    *_COUNT_DOTS,
)
FRAMES = Things(
    pictures.two_ten_frames,
    ngettext_lazy("%(count)s dot in ten frames", "%(count)s dots in ten frames", "count"),
    gettext_lazy("Count the dots."),
    gettext_lazy("A full frame is 10. Let’s count on."),
    before=10,
)
FINGERS = Things(
    pictures.fingers,
    ngettext_lazy("%(count)s finger", "%(count)s fingers", "count"),
    gettext_lazy("Count the fingers."),
    gettext_lazy("Let’s count the fingers."),
)
TALLIES = Things(
    pictures.tallies,
    ngettext_lazy("%(count)s tally mark", "%(count)s tally marks", "count"),
    gettext_lazy("Count the marks."),
    gettext_lazy("Let’s count the marks."),
)
CHERRIES = Things(
    pictures.cherries,
    ngettext_lazy("%(count)s pair of cherries", "%(count)s pairs of cherries", "count"),
    gettext_lazy("Count the cherries."),
    gettext_lazy("Let’s count the cherries in twos."),
)
HANDS = Things(
    pictures.hands,
    ngettext_lazy("%(count)s open hand", "%(count)s open hands", "count"),
    gettext_lazy("Count the fingers."),
    gettext_lazy("Let’s count the fingers in fives."),
)
RODS = Things(
    pictures.rods,
    ngettext_lazy("%(count)s rod of ten cubes", "%(count)s rods of ten cubes", "count"),
    gettext_lazy("Count the cubes."),
    gettext_lazy("Let’s count the cubes in tens."),
)
BAR = Things(
    pictures.bar,
    ngettext_lazy("%(count)s of ten parts shaded", "%(count)s of ten parts shaded", "count"),
    gettext_lazy("Look at the bar."),
    gettext_lazy("Each part is one tenth. Let’s count them."),
)


@dataclass(frozen=True, eq=False)
class Picture(Face):
    things: Things

    is_said = False

    @property
    def text(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return str(self.things.name % {"count": self.things.before + self.value})

    @property
    def instruction(self) -> str:
        return str(self.things.instruction)

    def drawing(self) -> SafeString:
        return self.things.draw(self.value)

    def help(self, labels: Sequence[str]) -> list[Count]:
        said = [str(self.things.before), *labels] if self.things.before else labels
        on_card = Count(str(self.things.counting), "card", _in_turn(said))
        return [on_card, _along(labels, _("Now let’s count the spots."))]


NUMBER_WORDS = (
    pgettext_lazy("number", "one"),
    pgettext_lazy("number", "two"),
    pgettext_lazy("number", "three"),
    pgettext_lazy("number", "four"),
    pgettext_lazy("number", "five"),
    pgettext_lazy("number", "six"),
    pgettext_lazy("number", "seven"),
    pgettext_lazy("number", "eight"),
    pgettext_lazy("number", "nine"),
    pgettext_lazy("number", "ten"),
)


@dataclass(frozen=True, eq=False)
class Typed(Face):
    """A grown-up's own words. Their spots are in no order, so there is nothing to count."""

    words: Text

    shows_answer = False
    is_said = False

    @property
    def text(self) -> str:
        return str(self.words)

    def help(self, labels: Sequence[str]) -> list[Count]:
        return [Count(_("It says “%(words)s”.") % {"words": self.text}, "card", [])]


class NumberWord(Typed):
    def help(self, labels: Sequence[str]) -> list[Count]:
        return [*super().help(labels), _along(labels, _("Now let’s count the spots."))]


@dataclass(frozen=True, eq=False)
class _Sum(Face):
    other: int

    shows_answer = False

    def _filled(self, words: str) -> str:
        return words % {"one": self.value, "other": self.other}


class Plus(_Sum):
    @property
    def text(self) -> str:
        return f"{self.value} + {self.other}"

    @property
    def name(self) -> str:
        return self._filled(_("%(one)s plus %(other)s"))

    def help(self, labels: Sequence[str]) -> list[Count]:
        """The spots are a number line, which for the teens begins at 11."""
        more, start = sorted((self.value, self.other))
        words = _("Start at %(start)s, and count on %(more)s.") % {"start": start, "more": more}
        before = start + more - len(labels)
        return [
            Count(words, "spots", [(n - before, str(n)) for n in range(start, start + more + 1)])
        ]


class Minus(_Sum):
    @property
    def text(self) -> str:
        return f"{self.value} \N{MINUS SIGN} {self.other}"

    @property
    def name(self) -> str:
        return self._filled(_("%(one)s minus %(other)s"))

    def help(self, labels: Sequence[str]) -> list[Count]:
        words = self._filled(_("Start at %(one)s, and count back %(other)s."))
        back = range(self.value, len(labels) - 1, -1)
        return [Count(words, "spots", [(n, str(n)) for n in back])]


class Times(_Sum):
    @property
    def text(self) -> str:
        return f"{self.value} × {self.other}"

    @property
    def name(self) -> str:
        return self._filled(_("%(one)s times %(other)s"))

    def help(self, labels: Sequence[str]) -> list[Count]:
        return [_along(labels, _("Let’s count by %(step)s.") % {"step": labels[0]})]


class Divided(_Sum):
    @property
    def text(self) -> str:
        return f"{self.value} ÷ {self.other}"

    @property
    def name(self) -> str:
        return self._filled(_("%(one)s divided by %(other)s"))

    def help(self, labels: Sequence[str]) -> list[Count]:
        words = self._filled(_("Let’s count by %(other)s, up to %(one)s."))
        return [Count(words, "spots", _in_turn(range(self.other, self.value + 1, self.other)))]


@dataclass(frozen=True, eq=False)
class MakeTen(Face):
    is_gap_first: bool

    shows_answer = False

    @property
    def text(self) -> str:
        return f"? + {self.value} = 10" if self.is_gap_first else f"{self.value} + ? = 10"

    @property
    def name(self) -> str:
        if self.is_gap_first:
            return _("something plus %(number)s makes 10") % {"number": self.value}
        return _("%(number)s plus something makes 10") % {"number": self.value}

    def drawing(self) -> SafeString:
        return super().drawing() + pictures.frame_to_fill(self.value)

    def help(self, labels: Sequence[str]) -> list[Count]:
        filling = Count(_("Let’s fill the ten frame."), "card", _in_turn(labels))
        return [filling, _along(labels, _("Now let’s count the spots."))]


class Tenths(Face):
    shows_answer = False

    @property
    def text(self) -> str:
        return f"{self.value}/10"

    @property
    def name(self) -> str:
        return str(_TENTHS % {"count": self.value})

    def help(self, labels: Sequence[str]) -> list[Count]:
        return [_along(labels, _("Each spot is one more tenth."))]


_TENTHS = ngettext_lazy("%(count)s tenth", "%(count)s tenths", "count")
