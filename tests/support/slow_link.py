"""A proxy on loopback that holds back everything sent through it, sockets included."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from .ports import free_port


class SlowLink:
    """It adds `round_trip` seconds, and keeps each request's first line in `requests`.

    `posts` has only the POSTs, and `downloaded` counts the bytes of every reply.
    """

    def __init__(self, server, round_trip=0.4):
        self.round_trip, self.requests, self.posts, self.downloaded = round_trip, [], [], 0
        self._target, self._port = server.port, free_port()
        self.url = f"http://127.0.0.1:{self._port}"

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._serve(ready),))
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    @contextmanager
    def holding_replies(self):
        """Nothing reaches the browser meanwhile, however long the test takes over its taps."""
        self._loop.call_soon_threadsafe(self._may_reply.clear)
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._may_reply.set)

    async def _serve(self, ready):
        self._may_reply = asyncio.Event()
        self._may_reply.set()
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self._port)
        ready.set()
        await self._stop.wait()
        listener.close()

    async def _connect(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self._target)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._carry(from_browser, to_site),
                self._carry(from_site, to_browser, is_reply=True),
            )
        to_site.close()
        to_browser.close()

    async def _carry(self, reader, writer, is_reply=False):
        """What was sent before a hang-up still arrives, as on a real link."""
        on_the_way = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await on_the_way.get()
                await asyncio.sleep(due - self._loop.time())
                if is_reply:
                    await self._may_reply.wait()
                if not data or writer.is_closing():
                    return writer.close()
                writer.write(data)

        delivering, data = asyncio.create_task(deliver()), True
        while data:
            try:
                data = await reader.read(65536)
            except OSError:
                data = b""
            self.downloaded += len(data) if is_reply else 0
            if data.startswith((b"GET /", b"POST /")):
                self.requests.append(line := data.partition(b"\r")[0].decode())
                self.posts += [line] * line.startswith("POST")
            on_the_way.put_nowait((self._loop.time() + self.round_trip / 2, data))
        await delivering
