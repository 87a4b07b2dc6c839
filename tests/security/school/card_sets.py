from games.card_sets.services import make_set
from tests.security.rule import NOBODY, action, club, page

from .door import ANYONE, PUPILS
from .roles import CLASSROOM, LEADERS

GROWN_UPS, PARENT = ANYONE - PUPILS, {"parent"}
LOGGED_IN = GROWN_UPS - {"visitor", "banned"}
SET, PRINT = "card-sets/<slug:key>/", "card-sets/<slug:key>/print/"
DELETE = "card-sets/<int:set_id>/delete/"
PAIRS = "\n".join(f"{word}, {n}" for n, word in enumerate("abcdefghij"))

RULES = [
    page("card-sets/", GROWN_UPS, "/card-sets/times-7/"),
    page("card-sets/", LEADERS, "{class_set.name}"),
    page("card-sets/", PARENT, "{family_set.name}"),
    page(SET, GROWN_UPS, "3.OA.C.7", "times-7"),
    page(SET, LEADERS, "{class_set.name}", "{class_set.key}"),
    page(SET, PARENT, "{family_set.name}", "{family_set.key}"),
    action(SET, GROWN_UPS, "Game", "times-7"),
    action(SET, LEADERS, "Game", "{class_set.key}"),
    page(PRINT, GROWN_UPS, "needs a mat", "times-7"),
    page(PRINT, PARENT, "{family_set.name}", "{family_set.key}"),
    page(
        "t/<str:code>/seats/<int:seat>/cards/",
        {"player"},
        "Cards for",
        "{running.code}",
        "{players_seat.pk}",
    ),
    page(club("card-sets/"), LEADERS, "{class_set.name}", CLASSROOM),
    action(club("card-sets/"), LEADERS, "OwnSet", CLASSROOM, name="Letters", pairs=PAIRS),
    action(club(DELETE), LEADERS, "OwnSet", CLASSROOM, "{class_set.pk}"),
    action(club(DELETE), NOBODY, "OwnSet", "{other_classroom.pk}", "{class_set.pk}"),
    page("household/card-sets/", PARENT, "{family_set.name}"),
    action("household/card-sets/", LOGGED_IN, "OwnSet", name="Letters", pairs=PAIRS),
    action(f"household/{DELETE}", PARENT, "OwnSet", "{family_set.pk}"),
    action(f"household/{DELETE}", NOBODY, "OwnSet", "{class_set.pk}"),
]


def arrange(world):
    world.class_set = make_set(world.teacher, world.classroom.pk, "Kestrel 42", PAIRS)
    world.family_set = make_set(world.parent, None, "Attic 42", PAIRS)
