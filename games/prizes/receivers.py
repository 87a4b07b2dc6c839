"""Tells the rest of the site what a person has earned."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import User
from games.people import signals as people
from games.people.services.guest_merge import register_keys

from .catalogue import Prize
from .queries import earned, earned_stickers

register_keys(moved=["games.ShownSticker.user"])


@receiver(people.listing_prizes)
def prizes(user: User | None, **signal: Any) -> list[Prize]:
    return earned(user)


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    return {
        "stickers": [sticker.key for sticker in earned_stickers(user)],
        "stickers_shown": sorted(user.shown_stickers.values_list("key", flat=True)),
    }
