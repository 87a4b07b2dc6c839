"""Empty, migrated databases. Migrating takes seconds, so one of each kind is kept and copied."""

import functools
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@functools.cache
def cache_folder():
    """Another one whenever a migration changes."""
    digest = sha256(f"{version('django')} {version('django-axes')}".encode())
    for file in sorted(ROOT.glob("games/**/migrations/*.py")):
        digest.update(file.name.encode() + file.read_bytes())
    return ROOT / ".pytest_cache" / f"migrated-{digest.hexdigest()[:16]}"


def migrate(database_url=""):
    environment = {name: value for name, value in os.environ.items() if "TRASH_" not in name}
    environment |= {
        "DJANGO_SETTINGS_MODULE": "trash_site.settings",
        "TRASH_DATA_DIR": str(cache_folder()),
        "DATABASE_URL": database_url,
        "REDIS_URL": "",
    }
    command = [sys.executable, "manage.py", "migrate", "--verbosity=0"]
    subprocess.run(command, cwd=ROOT, env=environment, check=True)


def copy_migrated(path):
    """Put a SQLite database there."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    path.touch(0o600)
    with closing(sqlite3.connect(_sqlite())) as source, closing(sqlite3.connect(path)) as copy:
        source.backup(copy)


def _sqlite():
    if not (done := cache_folder() / "done").exists():
        migrate()  # at whose lock workers wait for each other
        done.touch()
    return cache_folder() / "trash.sqlite3"
