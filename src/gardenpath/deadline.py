"""A time limit that long computations look at now and then."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

DEFAULT_TIME_LIMIT = 300.0  # seconds, for one curve of ceilings

_deadline = ContextVar("deadline", default=inf)


class TimeUp(Exception):
    pass


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Replace the limit within the block; None lifts it."""
    token = _deadline.set(inf if seconds is None else monotonic() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def remaining() -> float:
    return max(_deadline.get() - monotonic(), 0)


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise TimeUp
