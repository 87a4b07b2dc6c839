from games.models import RungWin
from tests.security.rule import NOBODY, action, page
from tests.security.school.roles import PUPIL

from .prizes import OTHERS, WINNERS

EVERYONE = WINNERS | OTHERS | PUPIL
SET_UP = {"edition": "bicycle", "length": "short", "opponents": "gizmo", "level": "sharp"}

RULES = [
    page("computer/", EVERYONE, "Misses nothing"),
    action("computer/", EVERYONE, "Game", **SET_UP),
    page("ladder/", EVERYONE, "Your chance"),
    action("ladder/", EVERYONE, "Game", rung="1"),
    action("ladder/", {"host"}, "Game", rung="5"),
    action("ladder/", NOBODY, "Game", rung="6"),
]


def arrange(world):
    RungWin.objects.create(user=world.host, rung=4)
