"""Running totals of the ledger, indexed so that a leaderboard never reads a result."""

from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver

from games.accounts.models import User

from .options import Edition
from .results import Opponents

BOTH_EDITIONS = ""
FIRST_RATING = 1000.0
PROVISIONAL_GAMES = 10


def _board_index(name: str, *fields: str) -> models.Index:
    return models.Index(
        fields=["opponents", "edition", *fields, "user"],
        condition=Q(is_listed=True),
        name=f"board_{name}",
    )


class Standing(models.Model):
    """One person's totals against one kind of opponent, in one edition or in both."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="standings", db_index=False
    )
    opponents = models.CharField(max_length=8, choices=Opponents)
    edition = models.CharField(max_length=8, choices=Edition, blank=True)
    is_listed = models.BooleanField(default=False)  # see may_be_listed

    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    chance_wins = models.FloatField(default=0)  # what luck alone would give
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    longest_chain = models.PositiveSmallIntegerField(default=0)

    # The first days of the latest week and month with a win.
    week = models.DateField(null=True, blank=True)
    week_wins = models.PositiveIntegerField(default=0)
    month = models.DateField(null=True, blank=True)
    month_wins = models.PositiveIntegerField(default=0)

    rating = models.FloatField(default=FIRST_RATING)
    shown_rating = models.IntegerField(default=0)  # rounded, so that ties show; 0 until rated
    rated_games = models.PositiveIntegerField(default=0)
    rated_wins = models.PositiveIntegerField(default=0)
    rated_chance_wins = models.FloatField(default=0)

    class Meta:
        indexes = [
            _board_index("wins", "-wins"),
            _board_index("week", "week", "-week_wins"),
            _board_index("month", "month", "-month_wins"),
            _board_index("rating", "-shown_rating"),
            _board_index("streak", "-best_streak"),
            _board_index("chain", "-longest_chain"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["user", "opponents", "edition"], name="one_standing_a_scope"
            )
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} against {self.opponents}"

    @property
    def is_provisional(self) -> bool:
        return self.rated_games < PROVISIONAL_GAMES


def may_be_listed(user: User) -> bool:
    return user.is_active and not user.is_guest


@receiver(post_save, sender=User)
def _copy_listing(
    instance: User, created: bool, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """Boards cannot afford a join to users, so `is_listed` follows a sign-up or a ban this way."""
    if created or raw or (update_fields and not update_fields & {"is_active", "is_guest"}):
        return
    listed = may_be_listed(instance)
    Standing.objects.filter(user=instance).exclude(is_listed=listed).update(is_listed=listed)
