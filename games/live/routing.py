"""The ASGI application for every socket."""

from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path, reverse

from .consumer import TableConsumer


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


urlpatterns: list[Any] = [
    path("ws/t/<str:code>/", TableConsumer.as_asgi(), name="table"),  # type: ignore[arg-type]
    re_path(r"", _refuse, name="unknown"),  # type: ignore[arg-type]
]
sockets = URLRouter(urlpatterns)


def socket_address(code: str) -> str:
    return reverse("table", urlconf=__name__, args=[code])
