"""A player on a real socket, using only the public surface."""

import json
import re

from django.conf import settings
from websockets.sync.client import connect

_STATE = re.compile(r'id="table-state" data-status="(\w+)" data-version="(\d+)"')
_MOVE = re.compile(r'name="move" value="([^"]+)"')


def _session_of(user):
    from .factories import client_of  # the benchmark imports this module with no site loaded

    return client_of(user).session.session_key


class TableSocket:
    """Connects, and reads the whole table. `status`, `version` and `moves` follow what it reads."""

    def __init__(
        self, server, code, user=None, *, session_key=None, origin=None, headers=(), **options
    ):
        key = session_key or (user and _session_of(user))
        # A bare key may be of a site with its own secret. Every site takes the old name.
        name = "sessionid" if session_key else settings.SESSION_COOKIE_NAME
        cookie = {"Cookie": f"{name}={key}"} if key else {}
        self.connection = connect(
            f"{server.url.replace('http', 'ws', 1)}/ws/t/{code}/",
            origin=origin or server.url,
            additional_headers=cookie | dict(headers),
            proxy=None,
            close_timeout=1,
            max_queue=None,
            **options,
        ).__enter__()
        self.heard = []
        self.status, self.version, self.moves = None, None, []
        self.read()

    def read(self, seconds=30):
        text = self.connection.recv(seconds)
        self.heard.append(text)
        if state := _STATE.search(text):
            self.status, self.version, self.moves = state[1], int(state[2]), _MOVE.findall(text)
        return text

    def read_until(self, condition):
        while not condition():
            self.read()

    def read_to(self, words):
        """Read up to the next message that has these words, and return it."""
        while words not in (text := self.read()):
            pass
        return text

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def move(self, move=None):
        """Make a move, the first legal one by default, and wait to see it."""
        version = self.version
        self.send(move=move or self.moves[0], version=str(version))
        self.read_until(lambda: self.version > version)

    def close(self):
        self.connection.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def play_on(sockets, moves=10_000):
    """Whoever has the turn moves, until the game ends or this many moves are made."""
    for _ in range(moves):
        newest = max(socket.version for socket in sockets)
        for socket in sockets:
            socket.read_until(lambda s=socket, version=newest: s.version >= version)
        if any(socket.status != "playing" for socket in sockets):
            return
        mover = next((socket for socket in sockets if socket.moves), None)
        mover.move() if mover else sockets[0].read()
