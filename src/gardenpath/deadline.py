"""A time limit that long computations look at now and then."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")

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


def at_most(seconds: float | None) -> AbstractContextManager[None]:
    """Limit the block to these seconds, or to fewer if the limit in force ends sooner."""
    return time_limit(min(remaining(), inf if seconds is None else seconds))


def remaining() -> float:
    return max(_deadline.get() - monotonic(), 0)


def in_time(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a look at the clock before each."""
    for item in items:
        check_time()
        yield item


def check_time() -> None:
    if monotonic() > _deadline.get():
        raise TimeUp
