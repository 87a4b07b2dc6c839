"""Games in lists."""

from django import template

from games.display import describe
from games.models import Game
from games.words.names import listed

register = template.Library()
register.filter("table_title", describe.title)
register.filter("house_rules", describe.house_rules)


@register.filter
def player_names(game: Game) -> str:
    return listed([seat.public_name for seat in game.seats.all()])


@register.simple_tag(takes_context=True)
def page_link(context: template.RequestContext, name: str, number: int) -> str:
    """This address at another page of one of its lists."""
    query = context.request.GET.copy()
    query[name] = str(number)
    return f"?{query.urlencode()}"
