"""On Windows the event loop is select(), and a 513th socket would end the process."""

import logging
import selectors
import sys
import time
from typing import Any

logger = logging.getLogger(__name__)

# The rest of the 512 are for the listener, the loop itself and Redis.
SELECT_CONNECTIONS = 490
WARN_SECONDS = 60

_open: set[Any] = set()
_warn_at = 0.0


def has_room_for(transport: Any) -> bool:
    """Counts it in, if so. A transport outlives its protocol, when that becomes a socket."""
    global _open, _warn_at
    selector: type = selectors.DefaultSelector
    if sys.platform != "win32" and selector is not selectors.SelectSelector:
        return True
    _open = {each for each in _open if each.connected}
    if len(_open) < SELECT_CONNECTIONS:
        _open.add(transport)
        return True
    if time.monotonic() >= _warn_at:
        _warn_at = time.monotonic() + WARN_SECONDS
        logger.warning(
            "Turning visitors away: this system holds %d connections. For more, use Linux.",
            SELECT_CONNECTIONS,
        )
    return False
