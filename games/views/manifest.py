"""What lets a phone install the site as an app."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(max_age=3600)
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
        "description": "The card game for ages 6 and up.",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#0f5c54",
        "theme_color": "#0a3f3a",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")
