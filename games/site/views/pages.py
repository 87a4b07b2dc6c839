"""Pages that belong to no subject: the rules, privacy, and what an installed app needs."""

import hashlib
import json
import logging
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from games.site import signals
from games.tools import site_settings


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "site/rules/page.html")


# The privacy page. It speaks only of what this site is set up to do.


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "is_by_invitation": site_settings.is_by_invitation(),
        "sends_mail": site_settings.sends_mail(),
        "logs_requests": logging.getLogger("trash_site").isEnabledFor(logging.DEBUG),
        "backup_days": settings.TRASH_BACKUP_DAYS,
    }
    return render(request, "site/privacy/page.html", context)


# What lets a phone install the site as an app.


@require_safe
@cache_control(max_age=3600, private=True)
@vary_on_cookie  # the language's; LocaleMiddleware adds Accept-Language
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"games/art/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size, purpose in ((192, "any"), (512, "any"), (512, "maskable"))
    ]
    app = {
        "id": "/",
        "name": site_settings.name(),
        "short_name": site_settings.name(),
        "description": _("The card game for ages 6 and up."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f5c54",
        "theme_color": "#0a3f3a",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


# The service worker's script. It carries the offline page, so the two are renewed together.


OFFLINE_FILES = {
    "picture": "games/art/mascot-sleep.svg",
    "style": "games/css/site/offline.css",
    "script": "games/js/site/offline.js",
    "font": "games/vendor/fredoka/fredoka-latin-600-normal.woff2",
}


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    # No other page asks for a file by such an address, so no other page is given a cached one.
    files = {part: f"{static(name)}?offline" for part, name in OFFLINE_FILES.items()}
    page = render_to_string("site/offline.html", {"files": files})
    site = {
        "cache": f"offline/{get_language()}/{hashlib.sha256(page.encode()).hexdigest()[:12]}",
        "page": page,
        "files": list(files.values()),
        "icon": static("games/art/icon-192.png"),
    }
    for more in signals.building_worker.answers():
        site |= more
    script = f"const SITE = {json.dumps(site)};\n{_code()}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@cache
def _code() -> str:
    return Path(str(finders.find("games/js/site/worker.js"))).read_text("utf-8")
