"""The real server, in a process of its own, on the test database."""

import json
import os
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

from . import forks
from .forks import ROOT
from .ports import free_port

TESTS_OWN = ("PYTEST_CURRENT_TEST", "DJANGO_ALLOW_ASYNC_UNSAFE")


def wait_until(condition, seconds=30):
    """Poll for something that another process does, and return it."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


def database_url():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    user = f"{quote(db['USER'])}:{quote(db['PASSWORD'])}"
    return f"postgres://{user}@{quote(db['HOST'], safe='')}:{db['PORT']}/{db['NAME']}"


class Server:
    """It shares the tests' database, data folder and secret, so their users and sessions work."""

    command = (sys.executable, "-m", "tests.support.serve")
    folder = ROOT
    site_is_loaded = False

    def __init__(self, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = ["serve", "--port", str(self.port)]
        self.environment = {"TRASH_PACE": "0.02", "DATABASE_URL": database_url(), **environment}
        self.log = Path(tempfile.mkdtemp(dir=settings.DATA_DIR), "output")

    def launch(self):
        inherited = {name: value for name, value in os.environ.items() if name not in TESTS_OWN}
        with self.log.open("a") as output:
            self.process = forks.start(
                [*self.command, *self.arguments],
                cwd=self.folder,
                env=inherited | self.environment,
                stdout=output,
                site_is_loaded=self.site_is_loaded,
            )
        self.site_is_loaded = False  # a restart keeps nothing, and may bring new settings

    def wait_until_healthy(self):
        try:
            wait_until(self._answers, 90)
        except BaseException:
            self.kill()
            raise

    def start(self):
        self.launch()
        self.wait_until_healthy()
        return self

    def stop(self):
        """As a service manager would. Returns the exit code."""
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        return self.log.read_text("utf-8", errors="replace")

    def health(self):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=30)) as http:
            http.request("GET", "/healthz")
            response = http.getresponse()
            return response.status, json.load(response)

    def _answers(self):
        assert self.process.poll() is None, self.output()
        try:
            return self.health()[0] == 200
        except OSError:
            return False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


@contextmanager
def ready_server(**environment):
    """The quickest to start, for settings that many tests share. It must log no traceback."""
    running = Server(**environment)
    running.site_is_loaded = True
    with running:
        yield running
    assert "Traceback" not in running.output(), running.output()


@pytest.fixture
def server(transactional_db):
    """It stops with its test, or emptying the database could deadlock."""
    with ready_server() as running:
        yield running
