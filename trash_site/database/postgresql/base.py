"""Django's PostgreSQL backend, with a pool that recovers at once from a restart."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from .watchdog import refuse_if_hanging

OUTAGE_WAIT_SECONDS = 0.5


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: Any = self.pool
        if pool is None:
            return super().get_new_connection(conn_params)
        refuse_if_hanging()
        try:
            connection = super().get_new_connection(conn_params)
            if not _is_alive(connection):
                # The rest are dead too. The pool's own check would find them one at a time,
                # and sleep twice as long after each.
                pool.drain()
                pool.putconn(connection)
                refuse_if_hanging()
                connection = super().get_new_connection(conn_params)
        except PoolTimeout:
            # Until the database is back, refuse quickly, so that requests do not pile up.
            pool.timeout = OUTAGE_WAIT_SECONDS
            raise
        pool.timeout = self.settings_dict["OPTIONS"]["pool"]["timeout"]
        return connection


def _is_alive(connection: psycopg.Connection[Any]) -> bool:
    try:
        ConnectionPool.check_connection(connection)
    except psycopg.OperationalError:
        return False
    return True
