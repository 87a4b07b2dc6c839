"""The ladder, on other pages."""

from collections.abc import Sequence

from django import template

from games.accounts.models import User
from games.display import rungs
from games.queries.computer.rung_wins import progress_of
from games.queries.tables.table import Player, Setup

register = template.Library()


@register.simple_tag
def next_rung(user: object) -> rungs.ShownRung:
    """In one query, or none for a visitor. It is won only once the whole ladder is."""
    progress = progress_of(user if isinstance(user, User) else None)
    return rungs.shown_rung(progress.next_rung, progress)


@register.simple_tag
def farewell(setup: Setup, players: Sequence[Player]) -> rungs.Farewell:
    return rungs.farewell(setup.rung, players, is_newly_won=setup.rung_is_newly_won)
