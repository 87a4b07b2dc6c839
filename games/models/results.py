"""The ledger of results."""

from django.conf import settings
from django.db import models

from .game import Game


class Result(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="results")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    place = models.PositiveSmallIntegerField()
    rating_change = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"place {self.place} in game {self.game_id}"
