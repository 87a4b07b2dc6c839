"""Bounds every field and every id of a path, before a view can work on them."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.db.models import BigIntegerField
from django.http import Http404, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin

LONGEST_FIELD = 2000  # characters: room for any address, or a message that holds a link

_View = TypeVar("_View", bound=Callable[..., HttpResponse])


def measures_own(field: str) -> Callable[[_View], _View]:
    """For a view that takes a longer text in this field, and checks its length itself."""

    def mark(view: _View) -> _View:
        view.long_field = field  # type: ignore[attr-defined]
        return view

    return mark


class BoundsMiddleware(MiddlewareMixin):
    def process_view(self, request: Any, view: Any, args: Any, parts: dict[str, object]) -> None:
        if any(map(_names_nothing, parts.values())):
            raise Http404
        long_field = getattr(view, "long_field", "")
        request.GET = _bounded(request.GET, long_field)
        request.POST = _bounded(request.POST, long_field)


def _bounded(sent: QueryDict, long_field: str) -> QueryDict:
    """What is cut is still too long for any field, which so refuses it in its own words."""
    if all(len(value) <= LONGEST_FIELD for _field, values in sent.lists() for value in values):
        return sent
    bounded = QueryDict(mutable=True)
    for field, values in sent.lists():
        bounded.setlist(field, values if field == long_field else list(map(_cut, values)))
    return bounded


def _cut(value: str) -> str:
    return value if len(value) <= LONGEST_FIELD else f"{value[:LONGEST_FIELD]}…"


def _names_nothing(part: object) -> bool:
    """Of a part of the path. A database cannot even be asked for a bigger id."""
    if isinstance(part, int):
        return part > BigIntegerField.MAX_BIGINT
    return isinstance(part, str) and len(part) > LONGEST_FIELD
