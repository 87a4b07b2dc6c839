"""A family's part in what happens to a person."""

from typing import Any

from django.dispatch import receiver
from django.http import HttpResponse
from django.utils.translation import pgettext

from games.accounts.models import User
from games.models import Membership
from games.people import signals as people
from games.people.services.pin import stored_pin
from games.site.views.shortcuts import Request

from .queries.members import families_of
from .views.grown_ups import card_page


@receiver(people.card_opened)
def open_card(request: Request, card: Membership, token: str, **signal: Any) -> HttpResponse | None:
    return None if card.user.is_pupil else card_page(request, card, token)


@receiver(people.listing_belongings)
def belongings(guest: User, **signal: Any) -> str | None:
    return pgettext("what a guest has", "a family") if families_of(guest).exists() else None


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    places = user.memberships.exclude(club__household=None).select_related("club").order_by("pk")
    requests = user.join_requests.exclude(club__household=None).order_by("pk")
    return {
        "families": [
            {
                "joined_at": place.joined_at,
                "parent": place.club.household_id == user.household_id and not user.is_child,
                "allows_link": place.allows_card,
                "link_issued_at": place.card_issued_at,
                "link_asked_at": place.card_asked_at,
            }
            for place in places
        ],
        "families_asked": list(requests.values("asked_at", "as_parent")),
        "has_gate_pin": not user.is_child and bool(stored_pin(user)),
    }
