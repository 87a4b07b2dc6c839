"""The days, weeks and months of the leaderboards. They turn over at midnight in the site's zone."""

from datetime import date, datetime, time, timedelta

from .site_settings import time_zone


def day_of(moment: datetime) -> date:
    return moment.astimezone(time_zone()).date()


def week_of(moment: datetime) -> date:
    """The week's Monday."""
    day = day_of(moment)
    return day - timedelta(days=day.weekday())


def month_of(moment: datetime) -> date:
    return day_of(moment).replace(day=1)


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, time_zone())


def end_of_week(moment: datetime) -> datetime:
    return start_of(week_of(moment) + timedelta(days=7))


def end_of_month(moment: datetime) -> datetime:
    return start_of((month_of(moment) + timedelta(days=31)).replace(day=1))
