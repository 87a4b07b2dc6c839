"""Every sticker, and what earns it. Keys are stored, and a goal is never raised."""

from enum import Enum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.accounts.guests import PRIZE_AVATAR_NAMES
from games.words import Text

_BACK_NAMES = {
    "waves": pgettext_lazy("card back", "Waves"),
    "circuits": pgettext_lazy("card back", "Circuits"),
    "royal": pgettext_lazy("card back", "Royal"),
    "jigsaw": pgettext_lazy("card back", "Jigsaw"),
    "rainbow": pgettext_lazy("card back", "Rainbow"),
    "jungle": pgettext_lazy("card back", "Jungle"),
    "space": pgettext_lazy("card back", "Space"),
}
QUICK_TURNS = 2


class Prize(NamedTuple):
    key: str  # its sticker's, and as `User.card_back` or `User.avatar` holds it

    @property
    def is_back(self) -> bool:
        return self.key in _BACK_NAMES

    @property
    def face(self) -> str:
        """As `User.face` would be. A card back has none."""
        return "" if self.is_back else f"avatars/{self.key}"

    @property
    def name(self) -> Text:
        return _BACK_NAMES[self.key] if self.is_back else PRIZE_AVATAR_NAMES[self.key]


PRIZES = {key: Prize(key) for key in (*_BACK_NAMES, *PRIZE_AVATAR_NAMES)}


class Source(Enum):
    """What is read for a sticker's figure: see `figures.py`."""

    GAMES = "games"
    COMPANY = "company"
    COUNTING = "counting"
    TRAIL = "trail"
    PUZZLES = "puzzles"


class Sticker(NamedTuple):
    key: str  # also its drawing's name in art/stickers.svg
    source: Source
    figure: str
    goal: int
    task: Text

    @property
    def prize(self) -> Prize | None:
        return PRIZES.get(self.key)


class Page(NamedTuple):
    key: str
    name: Text
    stickers: tuple[Sticker, ...]
    route: str = ""  # where they are earned, if there is one place


def _from(source: Source, *rows: tuple[str, str, int, Text]) -> tuple[Sticker, ...]:
    return tuple(Sticker(key, source, figure, goal, task) for key, figure, goal, task in rows)


_PLAYING = _from(
    Source.GAMES,
    ("first-game", "PLAYED", 1, _("Finish a game")),
    ("first-win", "wins", 1, _("Win a game")),
    ("ten-wins", "wins", 10, _("Win 10 games")),
    ("run-3", "run", 3, _("Win 3 in a row, off the trail")),
    ("run-6", "run", 6, _("Win 6 in a row, off the trail")),
    ("bicycle", "WON_BICYCLE", 1, _("Win with the Bicycle deck")),
    ("match", "WON_A_MATCH", 1, _("Win a match")),
    ("hundred-games", "PLAYED", 100, _("Finish 100 games")),
    ("five-hundred-games", "PLAYED", 500, _("Finish 500 games")),
)
_MOMENTS = _from(
    Source.GAMES,
    ("chain-4", "chain", 4, _("Make a chain of 4")),
    ("chain-7", "chain", 7, _("Make a chain of 7")),
    ("chain-10", "chain", 10, _("Make a chain of 10")),
    ("free-wild", "FREED_A_WILD", 1, _("Free a wild")),
    ("wild-finish", "WON_WITH_A_WILD", 1, _("Play a wild to win")),
    ("four-wilds", "MANY_WILDS", 1, _("Find 4 wilds in one hand")),
    ("sharp-eyes", "SHARP_EYES", 1, _("Take 3 from the trash, and miss none")),
    ("photo-finish", "WON_BY_A_CARD", 1, _("Win a hand by one card")),
    ("comeback", "comeback", 4, _("Win from 4 cards behind")),
    ("steal-win", "WON_BY_A_STEAL", 1, _("Win with a Steal")),
    ("quick-hand", "quick", 1, _("Fill 10 spots in 2 turns")),
)
_TOGETHER = (
    *_from(Source.GAMES, ("big-table", "BIG_TABLE", 1, _("Play at a table of 4"))),
    *_from(
        Source.COMPANY,
        ("friend", "people", 1, _("Play with another person")),
        ("five-friends", "people", 5, _("Play with 5 different people")),
        ("family", "family", 1, _("Play with each of your family")),
    ),
    *_from(Source.GAMES, ("cup", "IN_A_ROUND", 1, _("Play in a cup or a club’s round"))),
)
_COUNTING = _from(
    Source.COUNTING,
    ("counting", "right", 100, _("Find 100 spots by yourself")),
    ("card-set", "mastered", 1, _("Master a card set")),
)
_TRAIL = _from(
    Source.TRAIL,
    ("waves", "rung 1", 1, _("Win Rusty’s own game")),
    ("koala", "rung 2", 1, _("Win Pixel’s own game")),
    ("circuits", "rung 3", 1, _("Win Widget’s own game")),
    ("tiger", "rung 4", 1, _("Win Gizmo’s own game")),
    ("dragon", "rung 5", 1, _("Win Sprocket’s own game")),
    ("royal", "rung 6", 1, _("Win Bolt’s own game")),
    ("whole-trail", "steps", 60, _("Finish every step")),
    ("trail-stars", "stars", 160, _("Earn 160 stars")),
)
_PUZZLES = _from(
    Source.PUZZLES,
    ("jigsaw", "solves", 1, _("Solve a daily puzzle")),
    ("octopus", "in a day", 3, _("Solve all three puzzles of a day")),
    ("rainbow", "days", 3, _("Solve 3 days in a row")),
    ("jungle", "solves", 10, _("Solve 10 daily puzzles")),
    ("unicorn", "days", 7, _("Solve 7 days in a row")),
    ("space", "solves", 30, _("Solve 30 daily puzzles")),
    ("month", "days", 30, _("Solve 30 days in a row")),
)

PAGES = (
    Page("games", _("Games"), _PLAYING),
    Page("moments", _("Great moments"), _MOMENTS),
    Page("together", _("Together"), _TOGETHER),
    Page("counting", _("Counting"), _COUNTING),
    Page("trail", _("Trail"), _TRAIL, "trail:map"),
    Page("puzzles", _("Daily puzzle"), _PUZZLES, "daily:today"),
)
STICKERS = {sticker.key: sticker for page in PAGES for sticker in page.stickers}
