"""A club's rounds, in which everyone plays at once, and its cups, which are several rounds."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from .clubs import Club


class Cup(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="cups")
    length = models.PositiveSmallIntegerField()  # in rounds
    # Its players are chosen once, need not be here, and each round deals the next.
    is_over_days = models.BooleanField(default=False)
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club"], condition=Q(ended_at=None), name="one_cup_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"cup {self.pk} of club {self.club_id}"

    def get_absolute_url(self) -> str:
        if self.club.is_family:
            return reverse("family-cup", args=[self.pk])
        return reverse("cup", args=[self.club_id, self.pk])


class CupPlayer(models.Model):
    """Its figures are stored when the cup ends, so that no departure changes a podium."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="players", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    stars = models.PositiveSmallIntegerField(default=0)
    games = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "user"], name="one_entry_a_cup")]

    def __str__(self) -> str:
        return f"user {self.user_id} in cup {self.cup_id}"


class Round(models.Model):
    """It is running for as long as one of its tables is, so nothing has to end it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="rounds", db_index=False)
    cup = models.ForeignKey(Cup, models.SET_NULL, null=True, blank=True, related_name="rounds")
    number = models.PositiveIntegerField()  # in its club, from 1
    started_at = models.DateTimeField(default=timezone.now)
    is_paused = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_deal_a_round")]

    def __str__(self) -> str:
        return f"round {self.number} of club {self.club_id}"
