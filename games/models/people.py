"""What is stored about a person, besides their `User`."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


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


class Device(models.Model):
    """A browser of someone with no password, from the code that is made for it to its session."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="devices")
    token = models.CharField(max_length=32, unique=True)
    expires_at = models.DateTimeField()  # of the token
    used_at = models.DateTimeField(null=True, blank=True)
    session_key = models.CharField(max_length=40, blank=True)
    kind = models.CharField(max_length=16, blank=True)  # such as "iPhone", if it said
    by_card = models.BooleanField(default=False)  # so it ends with the card

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user"], condition=Q(used_at=None), name="one_code_a_person"
            )
        ]

    def __str__(self) -> str:
        return f"a device of user {self.user_id}"


# Guests whose device has logged in to an account, which has yet to say whether it was them.


class KeepOffer(models.Model):
    """Only the session that logged in can answer it. Unless kept, the guest waits for a logout."""

    guest = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    account = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # The guest's seat has become an extra of the account's, so the game no longer tells.
    were_playing_each_other = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
    by_card = models.BooleanField(default=False)  # as the guest's Device was
    is_declined = models.BooleanField(default=False)  # "Not me"

    def __str__(self) -> str:
        return f"guest {self.guest_id} for user {self.account_id}"


# Names that someone has asked the admins to look at.


class Reason(models.TextChoices):
    RUDE = "rude", _("It is rude or unkind")
    PERSONAL = "personal", _("It gives away private details")
    POSING = "posing", _("It pretends to be someone else")
    ADVERT = "advert", _("It is an advert")
    OTHER = "other", _("Something else")


class Report(models.Model):
    reported = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="reports")
    name = models.CharField(max_length=40)  # as it stood when reported
    reason = models.CharField(max_length=40, choices=Reason)
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Stands in for a reporter with no session: a keyed hash of their network, kept while open.
    visitor = models.CharField(max_length=32, blank=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    settled_at = models.DateTimeField(null=True, blank=True)
    settled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reported", "name", "reporter"],
                condition=Q(settled_at=None),
                name="one_open_report_a_person",
            ),
            models.UniqueConstraint(
                fields=["reported", "name", "visitor"],
                condition=Q(settled_at=None) & ~Q(visitor=""),
                name="one_open_report_a_visitor",
            ),
        ]

    def __str__(self) -> str:
        return self.name
