"""Beginning a step, and keeping what came of it."""

from collections.abc import Callable

from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.computer.queries import last_speed
from games.models import Game, Kind, StepResult
from games.puzzles.sitting import Sitting
from games.results.services.stars import count_stars
from games.tables.services.hosting import deal_against, open_table
from games.tools.errors import Gone, Refused
from games.tools.write_locks import writing

from .queries import open_game, progress_of, sitting_of
from .stars import Star, stars_of_puzzle
from .steps import Deal, Step

BOARD = "trail"


class StepIsLocked(Refused):
    def __init__(self, step: Step) -> None:
        super().__init__(_("Finish step %(number)s first.") % {"number": step.number - 1})


def require_open(user: User | None, step: Step) -> None:
    if not progress_of(user).is_open(step):
        raise StepIsLocked(step)


@writing()
def begin(user: User, step: Step) -> str:
    """The address at which to play it. What was left half played is resumed."""
    if not step.is_puzzle:
        return play_game(user, step).get_absolute_url()
    require_open(user, step)
    user.step_sittings.filter(step=step.number, is_cleared=True).delete()
    return reverse("trail:puzzle", args=[step.number])


@writing()
def play_game(user: User, step: Step) -> Game:
    deal = step.play
    assert isinstance(deal, Deal)
    _queue_for(user)
    if begun := open_game(user, step):
        return begun
    require_open(user, step)
    game = open_table(
        user, kind=Kind.TRAIL, step=step.number, speed=last_speed(user), **deal.options
    )
    game.seats.update(head_start=deal.spots_for(user.head_start) % deal.spots)  # 0 is none
    return deal_against(game, deal.opponents, deal.first)


@writing()
def play_puzzle(user: User, step: Step, act: Callable[[Sitting], Sitting]) -> Sitting:
    """A solved one stays so until it is begun again, so its last tap may come twice."""
    _queue_for(user)
    require_open(user, step)
    kept = sitting_of(user, step)
    if kept.attempt.is_cleared:
        return kept
    sitting = kept.followed_by(act(kept))
    user.step_sittings.update_or_create(step=step.number, defaults=sitting.saved()._asdict())
    if sitting.attempt.is_cleared:
        keep_result(user.pk, step.number, stars_of_puzzle(sitting))
    return sitting


def keep_result(user_id: int, step: int, stars: Star, **fields: object) -> None:
    StepResult.objects.create(user_id=user_id, step=step, stars=stars, **fields)
    count_stars(user_id, BOARD)


def take_back(game: Game) -> None:
    for result in StepResult.objects.filter(game=game):
        result.delete()
        count_stars(result.user_id, BOARD)


def _queue_for(user: User) -> None:
    """Two tabs may ask at once."""
    if not User.objects.filter(pk=user.pk).select_for_update(no_key=True).values_list("pk"):
        raise Gone
