"""Django's RedisCache. While Redis is down, each process counts the rate limits by itself."""

import logging
import time
from functools import cache, partialmethod
from typing import Any

import redis
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache

from .config.stores import LOCAL_CACHE
from .errors import one_line

logger = logging.getLogger(__name__)

RETRY_SECONDS = 2

_retry_at = 0.0


class SharedPool:
    """One for the process. Django makes a new cache, and so a new pool, for every request."""

    from_url = staticmethod(cache(redis.ConnectionPool.from_url))


class FallbackCache(RedisCache):
    def __init__(self, server: str, params: dict[str, Any]) -> None:
        super().__init__([server], params)  # a string would be split at a password's comma
        self._url = server
        self._local = LocMemCache(server, params | {"OPTIONS": LOCAL_CACHE})

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        global _retry_at
        if time.monotonic() >= _retry_at:
            try:
                result = getattr(super(), method)(*args, **kwargs)
            except redis.RedisError as error:
                if not _retry_at:
                    logger.warning("Redis is down (%s); limits count per process", one_line(error))
                _retry_at = time.monotonic() + RETRY_SECONDS
            else:
                if _retry_at:
                    _retry_at = 0.0
                    logger.info("Redis is back; limits are shared again")
                return result
        return getattr(self._local, method)(*args, **kwargs)

    add: Any = partialmethod(_either, "add")
    get: Any = partialmethod(_either, "get")
    set: Any = partialmethod(_either, "set")
    incr: Any = partialmethod(_either, "incr")
    touch: Any = partialmethod(_either, "touch")
    delete: Any = partialmethod(_either, "delete")
    has_key: Any = partialmethod(_either, "has_key")

    def clear(self) -> None:
        """Django's would also empty the keys of any other site that shares this Redis."""
        self._local.clear()
        client = redis.Redis(connection_pool=SharedPool.from_url(self._url))
        for name in client.scan_iter(f"{self.key_prefix}:*", count=1000):
            client.delete(name)
