from games.services.clubs import membership
from tests.security.rule import action, club, page
from tests.support import factories as f

from .roles import CLASSROOM, LEADERS, TEACHER

PUPILS_PAGE = club("players/<int:pupil_id>/")

RULES = [
    page(club("players/"), LEADERS, "Ada Quillfeather", CLASSROOM),
    action(club("players/add/"), LEADERS, "User", CLASSROOM, name="Zed", add="0", seen="0"),
    page(PUPILS_PAGE, LEADERS, "Ada Quillfeather", CLASSROOM, "{pupil.pk}"),
    action(PUPILS_PAGE, LEADERS, "User", CLASSROOM, "{pupil.pk}", nickname="Zed", avatar="owl"),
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
    world.staff_room, world.colleague = f.club(world.teacher, "Staff Room"), f.account("Cora")
    membership.join_club(world.staff_room, world.colleague)
