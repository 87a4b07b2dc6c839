"""The ASGI application for every socket."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path, reverse

from games.rounds.consumer import ClubConsumer
from games.tables.live.consumer import TableConsumer
from games.tables.live.lobby_consumer import LobbyConsumer

from .strangers import kept_from_strangers, refuse

urlpatterns: list[Any] = [
    path("ws/t/<str:code>/", TableConsumer.as_asgi(), name="table"),  # type: ignore[arg-type]
    path("ws/clubs/<int:club_id>/", ClubConsumer.as_asgi(), name="club"),  # type: ignore[arg-type]
    path("ws/lobby/", LobbyConsumer.as_asgi(), name="lobby"),  # type: ignore[arg-type]
    re_path(r"", refuse, name="unknown"),  # type: ignore[arg-type]
]
sockets = kept_from_strangers(URLRouter(urlpatterns), __name__)


def socket_address(code: str) -> str:
    return reverse("table", urlconf=__name__, args=[code])


def club_socket_address(club_id: int) -> str:
    return reverse("club", urlconf=__name__, args=[club_id])


def lobby_socket_address() -> str:
    return reverse("lobby", urlconf=__name__)
