"""Every prize, and what earns it. Keys are stored, and a goal is never raised."""

from enum import Enum, auto
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext_lazy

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


class Feat(Enum):
    RUNG = auto()
    PUZZLES = auto()
    WHOLE_DAY = auto()
    DAYS_IN_A_ROW = auto()


class Prize(NamedTuple):
    key: str  # as `User.card_back` or `User.avatar` holds it
    feat: Feat
    goal: int  # the rung, or how many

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

    @property
    def is_for_a_rung(self) -> bool:
        return self.feat is Feat.RUNG

    @property
    def task(self) -> str:
        if self.feat is Feat.RUNG:
            return _("Win rung %(number)s of the ladder") % {"number": self.goal}
        if self.feat is Feat.WHOLE_DAY:
            return _("Solve all three puzzles of a day")
        if self.feat is Feat.DAYS_IN_A_ROW:
            words = ngettext(
                "Solve a puzzle %(count)s day in a row",
                "Solve a puzzle %(count)s days in a row",
                self.goal,
            )
        else:
            words = ngettext("Solve %(count)s puzzle", "Solve %(count)s puzzles", self.goal)
        return words % {"count": self.goal}


PRIZES = {
    prize.key: prize
    for prize in (
        Prize("waves", Feat.RUNG, 1),
        Prize("koala", Feat.RUNG, 2),
        Prize("circuits", Feat.RUNG, 3),
        Prize("tiger", Feat.RUNG, 4),
        Prize("dragon", Feat.RUNG, 5),
        Prize("royal", Feat.RUNG, 6),
        Prize("jigsaw", Feat.PUZZLES, 1),
        Prize("octopus", Feat.WHOLE_DAY, 3),
        Prize("rainbow", Feat.DAYS_IN_A_ROW, 3),
        Prize("jungle", Feat.PUZZLES, 10),
        Prize("unicorn", Feat.DAYS_IN_A_ROW, 7),
        Prize("space", Feat.PUZZLES, 30),
    )
}


def prize_of_rung(rung: int) -> Prize:
    return next(prize for prize in PRIZES.values() if prize.is_for_a_rung and prize.goal == rung)
