"""Who has a table open right now."""

from django.conf import settings
from django.db import models

from .game import Game


class Presence(models.Model):
    """A lease, so that a killed server leaves no ghosts: it lapses unless it is renewed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="presences", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    source = models.CharField(max_length=32)  # the process that holds the sockets, or "page"
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "user", "source"], name="one_lease_a_source")
        ]

    def __str__(self) -> str:
        return f"user {self.user_id} at game {self.game_id}"
