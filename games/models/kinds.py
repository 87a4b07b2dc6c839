"""The kinds of table. Whatever differs between them stands here, and nothing else asks which."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class Kind(models.TextChoices):
    HOSTED = "hosted"
    QUICK = "quick", _("Quick match")
    LESSON = "lesson", _("Lesson")
    INVITED = "invited", _("Challenge")
    ROUND = "round", _("Club round")
    CUP = "cup", _("Family cup")
    STATION = "station", _("Station")
    CHANGED = "changed", "Changed rematch"
    COMPUTER = "computer", "Set up against the computer"
    TRAIL = "ladder", _("Trail")


class TableKind:
    """A table that its host arranges and starts. The other kinds say how they differ."""

    # How it is seeded.
    fixed_seed = ""
    fixed_spots = 0
    # When it starts. One that starts by itself has no host's controls, and fills its own seats.
    starts_when_full = False
    starts_when_ready = False  # as any rematch does
    waits_for_host = False  # though it is a rematch
    is_run_by_club = False  # which deals, pauses and ends it. It never has a host
    is_for_family = False  # the club that runs it is one
    is_at_station = False  # which deals the next hand too
    # What it counts for.
    counts = True
    counts_on_boards = True
    is_rated_between_accounts = False  # whatever anyone chooses
    # How it is shown.
    is_named_by_kind = False
    is_coached = False
    has_rematch = True  # or else it leads on to Play now

    def may_reveal_cards(self, *, is_over: bool) -> bool:
        """Whether anyone may have the seed, and with it every face-down card."""
        return is_over


class QuickMatch(TableKind):
    starts_when_full = True
    is_rated_between_accounts = True


class Challenge(TableKind):
    starts_when_ready = True


class RoundTable(TableKind):
    is_run_by_club = True


class FamilyCupTable(RoundTable):
    is_for_family = True
    is_named_by_kind = True


class StationTable(RoundTable):
    is_at_station = True


class ChangedRematch(TableKind):
    waits_for_host = True


class TrailTable(TableKind):
    # A step is meant to be uneven, and losing one must cost nothing.
    counts_on_boards = False
    is_named_by_kind = True


class Lesson(TableKind):
    # Whatever the learner does, this deal brings a chain, a dead card, a wild and then their win.
    fixed_seed = "d3daf5803a5735bcb4759be647cdbcc73378cc9d77e7c221cea8fc9cf5ee6670"
    fixed_spots = 5
    counts = False
    is_named_by_kind = True
    is_coached = True
    has_rematch = False


KINDS: dict[str, TableKind] = {
    Kind.HOSTED: TableKind(),
    Kind.QUICK: QuickMatch(),
    Kind.LESSON: Lesson(),
    Kind.INVITED: Challenge(),
    Kind.ROUND: RoundTable(),
    Kind.CUP: FamilyCupTable(),
    Kind.STATION: StationTable(),
    Kind.CHANGED: ChangedRematch(),
    Kind.COMPUTER: TableKind(),  # a kind only so that the last one can be found
    Kind.TRAIL: TrailTable(),
}
UNCOUNTED_KINDS = [key for key, kind in KINDS.items() if not kind.counts]
