"""The figures above admin's list of models."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils import timezone

from games.models import Status
from games.queries.site import activity

register = template.Library()


@register.inclusion_tag("admin/_dashboard.html", takes_context=True)
def dashboard(context: template.Context) -> dict[str, Any]:
    days = activity.games_a_day(timezone.localdate())
    return {
        "perms": context["perms"],
        "live": activity.count_games(Status.PLAYING),
        "waiting": activity.count_games(Status.WAITING),
        "online": activity.players_online(timezone.now()),
        "reports": activity.open_reports(),
        "today": days[-1],
        "bars": [(day, count, _games(date=day.isoformat())) for day, count in days[::-1]],
        "live_address": _games(status=Status.PLAYING),
        "today_address": _games(date="today"),
        "reports_address": reverse("admin:games_report_changelist", query={"state": "open"}),
        "busiest": max(1, *(day.games for day in days)),
    }


def _games(**filters: str) -> str:
    return reverse("admin:games_game_changelist", query={**filters, "kind": "game"})
