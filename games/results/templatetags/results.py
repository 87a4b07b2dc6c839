"""A person's own records, for their page: {% records player %}."""

from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import User
from games.results.records import Bests, Moment, bests_of, latest_games, moments_of

register = template.Library()


class Record(NamedTuple):
    name: str
    picture: str
    figure: int
    unit: str
    address: str  # of its moment. Empty until there is one


class Bar(NamedTuple):
    """In per cent of the chart, as text: a template would give a float a decimal comma."""

    x: str
    y: str
    height: str
    is_won: bool


@register.inclusion_tag("results/profile/_records.html")
def records(player: User) -> dict[str, Any]:
    """It names private games, so it is for them and their parents alone."""
    games = latest_games(player.pk)
    if not games:
        return {}
    bests = bests_of(player.pk)
    top, places = max(1, *(chain for chain, _won in games)), max(len(games), 12)
    heights = [100 * max(chain, 0.15) / top for chain, _won in games]
    return {
        "records": _records(bests, moments_of(player.pk, bests)),
        "bars": [
            Bar(f"{100 * at / places:.1f}", f"{100 - height:.1f}", f"{height:.1f}", games[at][1])
            for at, height in enumerate(heights)
        ],
        "bar_width": f"{78 / places:.1f}",
        "top": top,
        "wins": sum(won for _chain, won in games),
    }


def _records(bests: Bests, moments: dict[str, Moment]) -> list[Record]:
    words = {
        "chain": (_("Longest chain"), "chain", ngettext("card", "cards", bests.chain)),
        "turns_to_win": (
            _("Quickest hand"),
            "quick",
            ngettext("turn", "turns", bests.turns_to_win),
        ),
        "comeback": (
            _("Biggest comeback"),
            "comeback",
            ngettext("card behind", "cards behind", bests.comeback),
        ),
        "run": (_("Best run"), "run", ngettext("win in a row", "wins in a row", bests.run)),
    }
    return [
        Record(
            name, f"games/art/facts/{art}.svg", getattr(bests, key), unit, _link(moments.get(key))
        )
        for key, (name, art, unit) in words.items()
    ]


def _link(moment: Moment | None) -> str:
    if moment is None:
        return ""
    query = {"move": moment.move} | ({"until": moment.until} if moment.until > moment.move else {})
    return reverse("table:replay", args=[moment.code], query=query)
