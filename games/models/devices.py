"""A child's own device, from the code that is made for it to the session that it holds."""

from django.conf import settings
from django.db import models
from django.db.models import Q


class ChildDevice(models.Model):
    child = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    token = models.CharField(max_length=32, unique=True)
    expires_at = models.DateTimeField()  # of the token
    used_at = models.DateTimeField(null=True, blank=True)
    session_key = models.CharField(max_length=40, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["child"], condition=Q(used_at=None), name="one_code_a_child"
            )
        ]

    def __str__(self) -> str:
        return f"a device of user {self.child.pk}"
