"""Changing a game that was played alone leads to the set-up."""

from typing import Any

from django.dispatch import receiver
from django.urls import reverse

from games.accounts.models import User
from games.models import Game
from games.tables import signals as tables

from .queries import was_alone_with_bots


@receiver(tables.changing_rematch)
def set_up_alone(game: Game, user: User, **signal: Any) -> str | None:
    is_alone = was_alone_with_bots(game, user)
    return reverse("computer:set-up", query={"like": game.code}) if is_alone else None
