"""Daphne, set up for many small sockets."""

from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from games import limits


def run_daphne(application: Any, host: str, port: int) -> None:
    """Serve any ASGI application until SIGTERM or Ctrl-C."""
    Server(
        application,
        endpoints=build_endpoint_description_strings(host=host, port=port),
        websocket_handshake_timeout=30,
        websocket_max_message_size=limits.MESSAGE_BYTES,
        websocket_max_frame_size=limits.MESSAGE_BYTES,
    ).run()
