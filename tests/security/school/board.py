from tests.security.rule import action, club, page

from .roles import CLASS, CLASSROOM, LEADERS

RULES = [
    page(club("board/"), LEADERS, "Start a round", CLASSROOM),
    action(club("here/"), CLASS, "Membership", CLASSROOM),
]


def arrange(world):
    pass
