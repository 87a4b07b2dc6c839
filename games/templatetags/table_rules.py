"""A table's rules, for its waiting room and its menu."""

from django import template

from games.display import describe

register = template.Library()
register.filter(describe.how_it_plays)
register.filter(describe.terms)
