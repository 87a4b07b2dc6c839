"""The trail's part in what happens at a table, and to a person."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.models import Game, Seat
from games.people import signals as people
from games.people.services.guest_merge import register_keys
from games.puzzles.receivers import SITTING_FIELDS
from games.results import signals as results
from games.results.stars import StarBoard, register_board
from games.rules import PublicView
from games.tables import signals as tables
from games.tables.queries.outcome import kept_facts

from . import services
from .queries import stars_by_user
from .stars import Star, stars_of_game
from .steps import STEPS

register_keys(moved=["games.StepResult.user", "games.StepSitting.user"])
register_board(
    StarBoard(
        services.BOARD,
        label=_("Trail"),
        title=_("Most stars on the trail"),
        about=_(
            "Each step has three stars, and you can try it as often as you like. "
            "The site deals and checks every game, but the puzzles rest on trust: "
            "nobody can tell whether you had help."
        ),
        route="trail:map",
        stars_of=stars_by_user,
    )
)


@receiver(tables.game_finished)
def keep_stars(game: Game, seats: Sequence[Seat], view: PublicView, **signal: Any) -> None:
    """Won or lost, the person must have stayed to the end."""
    person = seats[0]
    if game.step and person.user_id and not person.left_at and view.winner is not None:
        stars = stars_of_game(kept_facts(game, len(seats)), view.winner)
        services.keep_result(
            person.user_id, game.step, stars, game=game, finished_at=game.finished_at
        )


@receiver(results.game_voided)
def take_stars_back(game: Game, **signal: Any) -> None:
    services.take_back(game)


@receiver(tables.rematching)
def same_step(game: Game, user: User, **signal: Any) -> Game | None:
    return services.play_game(user, STEPS[game.step]) if game.step else None


@receiver(people.exporting)
def export(user: User, **signal: Any) -> dict[str, Any]:
    goes = list(user.step_results.order_by("finished_at", "pk"))
    wins = {STEPS[go.step].rung: go.finished_at for go in reversed(goes) if go.stars & Star.WON}
    sittings = user.step_sittings.order_by("step")
    return {
        "rungs_won": [{"rung": rung, "won_at": wins[rung]} for rung in sorted(wins) if rung],
        "steps": [
            {"step": go.step, "finished_at": go.finished_at}
            | {"stars": [star in Star(go.stars) for star in Star]}
            for go in goes
        ],
        "step_sittings": list(sittings.values("step", *SITTING_FIELDS)),
    }
