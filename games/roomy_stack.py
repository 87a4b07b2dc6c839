"""A way round CPython's issue 142183, for calls as deep as a template's or the ORM's.

Python keeps its frames in 16 KB chunks. Until the later releases of 3.13 and 3.14 it maps a new one
for each call that crosses a chunk's end, and unmaps it on return.
"""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

_T = TypeVar("_T")
_Args = TypeVarTuple("_Args")


def with_room(function: Callable[[*_Args], _T], *args: *_Args) -> _T:
    """As `function(*args)`, with 256 KB for its frames in one piece."""
    return function(*args)


# Chunks come in powers of two, so a frame just over one leaves as much again free. What is never
# touched takes no memory.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**15)
