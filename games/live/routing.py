"""Every socket. An app's `live` module has its routes, and hands in its background work."""

from importlib import import_module
from typing import Any

from channels.routing import URLRouter
from django.apps import apps
from django.urls import re_path
from django.utils.module_loading import module_has_submodule


async def refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


urlpatterns: list[Any] = [
    route
    for app in apps.get_app_configs()
    if module_has_submodule(app.module, "live")
    for route in getattr(import_module(f"{app.name}.live"), "urlpatterns", [])
]
sockets = URLRouter([*urlpatterns, re_path(r"", refuse)])  # type: ignore[arg-type,list-item]
