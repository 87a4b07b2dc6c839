"""Today's puzzles, for any page: {% puzzles_today as daily %}."""

from typing import NamedTuple

from django import template

from games.puzzles.views import diary_for

register = template.Library()


class Today(NamedTuple):
    sizes: list[tuple[int, int]]  # each with its stars, of which an unsolved one has none
    solved: int
    streak: int


@register.simple_tag(takes_context=True)
def puzzles_today(context: template.RequestContext) -> Today:
    diary = diary_for(context.request)
    solves = diary.of_day(diary.today)
    sizes = [(size, solve.stars if solve else 0) for size, solve in solves.items()]
    return Today(sizes, sum(solve is not None for solve in solves.values()), diary.streak)
