"""Daphne's protocols, with a bound on what any one client can make the server hold or do.

Twisted and Autobahn have no upper bound, so these keep to their documented hooks where there are
any. tests/site/test_launcher.py says whether a new release still holds every bound.
"""

import asyncio
import io
import logging
import selectors
import shutil
import socket
import sys
import tempfile
import time
from http import HTTPStatus
from typing import IO, Any

from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.abstract import FileDescriptor
from twisted.web.http import HTTPChannel

from games.tools import limits
from trash_site.owner import link

logger = logging.getLogger(__name__)


REQUEST_SECONDS = 30
STALLED_SECONDS = 120  # for the next block of a download
CATCH_UP_SECONDS = 0.002
# Sent to a client and not yet taken by it, in our memory and in the kernel's.
UNREAD_BYTES = 512 * 1024
KERNEL_BUFFER_BYTES = 64 * 1024
# What a reply counts for besides its body.
HEADER_BYTES = 1024
# Above the application's own burst, so that its refusal comes first.
QUEUED_MESSAGES = 2 * limits.MESSAGE_BURST
# Pings and fragments, which the application never sees, between two of Daphne's 2 s checks.
EXTRA_FRAMES = 200
# Input is parsed this much at a time, so that little of a flood is.
PARSED_BYTES = 4096
# A request's first line and headers. Cookies may take more on the wire: see _without_bulky_cookies.
HEAD_BYTES = 32 * 1024
ADDRESS_BYTES = 16 * 1024
LINE_BYTES = 256 * 1024
USUAL_COOKIES_BYTES = 8 * 1024
OUR_COOKIE_BYTES = 400
# Closing on unread input resets the connection, and the client could miss our last words.
LINGER_SECONDS = 2

POLICY_VIOLATION = 1008
REFUSALS = {
    400: "That is not a request that this site can read.",
    413: "That is too much to send.",
    414: "That address is too long.",
    431: "Your browser sent too much with that request. Another site on this host may have given "
    "it too many cookies.",
    507: "The site's disk has no room for that file.",
}


# On Windows the event loop is select(), and a 513th socket would end the process.
# The rest of the 512 are for the listener, the loop itself and Redis.
SELECT_CONNECTIONS = 490
WARN_SECONDS = 60

_open: set[Any] = set()
_warn_at = 0.0


class Backlog:
    """What a client has been sent since it last caught up.

    A push producer: Twisted pauses it when its buffer is full, and resumes it once that is empty.
    """

    __slots__ = ("_bytes", "_is_dropped")

    def __init__(self) -> None:
        self._bytes, self._is_dropped = 0, False

    def pauseProducing(self) -> None:
        self._bytes = self._bytes or FileDescriptor.bufferSize

    def resumeProducing(self) -> None:
        self._bytes = 0

    @property
    def is_waiting(self) -> bool:
        return bool(self._bytes) and not self._is_dropped

    def stopProducing(self) -> None:
        self._is_dropped = True

    def add(self, size: int) -> None:
        if self._bytes:
            self._bytes += size

    def drop_if_too_long(self, transport: Any) -> bool:
        if self._bytes > UNREAD_BYTES and not self._is_dropped:
            logger.info("Dropped %s, which had stopped reading", transport.getPeer().host)
            self._is_dropped = True
            transport.abortConnection()
        return self._is_dropped


