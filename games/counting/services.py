"""Keeps a child's first tap for each card that they hold."""

from games.clubs.signals import announce_club
from games.models import FirstTap, Game, Seat


def note_first_tap(game: Game, seat: Seat, number: int, spot: int, **signal: object) -> None:
    child = None if seat.is_extra else seat.user
    if child is None or not child.is_child:
        return
    tap = FirstTap(
        user=child,
        game=game,
        version=game.version,
        club_id=game.club_id or child.classroom_id,
        level=seat.style,
        number=number,
        tapped=spot,
    )
    FirstTap.objects.bulk_create([tap], ignore_conflicts=True)  # an earlier tap stands
    if spot != number and game.club_id and game.table_kind.is_run_by_club:
        announce_club(game.club_id)
