"""What a host chooses for a table, declared once.

The column, the form, the summary, a rematch, a saved set-up and "is standard" all come from here.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from django import forms
from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from games import rules
from games.rules.options import MAX_SEATS, MAX_SPOTS, WILD_RANKS
from games.words import Text
from games.words.cards import wild_ranks

USUAL_TURN_SECONDS = 30
SHORT_MATCH_SPOTS = 5
TABLE_SIZES = range(2, max(MAX_SEATS.values()) + 1)
TURN_CLOCKS = {15: _("15 seconds"), 30: _("30 seconds"), 60: _("1 minute"), 180: _("3 minutes")}

# Plain values by name, as `TableOptions.options` gives them.
Options = Mapping[str, Any]
_Field = TypeVar("_Field", bound="models.Field[Any, Any]")


class Edition(models.TextChoices):
    CLASSIC = "classic", _("Classic")
    BICYCLE = "bicycle", _("Bicycle")


class Length(models.TextChoices):
    HAND = "hand", _("One hand")
    SHORT = "short", _("Short match")
    MATCH = "match", _("Full match")


class Speed(models.TextChoices):
    RELAXED = "relaxed", pgettext_lazy("speed", "Relaxed")
    NORMAL = "normal", pgettext_lazy("speed", "Normal")
    FAST = "fast", pgettext_lazy("speed", "Fast")


class Option(NamedTuple):
    column: "models.Field[Any, Any]"  # its default is the standard value
    label: Text
    hint: Text = ""
    entry: forms.Field | None = None  # what the form takes, if the column does not say
    stored: Callable[[Any], Any] = lambda entered: entered
    summary: Callable[[Any], str] | None = None  # of a value, if the label will not do
    is_house_rule: bool = False
    is_classic_only: bool = False  # under Bicycle it is kept, and ignored

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def is_switch(self) -> bool:
        """A house rule that is on or off. `rules.Options` takes it by the same name."""
        return self.is_house_rule and isinstance(self.column, models.BooleanField)

    def form_field(self) -> forms.Field:
        field = copy(self.entry or self.column.formfield())
        assert field is not None
        field.label = str(self.label)
        return field

    def say(self, options: Options) -> str:
        return self.summary(options[self.name]) if self.summary else str(self.label)

    def applies_to(self, edition: str) -> bool:
        return edition == Edition.CLASSIC or not self.is_classic_only


OPTIONS: list[Option] = []


def _option(column: _Field, label: Text, **rest: Any) -> _Field:
    OPTIONS.append(Option(column, label, **rest))
    return column


def _join_ranks(chosen: Sequence[str]) -> str:
    return " ".join(rank for rank in WILD_RANKS if rank in chosen)


def _one_of(numbers: Sequence[int], *, required: bool = True) -> forms.Field:
    choices = [(number, number) for number in numbers]
    return forms.TypedChoiceField(choices=choices, coerce=int, required=required)


def say_size(spots: int) -> str:
    return ngettext("%(count)s spot each", "%(count)s spots each", spots) % {"count": spots}


class TableOptions(models.Model):
    edition = _option(
        models.CharField(max_length=8, choices=Edition, default=Edition.CLASSIC), _("Edition")
    )
    length = _option(
        models.CharField(max_length=8, choices=Length, default=Length.HAND), _("Length")
    )
    wild = _option(
        models.CharField(max_length=16, default="J", blank=True),  # ranks, with spaces between
        _("Wild cards"),
        hint=_("Tick none to play with no wilds."),
        entry=forms.MultipleChoiceField(
            choices=[(rank, rank) for rank in ("", *WILD_RANKS)], required=False
        ),
        stored=_join_ranks,
        summary=wild_ranks,
        is_house_rule=True,
        is_classic_only=True,
    )
    last_turn = _option(
        models.BooleanField(default=False),
        _("One last turn"),
        hint=_("In a match: when someone fills up, the others get one more go."),
        is_house_rule=True,
        is_classic_only=True,
    )
    upcard = _option(
        models.BooleanField(default=False),
        _("Upcard"),
        hint=_("Each deal starts with one card on the trash."),
        is_house_rule=True,
        is_classic_only=True,
    )
    starting_size = _option(
        models.PositiveSmallIntegerField(default=0),  # 0 goes by the length
        _("Starting size"),
        hint=_("Everyone starts with this many spots. Many families play eight."),
        entry=_one_of(range(MAX_SPOTS + 1), required=False),
        stored=lambda size: size or 0,
        summary=say_size,
        is_house_rule=True,
    )
    is_public = _option(models.BooleanField("public", default=False), _("Who can join"))
    is_rated = _option(models.BooleanField("rated", default=False), _("What it counts for"))
    max_seats = _option(
        models.PositiveSmallIntegerField(default=6), _("Seats"), entry=_one_of(TABLE_SIZES)
    )
    speed = _option(models.CharField(max_length=8, choices=Speed, default=Speed.NORMAL), _("Speed"))
    turn_seconds = _option(
        models.PositiveSmallIntegerField(default=0),  # see clock
        _("Turn clock"),
        entry=_one_of([0, *TURN_CLOCKS]),
    )

    # Said aloud because django-stubs never finishes with an abstract model that has no manager.
    objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @property
    def options(self) -> dict[str, Any]:
        """A saved set-up: it is JSON, and `Game(**options)` is a table with the same choices."""
        return {option.name: getattr(self, option.name) for option in OPTIONS}

    @property
    def capacity(self) -> int:
        return min(self.max_seats, MAX_SEATS[self.edition])

    @property
    def clock(self) -> int:
        """Seconds a turn, or 0. Public and rated tables always have a clock."""
        return self.turn_seconds or (USUAL_TURN_SECONDS if self.is_public or self.is_rated else 0)

    @property
    def spots(self) -> int:
        """The first layout size of a seat with no head start."""
        return self.starting_size or usual_spots(self.length)

    @property
    def has_house_rules(self) -> bool:
        return bool(house_rules(self.options))

    def for_rules(self, spots: tuple[int, ...]) -> rules.Options:
        switches = {
            option.name: getattr(self, option.name)
            for option in OPTIONS
            if option.is_switch and option.applies_to(self.edition)
        }
        wild = tuple(self.wild.split()) if self.edition == Edition.CLASSIC else ()
        length = "hand" if self.length == Length.HAND else "match"
        return rules.Options(str(self.edition), spots, length, wild, **switches)


def usual_spots(length: str) -> int:
    return SHORT_MATCH_SPOTS if length == Length.SHORT else MAX_SPOTS


def departures(options: Options) -> list[Option]:
    """The options that make a difference here, and are not standard."""
    if options["starting_size"] == usual_spots(options["length"]):
        options = {**options, "starting_size": 0}
    return [
        option
        for option in OPTIONS
        if option.applies_to(options["edition"]) and options[option.name] != option.column.default
    ]


def house_rules(options: Options) -> list[Option]:
    return [option for option in departures(options) if option.is_house_rule]
