"""The address of a club's socket, which is in no page's URLconf."""

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag
def club_socket_address(club_id: int) -> str:
    return reverse("club", "games.rounds.live", [club_id])
