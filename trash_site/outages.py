"""What a visitor sees when the database is out of reach, full or in the wrong encoding."""

import sys

from django.db import DataError, InterfaceError, NotSupportedError, OperationalError
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from django.views import defaults

from games.site.views.shortcuts import Request, notice

from .database.postgresql import encoding
from .proxy_advice import setup_page

UNREACHABLE = _("The site cannot reach its games just now. Nothing is lost. Try again in a moment.")
DISK_FULL = _(
    "The site could not save that, because its disk is full or cannot be written to. "
    "Nothing is lost. Try again later."
)


def server_error(request: Request) -> HttpResponse:
    """Django's 500 handler. Unlike middleware, it also sees a session that fails to save."""
    error = sys.exception()
    if isinstance(error, DataError | NotSupportedError) and (cure := encoding.cure()):
        return notice(cure, 503) if request.htmx else setup_page(cure, 503)
    if not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    is_disk = any(words in str(error).lower() for words in ("disk", "no space", "readonly"))
    message = str(DISK_FULL if is_disk else UNREACHABLE)
    if request.htmx:
        response = notice(message, 503)
    else:
        # Without the request, whose user would have to come from the database.
        response = HttpResponse(render_to_string("503.html", {"message": message}), status=503)
    response["Retry-After"] = "5"
    add_never_cache_headers(response)
    return response
