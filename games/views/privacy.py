"""The privacy page. It speaks only of what this site is set up to do."""

import logging

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .alerts.offer import can_push


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "is_by_invitation": settings.TRASH_INVITATION_ONLY,
        "sends_mail": settings.TRASH_MAIL_CONFIGURED,
        "sends_push": can_push(request),
        "logs_requests": logging.getLogger("trash_site").isEnabledFor(logging.DEBUG),
        "backup_days": settings.TRASH_BACKUP_DAYS if connection.vendor == "sqlite" else 0,
    }
    return render(request, "privacy/page.html", context)
