"""A daily puzzle that a person has solved. The puzzle itself is made from its date."""

from django.conf import settings
from django.db import models


class PuzzleResult(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_results", db_index=False
    )
    day = models.DateField()  # the puzzle's
    size = models.PositiveSmallIntegerField()
    solved_on = models.DateField()  # by the player's own calendar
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
