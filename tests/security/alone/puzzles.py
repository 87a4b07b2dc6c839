from datetime import date
from urllib.parse import urlencode

from games.puzzles.deals import puzzles_of
from games.puzzles.sitting import written
from tests.security.rule import action, page
from tests.security.school.roles import PUPIL

# Nobody is refused. The world's roles are repeated here because it imports this module.
KNOWN = {
    *("guest", "outsider", "player", "host", "moderator", "superuser"),
    *("parent", "neighbour", "child", "childs_device", *PUPIL),
}
EVERYONE = frozenset({*KNOWN, "visitor", "banned"})

DAY = date(2026, 3, 14)
*ALL_BUT_THE_LAST, LAST = puzzles_of(DAY)[0].solution
NEARLY = {"size": "5", "moves": written(tuple(ALL_BUT_THE_LAST))}
SOLVE = action("daily/<str:day>/", EVERYONE, "PuzzleResult", str(DAY), move=f"place {LAST}")

RULES = [
    page("daily/", EVERYONE, "face down, hiding"),
    page("daily/<str:day>/", EVERYONE, "14 Mar 2026", str(DAY)),
    page("daily/calendar/", EVERYONE, f"/daily/{DAY}/", query="month=2026-03"),
    page("daily/practice/", EVERYONE, "A wild goes anywhere"),
    SOLVE._replace(form=SOLVE.form | NEARLY, query=urlencode(NEARLY)),
    # A visitor gets only a cookie.
    action("daily/preferences/", KNOWN, "User", aceAsOne="on"),
]


def arrange(world):
    """A puzzle is made from its date, so there is nothing to store."""
