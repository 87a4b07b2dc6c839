"""What a person has done on the trail."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from .puzzles import SavedSitting
from .tables import Game


class StepResult(models.Model):
    """One go at a step, played to its end. Each is kept, so that a void can take one back."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="step_results", db_index=False
    )
    step = models.PositiveSmallIntegerField()
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    stars = models.PositiveSmallIntegerField()  # a bit for each: see games.trail.stars
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["user", "step", "stars"], name="step_result_of_user")]

    def __str__(self) -> str:
        return f"Step {self.step}"


class StepSitting(SavedSitting):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="step_sittings", db_index=False
    )
    step = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "step"], name="one_sitting_a_step")]

    def __str__(self) -> str:
        return f"Step {self.step}"
