"""Which stickers a person has been shown. Whether they have earned one is stored nowhere."""

from django.conf import settings
from django.db import models


class ShownSticker(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="shown_stickers", db_index=False
    )
    key = models.CharField(max_length=24)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "key"], name="shown_once")]

    def __str__(self) -> str:
        return self.key
