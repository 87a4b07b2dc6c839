"""What a person has done with a daily puzzle. The puzzle itself is made from its date."""

from typing import ClassVar, Self

from django.conf import settings
from django.db import models


class PuzzleResult(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_results", db_index=False
    )
    day = models.DateField()  # the puzzle's
    size = models.PositiveSmallIntegerField()
    solved_on = models.DateField()  # by the player's own calendar
    # When that was, and their clock's minutes ahead of UTC, where these are known.
    solved_at = models.DateTimeField(null=True, blank=True)
    utc_offset = models.SmallIntegerField(null=True, blank=True)
    # The help that their best solve took.
    hints = models.PositiveSmallIntegerField(default=0)
    undos = models.PositiveSmallIntegerField(default=0)
    moves = models.CharField(max_length=100, blank=True)  # the spots of the latest, as "4-1-4"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "day", "size"], name="one_result_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"{self.size} spots of {self.day}"


class SavedSitting(models.Model):
    """Someone's latest go at a puzzle. The fields are those of `puzzles.sitting.Saved`."""

    moves = models.CharField(max_length=100, blank=True)
    is_cleared = models.BooleanField(default=False)
    hints = models.PositiveSmallIntegerField(default=0)
    undos = models.PositiveSmallIntegerField(default=0)
    shows_hint = models.BooleanField(default=False)
    is_on_time = models.BooleanField(default=False)
    is_replay = models.BooleanField(default=False)

    objects: ClassVar[models.Manager[Self]] = models.Manager()  # see TableOptions

    class Meta:
        abstract = True


class PuzzleSitting(SavedSitting):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_sittings", db_index=False
    )
    day = models.DateField()
    size = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "day", "size"], name="one_sitting_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"{self.size} spots of {self.day}"
