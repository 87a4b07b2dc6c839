"""A client that sends something and then resets its connection, as one does that is killed."""

import os
import signal
import socket
import struct
import sys
from contextlib import ExitStack, suppress

import psutil
import pytest

from tests.support import factories as f
from tests.support.servers import wait_until
from tests.support.sockets import TableSocket

NO_LINGER = struct.pack("ii", 1, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's files in /proc")
def test_it_is_let_go_and_the_rest_of_its_table_plays_on(server):
    ann = f.account()
    game, process = f.playing(ann, f.account()), psutil.Process(server.process.pid)

    def opened(path, *headers):
        raw = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{server.port}", *headers]
        request = "\r\n".join([*lines, "", ""]).encode()
        raw.sendall(request)
        raw.recv(1)
        return raw, request

    with ExitStack() as stack:
        page, request = opened("/healthz")
        watcher, _ = opened(
            f"/ws/t/{game.code}/",
            f"Origin: {server.url}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {'A' * 22}==",
        )
        player = stack.enter_context(TableSocket(server, game.code, ann))
        clients = {page.getsockname(), watcher.getsockname()}
        held = {one.fd for one in process.net_connections() if one.raddr in clients}
        files = {fd: _file(process, fd) for fd in held}
        assert len(files) == 2

        # So that the server finds the last words and the reset together.
        process.send_signal(signal.SIGSTOP)
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
        for raw, words in ((page, request), (watcher, b'\x81\x8a\0\0\0\0{"ping":1}')):
            raw.sendall(words)
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, NO_LINGER)
            raw.close()
        process.send_signal(signal.SIGCONT)

        player.move()
        wait_until(lambda: all(_file(process, fd) != file for fd, file in files.items()))
        player.move()


def _file(process, fd):
    with suppress(FileNotFoundError):
        return os.readlink(f"/proc/{process.pid}/fd/{fd}")
