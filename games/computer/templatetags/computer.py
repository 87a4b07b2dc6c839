"""The ladder, on other pages."""

from collections.abc import Sequence

from django import template

from games.accounts.models import User
from games.computer import display
from games.computer.queries import progress_of
from games.tables.queries.table import Player, Setup

register = template.Library()


@register.simple_tag
def next_rung(user: object) -> display.ShownRung:
    """In one query, or none for a visitor. It is won only once the whole ladder is."""
    progress = progress_of(user if isinstance(user, User) else None)
    return display.shown_rung(progress.next_rung, progress)


@register.simple_tag
def farewell(setup: Setup, players: Sequence[Player]) -> display.Farewell:
    return display.farewell(setup.rung, players)
