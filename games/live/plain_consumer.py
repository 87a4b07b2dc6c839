"""What every socket of the site is built on."""

from contextlib import suppress
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext as _

from games.tools.errors import Refused, TooMany

from . import admission

CLOSE_LOGGED_OUT = 4401
CLOSE_GONE = 4404
CLOSE_TOO_MANY = 4429


class PlainConsumer(AsyncWebsocketConsumer):
    """It hears its client alone: a hub listens to the channel layer once for all sockets."""

    handshake: admission.Handshake
    is_in = False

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

    async def enter(self) -> None:
        """Find out who this is, and accept them or raise `Refused`."""
        raise NotImplementedError

    async def answer(self, text: str | None) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Undo as much of `enter` as was done."""
        raise NotImplementedError

    async def notify(self, reason: str) -> None:
        """Say why the socket is about to close, if its page can show that."""

    async def connect(self) -> None:
        self.handshake = admission.Handshake.of(self.scope)
        if not self.handshake.is_from_this_site:
            await self.close()
            return
        translation.activate(self.handshake.language)  # for this socket's task alone
        try:
            admission.count_in(self.handshake.network)
            self.is_in, self.allowance = True, admission.Allowance()
            await self.enter()
        except TooMany as refusal:
            await self.accept()
            await self.shut_out(CLOSE_TOO_MANY, str(refusal))
        except (Refused, Error):
            await self.shut_out()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_in:
            return
        if self.allowance.spend():
            await self.answer(text_data)
        else:
            await self.shut_out(CLOSE_TOO_MANY, _("That is too many messages at once."))

    async def send_text(self, text: str) -> None:
        await self.send(text_data=text)

    async def login_has_ended(self) -> None:
        # The browser may hold a newer cookie, as after signing up in another tab.
        await self.shut_out(CLOSE_LOGGED_OUT)

    async def shut_out(self, code: int | None = None, reason: str = "") -> None:
        self.let_go()
        if reason:
            await self.notify(reason)
        await self.close(code)

    def let_go(self) -> None:
        if self.is_in:
            self.is_in = False
            admission.count_out(self.handshake.network)
            self.leave()
