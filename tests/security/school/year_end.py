from games.classes.services import year_end
from tests.security.rule import NOBODY, action, club, page
from tests.support import factories as f

from .door import ACCOUNTS, ANYONE, PUPILS
from .roles import CLASSROOM, TEACHER

CLASS, LINK = "{leaving_class.pk}", "pupils/<str:code>/"
WITHDRAW = club("year-end/<int:handover_id>/withdraw/")

RULES = [
    page(club("year-end/"), TEACHER, "{handover.code}", CLASS),
    action(club("year-end/"), TEACHER, "Handover", CLASS, pupil="{leaver.pk}"),
    action(club("year-end/"), NOBODY, "Handover", CLASSROOM, pupil="{leaver.pk}"),
    action(WITHDRAW, TEACHER, "Handover", CLASS, "{handover.pk}"),
    action(WITHDRAW, NOBODY, "Handover", CLASSROOM, "{handover.pk}"),
    action(club("year-end/afresh/"), TEACHER, "User", "{ended_class.pk}", sure="on"),
    action(club("year-end/afresh/"), NOBODY, "User", "{ended_class.pk}"),
    action(club("year-end/afresh/"), NOBODY, "User", CLASS, sure="on"),
    page(LINK, ANYONE - PUPILS, "{leaving_class.name}", "{handover.code}"),
    page(LINK, NOBODY, "{leaver.nickname}", "{handover.code}"),
    action(LINK, {"other_teacher"}, "User", "{handover.code}", club="{other_classroom.pk}"),
    action(LINK, ACCOUNTS, "User", "{handover.code}", name="Class Crane"),
    action(LINK, NOBODY, "User", "ACDE3479HJKMACDE3479", name="Class Crane"),
]


def arrange(world):
    world.ended_class = world.another_class("Class Swift")
    f.pupil(world.ended_class, "Eve Ender")
    world.leaving_class = world.another_class("Class Lark")
    world.leaver = f.pupil(world.leaving_class, "Lou Leaver")
    world.handover = year_end.offer(world.leaving_class.pk, world.teacher, {str(world.leaver.pk)})
