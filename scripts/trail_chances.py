"""Measures the chance of each step of the trail, at each head start, unless it is known already."""

import os
import re
from io import StringIO

import django
from django.core.management import call_command

from games.trail.chances import FILE, arguments, measured
from games.trail.steps import STEPS, Deal

GAMES = 2500


def share(flags: str) -> float:
    report = StringIO()
    call_command("simulate", "--seed", "0", "--games", str(GAMES), *flags.split(), stdout=report)
    found = re.search(r"Seat 0 .* ([\d.]+)%  ", report.getvalue())
    assert found is not None
    return float(found[1])


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "trash_site.settings")
    django.setup()
    deals = [step.play for step in STEPS.values() if isinstance(step.play, Deal)]
    wanted = {
        arguments(deal, spots): None for deal in deals for spots in range(deal.spots_for(0), 0, -1)
    }
    known = measured()
    lines = [
        f"{known[flags] if flags in known else share(flags):4.1f}% {flags}" for flags in wanted
    ]
    heading = f"# Seat 0's wins in `trash-site simulate --seed 0 --games {GAMES}`, and these flags."
    FILE.write_text("\n".join([heading, *lines, ""]), encoding="ascii")


if __name__ == "__main__":
    main()
