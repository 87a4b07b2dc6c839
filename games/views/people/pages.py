"""What the account pages share: forms, refusals and the way back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.html import escape
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from games.errors import BadInput
from games.words.sentences import as_name

MAX_NEXT_LENGTH = 1000
# Nobody wants to be sent back to these routes, or to what lies below them.
_DOORWAYS = ("login", "signup", "logout", "forgot-password", "gate")


def form_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page that posts to itself, and that neither a cache nor an error report may keep."""
    methods = require_http_methods(["GET", "HEAD", "POST"])
    return sensitive_post_parameters()(never_cache(methods(view)))


def next_path(request: HttpRequest) -> str:
    """Where the person came from, if that is a page of this site."""
    home = reverse("home")
    asked = request.POST.get("next") or request.GET.get("next") or home
    origin = request.build_absolute_uri("/")
    path = f"/{asked.removeprefix(origin)}" if asked.startswith(origin) else asked
    is_ours = (
        path.startswith("/")
        and path.isprintable()
        and len(path) <= MAX_NEXT_LENGTH
        and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    )
    return path if is_ours and not path.startswith(tuple(map(reverse, _DOORWAYS))) else home


def url_with_next(route: str, path: str) -> str:
    return reverse(route, query=None if path == reverse("home") else {"next": path})


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    context = {"next": next_path(request), **context}
    context |= {
        "log_in_address": url_with_next("login", context["next"]),
        "sign_up_address": url_with_next("signup", context["next"]),
        "forgot_address": url_with_next("forgot-password", context["next"]),
    }
    return render(request, f"people/{name}.html", context, status=status)


def with_name(sentence: str, name: str) -> SafeString:
    """Fills the hole `%(name)s` of a message or an error, as `as_name` would in a template."""
    return mark_safe(escape(sentence) % {"name": as_name(name)})


@contextmanager
def shown_at(form: forms.Form, field: str) -> Iterator[None]:
    """A service's objection to the input appears beside that field."""
    try:
        yield
    except BadInput as error:
        form.add_error(field, str(error))
