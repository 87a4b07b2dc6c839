"""What one client can and cannot make the server do, whatever the application."""

import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection

import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from games.tools import limits
from tests.site.support import Site, Visitor
from tests.support.servers import wait_until

UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


@pytest.fixture(scope="module")
def echo(tmp_path_factory):
    server = Site(tmp_path_factory.mktemp("echo")).server()
    few_files = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh"]
    server.command = [*few_files, sys.executable, "-m", "tests.site.echo_server"]
    server.arguments = [str(server.port)]
    with server:
        yield server


@pytest.fixture(autouse=True)
def _a_bystander_is_served_throughout(echo):
    with connect(f"ws://127.0.0.1:{echo.port}/", proxy=None) as bystander:
        yield
        bystander.send("still here")
        assert bystander.recv(30) == "still here"
    assert "Traceback" not in echo.output()


@pytest.fixture
def raw(echo):
    with socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        client.settimeout(30)
        client.connect(("127.0.0.1", echo.port))
        yield client


def upgrade(raw, path="/"):
    raw.sendall(UPGRADE.format(path).encode())
    assert raw.recv(4096).startswith(b"HTTP/1.1 101")


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def read_to_the_end(raw):
    received = b""
    with suppress(ConnectionResetError):
        while data := raw.recv(65536):
            received += data
    return received


def test_a_socket_that_stops_reading_is_dropped(echo, raw):
    upgrade(raw)
    said = echo.output().count("stopped reading")
    with suppress(ConnectionError):
        raw.sendall(frame(Opcode.TEXT, b"x" * 4000) * 390)
    wait_until(lambda: echo.output().count("stopped reading") == said + 1)
    assert len(read_to_the_end(raw)) < 390 * 4000


def test_so_is_one_that_queues_requests_and_reads_no_reply(echo, raw):
    said = echo.output().count("stopped reading")
    raw.sendall(b"GET /large HTTP/1.1\r\nHost: x\r\n\r\n" * 300)
    wait_until(lambda: echo.output().count("stopped reading") == said + 1)
    assert len(read_to_the_end(raw)) < 300 * 100_000


def test_a_socket_that_falls_behind_and_catches_up_is_kept(raw):
    upgrade(raw)
    one = Frame(Opcode.TEXT, b"x" * 4000)
    echoes = one.serialize(mask=False) * 80
    with raw.makefile("rb") as incoming:
        for _ in range(6):
            raw.sendall(one.serialize(mask=True) * 80)
            assert incoming.read(len(echoes)) == echoes


def test_so_is_one_that_reads_each_large_reply(echo):
    with closing(HTTPConnection("127.0.0.1", echo.port, timeout=30)) as http:
        for _ in range(12):
            http.request("GET", "/large")
            assert len(http.getresponse().read()) > 100_000


@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.PING, Opcode.PONG, Opcode.CONT])
def test_a_flood_is_cut_off(raw, opcode):
    upgrade(raw, "/busy")
    is_whole = opcode != Opcode.CONT
    raw.sendall(frame(Opcode.TEXT, fin=is_whole) + frame(opcode, fin=is_whole) * 50_000)
    received = read_to_the_end(raw)
    assert received.endswith(b"\x88\x02" + (1008).to_bytes(2))
    assert len(received) < 2000


