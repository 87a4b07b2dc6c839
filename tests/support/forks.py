"""Python commands that start at once, as forks of a process that has done the importing.

A fork is a real process, with its own environment, folder, output, signals and exit code. A command
that a fork cannot stand for is started in the ordinary way, and so is any outside Linux.
"""

import atexit
import json
import os
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PARENT = "tests.support.fork_parent"
# These are read as Python starts, which a fork has long since done.
READ_AT_START = ("PYTHON", "LANG", "LC_", "LD_", "TZ", "HOME", "AUTOBAHN")


class Parent:
    """It runs `PARENT`, which ends when this process does."""

    def __init__(self, warm_up, environment):
        self.environment, self._lock = environment, threading.Lock()
        self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            command = [sys.executable, "-m", PARENT, warm_up]
            self._process = subprocess.Popen(command, cwd=ROOT, env=environment, stdin=theirs)
        atexit.register(self._close)

    def _close(self):
        self._line.close()
        self._process.wait()

    def fork(self, command, environment, stdout, stderr):
        request = json.dumps([list(map(str, command[1:])), environment]).encode()
        news, theirs = os.pipe()
        with self._lock:
            socket.send_fds(self._line, [request], [stdout.fileno(), stderr.fileno(), theirs])
        os.close(theirs)
        return Fork(command, news)


class Fork:
    """As much of `subprocess.Popen` as tests use."""

    def __init__(self, command, news):
        self.args, self.returncode = command, None
        self._news = open(news, "rb", buffering=0)  # noqa: SIM115
        self.pid = int(self._news.readline())

    def wait(self, timeout=None):
        if self.returncode is None:
            waiting = select.poll()
            waiting.register(self._news)
            if not waiting.poll(None if timeout is None else timeout * 1000):
                raise subprocess.TimeoutExpired(self.args, timeout)
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def poll(self):
        with suppress(subprocess.TimeoutExpired):
            self.wait(0)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent_with_libraries():
    return Parent("libraries", dict(os.environ))


@cache
def _parent_with_site(environment):
    return Parent("site", dict(environment))


def _start_up_part(environment):
    return {name: value for name, value in environment.items() if name.startswith(READ_AT_START)}


def start(command, *, env, stdout, stderr=None, cwd=ROOT, site_is_loaded=False):
    """Like `Popen`, with files for the output.

    With `site_is_loaded` the parent has read the settings too, so each `env` takes a parent.
    """
    stderr = stderr or stdout
    is_ours = command[0] == sys.executable and command[1] in ("-m", "manage.py") and cwd == ROOT
    if sys.platform == "linux" and is_ours:
        if site_is_loaded:
            parent = _parent_with_site(frozenset(env.items()))
        else:
            parent = _parent_with_libraries()
        if _start_up_part(env) == _start_up_part(parent.environment):
            return parent.fork(command, env, stdout, stderr)
    return subprocess.Popen(
        command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
    )


def run(command, *, env, cwd=ROOT, timeout=120):
    """Like `subprocess.run`, with the output captured as text."""
    with tempfile.TemporaryFile("w+") as stdout, tempfile.TemporaryFile("w+") as stderr:
        process = start(command, env=env, cwd=cwd, stdout=stdout, stderr=stderr)
        try:
            code = process.wait(timeout)
        finally:
            process.kill()
            process.wait()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(command, code, stdout.read(), stderr.read())
