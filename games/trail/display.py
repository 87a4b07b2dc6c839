"""The map, a step's card, and what follows a step."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language, gettext_lazy, ngettext, pgettext_lazy

from games.bots import BOTS
from games.rules import Options
from games.rules.facts import Facts
from games.rules.options import CLASSIC, HAND
from games.tables.queries.table import Player, Setup
from games.words import Text

from .chances import chance_of
from .characters import LINES
from .queries import Progress
from .stars import Star, stars_of_game
from .steps import LANDS, STEPS, Deal, Land, Step

MOST_STARS = len(Star) * len(STEPS)

# An icon and words for each of a step's stars.
_GAME_STARS = (
    ("flag", pgettext_lazy("what earns a star", "Finish")),
    ("crown", pgettext_lazy("what earns a star", "Win")),
    ("eye", gettext_lazy("Miss no useful card")),
)
_PUZZLE_STARS = (
    ("flag", pgettext_lazy("what earns a star", "Solve it")),
    ("bulb", gettext_lazy("No hint")),
    ("undo", gettext_lazy("No undo")),
)


class ShownStar(NamedTuple):
    icon: str
    task: Text
    is_earned: bool


def stars_shown(step: Step, bits: int) -> list[ShownStar]:
    tasks = _PUZZLE_STARS if step.is_puzzle else _GAME_STARS
    return [ShownStar(*task, bool(bits & star)) for task, star in zip(tasks, Star, strict=True)]


def address_of(step: Step) -> str:
    """The map, at that step."""
    return reverse("trail:map", query={"step": step.number}, fragment=f"step-{step.number}")


def lands_shown(progress: Progress, chosen: Step, own_face: str) -> list[tuple[Land, list[str]]]:
    """Each with its steps, as HTML."""
    language, next_step = get_language(), progress.next_step
    lands: dict[str, list[str]] = {land.host: [] for land in LANDS}
    for number, step in STEPS.items():
        stars = progress.stars.get(number, 0).bit_count()
        state = "done" if stars else "open" if progress.is_open(step) else "shut"
        walker = own_face if step is next_step else ""
        lands[step.land.host].append(_stone(number, state, stars, step is chosen, walker, language))
    return [(land, lands[land.host]) for land in LANDS]


@lru_cache(maxsize=2048)  # the sixty would otherwise be half of the page's cost
def _stone(number: int, state: str, stars: int, is_chosen: bool, walker: str, language: str) -> str:
    context = {"state": state, "stars": stars, "is_chosen": is_chosen, "walker": walker}
    return render_to_string("trail/_stone.html", context | {"step": STEPS[number]})


class Sitter(NamedTuple):
    face: str  # empty for the person
    label: str
    spots: range


class StepCard(NamedTuple):
    step: Step
    stars: list[ShownStar]
    is_open: bool
    is_begun: bool
    sitters: list[Sitter]  # in the order of play
    cards: list[tuple[str, bool]]  # each with whether it is wild
    chance: int = 0  # a puzzle has none
    has_own_head_start: bool = False

    @property
    def chance_dots(self) -> list[str]:
        """The chance for someone who cannot read it: so many games in ten, to the nearest half."""
        full, half = divmod(self.chance // 5, 2)
        return ["full"] * full + ["half"] * half + ["none"] * (10 - full - half)


def card_of(step: Step, progress: Progress, head_start: int, *, is_begun: bool) -> StepCard:
    stars, deal = stars_shown(step, progress.stars.get(step.number, 0)), step.play
    state = step, stars, progress.is_open(step) or is_begun, is_begun
    if not isinstance(deal, Deal):
        return StepCard(*state, [_sitter("", deal.size)], [(deal.held, True)])
    spots = deal.spots_for(head_start)
    sitters = [_sitter("", spots)]
    sitters += [_sitter(each.bot, each.head_start or deal.spots) for each in deal.opponents]
    wilds = Options(CLASSIC, (1, 1), HAND, tuple(deal.wild.split())).wild_cards
    cards = [(card, card in wilds) for card in step.cards]
    in_order = sitters[deal.first :] + sitters[: deal.first]
    return StepCard(*state, in_order, cards, chance_of(deal, spots), spots < deal.spots_for(0))


def _sitter(bot: str, spots: int) -> Sitter:
    if bot:
        label = ngettext("%(name)s has %(count)s spot.", "%(name)s has %(count)s spots.", spots)
    else:
        label = ngettext("You have %(count)s spot.", "You have %(count)s spots.", spots)
    return Sitter(
        bot and f"bots/{bot}", label % {"name": BOTS.get(bot), "count": spots}, range(spots)
    )


class Farewell(NamedTuple):
    """What follows a game of the trail. One that was given up has none of it."""

    speaker: Player | None = None
    line: Text = ""
    stars: Sequence[ShownStar] = ()
    next_step: Step | None = None


def farewell(setup: Setup, players: Sequence[Player]) -> Farewell:
    """It needs no database, so a push can draw it."""
    winner = next((player for player in players if player.won), None)
    if winner is None or players[0].has_left:
        return Farewell()
    step = STEPS[setup.step]
    stars = stars_of_game(Facts.from_text(setup.facts, len(players)), winner.seat)
    if winner.bot_level:
        speaker, line = winner, LINES[winner.face.removeprefix("bots/")].has_won
    else:
        speaker = next(each for each in players if each.face == step.land.face)
        line = LINES[step.land.host].has_lost
    return Farewell(speaker, line, stars_shown(step, stars), STEPS.get(step.number + 1))
