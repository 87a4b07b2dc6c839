"""Django admin. Pages only read; each change is an operation, which calls a service."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver

from . import clubs, games, groups, log, people, reports, results

__all__ = ["clubs", "games", "groups", "log", "people", "reports", "results"]

_stock_urls = admin.site.get_urls


def _urls() -> list[URLPattern | URLResolver]:
    """Without /admin/r/, which turns a game's id into its private link for any staff at all."""
    return [url for url in _stock_urls() if getattr(url, "name", None) != "view_on_site"]


admin.site.get_urls = _urls  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Trash admin"
admin.site.index_title = "What is going on"
admin.site.empty_value_display = "–"
