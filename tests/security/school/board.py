from tests.security.rule import Rule, club, page

from .roles import CLASSROOM, LEADERS

RULES = [
    page(club("board/"), LEADERS, "Start a round", CLASSROOM),
    page(club("board/"), LEADERS, "{open_class.door_code}", "{open_class.pk}"),
    page(club("board/"), LEADERS, "Eyes on me", "{busy_class.pk}"),
    page(club("board/"), LEADERS, "Every table is paused", "{paused_class.pk}"),
    page(club("board/"), LEADERS, "See the podium", "{proud_class.pk}"),
    # It changes only a lease, which these tests overlook: see tests/rounds/test_board.py.
    Rule(club("here/"), (CLASSROOM,), form={"board": "1"}),
]


def arrange(world):
    pass
