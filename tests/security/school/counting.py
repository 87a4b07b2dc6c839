from tests.counting.scenes import counting, fits
from tests.security.rule import action

MOVE, TABLE = "t/<str:code>/move/", "{counting_table.code}"
VERSION = "{counting_table.version}"

RULES = [action(MOVE, {"childs_device"}, "FirstTap", TABLE, tap="2", version=VERSION)]


def arrange(world):
    world.counting_table, _ = counting("dots", fits(7), world.childs_device)
