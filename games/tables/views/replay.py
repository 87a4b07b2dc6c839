"""What a game shows once it is over: its record, its replay, and whether it was fair."""

from django import forms
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import rules
from games.models import Game
from games.site.routes import slow
from games.site.views.idempotency import form_fields
from games.site.views.shortcuts import Request, person_or_network
from games.tables.display.replay import replay_context
from games.tables.queries.records import fault_in, history_of, is_readable, public_record, record_of
from games.tables.queries.table import seats_of, table_of
from games.tools import limits
from games.tools.errors import Refused
from games.words.sentences import listed_names

from .shortcuts import refused, viewer_of, with_game


class Position(forms.Form):
    move = forms.IntegerField(required=False)
    deal = forms.IntegerField(required=False)  # the move at which a hand was dealt
    reveal = forms.BooleanField(required=False)


@slow
@require_safe
@with_game
def record(request: Request, game: Game) -> HttpResponse:
    limits.RECORDS.spend(person_or_network(request))
    response = JsonResponse(public_record(game))
    response["Content-Disposition"] = f'inline; filename="trash-{game.code}.json"'
    return response


@slow
@require_safe
@with_game
def replay(request: Request, game: Game) -> HttpResponse:
    limits.REPLAY_STEPS.spend(person_or_network(request))
    try:
        history = history_of(game)
    except Refused as refusal:
        return refused(request, game, refusal)
    except rules.RecordError:
        return redirect("table:fair", game.code)  # which says what is wrong with it
    form = Position(request.GET)
    form.is_valid()  # whatever is not a number opens on the deal
    asked = form.cleaned_data
    move = asked.get("deal" if "jump" in request.GET else "move") or 0
    context = replay_context(
        table_of(game), history, viewer_of(request), move, reveal=asked["reveal"]
    )
    return render(
        request,
        "tables/replay/_table.html" if request.htmx else "tables/replay/page.html",
        context | {"csrf": form_fields(request)},
    )


@slow
@require_safe
@with_game
def fair(request: Request, game: Game) -> HttpResponse:
    context: dict[str, object] = {"code": game.code, "sealed": game.seed_hash}
    if game.may_reveal_cards and game.started_at:
        limits.RECORDS.spend(person_or_network(request))
        context["problem"] = fault_in(game)
        if is_readable(game):
            data = record_of(game)
            context |= {"seed": data["seed"], "hash_now": rules.seed_hash(data["seed"])}
            context |= {"moves": len(data["moves"]), "is_lesson": bool(game.table_kind.fixed_seed)}
            context["deck"] = " ".join(rules.Options.from_json(data["rules"]).deck())
    if names := [seat.shown_name(game) for seat in seats_of(game)]:
        context["names"] = listed_names(names)
    return render(request, "tables/replay/fair.html", context)
