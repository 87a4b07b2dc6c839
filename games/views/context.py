"""What every page's template is given."""

from functools import partial

from django.contrib import auth
from django.http import HttpRequest

from games.accounts.models import User

from .invitation_only import is_stranger
from .way_back import origin_of, this_page

THEMES = ("light", "dark")


def frame(request: HttpRequest) -> dict[str, object]:
    theme = request.COOKIES.get("theme")
    return {
        "site_origin": origin_of(request),
        "this_page": this_page(request),
        "theme": theme if theme in THEMES else "",
    }


def standing(request: HttpRequest) -> dict[str, object]:
    def is_banned() -> bool:
        """A ban turns someone into a visitor, who must not be left to wonder why."""
        user = getattr(request, "user", None)  # an early error's page has none
        if user is None or user.pk:
            return False
        user_id = request.session.get(auth.SESSION_KEY)
        return user_id is not None and User.objects.filter(pk=user_id, is_active=False).exists()

    return {"is_banned": is_banned, "is_stranger": partial(is_stranger, request)}
