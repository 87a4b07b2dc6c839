"""No role's browser is a station. tests/classes/test_stations.py has those that are."""

from games.classes.services import stations
from tests.security.rule import NOBODY, action, club, page
from tests.support import factories as f

from .door import ANYONE, UNASKED
from .roles import CLASSROOM, LEADERS

CLASS, CODE = "{station_class.pk}", "{new_station.code}"
CLAIM, END = "station/<str:code>/", club("stations/<int:station_id>/end/")

RULES = [
    page(club("stations/"), LEADERS, "/station/{new_station.code:.4}", CLASS),
    action(club("stations/"), LEADERS, "Station", CLASS, hands="2", days="7"),
    action(END, LEADERS, "Station", CLASS, "{new_station.pk}"),
    action(END, NOBODY, "Station", CLASSROOM, "{new_station.pk}"),
    action(club("stations/call/"), LEADERS, "Membership", CLASS, pupil="{at_station.pk}"),
    action(club("stations/call/"), NOBODY, "Membership", CLASSROOM, pupil="{at_station.pk}"),
    page(CLAIM, ANYONE, "Make this tablet a station", CODE),
    page(CLAIM, NOBODY, "{at_station.nickname}", CODE),
    action(CLAIM, UNASKED, "Station", CODE),
    action(CLAIM, ANYONE, "Station", CODE, leave="yes"),
    action(CLAIM, NOBODY, "Station", "ACDE-3479-HJKM", leave="yes"),
    page("station/", NOBODY, "{at_station.nickname}"),
    action("station/", NOBODY, "Game", pupil="{at_station.pk}", leave="yes"),
    action("station/next/", NOBODY, "Game", after="ACDE3479"),
    page("station/about/", NOBODY, "{station_class.name}"),
]


def arrange(world):
    world.station_class = world.another_class("Class Owl")
    world.at_station = f.pupil(world.station_class, "Stu Stationer")
    stations.claim(stations.open_station(world.station_class.pk, world.teacher, 2, 7).code)
    world.new_station = stations.open_station(world.station_class.pk, world.teacher, 2, 7)
