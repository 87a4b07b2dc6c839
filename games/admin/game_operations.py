"""What can be done to a game. Notes name no player, since the log outlives their account."""

from typing import Any

from django import forms
from django.contrib import messages

from games.accounts.models import User
from games.errors import Refused
from games.models import Game, Seat, Status
from games.queries.tables.record_check import UNREADABLE, fault_in, is_readable
from games.queries.tables.table import find_game
from games.services.results import ledger
from games.services.tables import absence, endings
from games.services.tables.changing import lock
from games.services.tables.guards import require_status, seat_by_id

from .operations import DELETE, Answers, Operation, Outcome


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
