"""Built in to every template: {{ user.shown_name|as_name }}."""

from django import template

from games.words.sentences import as_name

register = template.Library()
register.filter(as_name)
