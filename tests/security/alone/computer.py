from games.models import RungWin
from tests.security.rule import NOBODY, action, page
from tests.security.school.roles import PUPIL
from tests.security.world import ROLES

EVERYONE = frozenset(ROLES) | PUPIL
SET_UP = {"edition": "bicycle", "length": "short", "opponents": "gizmo", "level": "sharp"}

RULES = [
    page("computer/", EVERYONE, "Misses nothing"),
    action("computer/", EVERYONE, "Game", **SET_UP),
    page("ladder/", EVERYONE, "Your chance"),
    action("ladder/", EVERYONE, "Game", rung="1"),
    action("ladder/", {"outsider"}, "Game", rung="5"),
    action("ladder/", NOBODY, "Game", rung="6"),
]


def arrange(world):
    RungWin.objects.create(user=world.outsider, rung=4)
