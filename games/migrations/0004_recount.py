"""Brings what the first release worked out into line with today's rules. No result changes."""

from collections import defaultdict
from datetime import timedelta
from typing import Any

from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations
from django.db.models import F, Max
from django.utils.timezone import get_default_timezone


def forgive_seats_taken_back(apps: Apps, schema_editor: Any) -> None:
    """Three time-outs now mark a seat as lost to the clock."""
    seats = apps.get_model("games", "Seat").objects
    seats.filter(place=None, left_at=None, timeouts__gte=3).update(timeouts=0)


def leave_walkovers_out_of_rated_games(apps: Apps, schema_editor: Any) -> None:
    standings = apps.get_model("games", "Standing").objects
    for result in _counted(apps).filter(is_rated=True, won=True, cut_short=True):
        standings.filter(
            user=result.player, opponents=result.opponents, edition__in=["", result.edition]
        ).update(rated_games=F("rated_games") - 1)


def count_periods_in_the_sites_zone(apps: Apps, schema_editor: Any) -> None:
    if settings.TIME_ZONE == "UTC":
        return
    days = defaultdict(list)
    wins = _counted(apps).filter(won=True, cut_short=False)
    rows = wins.values_list("player", "opponents", "edition", "finished_at")
    for player, opponents, edition, finished_at in rows.iterator():
        for scope in ("", edition):
            days[player, opponents, scope].append(finished_at.astimezone(get_default_timezone()).date())
    standings = apps.get_model("games", "Standing").objects
    for (player, opponents, edition), won_on in days.items():
        week = max(won_on) - timedelta(days=max(won_on).weekday())
        month = max(won_on).replace(day=1)
        standings.filter(user=player, opponents=opponents, edition=edition).update(
            week=week,
            week_wins=sum(day >= week for day in won_on),
            month=month,
            month_wins=sum(day >= month for day in won_on),
        )


def pass_the_ids_of_deleted_players(apps: Apps, schema_editor: Any) -> None:
    """A move to PostgreSQL used to forget them."""
    last = apps.get_model("games", "Result").objects.aggregate(last=Max("player"))["last"]
    if last is None:
        return
    if schema_editor.connection.vendor == "postgresql":
        sequence = "pg_get_serial_sequence('accounts_user', 'id')"
        sql = f"SELECT setval({sequence}, greatest(nextval({sequence}), %s))"
    else:
        sql = "UPDATE sqlite_sequence SET seq = max(seq, %s) WHERE name = 'accounts_user'"
    with schema_editor.connection.cursor() as cursor:
        cursor.execute(sql, [last])


def _counted(apps: Apps) -> Any:
    return apps.get_model("games", "Result").objects.filter(excluded="", is_void=False)


class Migration(migrations.Migration):

    dependencies = [
        ("accounts", "0002_moderation"),
        ("games", "0003_quick_match_seats"),
    ]

    operations = [
        migrations.RunPython(forgive_seats_taken_back, migrations.RunPython.noop),
        migrations.RunPython(leave_walkovers_out_of_rated_games),
        migrations.RunPython(count_periods_in_the_sites_zone, migrations.RunPython.noop),
        migrations.RunPython(pass_the_ids_of_deleted_players, migrations.RunPython.noop),
    ]
