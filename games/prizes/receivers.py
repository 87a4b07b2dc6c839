"""Tells the rest of the site what a person has earned."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import User
from games.models import Game
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.results import signals as results

from . import services
from .catalogue import Prize
from .queries import earned, earned_stickers, shown_to

register_keys(moved=["games.ShownSticker.user"])


@receiver(people.listing_prizes)
def prizes(user: User | None, **signal: Any) -> list[Prize]:
    return earned(user)


@receiver(results.game_voided)
def forget_lost(game: Game, **signal: Any) -> None:
    for user in User.objects.filter(results__game=game):
        services.forget_lost(user)


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    return {
        "stickers": [sticker.key for sticker in earned_stickers(user)],
        "stickers_shown": sorted(shown_to(user)),
    }
