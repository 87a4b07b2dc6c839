"""Whether a game is played at one sitting or over days, and so when someone is absent from it."""

from datetime import datetime, timedelta

from games.models import Game, Seat

ABSENT_AFTER = timedelta(minutes=2)
ABSENT_OVER_DAYS_AFTER = timedelta(days=3)
LONGEST_SITTING = timedelta(hours=6)


def is_played_over_days(game: Game, now: datetime | None = None) -> bool:
    """By its nature. With `now`, also a game that was put down and has outlasted one sitting."""
    cup = game.round.cup if game.round else None
    if game.began_apart or game.table_kind.starts_when_ready or (cup and cup.is_over_days):
        return True
    return bool(now and game.started_at and now - game.started_at > LONGEST_SITTING)


def is_absent(game: Game, seat: Seat, now: datetime) -> bool:
    """At a running game with no clock."""
    if game.is_paused:
        return False
    has_turn = seat.index == game.turn
    came_or_went = seat.presence_changed_at or game.active_at
    # Someone who has only just come back is about to move.
    waited = now - (game.active_at if seat.is_away else max(game.active_at, came_or_went))
    if is_played_over_days(game, now):
        return has_turn and waited >= ABSENT_OVER_DAYS_AFTER
    has_gone = seat.is_away and now - came_or_went >= ABSENT_AFTER
    return has_gone or (has_turn and waited >= ABSENT_AFTER)
