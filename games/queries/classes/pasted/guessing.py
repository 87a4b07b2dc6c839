"""Whether a line with several names is one child or several, and which name comes first."""

from collections.abc import Callable, Sequence

from .bare import Row
from .listing import Reading
from .naming import is_in_capitals
from .vocabulary import is_given_name

MANY = 0.4  # of a column. The list of first names is short, so it never knows them all


def best_reading(rows: Sequence[Row]) -> Reading:
    wide = [row for row in rows if len(row.cells) > 1]
    if len(wide) <= len(rows) / 2 or any(row.is_sentence for row in rows):
        return Reading.EACH
    widths = {len(row.cells) for row in wide}
    is_tabbed = wide[0].separator in "\t|"
    if len(rows) == 1 and not (is_tabbed and widths == {2}):
        return Reading.EACH

    def share(column: int, test: Callable[[str], bool]) -> float:
        return sum(test(row.cells[column]) for row in wide) / len(wide)

    left, right = share(0, is_given_name), share(1, is_given_name)
    are_whole_names = min(share(at, lambda cell: " " in cell) for at in (0, 1)) > 0.75
    if min(left, right) >= MANY or (are_whole_names and (left or not right)):
        return Reading.EACH
    if widths != {2}:
        has_surnames = len(wide) > 2 and max(left, right) >= MANY and not min(left, right)
        is_typed = wide[0].separator == ", "
        if is_typed or not (has_surnames or (is_tabbed and max(widths) == 3)):
            return Reading.EACH
    capitals = share(0, is_in_capitals) - share(1, is_in_capitals)
    if abs(capitals) > 0.5:
        return Reading.LAST_FIRST if capitals > 0 else Reading.FIRST_LAST
    if left != right:
        return Reading.FIRST_LAST if left > right else Reading.LAST_FIRST
    # Scripts with no capitals do not turn a name round at a comma.
    if not is_tabbed and not share(0, lambda cell: cell.upper() != cell.lower()):
        return Reading.EACH
    return Reading.LAST_FIRST if wide[0].separator == ", " else Reading.FIRST_LAST
