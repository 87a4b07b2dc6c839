"""A move of two children who each have a card set, against the same move with plain cards."""

from collections.abc import AsyncIterator

from ..client import drop_all, open_tables
from ..options import Options
from ..plans import Plan
from ..report import Row, ratio
from ..servers import Site
from ..traffic import Cost, play, total

CARDS = {"plain cards": ("numerals", "numerals"), "two sets": ("ten-frames", "times-7")}
STYLES = ("guided", "counting")  # the second also stores each first tap
PLANS = {
    (style, cards): Plan(ways=tuple((style, key) for key in keys))
    for style in STYLES
    for cards, keys in CARDS.items()
}
TURNS = 4  # each plan has as many, one after the other, in case the machine drifts
MOST_TIMES = 1.1


async def run(options: Options) -> AsyncIterator[Row]:
    games, costs = options.games, {name: list[Cost]() for name in PLANS}
    plans = [plan._replace(deal=n) for n in range((TURNS + 1) * games) for plan in PLANS.values()]
    with Site() as site:
        dealt = await site.open(plans)
        for turn in range(TURNS + 1):
            batch = dealt[turn * games * len(PLANS) :][: games * len(PLANS)]
            for place, name in enumerate(PLANS):
                tables = await open_tables(site, batch[place :: len(PLANS)])
                costs[name].append(await play(site, tables))
                drop_all(tables)
                await site.settle()
    for style in STYLES:
        plain, sets = totals = [total(costs[style, cards][1:]) for cards in CARDS]  # warmed up
        for cards, cost in zip(CARDS, totals, strict=True):
            yield Row(f"{style}, {cards}: CPU per move", cost.cpu_ms, "ms")
            yield Row(f"{style}, {cards}: bytes per viewer", cost.bytes_per_viewer / 1000, "KB")
        times = ratio(sets.cpu_ms, plain.cpu_ms)
        yield Row(f"{style}: two sets against plain", times, "times", MOST_TIMES)
