"""The sockets of a table and of the lobby."""

from typing import Any

from django.urls import path

from .consumer import TableConsumer
from .lobby import LobbyConsumer

urlpatterns: list[Any] = [
    path("ws/t/<str:code>/", TableConsumer.as_asgi(), name="table"),  # type: ignore[arg-type]
    path("ws/lobby/", LobbyConsumer.as_asgi(), name="lobby"),  # type: ignore[arg-type]
]
