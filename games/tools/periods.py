"""The days, weeks and months of the leaderboards. They turn over at midnight in TRASH_TIME_ZONE."""

from datetime import date, datetime, time, timedelta

from django.utils.timezone import get_default_timezone


def day_of(moment: datetime) -> date:
    return moment.astimezone(get_default_timezone()).date()


def week_of(moment: datetime) -> date:
    """The week's Monday."""
    day = day_of(moment)
    return day - timedelta(days=day.weekday())


def month_of(moment: datetime) -> date:
    return day_of(moment).replace(day=1)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, get_default_timezone())


def end_of_week(moment: datetime) -> datetime:
    return start_of(week_of(moment) + timedelta(days=7))


def end_of_month(moment: datetime) -> datetime:
    return start_of((month_of(moment) + timedelta(days=31)).replace(day=1))
