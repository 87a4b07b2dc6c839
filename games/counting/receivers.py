"""Keeps a child's first tap for each card that they hold, and hands in its other parts."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import pgettext

from games.accounts.models import User
from games.clubs import signals as clubs
from games.clubs.display import Tab
from games.clubs.signals import announce_club
from games.models import FirstTap, Game, Seat
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.tables import signals as tables

register_keys(moved=["games.FirstTap.user"])


@receiver(tables.spot_tapped)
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


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    taps = user.first_taps.order_by("pk").values("made_at", "level", "number", "tapped")
    return {"first_taps": list(taps)}


@receiver(clubs.listing_tabs)
def tabs(has_children: bool, **signal: Any) -> list[Tab]:
    label = pgettext("a tab: how well each child counts", "Report")
    return [Tab(50, "club-report", label)] if has_children else []
