from games.clubs.services import membership
from tests.security.rule import NOBODY, action, club, page
from tests.support import factories as f

from .roles import LEADERS

CLASS, ASKER = "{wanted_class.pk}", "{asker.pk}"

RULES = [
    page(club("about/"), LEADERS, "Ivy Asker", CLASS),
    page(club("board/"), NOBODY, "Ivy Asker", CLASS),
    action(club("requests/"), LEADERS, "Membership", CLASS, yes=ASKER),
    action(club("requests/"), LEADERS, "JoinRequest", CLASS, no=ASKER),
    page(club("asked/"), {"other_teacher"}, "You have asked to join", CLASS),
    action(club("asked/"), {"other_teacher"}, "JoinRequest", CLASS),
]


def arrange(world):
    world.wanted_class, world.asker = world.another_class("Class Wren"), f.account("Ivy Asker")
    f.pupil(world.wanted_class)
    for person in (world.asker, world.other_teacher):
        membership.join_club(world.wanted_class, person)
