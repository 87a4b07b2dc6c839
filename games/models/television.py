"""A table on a big screen."""

from django.conf import settings
from django.db import models

from .tables import Game


class Showing(models.Model):
    """From the code that is made for a screen to the end of the evening.

    The screen sees what the session that made the code could see, and has no seat.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")  # it follows each rematch
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, unique=True)
    code = models.CharField(max_length=6, null=True, unique=True)  # noqa: DJ001 (until it is typed)
    screen = models.CharField(max_length=32, blank=True, db_index=True)  # from its cookie
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"table {self.game_id} on a big screen"
