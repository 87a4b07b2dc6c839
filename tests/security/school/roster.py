from games.clubs.services import membership
from tests.security.rule import NOBODY, Rule, action, club, page
from tests.support import factories as f

from .roles import CLASSROOM, LEADERS, TEACHER

PUPILS_PAGE = club("players/<int:pupil_id>/")
ELSEWHERE = "{other_classroom.pk}", "{pupil.pk}"  # which the other teacher might try

RULES = [
    page(club("players/"), LEADERS, "Ada Quillfeather", CLASSROOM),
    action(club("players/add/"), LEADERS, "User", CLASSROOM, name="Zed", add="0", seen="0"),
    page(PUPILS_PAGE, LEADERS, "Ada Quillfeather", CLASSROOM, "{pupil.pk}"),
    action(PUPILS_PAGE, LEADERS, "User", CLASSROOM, "{pupil.pk}", nickname="Zed", avatar="owl"),
    page(PUPILS_PAGE, NOBODY, "Ada Quillfeather", *ELSEWHERE),
    action(PUPILS_PAGE, NOBODY, "User", *ELSEWHERE, nickname="Zed", avatar="owl"),
    action(PUPILS_PAGE, NOBODY, "User", CLASSROOM, "{helper.pk}", nickname="Zed", avatar="owl"),
    Rule(club("players/"), (CLASSROOM,), form={"names": "Name\tAge\nZed Yo\t6\nBo Xi\t7\n12"}),
    action(club("helpers/<int:member_id>/add/"), NOBODY, "Membership", CLASSROOM, "{pupil.pk}"),
    action(club("hand-over/<int:member_id>/"), NOBODY, "Membership", CLASSROOM, "{pupil.pk}"),
    action(
        club("helpers/<int:member_id>/add/"),
        TEACHER,
        "Membership",
        "{staff_room.pk}",
        "{colleague.pk}",
    ),
    action(
        club("helpers/<int:member_id>/remove/"), TEACHER, "Membership", CLASSROOM, "{helper.pk}"
    ),
]


def arrange(world):
    world.staff_room, world.colleague = world.another_class("Staff Room"), f.account("Cora")
    membership.join_club(world.staff_room, world.colleague)
