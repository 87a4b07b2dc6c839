"""The cache of a site with Redis. While Redis is down, each process keeps its own."""

import logging
import pickle
import time
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import redis
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.locmem import LocMemCache
from redis.backoff import NoBackoff
from redis.retry import Retry

from .errors import one_line

logger = logging.getLogger(__name__)
T = TypeVar("T")

ANSWER_SECONDS = 0.5
RETRY_SECONDS = 2
# In one step, so that a key which expires meanwhile does not come back for ever.
INCREMENT = """
if redis.call('exists', KEYS[1]) == 1 then return redis.call('incrby', KEYS[1], ARGV[1]) end
"""


class Link:
    """A process's connections to Redis. Django makes a new cache object for every request."""

    def __init__(self, url: str) -> None:
        self.client: Any = redis.Redis.from_url(
            url,
            socket_timeout=ANSWER_SECONDS,
            socket_connect_timeout=ANSWER_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        self.retry_at = 0.0

    def attempt(self, shared: Callable[[Any], T], local: Callable[[], T]) -> T:
        if time.monotonic() < self.retry_at:
            return local()
        try:
            result = shared(self.client)
        except redis.RedisError as error:
            if not self.retry_at:
                logger.warning("Redis is down (%s); limits count per process", one_line(error))
            self.retry_at = time.monotonic() + RETRY_SECONDS
            return local()
        if self.retry_at:
            self.retry_at = 0.0
            logger.info("Redis is back; limits are shared again")
        return result


link_to = cache(Link)


def _dumps(value: object) -> int | bytes:
    """A whole number stays one, so that Redis can add to it."""
    return value if type(value) is int else pickle.dumps(value)


def _loads(data: bytes) -> Any:
    try:
        return int(data)
    except ValueError:
        return pickle.loads(data)


class SharedCache(BaseCache):
    """Each method asks Redis, and falls back on this process's own cache."""

    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._attempt = link_to(url).attempt
        self._local = LocMemCache(url, params)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        def shared(client: Any) -> Any:
            value = client.get(self.make_key(key, version))
            return default if value is None else _loads(value)

        return self._attempt(shared, lambda: self._local.get(key, default, version))

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        name, data = self.make_key(key, version), _dumps(value)
        return self._attempt(
            lambda client: bool(client.set(name, data, px=self._milliseconds(timeout), nx=True)),
            lambda: self._local.add(key, value, timeout, version),
        )

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        name, data = self.make_key(key, version), _dumps(value)
        self._attempt(
            lambda client: client.set(name, data, px=self._milliseconds(timeout)),
            lambda: self._local.set(key, value, timeout, version),
        )

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        def shared(client: Any) -> int:
            count = client.eval(INCREMENT, 1, self.make_key(key, version), delta)
            if count is None:
                raise ValueError(f"Key {key!r} not found")
            return int(count)

        return self._attempt(shared, lambda: self._local.incr(key, delta, version))

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        name, life = self.make_key(key, version), self._milliseconds(timeout)
        return self._attempt(
            lambda client: bool(client.pexpire(name, life) if life else client.persist(name)),
            lambda: self._local.touch(key, timeout, version),
        )

    def has_key(self, key: Any, version: int | None = None) -> bool:
        return self._attempt(
            lambda client: bool(client.exists(self.make_key(key, version))),
            lambda: self._local.has_key(key, version),
        )

    def delete(self, key: Any, version: int | None = None) -> bool:
        was_local = self._local.delete(key, version)
        return self._attempt(
            lambda client: bool(client.delete(self.make_key(key, version))), lambda: was_local
        )

    def clear(self) -> None:
        """This site's keys only."""

        def shared(client: Any) -> None:
            for name in client.scan_iter(f"{self.key_prefix}:*", count=1000):
                client.delete(name)

        self._local.clear()
        self._attempt(shared, lambda: None)

    def _milliseconds(self, timeout: Any) -> int | None:
        seconds = self.default_timeout if timeout is DEFAULT_TIMEOUT else timeout
        return None if seconds is None else max(1, int(seconds * 1000))
