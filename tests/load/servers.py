"""The servers under measurement, each a process of its own with a scratch data folder."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self, TextIO

import psutil

from tests.support import forks
from tests.support.migrated import copy_migrated
from tests.support.ports import free_port
from tests.support.servers import ROOT

from .plans import Dealt, Plan
from .report import CannotRun

HOST = "127.0.0.1"
START_SECONDS = 90
DEAL_SECONDS = 900
QUIET_SHARE = 0.1  # of one core

Process = subprocess.Popen[bytes] | forks.Fork


class Server:
    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        self.port: int = free_port()
        self._scratch = tempfile.TemporaryDirectory(prefix="trash-bench-")
        self.folder = Path(self._scratch.name)
        self._process: Process | None = None
        # A real site's settings must not reach a server that is going to be killed.
        ours = ("TRASH_", "DATABASE_URL", "REDIS_URL")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "DJANGO_SETTINGS_MODULE": "trash_site.settings",
            "TRASH_DATA_DIR": str(self.folder),
            "TRASH_BACKUPS_KEPT": "0",  # a day's one backup would fall into every run
            "TRASH_LIMIT_SCALE": "100",  # every client has the same address
            **(environment or {}),
        }

    def command(self) -> list[str]:
        raise NotImplementedError

    @property
    def process(self) -> Process:
        assert self._process is not None
        return self._process

    def launch(self, output: TextIO) -> Process:
        """Not as a fork, whose memory and first moves would not be those of a real server."""
        return subprocess.Popen(
            self.command(), cwd=ROOT, env=self.environment, stdout=output, stderr=output
        )

    async def start(self) -> None:
        with (self.folder / "output").open("a") as output:
            self._process = self.launch(output)
        deadline = time.monotonic() + START_SECONDS
        while not self._is_listening():
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise CannotRun(f"The server did not start:\n{self.output()}")
            await asyncio.sleep(0.05)

    def kill(self) -> None:
        """SIGKILL."""
        if self._process is not None and self._process.poll() is None:
            self._process.kill()
            self._process.wait()

    def cpu_seconds(self) -> float:
        """User and system time, of all its threads."""
        times = psutil.Process(self.process.pid).cpu_times()
        return times.user + times.system

    def megabytes(self) -> float:
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    async def settle(self) -> None:
        """Let the work that new sockets cause die down, so that it is not put down to moves."""
        for _ in range(15):
            before = self.cpu_seconds()
            await asyncio.sleep(1.1)  # presence is stored once a second
            if self.cpu_seconds() - before < QUIET_SHARE:
                return

    def output(self) -> str:
        log = self.folder / "output"
        return log.read_text("utf-8", errors="replace") if log.exists() else ""

    def _is_listening(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        _before, traceback, rest = self.output().partition("Traceback")
        self._scratch.cleanup()
        if traceback:
            raise CannotRun(f"The server logged an error:\n{traceback}{rest[:4000]}")


class Site(Server):
    """`trash-site serve`."""

    def __init__(
        self, environment: Mapping[str, str] | None = None, python: str = sys.executable
    ) -> None:
        super().__init__(environment)
        self._python = python
        copy_migrated(self.folder / "trash.sqlite3")

    def command(self) -> list[str]:
        return [self._python, "-m", "trash_site", "serve", "--port", str(self.port)]

    async def open(self, plans: Sequence[Plan]) -> list[Dealt]:
        """Deal these games, and then start."""
        (file := self.folder / "plans").write_text(json.dumps(plans))
        tables = answer_of("tests.load.dealer", file, environment=self.environment)
        await self.start()
        return [Dealt(*table) for table in tables]


class Floor(Server):
    def command(self) -> list[str]:
        return [sys.executable, "-m", "tests.load.echo", str(self.port)]


def answer_of(module: str, *arguments: object, environment: Mapping[str, str]) -> Any:
    """What a module prints as JSON, when it is run in a process of its own."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = forks.run(command, env=environment, timeout=DEAL_SECONDS)
    if done.returncode:
        raise CannotRun(f"{module} failed:\n{done.stderr}")
    return json.loads(done.stdout)
