"""Looking at the sets, printing one, choosing one for a seat, and making one's own."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.clubs.queries import club_of_leader
from games.models import Game, OwnSet
from games.models.card_sets import MAX_SET_NAME_LENGTH
from games.site.views.shortcuts import (
    Request,
    current_user,
    form_page,
    required_user,
    user_or_new_guest,
)
from games.tables.queries.table import seats_of
from games.tables.services import hosting
from games.tables.views.shortcuts import with_game
from games.tools import limits
from games.tools.errors import Refused

from . import display, services
from .queries import as_card_set, find_set, own_sets_for


@require_safe
@never_cache
def every_set(request: Request) -> HttpResponse:
    gallery = display.gallery(own_sets_for(current_user(request)))
    return render(request, "card_sets/gallery.html", {"gallery": gallery})


@form_page
def one_set(request: Request, key: str) -> HttpResponse:
    """A POST deals a hand of it against the computer."""
    cards = find_set(key, current_user(request))
    if request.method == "POST":
        return redirect(hosting.try_card_set(user_or_new_guest(request), cards.key))
    return render(request, "card_sets/set.html", {"cards": cards, "spots": display.by_spot(cards)})


@require_safe
@never_cache
def sheets(request: Request, key: str) -> HttpResponse:
    cards = find_set(key, current_user(request))
    context = {"cards": cards, "sheets": display.pack(cards), "mat": display.mat(cards)}
    return render(request, "card_sets/print.html", context)


@require_safe
@with_game
def for_seat(request: Request, game: Game, seat: int) -> HttpResponse:
    """Its form is the seat's own for the way to play. The pictures would weigh on every table."""
    user = current_user(request)
    own = (each for each in seats_of(game) if each.pk == seat and user and each.is_moved_by(user))
    if game.is_over or (found := next(own, None)) is None:
        return redirect(game)
    context = {"game": game, "seat": found, "name": found.shown_name(game)}
    return render(request, "card_sets/seat.html", context)


@form_page
def own_sets(request: Request, club_id: int | None = None) -> HttpResponse:
    club = None if club_id is None else club_of_leader(club_id, current_user(request))
    maker, refusal = required_user(request), None
    typed = {field: request.POST.get(field, "") for field in ("name", "pairs")}
    if request.method == "POST":
        limits.TABLE_ACTIONS.spend(maker.pk)
        try:
            made = services.make_set(maker, club_id, typed["name"], typed["pairs"])
        except Refused as refused:
            refusal = refused
        else:
            messages.success(request, _("Your set is ready. Check that each card is on its spot."))
            return redirect("card-set", made.key)
    stored = club.own_sets.all() if club else OwnSet.objects.filter(household=maker.household_id)
    context = typed | {
        "club": club,
        "refusal": refusal,
        "longest_name": MAX_SET_NAME_LENGTH,
        "sets": [(each.pk, as_card_set(each)) for each in stored.order_by("pk")],
    }
    return render(request, "card_sets/own.html", context, status=refusal.status if refusal else 200)


@require_POST
def delete(request: Request, set_id: int, club_id: int | None = None) -> HttpResponse:
    services.delete_set(required_user(request), club_id, set_id)
    messages.success(request, _("The set is deleted."))
    return redirect("club-card-sets", club_id) if club_id else redirect("household-card-sets")
