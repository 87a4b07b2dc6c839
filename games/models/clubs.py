"""Private groups, such as a family or a class."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.codes import ALPHABET, INVITATION_LENGTH

MAX_CLUB_NAME_LENGTH = 40


def new_invitation() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(INVITATION_LENGTH))


class Club(models.Model):
    """Its owner is its member of longest standing, so it is never without one."""

    name = models.CharField(max_length=MAX_CLUB_NAME_LENGTH)
    invitation = models.CharField(
        max_length=INVITATION_LENGTH, unique=True, default=new_invitation, editable=False
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.pk])


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"user {self.user_id} in club {self.club_id}"
