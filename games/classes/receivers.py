"""A class's part in a club, on its board, and at the gate."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs import signals as clubs
from games.clubs.display import Tab
from games.models import Club, Membership
from games.people import signals as people
from games.rounds import signals as rounds
from games.site import signals as site
from games.site.views.shortcuts import Request
from games.tools.codes import read_door_code

from .display import door_link
from .queries import in_by_card
from .services import logins
from .views import entry, tablets


@receiver(user_logged_out)
def leave_at_logout(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user and user.is_pupil and request.session.session_key:
        logins.leave(user, request.session.session_key)


@receiver(people.finding_faces)
def faces(request: HttpRequest, **signal: Any) -> str | None:
    return reverse("faces") if tablets.is_vacant(request) else None


@receiver(people.card_opened)
def card_page(request: Request, card: Membership, token: str, **signal: Any) -> HttpResponse | None:
    return entry.card_page(request, card, token) if card.user.is_pupil else None


@receiver(people.gate_passed)
def forget_tablet(request: HttpRequest, response: HttpResponse, **signal: Any) -> None:
    tablets.delete_cookie(request, response)


@receiver(site.code_typed)
def door(typed: str, **signal: Any) -> str | None:
    return reverse("door", args=[code]) if (code := read_door_code(typed)) else None


@receiver(clubs.club_created)
def on_to_the_list(request: HttpRequest, club: Club, **signal: Any) -> str | None:
    return reverse("club-players", args=[club.pk]) if "is_class" in request.POST else None


@receiver(clubs.listing_tabs)
def tabs(has_pupils: bool, **signal: Any) -> list[Tab]:
    players = Tab(20, "club-players", _("Players"))
    # Translators: a tab. Printed cards with a QR code, not playing cards.
    return [players, Tab(40, "club-cards", _("QR cards"))] if has_pupils else [players]


@receiver(rounds.drawing_board)
def ways_in(club: Club, origin: str, **signal: Any) -> dict[str, Any]:
    return {"door_link": door_link(origin, club), "with_cards": in_by_card(club.pk)}
