"""Where people want to be told of their turn, and what they are yet to be told."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from .seat import Seat

MAIL = "mail"


class ChildAlerts(models.TextChoices):
    # Translators: this and the next two answer "Where do this child's alerts go?"
    NOWHERE = "nowhere", _("Nowhere")
    GUARDIAN = "guardian", _("To me")
    OWN_DEVICE = "own_device", _("To their own device")


class AlertSettings(models.Model):
    """Most people have no row, which means the defaults."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    has_answered_offer = models.BooleanField(default=False)
    child_alerts = models.CharField(max_length=16, choices=ChildAlerts, default=ChildAlerts.NOWHERE)

    def __str__(self) -> str:
        return f"alert settings of user {self.user_id}"


class Destination(models.Model):
    """A browser's push subscription, or an email address."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    service = models.CharField(max_length=32)  # MAIL, or the domain of a push service
    address = models.TextField()
    is_confirmed = models.BooleanField(default=False)
    is_muted = models.BooleanField(default=False)  # a guest's address, kept only to let them in
    language = models.CharField(max_length=16)  # of the page on which they opted in
    origin = models.TextField()  # and its address
    created_at = models.DateTimeField(default=timezone.now)

    # A subscription's. It lasts only as long as the login that made it.
    session_key = models.CharField(max_length=40, blank=True, db_index=True)
    p256dh = models.CharField(max_length=88, blank=True)
    auth = models.CharField(max_length=24, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["address"], condition=~Q(service=MAIL), name="one_person_a_browser"
            ),
            models.UniqueConstraint(
                fields=["user", "is_confirmed"],
                condition=Q(service=MAIL),
                name="one_address_a_person",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.service} for user {self.user_id}"

    @property
    def is_mail(self) -> bool:
        return self.service == MAIL


class Alert(models.Model):
    """What a seat was last told of, so that it is told once."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    occasion = models.CharField(max_length=16, blank=True)  # see queries.alerts.occasions
    revision = models.PositiveIntegerField()  # of the game, when it was last looked at

    def __str__(self) -> str:
        return f"{self.occasion} at seat {self.seat_id}"


class Delivery(models.Model):
    """The outbox: an alert on its way to one destination."""

    alert = models.ForeignKey(Alert, models.CASCADE, related_name="deliveries")
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"seat {self.alert_id} to destination {self.destination_id}"


class PushKey(models.Model):
    """The site's VAPID key, in one row. Every subscription is tied to it."""

    id = models.PositiveSmallIntegerField(primary_key=True)
    private_pem = models.TextField(editable=False)

    def __str__(self) -> str:
        return "the push key"
