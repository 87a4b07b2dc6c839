from games.rounds.services import leading
from tests.security.rule import NOBODY, action, club, page
from tests.security.school.roles import CLASS, CLASSROOM, LEADERS, PLAYING_PUPIL, PUPIL
from tests.support import factories as f

BUSY, PAUSED = "{busy_class.pk}", "{paused_class.pk}"
BUSY_CLASS = LEADERS | PLAYING_PUPIL
TABLE, SEAT = "{busy_seat.game.code}", "{busy_seat.pk}"
SET_UP = {"edition": "bicycle", "length": "hand", "speed": "fast"}
CUP, HAND_OVER = club("cups/<int:cup_id>/"), club("round/hand-over/<int:seat>/")

RULES = [
    page(club("set-up/"), LEADERS, "Save the set-up", CLASSROOM),
    action(club("set-up/"), LEADERS, "Club", CLASSROOM, **SET_UP),
    action(club("set-up/"), LEADERS, "User", CLASSROOM, **{"for": "all"}, card_set="dots"),
    action(club("round/start/"), LEADERS, "Round", CLASSROOM, seen="0"),
    action(club("round/start/"), NOBODY, "Round", BUSY),
    action(club("round/take-part/"), LEADERS, "Membership", "{staff_room.pk}", plays="on"),
    action(club("round/take-part/"), LEADERS, "Membership", CLASSROOM, plays="on"),
    action(club("round/latecomers/"), LEADERS, "Game", BUSY),
    action(club("round/pause/"), LEADERS, "Round", BUSY),
    action(club("round/resume/"), LEADERS, "Round", PAUSED),
    action(club("round/end/"), LEADERS, "Game", BUSY),
    action(HAND_OVER, LEADERS, "Seat", BUSY, SEAT),
    action(HAND_OVER, NOBODY, "Seat", CLASSROOM, SEAT),
    page(club("cups/new/"), LEADERS, "Start the cup", CLASSROOM),
    action(club("cups/new/"), LEADERS, "Cup", CLASSROOM, length="3"),
    page(CUP, BUSY_CLASS, "Round 1 of 3", BUSY, "{cup.pk}"),
    page(CUP, NOBODY, "Round 1 of 3", CLASSROOM, "{cup.pk}"),
    page(club("about/"), CLASS, "{classroom.name}", CLASSROOM),
    page(club(""), PUPIL, "{classroom.name}", CLASSROOM),
    page(club(""), LEADERS, "/board/", CLASSROOM),
    action(club("cups/<int:cup_id>/end/"), LEADERS, "Cup", BUSY, "{cup.pk}"),
    action(club("cups/<int:cup_id>/end/"), NOBODY, "Cup", CLASSROOM, "{cup.pk}"),
    page(CUP, LEADERS, "podium", "{proud_class.pk}", "{won_cup.pk}"),
    page("t/<str:code>/", BUSY_CLASS, 'data-status="playing"', TABLE),
    page("t/<str:code>/", LEADERS, 'data-status="playing"', "{paused_table.code}"),
    page("t/<str:code>/", LEADERS, 'id="result"', "{won_table.code}"),
    # A round's table has no host.
    action("t/<str:code>/speed/", NOBODY, "Game", TABLE, speed="fast"),
    action("t/<str:code>/rematch/", NOBODY, "Game", "{won_table.code}"),
]


def arrange(world):
    world.busy_class = world.another_class("Class Robin")
    world.paused_class = world.another_class("Class Finch")
    world.playing_pupil, _ = (f.pupil(world.busy_class, is_here=True) for _ in range(2))
    world.cup = leading.start_cup(world.busy_class.pk, world.teacher, 3)
    world.busy_seat = world.playing_pupil.seats.get()
    f.pupil(world.busy_class, "Late", is_here=True)
    f.pupil(world.paused_class, is_here=True)
    world.paused_table = leading.start_round(world.paused_class.pk, world.teacher).tables.get()
    leading.pause_round(world.paused_class.pk, world.teacher, True)
    world.proud_class = world.another_class("Class Swift")
    for _ in range(2):
        f.pupil(world.proud_class, is_here=True)
    world.won_cup = leading.start_cup(world.proud_class.pk, world.teacher, 1)
    world.won_table = f.play(world.won_cup.rounds.get().tables.get())
    leading.end_cup(world.proud_class.pk, world.teacher, world.won_cup.pk)
