"""The floor: a bare Channels echo, on the site's own Daphne set-up and channel layer.

One unit is one message in from a socket, one `group_send`, and that message out to every socket
of the group, the sender's included: the traffic of a move, with no game.
"""

import sys
from typing import Any

import django
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer


class Echo(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.group, {"type": "echo", "text": text_data})

    async def echo(self, message: dict[str, Any]) -> None:
        await self.send(text_data=message["text"])

    async def dispatch(self, message: Any) -> None:
        # As the site does. Channels' own hop to a thread would double the floor, and flatter us.
        await getattr(self, get_handler_name(message))(message)


if __name__ == "__main__":
    django.setup()
    from trash_site.server.launcher import run_daphne

    run_daphne(Echo.as_asgi(), "127.0.0.1", int(sys.argv[1]))
