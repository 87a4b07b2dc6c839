"""What a child who is counting tapped first, for each number that they held."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.accounts.models import CARD_SET_LENGTH, PLAIN_CARDS, PlayStyle

from .clubs import Club
from .tables import Game

TRASH = 0  # in place of a spot


class FirstTap(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="first_taps", db_index=False
    )
    game = models.ForeignKey(
        Game, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    version = models.PositiveIntegerField()  # the game's, while the card was held
    club = models.ForeignKey(Club, models.SET_NULL, null=True, blank=True, related_name="+")
    level = models.CharField(max_length=8, choices=PlayStyle)
    card_set = models.CharField(max_length=CARD_SET_LENGTH, default=PLAIN_CARDS)
    number = models.PositiveSmallIntegerField()  # the right spot's place, from 1
    face = models.PositiveSmallIntegerField(default=0)  # its place among that number's faces
    tapped = models.PositiveSmallIntegerField()  # it was right if this is `number`
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            # It holds all that a report needs, since one child's rows lie far apart in the table.
            models.Index(
                fields=["user", "made_at", "card_set", "level", "number", "face", "tapped"],
                name="first_tap_of_user",
            )
        ]
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="one_first_tap")]

    def __str__(self) -> str:
        return f"{self.tapped} for {self.number}"