class BoundedChannel(HTTPChannel):
    """One HTTP connection. It is its transport's producer, so it passes the news on."""

    MAX_LENGTH = LINE_BYTES
    totalHeadersSize = HEAD_BYTES
    is_refused = False
    head_bytes = head_lines = 0
    request_line = b""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.backlog = Backlog()

    def refuse(self, status: int, reason: str = "") -> None:
        """Says why, and then ignores the client."""
        if self.is_refused:
            return
        self.is_refused = True
        transport: Any = self.transport
        body = f"{reason or REFUSALS[status]}\r\n".encode()
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\n"
        head += f"Content-Type: text/plain; charset=utf-8\r\nContent-Length: {len(body)}\r\n\r\n"
        transport.write(head.encode() + body)
        transport.loseWriteConnection()
        asyncio.get_running_loop().call_later(LINGER_SECONDS, transport.abortConnection)

    def lineReceived(self, line: bytes) -> None:
        if self.is_refused:
            return
        line = _without_bulky_cookies(line)
        if not self.head_lines:
            self.request_line = line
        self.head_bytes += len(line)
        self.head_lines += bool(line)
        if not self.requests and len(line) > ADDRESS_BYTES:
            self.refuse(414)
        elif self.head_bytes > HEAD_BYTES or self.head_lines > self.maxHeaders:
            self.refuse(431)
        else:
            try:
                super().lineReceived(line)  # type: ignore[no-untyped-call]
            except ValueError:  # a Content-Length with more digits than Python will read
                self.refuse(400)

    def allHeadersReceived(self) -> None:
        self.head_bytes = self.head_lines = 0
        super().allHeadersReceived()  # type: ignore[no-untyped-call]
        self.request_line = b""

    def lineLengthExceeded(self, line: bytes) -> None:
        self.refuse(431 if self.requests else 414)

    def _respondToBadRequestAndDisconnect(self) -> None:
        """Twisted's own reply is a blank page, which is all that its renaming would bring back."""
        self.refuse(400)

    def rawDataReceived(self, data: bytes) -> None:
        if not self.is_refused:
            super().rawDataReceived(data)

    def connectionMade(self) -> None:
        super().connectionMade()  # type: ignore[no-untyped-call]
        transport: Any = self.transport
        if not _has_room_for(transport):
            transport.abortConnection()

    def pauseProducing(self) -> None:
        self.backlog.pauseProducing()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:
        self.backlog.resumeProducing()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def requestDone(self, request: Any) -> None:
        self.backlog.add(HEADER_BYTES + request.sentLength)
        super().requestDone(request)  # type: ignore[no-untyped-call]


def _without_bulky_cookies(line: bytes) -> bytes:
    """Sites on one host share their cookies, and another's must not shut anyone out of this one."""
    if len(line) <= USUAL_COOKIES_BYTES or line[:7].lower() != b"cookie:":
        return line
    cookies = line[7:].split(b";")
    return line[:7] + b";".join(each for each in cookies if len(each) <= OUR_COOKIE_BYTES)


