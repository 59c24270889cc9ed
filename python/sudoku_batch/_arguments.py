"""Checking the arguments that are numbers."""

import operator
from typing import SupportsIndex

LARGEST = 2**64 - 1
MOST_THREADS = 1024


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = LARGEST) -> int:
    """The value of an argument that is an integer within these bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole("threads", threads, 1, MOST_THREADS)


def most_solutions(limit: int | None) -> int:
    """As in the command, 0 is no limit."""
    return LARGEST if limit is None else whole("limit", limit) or LARGEST
