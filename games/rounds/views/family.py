"""A family's cup. It is played over days, so it needs no board and no set-up."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.family.queries.members import NotYourFamily, families_of
from games.models import Cup, Game
from games.rounds.services import family_cups
from games.site.views.shortcuts import Request, current_user, required_user
from games.tables.views.shortcuts import with_game
from games.tools import limits
from games.tools.errors import Refused

from .cups import cup_context


@require_POST
def start(request: Request) -> HttpResponse:
    user = required_user(request)
    family = {str(club.pk): club for club in families_of(user)}.get(request.POST.get("family", ""))
    if family is None and request.POST.get("family"):
        raise NotYourFamily
    players = request.POST.getlist("players") if "chosen" in request.POST else None
    try:
        limits.ROUNDS.spend(user.pk)
        return redirect(family_cups.start(user, family, players))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(family or "household")


@require_safe
@never_cache
def page(request: Request, cup_id: int) -> HttpResponse:
    cup, user = _cup(request, cup_id), required_user(request)
    context = cup_context(cup, user) | {"may_end": family_cups.may_end(cup, user)}
    template = "rounds/_cup.html" if request.htmx else "rounds/family_cup.html"
    return render(request, template, context)


@require_safe
@with_game
def cup_of_table(request: Request, game: Game) -> HttpResponse:
    """A result is drawn with no database, so it cannot name its cup."""
    return redirect(Cup.objects.filter(rounds__tables=game).first() or "home")


@require_POST
def end(request: Request, cup_id: int) -> HttpResponse:
    cup = _cup(request, cup_id)
    family_cups.end(cup, required_user(request))
    return redirect(cup)


def _cup(request: Request, cup_id: int) -> Cup:
    user = current_user(request)
    if cup := user and Cup.objects.filter(pk=cup_id, club__in=families_of(user)).first():
        return cup
    raise NotYourFamily
