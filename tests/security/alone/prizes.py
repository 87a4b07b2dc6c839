from tests.security.rule import NOBODY, action, page
from tests.security.school.roles import PUPIL

WINNERS = {"guest", "player", "child", "childs_device"}
OTHERS = {"visitor", "outsider", "host", "banned", "moderator", "superuser", "parent", "neighbour"}

RULES = [
    page("prizes/", WINNERS | OTHERS | PUPIL, "Card backs"),
    page("prizes/", WINNERS, 'value="circuits"'),
    action("prizes/use/", WINNERS, "User", prize="circuits"),
    action("prizes/use/", WINNERS, "User", prize="koala"),
    action("prizes/use/", NOBODY, "User", prize="space"),
]


def arrange(world):
    for role in WINNERS:
        for rung in (2, 3):
            getattr(world, role).rung_wins.get_or_create(rung=rung)
