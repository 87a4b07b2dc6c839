"""Stickers and prizes, for any page."""

from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from games.prizes.catalogue import STICKERS
from games.prizes.queries import Progress

register = template.Library()


@register.simple_tag
def sticker_picture(key: str) -> str:
    return format_html(
        '<svg class="sticker" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("games/art/stickers.svg"),
        key,
    )


@register.simple_tag
def sticker_in_book(progress: Progress) -> str:
    return _in_book(progress.sticker.key, progress.done, get_language())


@lru_cache(maxsize=2048)  # the forty would otherwise be much of the page's cost
def _in_book(key: str, done: int, language: str) -> str:
    return render_to_string("prizes/_sticker.html", {"each": Progress(STICKERS[key], done)})


@register.filter
def sticker_of_rung(rung: int) -> str:
    return next(sticker.key for sticker in STICKERS.values() if sticker.figure == f"rung {rung}")
