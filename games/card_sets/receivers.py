"""What becomes of a grown-up's own sets."""

from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from games.accounts.models import User
from games.models import OwnSet
from games.people import signals as people
from games.people.services.guest_merge import register_keys

from .services import forget_set

register_keys(moved=["games.OwnSet.household"])


@receiver(pre_delete, sender=OwnSet)
def forget(instance: OwnSet, **signal: Any) -> None:
    forget_set(instance)


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    own = [] if user.is_child else OwnSet.objects.filter(household=user.household_id).order_by("pk")
    return {"card_sets": [{"key": s.key, "name": s.name, "pairs": s.read_pairs()} for s in own]}
