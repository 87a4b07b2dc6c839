"""The screen has no right to ask for a table's picture, so it is drawn in place."""

from django import template

from games.tools.codes import qr_code

register = template.Library()
register.filter(qr_code)
