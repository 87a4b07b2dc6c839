"""Keeps a child's first tap for each card that they hold, and hands in its other parts."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import pgettext

from games.accounts.models import User, style_for_programs
from games.card_sets.catalogue import SETS
from games.card_sets.deal import deal_faces
from games.card_sets.queries import pairs_at, set_at_table
from games.clubs import signals as clubs
from games.clubs.display import Tab
from games.clubs.signals import announce_club
from games.models import FirstTap, Game, Seat
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.tables import signals as tables

from .queries.next_steps import missed_faces
from .services import move_up_whoever_may

register_keys(moved=["games.FirstTap.user"])


@receiver(tables.dealing)
def bring_misses_round(seats: Sequence[Seat], **signal: object) -> None:
    for seat in seats:
        cards = SETS.get(seat.card_set)
        if (
            seat.user_id
            and cards
            and any(len(faces) > 1 for faces in cards.faces)
            and seat.is_child
        ):
            seat.missed_faces = missed_faces(seat.user_id, cards.key, timezone.now())
            if seat.pk:
                seat.save(update_fields=["missed_faces"])


@receiver(tables.game_finished)
def move_up(seats: Sequence[Seat], **signal: object) -> None:
    move_up_whoever_may(seats, timezone.now())


@receiver(tables.spot_tapped)
def note_first_tap(
    game: Game, seat: Seat, version: int, hand: int, number: int, spot: int, **signal: object
) -> None:
    child = None if seat.is_extra else seat.user
    if child is None or not child.is_child:
        return
    cards = set_at_table(seat.card_set, pairs_at(seat))
    tap = FirstTap(
        user=child,
        game=game,
        version=version,
        club_id=game.club_id or child.classroom_id,
        level=seat.style,
        card_set=cards.key,
        number=number,
        face=deal_faces(cards, game.seed_hash, hand, seat.missed_faces).places[number - 1],
        tapped=spot,
    )
    FirstTap.objects.bulk_create([tap], ignore_conflicts=True)  # an earlier tap stands
    if spot != number and game.club_id and game.round_id:
        announce_club(game.club_id)


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    fields = "made_at", "level", "card_set", "number", "face", "tapped"
    taps = user.first_taps.order_by("pk").values(*fields)
    levels = (style_for_programs(tap["level"], tap["card_set"]) for tap in taps)
    return {"first_taps": [tap | {"level": level} for tap, level in zip(taps, levels, strict=True)]}


@receiver(clubs.listing_tabs)
def tabs(has_children: bool, **signal: Any) -> list[Tab]:
    label = pgettext("a tab: how well each child counts", "Report")
    return [Tab(50, "club-report", label)] if has_children else []
