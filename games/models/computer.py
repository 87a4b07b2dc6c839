"""The rungs of the ladder that a person has won."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class RungWin(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="rung_wins", db_index=False
    )
    rung = models.PositiveSmallIntegerField()  # from 1 to 6
    won_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "rung"], name="one_win_a_rung")]

    def __str__(self) -> str:
        return f"Rung {self.rung}"
