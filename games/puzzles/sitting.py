"""One go at a puzzle, on the rules and the standard library alone."""

from collections.abc import Sequence
from typing import NamedTuple

from games import rules
from games.rules.moves import unusable_because
from games.rules.options import CLASSIC, HAND

from .deals import WILD_RANK, Position, Puzzle, Solver

# A puzzle played by the real rules. It is no game: it has no seed, and nothing of it is secret.


class Attempt(NamedTuple):
    puzzle: Puzzle
    spots: tuple[int, ...]  # filled so far, in order
    views: tuple[rules.PublicView, ...]  # at the start, and after each. The player is seat 0
    events: tuple[rules.Event, ...]  # of the last move

    @property
    def view(self) -> rules.PublicView:
        return self.views[-1]

    @property
    def is_cleared(self) -> bool:
        return self.view.winner is not None

    @property
    def dead_end(self) -> rules.Reason | None:
        """Why the held card cannot be played."""
        return unusable_because(self.view, self.view.held) if self.view.held else None

    @property
    def last_choice(self) -> int:
        """How many moves had been made when there was last more than one to choose from."""
        earlier = enumerate(self.views[:-1])
        return max((made for made, view in earlier if len(rules.legal_moves(view)) > 1), default=0)

    def back_to(self, kept: int) -> "Attempt":
        spots = self.spots[:kept]
        return Attempt(self.puzzle, spots, self.views[: len(spots) + 1], ())

    def hint(self) -> tuple[int, int]:
        """How many moves can be kept, and the spot to fill after them. It is not yet cleared."""
        solver = Solver(self.puzzle.layout)
        for kept in reversed(range(len(self.views))):
            if solution := solver.solution(Position.of(self.views[kept])):
                return kept, solution[0]
        raise ValueError("The puzzle cannot be cleared.")


def play(puzzle: Puzzle, spots: Sequence[int] = ()) -> Attempt:
    """Raises IllegalMove as the rules do."""
    state = _start(puzzle)
    views = [state.view]
    events: tuple[rules.Event, ...] = ()
    for spot in spots:
        state, events = rules.apply(state, f"place {spot}")
        views.append(state.view)
    return Attempt(puzzle, tuple(spots), tuple(views), events)


def _start(puzzle: Puzzle) -> rules.State:
    """The rules want a second seat. It never gets a turn."""
    dealt = rules.new_game(rules.Options(CLASSIC, (puzzle.size, 1), HAND, (WILD_RANK,)), "0" * 64)
    view = dealt.view._replace(held=puzzle.held, stock=0)
    return dealt._replace(view=view, stock=(), face_down=(puzzle.layout, dealt.face_down[1]))


# One go at a puzzle, and the help that it has taken.


MOST_COUNTED = 999


class Sitting(NamedTuple):
    attempt: Attempt
    hints: int = 0
    undos: int = 0  # starting again is one too
    shows_hint: bool = False
    is_on_time: bool = False  # it was open on the puzzle's own day
    is_replay: bool = False  # the puzzle had been solved before

    @property
    def is_begun(self) -> bool:
        return bool(self.attempt.spots or self.hints or self.undos)

    @property
    def is_under_way(self) -> bool:
        return self.is_begun and not self.attempt.is_cleared

    @property
    def stars(self) -> int:
        return stars_for(self.hints, self.undos)

    def followed_by(self, later: "Sitting") -> "Sitting":
        """`later`, with all the help of both. However a move was taken back, that is an undo."""
        if self.attempt.is_cleared:
            return later
        was, now = self.attempt.spots, later.attempt.spots
        is_new_hint = later.shows_hint and not (self.shows_hint and now == was)
        return later._replace(
            hints=min(max(later.hints, self.hints + is_new_hint), MOST_COUNTED),
            undos=min(max(later.undos, self.undos + (now[: len(was)] != was)), MOST_COUNTED),
            is_on_time=self.is_on_time or later.is_on_time,
        )

    def saved(self) -> "Saved":
        return Saved(written(self.attempt.spots), self.attempt.is_cleared, *self[1:])

    def placed(self, spot: int) -> "Sitting":
        """Raises IllegalMove as the rules do."""
        attempt = play(self.attempt.puzzle, (*self.attempt.spots, spot))
        return self._replace(attempt=attempt, shows_hint=False)

    def hinted(self) -> "Sitting":
        if self.shows_hint or self.attempt.is_cleared:
            return self
        return self._replace(hints=min(self.hints + 1, MOST_COUNTED), shows_hint=True)

    def undone(self) -> "Sitting":
        """A wrong choice leads straight to a dead end, so one undo always mends it."""
        return self._back_to(self.attempt.last_choice)

    def restarted(self) -> "Sitting":
        return self._back_to(0)

    def _back_to(self, kept: int) -> "Sitting":
        if not self.attempt.spots:
            return self
        undos = min(self.undos + 1, MOST_COUNTED)
        return self._replace(attempt=self.attempt.back_to(kept), undos=undos, shows_hint=False)


class Saved(NamedTuple):
    """A sitting as plain values."""

    moves: str
    is_cleared: bool
    hints: int
    undos: int
    shows_hint: bool
    is_on_time: bool
    is_replay: bool

    def sitting(self, puzzle: Puzzle) -> Sitting:
        return Sitting(play(puzzle, spots_in(self.moves))._replace(events=()), *self[2:])


def stars_for(hints: int, undos: int) -> int:
    return 1 if hints else 2 if undos else 3


def written(spots: tuple[int, ...]) -> str:
    """
    >>> written((4, 10, 4)), spots_in("4-10-4"), spots_in("")
    ('4-10-4', (4, 10, 4), ())
    """
    return "-".join(map(str, spots))


def spots_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("-"))) if text else ()
