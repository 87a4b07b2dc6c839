"""A pupil's tables and data."""

from tests.security.rule import NOBODY, action, club, page
from tests.security.school.roles import CLASS, CLASSROOM, LEADERS, PUPIL, TEACHER
from tests.support import factories as f

WAITING, RUNNING, FINISHED = (f"{{pupils_{state}.code}}" for state in ("room", "game", "result"))
SUPERUSER, STAFF = {"superuser"}, {"superuser", "moderator"}
ADA = "{pupil.pk}"


def table(tail):
    return f"t/<str:code>/{tail}"


RULES = [
    page(table(""), CLASS, "{pupil.nickname}", WAITING),
    page(table(""), CLASS, "{pupil.nickname}", FINISHED),
    page(table(""), CLASS, 'data-status="playing"', RUNNING),
    page(table("state/"), CLASS, "{pupils_game.seed_hash}", RUNNING),
    page(table("fair/"), CLASS, "{pupils_game.seed_hash}", RUNNING),
    page(table("qr.svg"), CLASS, "<svg xmlns", WAITING),
    page(table("record.json"), CLASS, '"seed"', FINISHED),
    page(table("replay/"), CLASS, "The cards are dealt", FINISHED, query="reveal=1"),
    page("join/", CLASS, f"/t/{WAITING}/", query=f"code={WAITING}"),
    action(table("join/"), LEADERS, "Seat", WAITING),
    action(table("household/"), TEACHER, "Seat", WAITING, person="{teacher.pk}"),
    action(table("household/"), NOBODY, "Seat", WAITING, person="{child.pk}"),
    action(table("rematch/"), PUPIL, "Game", FINISHED),
    action("again/", PUPIL, "Game", game=FINISHED),
    action("people/<int:person_id>/challenge/", CLASS, "Game", "{classmate.pk}"),
    action("people/<int:person_id>/challenge/", {"other_teacher"}, "Game", "{other_pupil.pk}"),
    page(club("about/"), LEADERS, "{classroom.invitation}", CLASSROOM),
    page(club("players/<int:pupil_id>/data.json"), LEADERS, "trash-account/1", CLASSROOM, ADA),
    page(
        *(club("players/<int:pupil_id>/data.json"), NOBODY, "trash-account/1"),
        *(CLASSROOM, "{other_pupil.pk}"),
    ),
    action(club("remove/<int:member_id>/"), LEADERS, "User", CLASSROOM, ADA),
    action(club("remove/<int:member_id>/"), TEACHER, "Membership", CLASSROOM, "{helper.pk}"),
    action(club("remove/<int:member_id>/"), NOBODY, "User", CLASSROOM, "{other_pupil.pk}"),
    action(club("close/"), TEACHER, "User", CLASSROOM),
    action(club("leave/"), LEADERS, "Membership", CLASSROOM),
    page("admin/accounts/user/", STAFF, "Pupil in {classroom.name}", query="kind=pupil"),
    page("admin/accounts/user/<path:object_id>/change/", STAFF, "{pupil.guest_name}", ADA),
    page("admin/games/game/<path:object_id>/change/", SUPERUSER, FINISHED, "{pupils_result.pk}"),
    page("admin/games/club/<path:object_id>/change/", SUPERUSER, "{pupil.guest_name}", CLASSROOM),
]


def arrange(world):
    world.pupils_room = f.waiting(world.pupil)
    world.pupils_game = f.playing(world.classmate, "easy")
    world.pupils_result = f.play(f.playing(world.pupil, "easy", spots=2))