def test_a_message_may_be_as_large_as_the_limit_and_no_larger(echo):
    with connect(f"ws://127.0.0.1:{echo.port}/", proxy=None) as client:
        client.send("x" * limits.MESSAGE_BYTES)
        assert len(client.recv(30)) == limits.MESSAGE_BYTES
        client.send("x" * (limits.MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            client.recv(30)
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize("extra", ["", "Expect: 100-continue\r\n"])
def test_a_huge_body_is_refused_before_it_is_sent(raw, extra):
    raw.sendall(f"POST / HTTP/1.1\r\nHost: x\r\n{extra}Content-Length: {10**12}\r\n\r\n".encode())
    head, _, body = read_to_the_end(raw).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 413")
    assert head.endswith(b"Content-Length: %d" % len(body))


HEADS = {
    "a long address": ("/" + "a" * 20_000, "", 414),
    "an endless address": ("/" + "a" * 600_000, "", 414),
    "a long header": ("/", f"Referer: {'a' * 40_000}\r\n", 431),
    "an endless cookie": ("/", f"Cookie: a={'a' * 600_000}\r\n", 431),
    "many small cookies": ("/", f"Cookie: {'a=b; ' * 10_000}\r\n", 431),
    "many headers": ("/", "A: b\r\n" * 600, 431),
    "a long length": ("/", f"Content-Length: {'9' * 5000}\r\n", 400),
    "a header with no colon": ("/", "nonsense\r\n", 400),
    "a space in the address": ("/a b", "", 400),
    "a bad chunk": ("/", "Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
}


@pytest.mark.parametrize("kind", HEADS)
def test_a_head_that_cannot_be_read_gets_one_reply_that_says_why(raw, kind):
    path, headers, status = HEADS[kind]
    raw.sendall(f"GET {path} HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode())
    head, _, body = read_to_the_end(raw).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 %d" % status)
    assert head.endswith(b"Content-Length: %d" % len(body))
    assert body.endswith(b".\r\n")


def test_each_request_on_a_connection_has_the_whole_allowance_for_its_head(echo):
    headers = {f"H{number}": "a" * 50 for number in range(400)}
    with closing(HTTPConnection("127.0.0.1", echo.port, timeout=30)) as http:
        for _ in range(2):
            http.request("GET", "/", headers=headers)
            assert http.getresponse().read() == b'"x"'


def test_a_reply_may_be_larger_than_the_limit_on_a_message(echo):
    with connect(f"ws://127.0.0.1:{echo.port}/twice", proxy=None) as client:
        client.send("x" * limits.MESSAGE_BYTES)
        assert len(client.recv(30)) == 2 * limits.MESSAGE_BYTES


def test_the_limit_on_a_body_holds_however_it_is_sent(echo, settings):
    most, visitor = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, Visitor(echo)
    assert visitor.request("POST", "/", b"x" * most).status == 200
    assert visitor.request("POST", "/", b"x" * (most + 1)).status == 413
    assert visitor.request("POST", "/", iter([b"x" * most] * 8)).status == 413


def test_a_request_that_never_ends_is_dropped(raw):
    raw.sendall(b"GET / HTTP/1.1\r\nHost: x\r\n")
    assert read_to_the_end(raw) == b""


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="reads a limit as Linux does")
def test_the_limit_on_open_files_is_raised(echo):
    soft, hard = psutil.Process(echo.process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft == min(hard, 65_536)


AS_ON_WINDOWS = """
import runpy, selectors, sys

class Select(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)

selectors.DefaultSelector = selectors.SelectSelector = Select
sys.modules["uvloop"] = None
runpy.run_module("tests.site.echo_server", run_name="__main__")
"""


def test_a_loop_that_holds_512_sockets_turns_the_rest_away(tmp_path):
    server = Site(tmp_path).server()
    server.command, server.arguments = [sys.executable, "-c", AS_ON_WINDOWS], [str(server.port)]
    with server, connect(f"ws://127.0.0.1:{server.port}/", proxy=None) as player:
        with ExitStack() as crowd:
            for _ in range(530):
                last = crowd.enter_context(socket.socket())
                last.settimeout(30)
                last.connect_ex(("127.0.0.1", server.port))
            assert read_to_the_end(last) == b""
            player.send("still here")
            assert player.recv(30) == "still here"
        server.wait_until_healthy()
    assert "holds 490 connections" in server.output()


def test_a_closed_socket_is_freed_without_a_collection(echo):
    def kept():
        with closing(HTTPConnection("127.0.0.1", echo.port, timeout=30)) as connection:
            connection.request("GET", "/kept")
            return int(connection.getresponse().read())

    before = kept()
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(connect(f"ws://127.0.0.1:{echo.port}/", proxy=None))
        assert kept() >= 20
    wait_until(lambda: kept() <= before)
