from tests.security.rule import Rule, club, page

from .roles import CLASSROOM, LEADERS

RULES = [
    page(club("board/"), LEADERS, "Start a round", CLASSROOM),
    # It changes only a lease, which these tests overlook: see tests/rounds/test_board.py.
    Rule(club("here/"), (CLASSROOM,)),
]


def arrange(world):
    pass
