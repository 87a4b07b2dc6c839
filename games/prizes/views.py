"""The sticker book, the tap that uses a prize, and a result's new stickers."""

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.models import User
from games.accounts.throttle import ACCOUNT_CHANGES
from games.computer.views import wants_labels_spoken
from games.models import Seat
from games.models.seat import moved_by
from games.site.views.shortcuts import Request, current_user, form_page, own_address
from games.tools import limits
from games.tools.codes import read_code

from . import services
from .queries import book_of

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


@require_POST
def new(request: Request) -> HttpResponse:
    """A result asks for these once it is on the screen, so that nothing waits for them."""
    if (user := current_user(request)) is None:
        return HttpResponse(status=204)
    limits.STICKER_CHECKS.spend(user.pk)
    players = _players(user, request.POST.get("game", ""))
    found = [(player, sticker) for player in players for sticker in services.newly_earned(player)]
    if not found:
        return HttpResponse(status=204)
    found.sort(key=lambda pair: pair[1].prize is None)
    context = {
        "stickers": found[:MOST_ON_A_RESULT],
        "count": len(found),
        "is_shared": players != [user],
    }
    return render(request, "prizes/_new.html", context)


def _players(user: User, code: str) -> list[User]:
    """Everyone who played that game on this screen. A puzzle has no game."""
    if not code:
        return [user]
    seats = Seat.objects.filter(moved_by(user), game__code=read_code(code), is_extra=False)
    return [seat.user for seat in seats.select_related("user") if seat.user]
