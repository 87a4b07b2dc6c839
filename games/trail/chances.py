"""Each step's chance, as `trash-site simulate` measured it for someone who plays as Sharp does."""

from functools import cache
from pathlib import Path

from games.bots import SHARP

from .steps import Deal

FILE = Path(__file__).with_name("chances.txt")


def arguments(deal: Deal, own_spots: int) -> str:
    """Those of `simulate` for this game. They are the key, so no chance can be stale."""
    spots = [own_spots, *(each.head_start or deal.spots for each in deal.opponents)]
    flags = {
        "bots": ",".join([SHARP, *(each.level for each in deal.opponents)]),
        "spots": ",".join(map(str, spots)),
        "first": deal.first,
        "edition": deal.edition,
        "length": deal.options["length"],
    }
    if deal.wild != "J":
        flags["wild"] = ",".join(deal.wild.split()) or "none"
    switches = ["--upcard"] * deal.upcard + ["--last-turn"] * deal.last_turn
    return " ".join([*(f"--{name} {value}" for name, value in flags.items()), *switches])


def chance_of(deal: Deal, own_spots: int) -> int:
    """In per cent, to the nearest 5, which is as much as the measurement can tell."""
    return 5 * round(measured()[arguments(deal, own_spots)] / 5)


@cache
def measured() -> dict[str, float]:
    lines = FILE.read_text(encoding="ascii").splitlines()
    rows = (line.split("% ") for line in lines if not line.startswith("#"))
    return {key: float(share) for share, key in rows}
