"""Tables in lists."""

from django import template

from games.display import describe
from games.queries.tables.lobby import ListedTable
from games.queries.tables.public_lists import Choice
from games.words.sentences import listed_names

register = template.Library()


@register.filter
def rules_in_brief(table: describe.Described) -> str:
    return " · ".join([describe.title(table), *describe.house_rules(table)])


@register.filter
def player_names(table: ListedTable) -> str:
    return listed_names([seat.name for seat in table.seats])


@register.filter
def other_names(table: ListedTable) -> str:
    return listed_names([seat.name for seat in table.others]) if table.others else ""


@register.simple_tag
def page_link(choice: Choice, name: str, number: int) -> str:
    """The lobby at another page of one of its lists."""
    return f"?{choice.query_with(**{name: number})}"
