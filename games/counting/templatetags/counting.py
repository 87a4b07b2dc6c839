"""The way to the report, on a household's page."""

from django import template

from games.counting.queries.learners import has_child_who_counts

register = template.Library()
register.filter(has_child_who_counts)
