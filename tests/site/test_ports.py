import socket
import subprocess
import sys

from tests.support.ports import BLOCK, free_port
from tests.support.servers import ROOT

ALL_OF_MINE = f"from tests.support.ports import *; print(*(free_port() for _ in range({BLOCK})))"


def test_a_test_servers_port_is_given_to_nobody_else():
    mine = {free_port() for _ in range(BLOCK)}
    theirs = subprocess.check_output([sys.executable, "-c", ALL_OF_MINE], cwd=ROOT).split()
    assert mine.isdisjoint(map(int, theirs))
    assert max(mine) < 32_768  # where Linux's own begin; other systems' are higher


def test_a_port_in_use_is_passed_over():
    with socket.create_server(("127.0.0.1", taken := free_port())):
        assert taken not in {free_port() for _ in range(BLOCK)}
