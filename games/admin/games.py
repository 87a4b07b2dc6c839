"""Games: the list, and a page that shows what any watcher could see."""

from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language

from games.display import cards, describe, narration
from games.display.pieces import still_layout
from games.display.viewer import Words
from games.models import Game, Seat, Status
from games.queries.tables.table import Table, table_of

from . import filters
from .game_operations import Abort, CheckRecord, DeleteGame, HandToBot, VoidResult
from .lists import code_or_player, short_time
from .operations import OperatingAdmin

MOVES_A_PAGE = 100


@admin.register(Game)
class GameAdmin(OperatingAdmin):
    operations = (Abort(), HandToBot(), VoidResult(), CheckRecord(), DeleteGame())
    list_display = ("code", "status", "players", "rules", "is_rated", "moves_made", "opened")
    list_filter = (
        filters.ByPlayer,
        filters.ByStatus,
        filters.ByKindOfGame,
        filters.ByEdition,
        filters.ByRated,
        filters.ByDate,
    )
    ordering = ("-created_at",)
    sortable_by = ("opened",)
    search_fields = ("code",)
    search_help_text = "A code, a table's link or a player's name."
    change_form_template = "admin/game.html"
    # Named one by one, so that no field added later shows up by itself.
    fields = readonly_fields = (
        "status",
        "ending",
        "kind",
        "rules",
        "is_public",
        "is_rated",
        "turn_clock",
        "host",
        "club",
        "opened",
        "dealt",
        "ended",
        "seed_hash",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        seats = Prefetch("seats", Seat.objects.select_related("user"))
        games: QuerySet[Game] = super().get_queryset(request)
        return games.prefetch_related(seats)

    def matching(self, request: HttpRequest, typed: str) -> Q:
        return code_or_player(request, typed).games()

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()

    def players(self, game: Game) -> str:
        return ", ".join(map(str, game.seats.all()))

    def rules(self, game: Game) -> str:
        return " · ".join([describe.title(game), *describe.house_rules(game)])

    def turn_clock(self, game: Game) -> str:
        return f"{game.clock} seconds" if game.clock else "No clock"

    @admin.display(description="moves")
    def moves_made(self, game: Game) -> int:
        return game.version

    @admin.display(ordering="created_at")
    def opened(self, game: Game) -> str:
        return short_time(game.created_at)

    def dealt(self, game: Game) -> str:
        return short_time(game.started_at) if game.started_at else self.get_empty_value_display()

    def ended(self, game: Game) -> str:
        return short_time(game.finished_at) if game.finished_at else self.get_empty_value_display()

    def panels(self, request: HttpRequest, target: Game) -> dict[str, Any]:
        seats = list(target.seats.all())
        # Never a typed nickname: that is for its own table alone.
        names = tuple(map(str, seats))
        results = {result.player: result for result in target.results.all()}
        moves = Paginator(target.moves.order_by("-number"), MOVES_A_PAGE)
        page = moves.get_page(request.GET.get("moves"))
        table = table_of(target, seats)
        return {
            "title": f"Game {target.code}",
            "seats": [
                (seat, None if seat.is_extra else results.get(seat.user_id or 0)) for seat in seats
            ],
            "is_damaged": table.setup.is_damaged,
            "felt": _felt(table, names),
            "move_page": page,
            "moves": [(move, dict(enumerate(names)).get(move.seat)) for move in page],
        }


def _felt(table: Table, names: tuple[str, ...]) -> dict[str, Any] | None:
    view = table.view
    if view is None:
        return None
    wilds = view.options.wild_cards
    top = view.discard[-1] if view.discard else None
    turn = view.turn if table.setup.status == Status.PLAYING else None
    return {
        "hand": view.hand,
        "stock": view.stock,
        "held": view.held and cards.face(view.held, is_wild=view.held in wilds),
        "trash": top and cards.face(top, is_wild=top in wilds),
        "layouts": [
            (name, seat == turn, still_layout(layout, wilds))
            for seat, (name, layout) in enumerate(zip(names, view.layouts, strict=False))
        ],
        "turns": [
            narration.say_turn(line, Words(names, get_language() or "en"))
            for line in reversed(table.log.splitlines())
        ],
    }
