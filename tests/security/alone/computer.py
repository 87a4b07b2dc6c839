from tests.security.rule import action, page

from .prizes import EVERYONE

SET_UP = {"edition": "bicycle", "length": "short", "opponents": "gizmo", "level": "sharp"}

RULES = [
    page("computer/", EVERYONE, "Misses nothing"),
    action("computer/", EVERYONE, "Game", **SET_UP),
]


def arrange(world):
    """A set-up needs nothing that is stored."""
