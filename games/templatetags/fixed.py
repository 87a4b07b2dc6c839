"""{% include_fixed "partial.html" %}, for a partial that depends on nothing but its language.

A whole table is rendered for each player at every deal and ending, which is part of a move's cost.
"""

from functools import cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def include_fixed(name: str, **constants: str) -> str:
    """The partial is given `constants`, and nothing else."""
    render = _rendered.__wrapped__ if settings.DEBUG else _rendered
    return render(name, get_language(), **constants)


@cache
def _rendered(name: str, language: str, **constants: str) -> str:
    return render_to_string(name, constants)
