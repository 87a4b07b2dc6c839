"""The ASGI application for every socket."""

from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from .consumer import TableConsumer


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: list[Any] = [
    re_path(r"^ws/t/(?P<code>[^/]+)/$", TableConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path(r"", _refuse),  # type: ignore[arg-type]
]
sockets = URLRouter(_routes)
