"""DATABASE_URL and REDIS_URL: the database, the cache and the channel layer."""

import hashlib
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import dj_database_url

from trash_site.errors import SetupError

from . import data_folder, environment

POSTGRESQL_EXAMPLE = "postgres://USER:PASSWORD@HOST:5432/NAME"
REDIS_EXAMPLE = "redis://HOST:6379/0"

# On SQLite no page waits for a network, and more would only stretch each other's write locks.
PAGES_AT_ONCE = {"sqlite": 2, "postgresql": 8}
SLOW_PAGES_AT_ONCE = 1
MAILS_AT_ONCE = 1
MOST_PASSWORDS_AT_ONCE = 4
BACKUPS_AT_ONCE = 1
_OTHER_REQUESTS = SLOW_PAGES_AT_ONCE + MAILS_AT_ONCE + MOST_PASSWORDS_AT_ONCE + BACKUPS_AT_ONCE
# A connection for each of those, the eight threads of games.live.worker, and the daily backup.
POOL_SIZE = PAGES_AT_ONCE["postgresql"] + _OTHER_REQUESTS + 8 + 1
CONNECT_SECONDS = 5
CACHE_SECONDS = 0.5
# Django's default of 300 would forget the counts behind the rate limits.
LOCAL_CACHE = {"MAX_ENTRIES": 100_000}
# For every connection to SQLite: overwrite what is deleted, and see database/checkpoints.py.
SQLITE_SAFETY = "PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0"


def database(folder: Path) -> dict[str, Any]:
    url = environment.read_url(
        "DATABASE_URL", ("postgres", "postgresql", "sqlite"), POSTGRESQL_EXAMPLE
    )
    if url is None:
        return sqlite(folder / data_folder.DATABASE_FILE)
    if url.scheme != "sqlite":
        return _postgresql(environment.text("DATABASE_URL"))
    name = unquote(url.path[1:])
    if url.netloc or url.query or name in ("", ":memory:") or not name.isprintable():
        raise SetupError(
            "DATABASE_URL must name a file for SQLite. Write it like "
            "sqlite:////srv/trash/trash.sqlite3, or unset it to use the data folder."
        )
    return sqlite(Path(os.path.abspath(name)))


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,  # opening one is a fifth of a small page
        "OPTIONS": {
            # Writers queue for the lock when they begin, so none fails half-way.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Any write empties the other connections' caches, so 0.5 MB each is enough.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-500; "
                + SQLITE_SAFETY
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    _require_cluster_extra("DATABASE_URL", "psycopg", "psycopg_pool")
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if not 0 < len(config.get("NAME", "")) < 64:
        raise SetupError(f"DATABASE_URL must name a database. Write it like {POSTGRESQL_EXAMPLE}.")
    config["ENGINE"] = "trash_site.database.postgresql"
    # Such a cursor outlives its transaction, and a pooler would lose it.
    config["DISABLE_SERVER_SIDE_CURSORS"] = True
    config["OPTIONS"] = {
        "connect_timeout": CONNECT_SECONDS,
        # Notice within half a minute that the database's machine has vanished.
        "keepalives_idle": 15,
        "keepalives_interval": 5,
        "keepalives_count": 3,
        "tcp_user_timeout": 30_000,
        **config.get("OPTIONS", {}),
        "pool": {
            "min_size": 2,
            "max_size": POOL_SIZE,
            "timeout": CONNECT_SECONDS,
            # The pool doubles its pause between attempts; giving up early starts it afresh.
            "reconnect_timeout": 2,
        },
    }
    return config


def database_for_backups() -> str:
    """The way round a pooler, for pg_dump. Empty if it is to use DATABASE_URL."""
    name = "TRASH_BACKUP_DATABASE_URL"
    url = environment.read_url(name, ("postgres", "postgresql"), POSTGRESQL_EXAMPLE)
    return f"{url.scheme}://{environment.text(name).partition('://')[2]}" if url else ""


def redis_url() -> str:
    url = environment.read_url("REDIS_URL", ("redis", "rediss", "unix"), REDIS_EXAMPLE)
    if url is None:
        return ""
    number = url.path.strip("/") or "0"
    if not (url.path if url.scheme == "unix" else url.hostname and number.isdecimal()):
        raise SetupError(f"REDIS_URL cannot be read. Write it like {REDIS_EXAMPLE}.")
    _require_cluster_extra("REDIS_URL", "channels_redis")
    return f"{url.scheme}://{environment.text('REDIS_URL').partition('://')[2]}"


def caches(redis: str, database_name: str) -> dict[str, Any]:
    if not redis:
        backend = "django.core.cache.backends.locmem.LocMemCache"
        return {"default": {"BACKEND": backend, "OPTIONS": LOCAL_CACHE}}
    return {
        "default": {
            "BACKEND": "trash_site.cache.FallbackCache",
            "LOCATION": redis,
            "KEY_PREFIX": _redis_prefix(database_name),
            "OPTIONS": {
                "pool_class": "trash_site.cache.SharedPool",
                "socket_timeout": CACHE_SECONDS,
                "socket_connect_timeout": CACHE_SECONDS,
            },
        }
    }


def channel_layers(redis: str, database_name: str) -> dict[str, Any]:
    if not redis:
        return {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    host = {"address": redis, "socket_connect_timeout": 2, "health_check_interval": 15}
    return {
        "default": {
            # The core layer drops an idle connection every five seconds.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [host], "prefix": _redis_prefix(database_name)},
        }
    }


def _redis_prefix(database_name: str) -> str:
    """Keeps apart sites that share a Redis, whose pub/sub ignores the database number."""
    return f"trash-{hashlib.sha256(os.fsencode(database_name)).hexdigest()[:8]}"


def _require_cluster_extra(name: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise SetupError(
            f'{name} needs the "cluster" extra. Run this in the project\'s folder: '
            'pip install ".[cluster]"'
        )
