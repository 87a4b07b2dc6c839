"""The parts that need no server."""

from collections.abc import AsyncIterator

from .. import rules_speed, scale
from ..options import Options
from ..report import Row


async def rules(options: Options) -> AsyncIterator[Row]:
    yield Row("moves per CPU second", rules_speed.measure())


async def pages(options: Options) -> AsyncIterator[Row]:
    is_over = scale.main(["--accounts", str(options.accounts)])
    yield Row("any page over its limits (1 is yes)", is_over, most=0)
