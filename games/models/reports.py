"""Names that someone has asked the admins to look at."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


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
