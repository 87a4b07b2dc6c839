"""People whom someone does not want to hear from."""

from django.conf import settings
from django.db import models


class Block(models.Model):
    """It covers the children of `user` too."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks", db_index=False
    )
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"user {self.user_id} blocks user {self.blocked_id}"
