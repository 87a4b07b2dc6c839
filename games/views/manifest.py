"""What lets a phone install the site as an app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie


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
        "name": "Trash",
        "short_name": "Trash",
        "description": _("The card game for ages 6 and up."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f5c54",
        "theme_color": "#0a3f3a",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
