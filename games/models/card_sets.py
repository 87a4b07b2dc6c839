"""A card set that a grown-up has made. The others are in games.card_sets.catalogue."""

import json

from django.conf import settings
from django.db import models
from django.db.models import Q

from .clubs import Club

MAX_SET_NAME_LENGTH = 30
_OWN = "own-"


class OwnSet(models.Model):
    """It never changes, so the first taps that were made at it keep their meaning."""

    club = models.ForeignKey(Club, models.CASCADE, null=True, blank=True, related_name="own_sets")
    household = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="own_sets"
    )
    name = models.CharField(max_length=MAX_SET_NAME_LENGTH)
    pairs = models.TextField()  # JSON: what is on each of ten cards, and on its spot

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="a_set_has_one_owner", condition=Q(club=None) ^ Q(household=None)
            )
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        return f"{_OWN}{self.pk}"

    @staticmethod
    def id_in(key: str) -> int:
        return int(key.removeprefix(_OWN))

    def read_pairs(self) -> list[list[str]]:
        pairs: list[list[str]] = json.loads(self.pairs)
        return pairs
