"""The admin site. It is outside `games.admin`, whose pages need it to exist before they load."""

from django.contrib import admin
from django.contrib.admin import apps
from django.urls import URLPattern, URLResolver


class AdminSite(admin.AdminSite):
    site_header = site_title = "Trash admin"
    index_title = "What is going on"
    empty_value_display = "–"

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without /admin/r/, which turns a game's id into its private link for any staff at all."""
        return [url for url in super().get_urls() if getattr(url, "name", None) != "view_on_site"]


class AdminConfig(apps.AdminConfig):
    default_site = "games.admin_site.AdminSite"
