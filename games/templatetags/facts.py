"""{% facts_of setup players as facts %}, for a game that is over."""

from django import template

from games.display.facts import facts_of

register = template.Library()
register.simple_tag(facts_of)
