"""Tables in lists."""

from django import template

from games.display import describe
from games.queries.tables.lobby import ListedTable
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


@register.simple_tag(takes_context=True)
def page_link(context: template.RequestContext, name: str, number: int) -> str:
    """This address at another page of one of its lists."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}"
