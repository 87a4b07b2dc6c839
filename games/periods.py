"""The days, weeks and months of the leaderboards. They turn over at midnight UTC."""

from datetime import UTC, date, datetime, time, timedelta


def day_start(moment: datetime) -> datetime:
    return datetime.combine(moment.astimezone(UTC).date(), time.min, UTC)


def week_of(moment: datetime) -> date:
    """The week's Monday."""
    day = moment.astimezone(UTC).date()
    return day - timedelta(days=day.weekday())


def month_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date().replace(day=1)
