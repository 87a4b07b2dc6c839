"""Real threads, each with its own database connection, let go at the same instant."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.tools.errors import Refused


def race(*calls):
    """What each call returned, or the refusal that it met."""
    line = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            line.wait(30)
            return call()
        except Refused as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
