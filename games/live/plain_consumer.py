"""What every socket of the site is built on."""

from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

CLOSE_LOGGED_OUT = 4401
CLOSE_GONE = 4404
CLOSE_TOO_MANY = 4429


class PlainConsumer(AsyncWebsocketConsumer):
    """It hears its client alone: a hub listens to the channel layer once for all sockets."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Channels' own makes a task for each message, and then hops to one shared thread, where a
        # slow query stalls every socket.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, message["type"].replace(".", "_"))(message)
        finally:
            self.let_go()

    def let_go(self) -> None:
        """Give up all that the socket holds. It may be called again."""
        raise NotImplementedError

    async def send_text(self, text: str) -> None:
        await self.send(text_data=text)
