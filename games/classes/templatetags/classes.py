"""What other subjects' pages show of a class."""

from django import template

from games.classes.queries.stations import stations_of
from games.models import Club

register = template.Library()


@register.filter
def has_a_station(club: Club) -> bool:
    return stations_of(club).exclude(tablet="").exists()
