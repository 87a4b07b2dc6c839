"""Ports that stay free until their server starts.

One that the system chose could meanwhile go to any process's next connection. So these lie below
the system's range, in a block that this process holds by binding its first port.
"""

import atexit
import socket
from functools import cache
from itertools import cycle, islice

BLOCK = 250
BLOCKS = range(20_000, 32_000, BLOCK)


def free_port():
    for port in islice(_own_ports(), BLOCK):
        if probe := _bound_to(port):
            probe.close()
            return port
    raise AssertionError("every port of this process is in use")


@cache
def _own_ports():
    for first in BLOCKS:
        if hold := _bound_to(first):
            atexit.register(hold.close)
            return cycle(range(first + 1, first + BLOCK))
    raise AssertionError("every block of ports is held")


def _bound_to(port):
    bound = socket.socket()
    try:
        bound.bind(("127.0.0.1", port))
    except OSError:
        bound.close()
        return None
    return bound
