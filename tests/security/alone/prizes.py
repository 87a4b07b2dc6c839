from tests.security.rule import NOBODY, action, page
from tests.security.school.roles import PUPIL
from tests.trail.support import having_won

WINNERS = {"guest", "player", "child", "childs_device"}
OTHERS = {"visitor", "outsider", "host", "banned", "moderator", "superuser", "parent", "neighbour"}
EVERYONE = WINNERS | OTHERS | PUPIL

RULES = [
    page("prizes/", EVERYONE, "Great moments"),
    page("prizes/", WINNERS, 'value="circuits"'),
    action("prizes/use/", WINNERS, "User", prize="circuits"),
    action("prizes/use/", WINNERS, "User", prize="koala"),
    action("prizes/use/", NOBODY, "User", prize="space"),
    page("prizes/new/", WINNERS, 'data-sticker="circuits"'),
    action("prizes/new/", NOBODY, "ShownSticker"),
]


def arrange(world):
    for role in WINNERS:
        having_won(getattr(world, role), 2, 3)
