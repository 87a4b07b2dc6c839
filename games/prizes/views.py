"""The sticker book, the tap that uses a prize, and a result's new stickers."""

from itertools import zip_longest

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.computer.views import wants_labels_spoken
from games.models import Seat
from games.models.seat import moved_by
from games.site.views.shortcuts import Request, current_user, form_page, own_address
from games.tools import limits
from games.tools.codes import read_code

from . import services
from .queries import book_of, new_stickers, prizes_to_offer

MOST_ON_A_RESULT = 3


@require_safe
@never_cache
def page(request: Request) -> HttpResponse:
    user = current_user(request)
    context = {"book": book_of(user), "speaks": wants_labels_spoken(user)}
    return render(request, "prizes/page.html", context)


@form_page
def use(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("prizes:page")
    user = current_user(request)
    if user is None:
        raise services.NotEarned
    ACCOUNT_CHANGES.spend(user.pk)
    services.use(user, request.POST.get("prize", ""))
    if request.htmx:
        return render(request, "prizes/_in_use.html")
    return HttpResponseRedirect(own_address(request.POST.get("next", "")) or reverse("prizes:page"))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def new(request: Request) -> HttpResponse:
    """A result asks for these once it is on the screen, and posts back those that it has shown."""
    if (user := current_user(request)) is None:
        return HttpResponse(status=204)
    limits.STICKER_CHECKS.spend(user.pk)
    players = _players(user, request.GET.get("game", ""))
    if request.method == "POST":
        for player in players:
            services.mark_shown(player, request.POST.getlist(f"shown-{player.pk}"))
        return HttpResponse(status=204)
    # One each before anyone's second. The rest wait for the next result.
    rounds = zip_longest(*([(one, each) for each in new_stickers(one)] for one in players))
    found = [pair for row in rounds for pair in row if pair][:MOST_ON_A_RESULT]
    if not found:
        return HttpResponse(status=204)
    free = prizes_to_offer(user)
    offer = next((each.key for one, each in found if one == user and each.key in free), "")
    context = {"stickers": found, "is_shared": players != [user], "offer": offer}
    return render(request, "prizes/_new.html", context)


def _players(user: User, code: str) -> list[User]:
    """Everyone who played that game on this screen. A puzzle has no game."""
    if not code:
        return [user]
    seats = Seat.objects.filter(moved_by(user), game__code=read_code(code), is_extra=False)
    return [seat.user for seat in seats.select_related("user") if seat.user]
