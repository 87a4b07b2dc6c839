"""Who came where."""

from collections.abc import Sequence

from .state import PublicView


def placings(view: PublicView, leavers: Sequence[int] = ()) -> tuple[int, ...]:
    """Each seat's place, from 1; equals share one. `leavers` are seats, in order of leaving."""

    def standing(seat: int) -> tuple[int, ...]:
        if seat in leavers:
            return (2, -leavers.index(seat))
        if seat == view.winner:
            return (0,)
        return (1, view.sizes[seat], view.layouts[seat].count(None))

    standings = [standing(seat) for seat in range(len(view.sizes))]
    return tuple(1 + sum(other < mine for other in standings) for mine in standings)
