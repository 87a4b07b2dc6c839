"""Tells the rest of the site what a person has earned."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import User
from games.people import signals as people

from .catalogue import Prize
from .queries import earned


@receiver(people.listing_prizes)
def prizes(user: User | None, **signal: Any) -> list[Prize]:
    return earned(user)
