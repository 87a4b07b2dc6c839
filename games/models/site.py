"""Forms that were sent in the last few seconds, so that a repeat can be told from a new one."""

from django.db import models


class Submission(models.Model):
    fingerprint = models.CharField(
        max_length=64, primary_key=True
    )  # see games.site.views.idempotency
    reply = models.TextField(blank=True)  # empty while the work is under way
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.fingerprint
