"""The trail, on other pages."""

from django import template

from games.accounts.models import User
from games.trail import display
from games.trail.queries import Progress, progress_of

register = template.Library()
register.simple_tag(display.farewell)
register.simple_tag(display.address_of, name="step_address")


@register.simple_tag
def trail_progress(user: object) -> Progress:
    return progress_of(user if isinstance(user, User) else None)
