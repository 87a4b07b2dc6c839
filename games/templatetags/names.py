"""Built in to every template: {{ user.shown_name|as_name }}."""

from django import template

from games.words.names import as_name

register = template.Library()
register.filter(as_name)
