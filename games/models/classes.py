"""A pupil's time in one browser, which began at the door or with their card."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

from .clubs import Membership

SCHOOL_DAY = timedelta(hours=10)


class PupilLogin(models.Model):
    membership = models.ForeignKey(Membership, models.CASCADE, related_name="logins")
    tablet = models.CharField(max_length=32, db_index=True)  # from the browser's cookie
    door_code = models.CharField(max_length=32, blank=True)  # of its opening. Blank for a card
    session_key = models.CharField(max_length=40, blank=True)
    began_at = models.DateTimeField(default=timezone.now)
    has_left = models.BooleanField(default=False)  # and may come back, during the lesson

    def __str__(self) -> str:
        return f"a login of membership {self.membership_id}"
