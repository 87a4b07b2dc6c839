from games.classes.services import logins
from games.people.queries.login_cards import login_card_token
from tests.security.rule import NOBODY, action, club, page
from tests.support import factories as f

from .roles import CLASSROOM, LEADERS, PLAYING_PUPIL, PUPIL

ACCOUNTS = LEADERS | {"other_teacher", "outsider", "player", "host", "moderator", "superuser"}
ACCOUNTS |= {"parent", "neighbour"}
PUPILS = PUPIL | PLAYING_PUPIL | {"other_pupil"}
UNASKED = PUPILS | {"visitor", "guest", "banned"}
ANYONE = UNASKED | ACCOUNTS  # but a family's child, who meets the gate
DOOR, CARD = "in/<str:code>/", "card/<slug:token>/"
OPEN, CODE, DEE = "{open_class.pk}", "{open_class.door_code}", "{at_door.pk}"

RULES = [
    action(club("door/open/"), LEADERS, "Club", CLASSROOM),
    action(club("door/close/"), LEADERS, "Club", OPEN),
    action(club("door/undo/<int:pupil_id>/"), LEADERS, "Membership", OPEN, DEE),
    action(club("door/undo/<int:pupil_id>/"), NOBODY, "Membership", CLASSROOM, DEE),
    page(club("door/code.svg"), LEADERS, 'class="qrline"', OPEN),
    page(club("cards/"), LEADERS, "{pupils_card}", CLASSROOM),
    action(club("cards/renew/"), LEADERS, "Membership", CLASSROOM),
    action(club("cards/renew/<int:pupil_id>/"), LEADERS, "Membership", CLASSROOM, "{pupil.pk}"),
    action(club("cards/renew/<int:pupil_id>/"), NOBODY, "Membership", CLASSROOM, DEE),
    action(club("cards/bring-in/"), LEADERS, "PupilLogin", OPEN),
    action(club("cards/bring-in/<int:pupil_id>/"), LEADERS, "PupilLogin", OPEN, "{by_card.pk}"),
    action(club("cards/bring-in/<int:pupil_id>/"), NOBODY, "PupilLogin", CLASSROOM, "{by_card.pk}"),
    page(DOOR, ANYONE, "{at_door.nickname}", CODE),
    page(DOOR, NOBODY, "{at_door.nickname}", "ACDE-3479-HJKM"),
    action(DOOR, UNASKED, "Session", CODE, pupil=DEE),
    action(DOOR, ANYONE, "Session", CODE, pupil=DEE, leave="yes"),
    action(DOOR, NOBODY, "Session", CODE, pupil="{classmate.pk}", leave="yes"),
    page("in/", ANYONE, "/in/{open_class.door_code:.4}", query=f"code={CODE}"),
    page("in/", NOBODY, "{at_door.nickname}"),
    action("in/", NOBODY, "Session", pupil=DEE, leave="yes"),
    page(CARD, NOBODY, "{pupil.nickname}", "{pupils_card}"),  # it only leads on, to the next
    page(CARD, NOBODY, "{pupil.nickname}", "{pupils_card}0"),
    page("card/", NOBODY, "{pupil.nickname}"),
    action("card/", NOBODY, "Session", pupil="{pupil.pk}", leave="yes"),
    action(CARD, UNASKED, "Session", "{pupils_card}"),
    action(CARD, ANYONE, "Session", "{pupils_card}", leave="yes"),
    action(CARD, NOBODY, "Session", "{pupils_card}0", leave="yes"),
    action("next-player/", PUPILS, "Session"),
]


def arrange(world):
    world.open_class = world.another_class("Class Wren")
    world.at_door = f.pupil(world.open_class, "Dee Doorstep")
    logins.open_door(world.open_class.pk, world.teacher)
    world.open_class.refresh_from_db()
    world.at_door.memberships.update(is_in=True)
    world.pupils_card = login_card_token(world.pupil.memberships.get())
    for name in ("Fay", "Gil"):
        world.by_card = f.pupil(world.open_class, name)
        logins.begin(world.by_card.memberships.get(), tablet=name, may_be_at_home=True)
