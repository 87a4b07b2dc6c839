"""What belongs to the site as a whole."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.tools import site_settings


class Audience(models.TextChoices):
    FAMILY = "family", _("A family")
    SCHOOL = site_settings.SCHOOL, _("A school")
    PUBLIC = "public", _("The public")


class MailSecurity(models.TextChoices):
    """By their schemes in TRASH_EMAIL_URL."""

    STARTTLS = "smtp+tls", "STARTTLS"
    TLS = "smtps", "SSL/TLS"
    NONE = "smtp", "None"


class SiteSettings(models.Model):
    """The owner's choices, in one row or none. Read them through `games.tools.site_settings`."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    set_up_at = models.DateTimeField(null=True, blank=True)
    name = models.CharField(max_length=30, blank=True)
    audience = models.CharField(max_length=8, choices=Audience, default=Audience.PUBLIC)
    is_by_invitation = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, blank=True)
    origin = models.TextField(blank=True)  # the address at which the owner last saved these
    # What variables chose at the last start, for a site that starts from this one's backup.
    is_closed_by_variable = models.BooleanField(null=True, blank=True)  # null until then
    zone_of_variable = models.CharField(max_length=64, blank=True)
    backup_folder = models.TextField(blank=True)  # the second one
    copied_at = models.DateTimeField(null=True, blank=True)  # when it last took a backup

    mail_host = models.CharField(max_length=253, blank=True)
    mail_port = models.PositiveIntegerField(null=True, blank=True)
    mail_security = models.CharField(
        max_length=8, choices=MailSecurity, default=MailSecurity.STARTTLS
    )
    mail_user = models.CharField(max_length=254, blank=True)
    mail_password = models.TextField(blank=True)  # sealed
    mail_sender = models.CharField(max_length=254, blank=True)

    def __str__(self) -> str:
        return "the site's settings"


class Failure(models.Model):
    """One way in which mail, push or a backup has lately failed: see `games.tools.outcomes`."""

    part = models.CharField(max_length=64)
    reason = models.TextField()
    times = models.PositiveIntegerField(default=1)
    last_at = models.DateTimeField()
    is_over = models.BooleanField(default=False)  # that part has worked since

    def __str__(self) -> str:
        return f"{self.part}: {self.reason}"


class Submission(models.Model):
    """A form that was sent in the last few seconds, so that a repeat can be told from a new one."""

    fingerprint = models.CharField(
        max_length=64, primary_key=True
    )  # see games.site.views.idempotency
    reply = models.TextField(blank=True)  # empty while the work is under way
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.fingerprint
