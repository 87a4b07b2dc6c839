"""Names that someone has asked the admins to look at."""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Report(models.Model):
    reported = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=40)  # as it stood when reported
    reason = models.CharField(max_length=40)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    def __str__(self) -> str:
        return self.name
