from games.services.rounds import cups, leading
from tests.security.rule import NOBODY, action, club, page
from tests.security.school.roles import CLASS, CLASSROOM, LEADERS, TEACHER
from tests.support import factories as f

BUSY, PAUSED = "{busy_class.pk}", "{paused_class.pk}"
SET_UP = {"edition": "bicycle", "length": "hand", "speed": "fast"}
CUP, HAND_OVER = club("cups/<int:cup_id>/"), club("round/hand-over/<int:seat>/")

RULES = [
    page(club("set-up/"), LEADERS, "Save the set-up", CLASSROOM),
    action(club("set-up/"), LEADERS, "Club", CLASSROOM, **SET_UP),
    action(club("round/start/"), LEADERS, "Round", CLASSROOM, seen="0"),
    action(club("round/start/"), NOBODY, "Round", BUSY),
    action(club("round/take-part/"), LEADERS, "Membership", CLASSROOM, plays="on"),
    action(club("round/latecomers/"), TEACHER, "Game", BUSY),
    action(club("round/pause/"), TEACHER, "Round", BUSY),
    action(club("round/resume/"), TEACHER, "Round", PAUSED),
    action(club("round/end/"), TEACHER, "Game", BUSY),
    action(HAND_OVER, TEACHER, "Seat", BUSY, "{busy_seat.pk}"),
    action(HAND_OVER, NOBODY, "Seat", CLASSROOM, "{busy_seat.pk}"),
    page(club("cups/new/"), LEADERS, "Start the cup", CLASSROOM),
    action(club("cups/new/"), LEADERS, "Cup", CLASSROOM, length="3"),
    page(CUP, TEACHER, "Round 1 of 3", BUSY, "{cup.pk}"),
    page(CUP, NOBODY, "Round 1 of 3", CLASSROOM, "{cup.pk}"),
    page(club(""), CLASS, "{classroom.name}", CLASSROOM),
    action(club("cups/<int:cup_id>/end/"), TEACHER, "Cup", BUSY, "{cup.pk}"),
    action(club("cups/<int:cup_id>/end/"), NOBODY, "Cup", CLASSROOM, "{cup.pk}"),
]


def arrange(world):
    world.busy_class = f.club(world.teacher, "Class Wren")
    world.paused_class = f.club(world.teacher, "Class Finch")
    first, _ = (f.pupil(world.busy_class, is_here=True) for _ in range(2))
    world.cup = cups.start_cup(world.busy_class.pk, world.teacher, 3)
    world.busy_seat = first.seats.get()
    f.pupil(world.busy_class, "Late", is_here=True)
    f.pupil(world.paused_class, is_here=True)
    leading.start_round(world.paused_class.pk, world.teacher)
    leading.pause_round(world.paused_class.pk, world.teacher, True)
