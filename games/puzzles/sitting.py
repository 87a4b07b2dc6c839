"""One go at a puzzle, and the help that it has taken. A page carries all of it."""

from typing import NamedTuple

from .attempt import Attempt, play

MOST_COUNTED = 999


class Sitting(NamedTuple):
    attempt: Attempt
    hints: int = 0
    undos: int = 0  # starting again is one too
    shows_hint: bool = False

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
        return Sitting(self.attempt.back_to(kept), self.hints, min(self.undos + 1, MOST_COUNTED))


def written(spots: tuple[int, ...]) -> str:
    """
    >>> written((4, 10, 4)), spots_in("4-10-4"), spots_in("")
    ('4-10-4', (4, 10, 4), ())
    """
    return "-".join(map(str, spots))


def spots_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split("-"))) if text else ()
