"""Private PostgreSQL and Redis servers on loopback, with their files in a scratch folder.

`python -m tests.support.services COMMAND...` runs a command with both in its environment.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from . import migrated
from .ports import free_port
from .servers import wait_until

HOW_TO_INSTALL = {
    "xgettext": "apt-get install gettext",
    "initdb": "apt-get install postgresql",
    "pg_dump": "apt-get install postgresql",
    "pg_restore": "apt-get install postgresql",
    "createdb": "apt-get install postgresql",
    "psql": "apt-get install postgresql",
    "postgres": "apt-get install postgresql",
    "geckodriver": "micromamba create -p FOLDER -c conda-forge geckodriver, and add it to PATH",
    "WebKitWebDriver": "apt-get install webkit2gtk-driver",
    "Xvfb": "apt-get install xvfb",
}


def program(name, *other_names):
    """Without it the test is skipped, except in CI, where it fails."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    folders = [*map(str, versions), os.environ["PATH"], "/usr/sbin"]
    for each in (name, *other_names):
        if path := shutil.which(each, path=os.pathsep.join(folders)):
            return path
    command = HOW_TO_INSTALL.get(name, f"apt-get install {name}")
    reason = f"no {name}: install it (on Debian: {command})"
    return pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


class Service:
    stop_signal = signal.SIGTERM
    identity = {}

    def __init__(self):
        self.port = free_port()
        self.process = None

    def create(self):
        """Lay out the files that a first start needs."""

    def start(self):
        log = self.folder / "output"
        with log.open("a") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **self.identity
            )

        def is_up():
            assert self.process.poll() is None, log.read_text()
            return self.answers()

        wait_until(is_up, 60)

    def stop(self):
        if self.process and self.process.poll() is None:
            self.process.send_signal(self.stop_signal)
            self.process.wait()

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="trash-service-"))
        try:
            self.create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(Service):
    stop_signal = signal.SIGINT  # its "fast" stop, which throws clients out

    def create(self):
        initdb = program("initdb")
        if os.geteuid() == 0:  # it refuses to run as root
            self.identity = {"user": "nobody"}
            shutil.chown(self.folder, "nobody")
        options = ["-U", "trash", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"],
            cwd=self.folder,
            check=True,
            stdout=subprocess.DEVNULL,
            **self.identity,
        )

    def command(self):
        # The machine does not crash in these tests, so nothing needs to reach the disk.
        options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"]
        options += [f"port={self.port}", "max_connections=300"]
        return [program("postgres"), "-D", "data", *(f"--{option}" for option in options)]

    def answers(self):
        import psycopg

        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def url(self, database="postgres"):
        return f"postgres://trash@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        import psycopg

        name = f"site_{os.urandom(4).hex()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def migrated_database(self, options=""):
        dump = migrated.cache_folder() / "postgresql.sql"
        if not dump.exists():
            migrated.migrate(first := self.new_database())
            unfinished = dump.with_suffix(f".{os.getpid()}")
            subprocess.run([program("pg_dump"), "--file", unfinished, first], check=True)
            unfinished.replace(dump)
        url = self.new_database(options)
        load = [program("psql"), "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file", dump, url]
        subprocess.run(load, check=True, stdout=subprocess.DEVNULL)
        return url


class PgBouncer(Service):
    """In transaction mode, handing each transaction another connection than the last."""

    def __init__(self, postgresql):
        super().__init__()
        self.postgresql = postgresql

    def create(self):
        program("pgbouncer")
        self.identity = self.postgresql.identity  # it refuses to run as root, too
        if self.identity:
            shutil.chown(self.folder, **self.identity)
        lines = ["[databases]", f"* = host=127.0.0.1 port={self.postgresql.port} user=trash"]
        lines += ["[pgbouncer]", "listen_addr = 127.0.0.1", f"listen_port = {self.port}"]
        lines += ["unix_socket_dir =", "auth_type = any"]
        lines += ["pool_mode = transaction", "server_round_robin = 1"]
        (self.folder / "ini").write_text("\n".join(lines))
        (self.folder / "ini").chmod(0o644)

    def command(self):
        return [program("pgbouncer"), "ini"]

    def stop(self):
        if self.process:  # newer releases take SIGTERM to mean "when the clients have left"
            self.process.kill()
            self.process.wait()

    answers, url = PostgreSQL.answers, PostgreSQL.url


class Redis(Service):
    def command(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        return [program("redis-server"), *options]

    def answers(self):
        import redis

        try:
            with redis.Redis.from_url(self.url()) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"


if __name__ == "__main__":
    with PostgreSQL() as postgresql, Redis() as redis_server:
        urls = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis_server.url()}
        sys.exit(subprocess.run(sys.argv[1:], env=os.environ | urls).returncode)
