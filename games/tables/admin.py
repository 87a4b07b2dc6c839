"""Games: the list, and a page that shows what any watcher could see."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language

from games.accounts.models import User
from games.admin import filters
from games.admin.lists import code_or_player, short_time
from games.admin.operations import DELETE, Answers, OperatingAdmin, Operation, Outcome
from games.models import Game, Seat, Status
from games.results.services import ledger
from games.tables.display.pieces import still_layout
from games.tables.display.viewer import Words
from games.tables.queries.records import UNREADABLE, fault_in, is_readable
from games.tables.queries.table import Table, find_game, table_of
from games.tables.services.locking import lock, require_status, seat_by_id
from games.tools.errors import Refused

from .display import cards, describe, narration
from .services import absence, endings

# What can be done to a game. Notes name no player, since the log outlives their account.


def _require_readable(game: Game) -> None:
    if not is_readable(game):
        raise Refused(f"{UNREADABLE} Abort the game, or restore a backup.")


def _seats_of_people(game: Game) -> list[Seat]:
    return [seat for seat in game.seats.all() if not seat.is_played_by_computer]


class Abort(Operation[Game]):
    name, label = "abort", "Abort the game"
    permissions = ("games.abort_game",)
    explanation = (
        "The game ends at once with no result, and its players see that an admin stopped it. "
        "It cannot be resumed."
    )

    def check(self, actor: User, target: Game) -> None:
        if target.is_over:
            raise Refused("This game is over.")

    def perform(self, actor: User, target: Game, answers: Answers) -> Outcome:
        endings.stop_game(target.code)
        return Outcome("Aborted.")


class HandToBot(Operation[Game]):
    name, label = "hand-to-bot", "Hand a seat to a bot"
    permissions = ("games.hand_over_seat",)
    one_at_a_time = True
    explanation = (
        "The computer plays this seat until its player takes it back. If no person is left "
        "playing, the game ends there, as given up."
    )

    def check(self, actor: User, target: Game) -> None:
        require_status(target, Status.PLAYING)
        _require_readable(target)

    def form(self, target: Game, data: Any) -> forms.Form:
        form = forms.Form(data)
        form.fields["seat"] = forms.TypedChoiceField(
            choices=[
                (seat.pk, f"Seat {seat.index + 1}: {seat}{' (away)' if seat.is_away else ''}")
                for seat in _seats_of_people(target)
            ],
            coerce=int,
            widget=forms.RadioSelect,
            error_messages=dict.fromkeys(
                ("required", "invalid_choice"), "Pick a seat that a person is still playing."
            ),
        )
        return form

    def perform(self, actor: User, target: Game, answers: Answers) -> Outcome:
        seat = seat_by_id(_seats_of_people(target), answers["seat"])
        absence.hand_to_bot(target.code, None, seat.pk)
        return Outcome(f"Handed seat {seat.index + 1} to a bot.")


class VoidResult(Operation[Game]):
    name, label = "void", "Void the result"
    permissions = ("games.void_result",)
    explanation = (
        "The game leaves every board, and ratings are worked out again as if it had not been "
        "played. Its table and replay stay. This cannot be undone."
    )

    def check(self, actor: User, target: Game) -> None:
        voided = list(target.results.values_list("is_void", flat=True))
        if not voided:
            raise Refused("This game has no result to void.")
        if all(voided):
            raise Refused("This result is void already.")

    def prepare(self, target: Game) -> Answers:
        return {"correction": ledger.prepare_correction(target)}

    def perform(self, actor: User, target: Game, answers: Answers) -> Outcome:
        ledger.void_result(target, answers["correction"])
        return Outcome("Voided the result, and corrected the boards and ratings.")


class CheckRecord(Operation[Game]):
    name, label = "check", "Check the record"
    permissions = ("games.check_record",)
    explanation = (
        "The game is dealt again from its seed, and every stored move is replayed and compared "
        "with the stored position. Nothing changes, and no hidden card is shown."
    )

    def check(self, actor: User, target: Game) -> None:
        if not target.started_at:
            raise Refused("No cards have been dealt, so there is no record.")

    def prepare(self, target: Game) -> Answers:
        return {"fault": fault_in(find_game(target.code)) if target.started_at else ""}

    def perform(self, actor: User, target: Game, answers: Answers) -> Outcome:
        if fault := answers["fault"]:
            return Outcome(f"The record does not hold. {fault}", messages.ERROR)
        return Outcome("The record holds.")


class DeleteGame(Operation[Game]):
    name, label = DELETE, "Delete the game"
    permissions = ("games.delete_game",)
    writes_alone = True
    explanation = (
        "The game goes for good, with its seats, moves, results and replay. A running game is "
        "aborted first, and boards and ratings are corrected."
    )

    def prepare(self, target: Game) -> Answers:
        return {"correction": ledger.prepare_correction(target)}

    def perform(self, actor: User, target: Game, answers: Answers) -> Outcome:
        game = lock(target.code)
        if not game.is_over:
            endings.stop_game(game.code)  # tells whoever is at the table
        ledger.delete_game(game, answers["correction"])
        return Outcome("Deleted.")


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
