"""Daphne, set up for thousands of small sockets and a clean stop."""

import asyncio
import gc
import logging
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast
from weakref import WeakSet

from . import event_loop  # noqa: F401

# isort: split
# Each of these two imports may install the reactor, so they come before Twisted's.
from daphne import server as daphne
from twisted.internet.defer import Deferred
from twisted.internet.error import CannotListenError
from twisted.logger import ILogObserver, LogLevel, globalLogPublisher

from games.tools import limits

from . import listening
from .protocols import BoundedChannel, BoundedRequest, BoundedSocket

logger = logging.getLogger(__name__)

Application = Callable[..., Awaitable[None]]

# Long enough for every client to come back at once after a restart.
HANDSHAKE_SECONDS = 60
BACKLOG = 4096
OPEN_FILES = 65_536
CLOSED_SOCKETS_KEPT = 200
CHECK_SECONDS = 2
DRAIN_SECONDS = 5
SERVICE_RESTART = 1012


def run_daphne(
    application: Application,
    host: str,
    port: int,
    *,
    on_start: Callable[[int], object] | None = None,
    on_stop: Callable[[], Awaitable[None]] | None = None,
) -> None:
    """Serve any ASGI application until SIGTERM or Ctrl-C.

    Both hooks run on the server's loop, and `on_start` is told the port.
    """
    _allow_many_open_files()
    server = _Server(application, listening.resolve(host), port, on_start, on_stop)
    server.run()
    if server.failure:
        raise server.failure


def stop() -> None:
    """As SIGTERM does. Call it on the server's loop."""
    daphne.reactor.stop()


class _Server(daphne.Server):  # type: ignore[misc]
    def __init__(
        self,
        application: Application,
        address: str,
        port: int,
        on_start: Callable[[int], object] | None,
        on_stop: Callable[[], Awaitable[None]] | None,
    ) -> None:
        super().__init__(
            application,
            endpoints=["none"],
            ready_callable=lambda: self._listen(address, port),
            signal_handlers=threading.current_thread() is threading.main_thread(),
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_max_frame_size=limits.MESSAGE_BYTES,
            # Otherwise Daphne closes a socket after a day, with a code that means "stay away".
            websocket_timeout=-1,
        )
        # Daphne insists on an endpoint, but would only log its failure to listen there.
        self.endpoints: list[str] = []
        self.on_start, self.on_stop = on_start, on_stop
        self.failure: Exception | None = None
        self._closed_sockets: WeakSet[BoundedSocket] = WeakSet()

    def _listen(self, address: str, port: int) -> None:
        globalLogPublisher.addObserver(cast(ILogObserver, _log_twisted_failure))
        self.ws_factory.protocol = BoundedSocket
        # Tell a client why it is being closed.
        self.ws_factory.setProtocolOptions(failByDrop=False)
        self.http_factory.protocol = BoundedChannel
        build_protocol = self.http_factory.buildProtocol

        def build_bounded_protocol(peer: Any) -> Any:
            protocol = build_protocol(peer)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded_protocol
        self.http_factory.log = lambda request: None  # Twisted formats a line that nobody reads
        try:
            self.listener = daphne.reactor.listenTCP(port, self.http_factory, BACKLOG, address)
        except CannotListenError as error:
            raise listening.refusal(address, port, error.socketError) from None
        daphne.reactor.callLater(0, self._started)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Daphne would read the whole of an upload into memory."""
        if upload := getattr(protocol, "upload", None):
            scope["upload"] = upload
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """And the whole of a download, however slowly the client took it."""
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.caught_up()

    def _started(self) -> None:
        # What start-up made lives for ever. Scanning it again and again pauses every table.
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        # A move lets go of the interpreter at each statement, and then waits this long for a page.
        sys.setswitchinterval(0.001)
        try:
            if self.on_start:
                self.on_start(self.listener.getHost().port)
        except Exception as error:  # which Twisted would swallow
            self.failure = error
            self.stop()

    def timeout_checker(self) -> None:
        """In Daphne's own, one exception ends all pings and time-outs for good."""
        daphne.reactor.callLater(CHECK_SECONDS, self.timeout_checker)
        for protocol in list(self.connections):
            try:
                protocol.check_timeouts()
            except Exception:
                logger.exception("A connection could not be checked")
        # A socket that ended badly may be a cycle, and Python can put off collecting old ones for
        # hours. The pause grows with the open ones, so it comes the more rarely for it.
        lingering = sum(socket not in self.connections for socket in self._closed_sockets)
        if lingering > max(CLOSED_SOCKETS_KEPT, len(self.connections) // 8):
            self._closed_sockets.clear()
            gc.collect()

    def protocol_disconnected(self, protocol: Any) -> None:
        if isinstance(protocol, BoundedSocket):
            self._closed_sockets.add(protocol)
        super().protocol_disconnected(protocol)

    def kill_all_applications(self) -> Deferred[None]:
        """Daphne calls this when asked to stop, and waits for it."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        logger.info("Stopping")
        self.listener.stopListening()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                # Again and again, since a handshake may be under way.
                while running := self._running():
                    for protocol in running:
                        if isinstance(protocol, BoundedSocket):
                            protocol.serverClose(SERVICE_RESTART)
                    await asyncio.wait(running.values(), timeout=0.2)
        for task in self._running().values():
            task.cancel()
        try:
            if self.on_stop:
                await asyncio.wait_for(self.on_stop(), DRAIN_SECONDS)
        except Exception:
            logger.exception("The application did not stop cleanly")
        logger.info("Stopped")

    def _running(self) -> dict[Any, asyncio.Future[None]]:
        return {
            protocol: task
            for protocol, details in self.connections.items()
            if (task := details.get("application_instance")) and not task.done()
        }


def _log_twisted_failure(event: dict[str, Any]) -> None:
    """Daphne discards Twisted's log, and with it any exception in a protocol."""
    if event.get("log_level") == LogLevel.critical and (failure := event.get("log_failure")):
        logger.error("Exception inside the server", exc_info=failure.value)


def _allow_many_open_files() -> None:
    """Each socket is a file, and the usual limit is 1,024."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS may report no hard limit, and still refuse more than 10,240.
    for wanted in (OPEN_FILES, hard, 10_240):
        if soft == resource.RLIM_INFINITY or soft >= wanted > 0:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
