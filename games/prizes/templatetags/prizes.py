"""Prizes, on the ladder's pages."""

from django import template

from games.prizes.catalogue import Prize, prize_of_rung

register = template.Library()
register.filter(prize_of_rung)


@register.filter
def prizes_of_rung(number: int) -> list[Prize]:
    return [prize_of_rung(number)]
