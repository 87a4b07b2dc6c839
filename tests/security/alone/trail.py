from tests.security.rule import NOBODY, action, page
from tests.trail.support import having_won

from .prizes import EVERYONE, WINNERS

RULES = [
    page("ladder/", EVERYONE, "Tin Can Meadow"),
    action("ladder/", EVERYONE, "Game", step="1"),
    action("ladder/", {"host"}, "Game", rung="5"),
    action("ladder/", NOBODY, "Game", rung="6"),
    page("ladder/<int:number>/", WINNERS | {"host"}, "face down, hiding", "4"),
    action("ladder/<int:number>/", {"host"}, "StepSitting", "38", move="place 1"),
]


def arrange(world):
    having_won(world.host, 4)
