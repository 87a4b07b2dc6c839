"""How far along the trail someone is."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import User
from games.models import Game, Seat, Status, StepResult
from games.puzzles.deals import Puzzle
from games.puzzles.sitting import Saved, Sitting, play
from games.tables.queries.integrity import is_damaged
from games.tables.queries.table import seats_of

from .stars import Star
from .steps import STEPS, Step, step_of_rung


class Progress(NamedTuple):
    stars: dict[int, int]  # the bits of Star, by the number of each step that is finished

    def is_open(self, step: Step) -> bool:
        """The rungs are a short cut: the first is always open, and a win opens the next."""
        if step.number <= max(self.stars, default=0) + 1:
            return True
        return step.rung == 1 or (step.rung > 1 and self.has_won(step.rung - 1))

    def has_won(self, rung: int) -> bool:
        return bool(self.stars.get(step_of_rung(rung).number, 0) & Star.WON)

    @property
    def total(self) -> int:
        return sum(bits.bit_count() for bits in self.stars.values())

    @property
    def is_complete(self) -> bool:
        return len(self.stars) == len(STEPS)

    @property
    def next_step(self) -> Step:
        """The one after their farthest. From the end, the first that has the fewest stars."""
        # Whoever tried the short cut and lost goes on from where they were.
        reached = [
            n
            for n, bits in self.stars.items()
            if not STEPS[n].rung or bits & Star.WON or n - 1 in self.stars
        ]
        if beyond := STEPS.get(max(reached, default=0) + 1):
            return beyond
        return min(STEPS.values(), key=lambda step: self.stars.get(step.number, 0).bit_count())


def progress_of(user: User | None) -> Progress:
    """In one query, or none for a visitor."""
    rows = user.step_results.values_list("step", "stars").distinct() if user else ()
    return _progress(rows)


def stars_by_user(users: QuerySet[User]) -> dict[int, int]:
    results = StepResult.objects.filter(user__in=users).values_list("user", "step", "stars")
    rows = defaultdict(list)
    for user_id, step, stars in results.distinct().iterator():
        rows[user_id].append((step, stars))
    return {user_id: _progress(own).total for user_id, own in rows.items()}


def _progress(rows: Iterable[tuple[int, int]]) -> Progress:
    found: Counter[int] = Counter()
    for step, stars in rows:
        found[step] |= stars
    return Progress(dict(found))


def open_game(user: User, step: Step) -> Game | None:
    """A login can bring a second game of a step along, and then the newer is given."""
    seats = Seat.objects.filter(user=user, place=None)
    games = Game.objects.filter(pk__in=seats.values("game"), status=Status.PLAYING)
    newest_first = games.filter(step=step.number).order_by("-pk")
    return next((game for game in newest_first if not is_damaged(game, seats_of(game))), None)


def sitting_of(user: User, step: Step) -> Sitting:
    """Their latest go at a puzzle, or else its start."""
    assert isinstance(step.play, Puzzle)
    saved = user.step_sittings.filter(step=step.number).values_list(*Saved._fields).first()
    return Saved(*saved).sitting(step.play) if saved else Sitting(play(step.play))


def is_begun(user: User | None, step: Step) -> bool:
    if user is None:
        return False
    return sitting_of(user, step).is_under_way if step.is_puzzle else bool(open_game(user, step))
