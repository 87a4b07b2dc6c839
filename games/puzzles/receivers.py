"""The puzzle's part in what happens to a person."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.accounts.models import User
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.results.stars import StarBoard, register_board

from . import services
from .queries import stars_by_user

RESULT_FIELDS = ("day", "size", "solved_on", "hints", "undos", "moves", "solved_at", "utc_offset")
SITTING_FIELDS = ("moves", "hints", "undos", "is_cleared")

register_keys(moved=["games.PuzzleResult.user", "games.PuzzleSitting.user"])
register_board(
    StarBoard(
        services.BOARD,
        label=_("Puzzle"),
        title=_("Most stars from puzzles"),
        about=_(
            "Each daily puzzle has three stars, and days gone by count too. This board rests on "
            "trust: everyone gets the same puzzles, and nobody can tell whether you had help."
        ),
        route="daily:today",
        stars_of=stars_by_user,
    )
)


@receiver(people.guest_logged_in)
def bring_sittings(guest: User, account: User, **signal: Any) -> None:
    services.bring_sittings(guest, account)


@receiver(people.merging)
def merge(guest: User, account: User, **signal: Any) -> None:
    services.merge_puzzles(guest, account)


@receiver(people.listing_belongings)
def belongings(guest: User, **signal: Any) -> str | None:
    if count := guest.puzzle_results.count():
        return ngettext("%(count)s puzzle", "%(count)s puzzles", count) % {"count": count}
    return None


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    results, sittings = user.puzzle_results, user.puzzle_sittings
    return {
        "puzzles": list(results.order_by("day", "size").values(*RESULT_FIELDS)),
        "puzzle_sittings": list(
            sittings.order_by("day", "size").values("day", "size", *SITTING_FIELDS)
        ),
    }
