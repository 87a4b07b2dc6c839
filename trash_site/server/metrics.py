"""/metrics, for Prometheus. Only a server with a token loads this.

Every label's values are the site's own few words, so no name, code or path can get in.
"""

import asyncio
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import product
from secrets import compare_digest
from typing import Any

from django.db import Error
from django.db.backends.signals import connection_created
from django.db.models import Count, Min
from django.urls import Resolver404, resolve
from django.utils import timezone
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
)
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from games.alerts.services.messages import Outcome
from games.alerts.signals import alert_tried
from games.live import admission, worker
from games.models import Delivery, Mover
from games.tables.signals import move_stored

from .replies import READING, Application, Scope, Send, header, refuse_method, reply

PATHS = ("/metrics", "/metrics/")
OUTBOX_SECONDS = 2  # well within Prometheus's usual patience of 10
QUICK = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)
SLOW = (0.01, 0.025, 0.1, 0.25, 1, 5, 30)  # few, since each route has its own

# On SQLite a transaction takes the one lock as it begins. PostgreSQL's are taken by name.
LOCKS = ("BEGIN", "LOCK TABLE", "SELECT pg_advisory_xact_lock")
ROW_LOCKS = (" FOR UPDATE", " FOR NO KEY UPDATE")
WRITES = ("INSERT", "UPDATE", "DELETE", "WITH moved")

registry = CollectorRegistry()
ProcessCollector(registry=registry)
moves = Histogram(
    "trash_move_seconds", "Time to store a move.", ["mover"], buckets=QUICK, registry=registry
)
sockets = Gauge("trash_sockets", "Open sockets.", registry=registry)
pages = Counter("trash_pages", "Requests answered.", ["route", "status"], registry=registry)
page_times = Histogram(
    "trash_page_seconds", "Time to answer a request.", ["route"], buckets=SLOW, registry=registry
)
lock_waits = Histogram(
    "trash_write_lock_wait_seconds",
    "Time in a statement that takes a lock for writing.",
    ["statement"],
    buckets=QUICK,
    registry=registry,
)
alerts = Counter("trash_alerts", "Tries to send an alert.", ["by", "outcome"], registry=registry)


def start(token: str) -> "Metrics":
    """Call after `sqlite_waits.start`, so that all the tries for one lock are timed as one."""
    disable_created_metrics()  # type: ignore[no-untyped-call]
    # A series that begins at nought shows its first rise.
    for mover in Mover.values:
        moves.labels(mover)
    for by, outcome in product(("mail", "push"), Outcome):
        alerts.labels(by, outcome.name.lower())
    sockets.set_function(admission.open_sockets)
    move_stored.connect(_count_move)
    alert_tried.connect(_count_alert)
    connection_created.connect(_watch_locks)
    return Metrics(token)


def timing(serve_page: Application) -> Application:
    async def serve(scope: Scope, receive: Any, send: Send) -> None:
        began = time.perf_counter()

        async def count_and_send(message: Mapping[str, Any]) -> None:
            if message["type"] == "http.response.start":
                route = _route(scope["path"])
                pages.labels(route, message["status"]).inc()
                page_times.labels(route).observe(time.perf_counter() - began)
            await send(message)

        await serve_page(scope, receive, count_and_send)

    return serve


class Metrics:
    """Ahead of Django, as /healthz is."""

    def __init__(self, token: str) -> None:
        self._token = token.encode()
        self._reading: asyncio.Future[list[Metric]] | None = None

    async def __call__(self, scope: Scope, send: Send) -> None:
        if scope["method"] not in READING:
            return await refuse_method(scope, send)
        scheme, _, token = header(scope, b"authorization").partition(" ")
        if scheme.lower() != "bearer" or not compare_digest(token.strip().encode(), self._token):
            body = b"This needs the header Authorization: Bearer TOKEN.\n"
            return await reply(scope, send, 401, body, {"www-authenticate": "Bearer"})
        body = generate_latest(_Scrape(await self._outbox()))
        return await reply(scope, send, 200, body, {"content-type": CONTENT_TYPE_PLAIN_0_0_4})

    async def _outbox(self) -> list[Metric]:
        # Scrapes share a reading, so that they do not pile up behind a database that hangs.
        if self._reading is None or self._reading.done():
            self._reading = asyncio.create_task(_outbox_if_readable())
        with suppress(TimeoutError):
            return await asyncio.wait_for(asyncio.shield(self._reading), OUTBOX_SECONDS)
        return []


class _Scrape:
    def __init__(self, outbox: list[Metric]) -> None:
        self._outbox = outbox

    def collect(self) -> Iterator[Metric]:
        yield from registry.collect()
        yield from self._outbox


async def _outbox_if_readable() -> list[Metric]:
    try:
        found = await worker.alerts.run(
            lambda: Delivery.objects.aggregate(size=Count("pk"), next=Min("due_at"))
        )
    except Error:
        return []
    late = max(0, (timezone.now() - found["next"]).total_seconds()) if found["next"] else 0
    return [
        GaugeMetricFamily("trash_outbox_alerts", "Alerts yet to be sent.", found["size"]),
        GaugeMetricFamily("trash_outbox_late_seconds", "How overdue the next try is.", late),
    ]


def _route(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return "none"


def _count_move(mover: Mover, began: float, **_: Any) -> None:
    moves.labels(mover.value).observe(time.perf_counter() - began)


def _count_alert(is_mail: bool, outcome: Outcome, **_: Any) -> None:
    alerts.labels("mail" if is_mail else "push", outcome.name.lower()).inc()


def _watch_locks(connection: Any, **_: Any) -> None:
    if _execute not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _execute)  # the first is the outermost


def _execute(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any) -> Any:
    if kind := _kind_of(str(sql), context["connection"]):
        with lock_waits.labels(kind).time():
            return execute(sql, params, many, context)
    return execute(sql, params, many, context)


def _kind_of(sql: str, connection: Any) -> str:
    """Empty for a statement that cannot wait for a writer."""
    if sql.startswith(WRITES):
        has_the_lock = connection.vendor == "sqlite" and connection.in_atomic_block
        return "" if has_the_lock else "write"
    return "lock" if sql.startswith(LOCKS) or any(lock in sql for lock in ROW_LOCKS) else ""
