"""The address of a club's socket, which is in no page's URLconf."""

from django import template

from games.live.routing import club_socket_address

register = template.Library()
register.simple_tag(club_socket_address)