class BoundedRequest(WebRequest):  # type: ignore[misc]
    upload: IO[bytes] | None = None  # the body, in place of `content`, if it is a backup

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms; Twisted need not do so too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self.began = time.monotonic()
        self.is_whole = False

    def gotLength(self, length: int | None) -> None:
        self.content = io.BytesIO()
        if length != 0 and link.takes_upload(self.channel.request_line):
            self.upload = upload = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self.notifyFinish().addBoth(lambda _outcome: upload.close())
            # Django makes a copy of its own there.
            if shutil.disk_usage(tempfile.gettempdir()).free < 2 * min(length or 0, self._most):
                self.channel.refuse(507)
        self._check_size(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        body = self.upload or self.content
        self._check_size(body.tell() + len(data))
        if self.channel.is_refused:
            return
        if self.upload:
            self.began = time.monotonic()  # it may take any time, so long as it keeps coming
        try:
            body.write(data)
        except OSError:
            self.channel.refuse(507)

    async def caught_up(self) -> None:
        """Waits until the client has taken most of what it was sent, and drops one that stalls."""
        give_up_at = time.monotonic() + STALLED_SECONDS
        while (channel := getattr(self, "channel", None)) and channel.backlog.is_waiting:
            if time.monotonic() > give_up_at:
                self.transport.abortConnection()
                return
            await asyncio.sleep(CATCH_UP_SECONDS)

    def process(self) -> None:
        # A client may queue many requests on one connection, and read none of the replies.
        channel = self.channel
        if not channel.is_refused and not channel.backlog.drop_if_too_long(self.transport):
            self.is_whole = True
            self.requestHeaders.removeHeader(b"daphne-root-path")
            super().process()
            if self.transport is None:  # it has become a socket
                channel.requests.clear()  # a cycle, which only a full collection would free

    def check_timeouts(self) -> None:
        if not self.is_whole and time.monotonic() - self.began > REQUEST_SECONDS:
            self.transport.abortConnection()

    def _check_size(self, size: int) -> None:
        if size > self._most:
            self.requestHeaders.removeHeader(b"expect")
            is_spent = b" /set-up/" in self.channel.request_line
            reason = "That set-up link no longer works." if is_spent else ""
            self.channel.refuse(413, link.too_large() if self.upload else reason)

    @property
    def _most(self) -> int:
        form = int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)
        return form + (settings.TRASH_LARGEST_UPLOAD if self.upload else 0)


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    is_flooding = is_in_message = False
    extra_frames = 0

    def connectionMade(self) -> None:
        # Daphne leaves the HTTP channel registered, and so in memory, for the socket's life.
        self.unregisterProducer()
        self.backlog = Backlog()
        self.registerProducer(self.backlog, True)
        self.transport.getHandle().setsockopt(
            socket.SOL_SOCKET, socket.SO_SNDBUF, KERNEL_BUFFER_BYTES
        )
        super().connectionMade()
        self.is_closed.addBoth(lambda socket: None)  # its result would be another cycle

    def onOpen(self) -> None:
        super().onOpen()
        # Three copies of the handshake would last as long as the socket. The scope's is one, so
        # an application reads its headers before it accepts.
        self.clean_headers.clear()
        self.request.headers.clear()
        self.http_request_data = b""

    def dataReceived(self, data: bytes) -> None:
        step = len(data) if self.state == self.STATE_CONNECTING else PARSED_BYTES
        for start in range(0, len(data), step):
            if not self.is_flooding:
                super().dataReceived(data[start : start + step])

    def onMessageFrameBegin(self, length: int) -> None:
        self.extra_frames += self.is_in_message
        self.is_in_message = True
        self._stop_a_flood()
        super().onMessageFrameBegin(length)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.is_in_message = False
        if not self.is_flooding:
            super().onMessage(payload, isBinary)

    def onPing(self, payload: bytes) -> None:
        self.extra_frames += 1
        self._stop_a_flood()
        if not self.is_flooding:
            super().onPing(payload)

    def onPong(self, payload: bytes) -> None:
        self.extra_frames += 1
        self._stop_a_flood()

    def _stop_a_flood(self) -> None:
        queued = self.application_queue.qsize()
        if not self.is_flooding and (self.extra_frames > EXTRA_FRAMES or queued >= QUEUED_MESSAGES):
            logger.info("Dropped %s, which was flooding", self.transport.getPeer().host)
            self.is_flooding = True
            later = asyncio.get_running_loop().call_later
            later(LINGER_SECONDS / 2, self.serverClose, POLICY_VIOLATION)
            later(LINGER_SECONDS, self.transport.abortConnection)

    def check_timeouts(self) -> None:
        self.extra_frames = 0
        super().check_timeouts()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Autobahn raises on a socket that is closing, which the application cannot know.
        if self.state == self.STATE_OPEN and not self.backlog.drop_if_too_long(self.transport):
            # Autobahn's sendMessage would hold ours to the limit on clients'.
            payload = content.encode() if isinstance(content, str) else content
            self.sendPreparedMessage(self.factory.prepareMessage(payload, binary))
            self.backlog.add(len(payload))

    def serverClose(self, code: int | None = None) -> None:
        """Daphne's own refuses the standard codes, such as 1012 for a restart."""
        if self.state == self.STATE_OPEN:
            self.sendCloseFrame(code=code or 1000)


def _has_room_for(transport: Any) -> bool:
    """Counts it in, if so. A transport outlives its protocol, when that becomes a socket."""
    global _open, _warn_at
    selector: type = selectors.DefaultSelector
    if sys.platform != "win32" and selector is not selectors.SelectSelector:
        return True
    _open = {each for each in _open if each.connected}
    if len(_open) < SELECT_CONNECTIONS:
        _open.add(transport)
        return True
    if time.monotonic() >= _warn_at:
        _warn_at = time.monotonic() + WARN_SECONDS
        logger.warning(
            "Turning visitors away: this system holds %d connections. For more, use Linux.",
            SELECT_CONNECTIONS,
        )
    return False
