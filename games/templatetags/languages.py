"""The languages that a picker offers."""

from typing import NamedTuple

from django import template
from django.conf import settings
from django.utils.translation import get_language

register = template.Library()


class Choice(NamedTuple):
    code: str
    name: str
    is_current: bool


@register.simple_tag
def language_choices() -> list[Choice]:
    """Each under its own name, which Django's `get_available_languages` would translate."""
    return [Choice(code, name, code == get_language()) for code, name in settings.LANGUAGES]
