"""The ways to the report's pages."""

from django import template

from games.counting.queries.learners import has_child_who_counts

register = template.Library()
register.filter(has_child_who_counts)


@register.simple_tag(takes_context=True)
def report_url(context: template.Context, page: str, *args: int) -> str:
    """Of another page of the report that is being drawn, for the same period."""
    return str(context["asked"].address(page, *args))
