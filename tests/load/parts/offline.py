"""The parts that need no server."""

import json
import subprocess
import sys
from collections.abc import AsyncIterator

from .. import rules_speed, scale
from ..options import Options
from ..report import Row


async def rules(options: Options) -> AsyncIterator[Row]:
    yield Row("moves per CPU second", rules_speed.measure())


async def pages(options: Options) -> AsyncIterator[Row]:
    is_over = scale.main(["--accounts", str(options.accounts)])
    yield Row("any page over its limits (1 is yes)", is_over, most=0)


async def home(options: Options) -> AsyncIterator[Row]:
    words = [sys.executable, "-m", "tests.load.home_page", str(options.history)]
    printed = subprocess.run(words, cwd=scale.ROOT, check=True, stdout=subprocess.PIPE).stdout
    for opponents, cpu in json.loads(printed).items():
        yield Row(f"CPU, with {options.history:,} games against {opponents} people", cpu, "ms", 50)
