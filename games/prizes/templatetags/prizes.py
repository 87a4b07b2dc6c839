"""Stickers and prizes, for any page."""

from django import template
from django.templatetags.static import static
from django.utils.html import format_html

from games.prizes.catalogue import STICKERS, Sticker

register = template.Library()


@register.simple_tag
def sticker_picture(sticker: Sticker) -> str:
    return format_html(
        '<svg class="sticker" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("games/art/stickers.svg"),
        sticker.key,
    )


@register.filter
def sticker_of_rung(rung: int) -> Sticker:
    return next(sticker for sticker in STICKERS.values() if sticker.figure == f"rung {rung}")
