"""A class's part in a club, on its board, and at the gate."""

from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.clubs import signals as clubs
from games.clubs.display import Tab
from games.models import Club, Game, Membership, Station
from games.people import signals as people
from games.rounds import signals as rounds
from games.site import signals as site
from games.site.views.shortcuts import Request
from games.tables import signals as tables
from games.tools.codes import read_door_code
from games.tools.errors import Refused

from .display import door_link
from .queries.pupils import in_by_card
from .queries.stations import have_had_a_turn, stations_of
from .services import logins, roster, stations
from .views import entry, tablets


@receiver(user_logged_out)
def leave_at_logout(request: HttpRequest, user: User | None, **signal: Any) -> None:
    if user and user.is_pupil and request.session.session_key:
        logins.leave(user, request.session.session_key)


@receiver(user_logged_in)
def keep_visit_short(request: HttpRequest, user: User, **signal: Any) -> None:
    if not user.is_child and tablets.station_of(request):
        request.session.set_expiry(stations.GROWN_UPS_VISIT)


@receiver(clubs.removing_member)
def end_their_turn(club: Club, member: User, **signal: Any) -> None:
    stations.clear_stations(club, [member.pk])


@receiver(people.finding_faces)
def faces(request: HttpRequest, **signal: Any) -> str | None:
    return tablets.faces_address(request)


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
    if "is_class" not in request.POST:
        return None
    roster.make_class(club.pk)
    return reverse("club-players", args=[club.pk])


@receiver(clubs.listing_tabs)
def tabs(has_pupils: bool, **signal: Any) -> list[Tab]:
    players = Tab(20, "club-players", _("Players"))
    # Translators: a tab. Printed cards with a QR code, not playing cards.
    cards = Tab(70, "club-cards", _("QR cards"))
    return [players, Tab(60, "club-stations", _("Stations")), cards] if has_pupils else [players]


@receiver(rounds.drawing_board)
def ways_in(club: Club, origin: str, **signal: Any) -> dict[str, Any]:
    with_cards, cards_waiting = in_by_card(club.pk)
    has_stations = club.is_class and stations_of(club).exclude(tablet="").exists()
    return {
        "door_link": door_link(origin, club),
        "with_cards": with_cards,
        "cards_waiting": cards_waiting,
        "has_stations": has_stations,
        "have_had_a_turn": have_had_a_turn(club, timezone.now()) if has_stations else set(),
    }


@receiver(tables.loading_table)
def note_hands_left(game: Game, **signal: Any) -> str | None:
    unfinished = Station.objects.filter(game=game, hands_left__gt=0)
    is_at_result = game.table_kind.is_at_station and game.is_over
    return "hands-left" if is_at_result and unfinished.exists() else None


@receiver(tables.game_finished)
def show_turn_on_board(game: Game, **signal: Any) -> None:
    if game.table_kind.is_at_station and game.club_id:
        clubs.announce_club(game.club_id)


@receiver(tables.rematching)
def leave_dealing_to_the_station(game: Game, **signal: Any) -> None:
    """A rematch would give its first pupil the others' seats, on any device."""
    if game.table_kind.is_at_station:
        raise Refused(_("The station deals the next hand."))
