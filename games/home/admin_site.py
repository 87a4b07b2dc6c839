"""The admin site. It is apart from the subjects' admin pages, which need it before they load."""

from typing import Any

from django.apps import apps as registry
from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver

from games.tools import site_settings


class AdminSite(admin.AdminSite):
    index_title = "What is going on"
    empty_value_display = "–"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        name = f"{site_settings.name()} admin"
        return super().each_context(request) | {"site_header": name, "site_title": name}

    def get_urls(self) -> list[URLPattern | URLResolver]:
        """Without /admin/r/, which turns a game's id into its private link for any staff at all."""
        return [url for url in super().get_urls() if getattr(url, "name", None) != "view_on_site"]

    def app_index(
        self, request: HttpRequest, app_label: str, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        """Django's own title would make one of them "Administration administration"."""
        title = {"title": registry.get_app_config(app_label).verbose_name}
        return super().app_index(request, app_label, title | (extra_context or {}))

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """A guest is named as they know themselves, and their games come along as on any login."""
        # This module loads before the models do.
        from games.people.views.guest_merge import GuestLogin
        from games.site.views.shortcuts import current_user

        handover = GuestLogin(request)
        named = {"username": handover.before.familiar_name} if handover.before else {}
        response = super().login(request, named | (extra_context or {}))
        if (account := current_user(request)) and account is not handover.before:
            handover.bring_games(account)
            handover.offer_the_rest()
        return response


class AdminConfig(apps.AdminConfig):
    default_site = "games.home.admin_site.AdminSite"
