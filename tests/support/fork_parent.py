"""Imports what is slow to import, and then forks for each command that `forks` sends."""

import gc
import json
import os
import runpy
import signal
import socket
import sys
import time
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import django
from django.conf import settings

# None of these reads a setting or makes an event loop, as `daphne.server` does.
LIBRARIES = (
    "autobahn.twisted.websocket",
    "channels.generic.websocket",
    "daphne.http_protocol",
    "django.contrib.admin",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.views.generic",
    "games.bots",
    "games.puzzles",
    "psutil",
    "psycopg",
    "redis.asyncio",
    "segno",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
    "uvloop",
    "wsgiref.simple_server",
)
SITE = (
    "games.live.routing",
    "trash_site.server.pages",
    "trash_site.server.protocols",
    "trash_site.server.proxies",
    "trash_site.server.replies",
)


def libraries():
    for name in LIBRARIES:
        with suppress(ModuleNotFoundError):  # an extra
            import_module(name)
    assert not settings.configured


def site():
    """Also all that a server would load for its first visitors. It opens no connection."""
    from django.template.loader import get_template
    from django.urls import reverse
    from django.utils import translation
    from django.utils.module_loading import import_string

    from tests.support import serve

    libraries()
    serve.use_test_settings()
    django.setup()
    from trash_site import static_files
    from trash_site.management.commands import migrate
    from trash_site.management.commands.serve import Command as Serve

    # The tests' database is up to date, and finding that out is most of what is left of a start.
    migrate.Command.execute = lambda *args, **options: None
    Serve().check()
    Serve.requires_system_checks = []
    static_files.fingerprint()
    for name in static_files._files():
        assert not (file := static_files.find(name)).is_text or file.compressed
    for middleware in settings.MIDDLEWARE:
        import_string(middleware)
    for name in SITE:
        import_module(name)
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            reverse("home")
    for path in Path("templates").rglob("*.html"):
        get_template(path.relative_to("templates").as_posix())


def next_command():
    """Returns only in a fork, whose own parent stays to report its exit code."""
    line = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
    while True:
        request, files, *_ = socket.recv_fds(line, 1 << 20, 3)
        if not request:
            os._exit(0)
        if not os.fork():
            break
        for file in files:
            os.close(file)
    line.close()
    stdout, stderr, news = files
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        try:
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    signal.signal(signal.SIGINT, on_interrupt)
    os.dup2(stdout, 1)
    os.dup2(stderr, 2)
    for file in files:
        os.close(file)
    return json.loads(request)


def become(arguments, environment):
    os.environ.clear()
    os.environ.update(environment)
    time.tzset()
    sys.orig_argv = [sys.executable, *arguments]
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        sys.modules.pop(arguments[1], None)
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        runpy.run_path(arguments[0], run_name="__main__")


if __name__ == "__main__":
    gc.disable()
    {"libraries": libraries, "site": site}[sys.argv[1]]()
    gc.freeze()  # or each fork's first collection would copy every page of memory
    gc.enable()
    become(*next_command())
