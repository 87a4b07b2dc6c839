"""The trail, on other pages."""

from django import template
from django.urls import reverse

from games.accounts.models import User
from games.trail import display
from games.trail.queries import Progress, progress_of
from games.trail.steps import Step

register = template.Library()
register.simple_tag(display.farewell)


@register.simple_tag
def trail_progress(user: object) -> Progress:
    return progress_of(user if isinstance(user, User) else None)


@register.simple_tag
def step_address(step: Step) -> str:
    """The map, at that step."""
    return reverse("trail:map", query={"step": step.number}, fragment=f"step-{step.number}")
