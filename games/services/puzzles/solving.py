"""Keeps a solve. Of two for one puzzle, the earlier date and the lesser help stand."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.errors import Gone, Refused
from games.models import PuzzleResult
from games.puzzles import Sitting, puzzles_of
from games.puzzles.sitting import written
from games.queries.prizes import Prize, earned
from games.services.site.write_locks import writing


@writing()
def record_solve(user: User, day: date, sitting: Sitting, solved_on: date) -> list[Prize]:
    """Returns the prizes that it has earned."""
    attempt = sitting.attempt
    layouts = [puzzle.layout for puzzle in puzzles_of(day)]
    if not attempt.is_cleared or attempt.puzzle.layout not in layouts:
        raise Refused(_("That puzzle is not cleared yet."))
    # It keeps a guest who plays only puzzles from being cleared away, and makes two tabs queue.
    if not User.objects.filter(pk=user.pk).update(last_seated_at=timezone.now()):
        raise Gone
    before = earned(user)
    new = PuzzleResult(
        day=day,
        size=attempt.puzzle.size,
        solved_on=solved_on,
        hints=sitting.hints,
        undos=sitting.undos,
        moves=written(attempt.spots),
    )
    _take_in(user, new)
    return [prize for prize in earned(user) if prize not in before]


def merge_puzzles(guest: User, account: User) -> None:
    """The caller is writing alone, and moves the guest's other rows."""
    both = set(account.puzzle_results.values_list("day", "size"))
    for result in guest.puzzle_results.all():
        if (result.day, result.size) in both:
            _take_in(account, result)


def _take_in(user: User, new: PuzzleResult) -> None:
    puzzle: dict[str, Any] = {"user": user, "day": new.day, "size": new.size}
    solves = [new, *PuzzleResult.objects.filter(**puzzle)]
    hints, undos = min((solve.hints, solve.undos) for solve in solves)
    solved_on = min(solve.solved_on for solve in solves)
    best = {"solved_on": solved_on, "hints": hints, "undos": undos, "moves": new.moves}
    PuzzleResult.objects.update_or_create(defaults=best, **puzzle)
