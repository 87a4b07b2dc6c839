"""The figures above admin's list of models, and what the owner must be told."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone

from games.admin import filters as admin_filters
from games.models import Status
from games.site.queries import backups_need_attention

register = template.Library()


@register.inclusion_tag("admin/_dashboard.html", takes_context=True)
def dashboard(context: template.Context) -> dict[str, Any]:
    days = admin_filters.games_a_day(timezone.localdate())
    return {
        "perms": context["perms"],
        "live": admin_filters.count_games(Status.PLAYING),
        "waiting": admin_filters.count_games(Status.WAITING),
        "online": admin_filters.players_online(timezone.now()),
        "reports": admin_filters.open_reports(),
        "today": days[-1],
        "bars": [(day, count, _games(date=day.isoformat())) for day, count in days[::-1]],
        "live_address": _games(status=Status.PLAYING),
        "today_address": _games(date="today"),
        "reports_address": reverse("admin:games_report_changelist", query={"state": "open"}),
        "busiest": max(1, *(day.games for day in days)),
    }


@register.simple_tag
def backups_are_failing() -> bool:
    return backups_need_attention(timezone.now())


def _games(**filters: str) -> str:
    return reverse("admin:games_game_changelist", query={**filters, "kind": "game"})
