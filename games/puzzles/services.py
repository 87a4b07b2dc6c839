"""Storing a person's place in a puzzle, and their solves."""

from datetime import date
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import PuzzleResult
from games.models.puzzles import PuzzleSitting
from games.results.services.stars import count_stars
from games.tools.errors import Gone, Refused
from games.tools.write_locks import writing

from .deals import puzzles_of
from .queries import Diary, sittings_of
from .sitting import Sitting, written

BOARD = "puzzles"


@writing()
def keep_sitting(user: User, day: date, sitting: Sitting) -> Sitting:
    """Returns it with any help that was taken elsewhere. Two tabs queue for the person's row."""
    if not User.objects.filter(pk=user.pk).select_for_update(no_key=True).values_list("pk"):
        raise Gone
    size = sitting.attempt.puzzle.size
    if earlier := sittings_of(user, day).get(size):
        sitting = earlier.followed_by(sitting)
    sitting = sitting._replace(is_replay=user.puzzle_results.filter(day=day, size=size).exists())
    PuzzleSitting.objects.update_or_create(
        user=user, day=day, size=size, defaults=sitting.saved()._asdict()
    )
    return sitting


def bring_sittings(guest: User, account: User) -> None:
    """Puzzles under way come along at a login, as games do. Solved ones wait for Keep."""
    for day in set(guest.puzzle_sittings.filter(is_cleared=False).values_list("day", flat=True)):
        for sitting in sittings_of(guest, day).values():
            if not sitting.attempt.is_cleared:
                keep_sitting(account, day, sitting)
    guest.puzzle_sittings.filter(is_cleared=False).delete()


# Keeps a solve. Of two for one puzzle, the earlier date and the lesser help stand.


@writing()
def record_solve(user: User, day: date, sitting: Sitting, diary: Diary) -> Sitting:
    """Returns the sitting as it is kept."""
    attempt = sitting.attempt
    layouts = [puzzle.layout for puzzle in puzzles_of(day)]
    if not attempt.is_cleared or attempt.puzzle.layout not in layouts:
        raise Refused(_("That puzzle is not cleared yet."))
    # It keeps a guest who plays only puzzles from being cleared away, and makes two tabs queue.
    if not User.objects.filter(pk=user.pk).update(last_seated_at=timezone.now()):
        raise Gone
    sitting = keep_sitting(user, day, sitting)
    is_on_time = day in diary.current_days or (
        sitting.is_on_time and diary.has_only_just_ended(day)
    )
    new = PuzzleResult(
        day=day,
        size=attempt.puzzle.size,
        solved_on=day if is_on_time else diary.today,
        solved_at=diary.now.at,
        utc_offset=diary.now.utc_offset,
        hints=sitting.hints,
        undos=sitting.undos,
        moves=written(attempt.spots),
    )
    _take_in(user, new)
    count_stars(user.pk, BOARD)
    return sitting


def merge_puzzles(guest: User, account: User) -> None:
    """The caller is writing alone, and moves the guest's other rows."""
    both = set(account.puzzle_results.values_list("day", "size"))
    for result in guest.puzzle_results.all():
        if (result.day, result.size) in both:
            _take_in(account, result)


def _take_in(user: User, new: PuzzleResult) -> None:
    puzzle: dict[str, Any] = {"user": user, "day": new.day, "size": new.size}
    solves = [*PuzzleResult.objects.filter(**puzzle), new]
    hints, undos = min((solve.hints, solve.undos) for solve in solves)
    first = min(solves, key=lambda solve: solve.solved_on)
    when = {name: getattr(first, name) for name in ("solved_on", "solved_at", "utc_offset")}
    best = {**when, "hints": hints, "undos": undos, "moves": new.moves}
    PuzzleResult.objects.update_or_create(defaults=best, **puzzle)
