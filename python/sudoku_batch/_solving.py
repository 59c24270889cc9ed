"""Solving and counting."""

from functools import partial
from typing import Any, final, overload

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import most_solutions, thread_count
from ._boards import Boards, BoardsLike, Kind, board_for_each
from ._cells import Cells
from ._sides import RulesLike


@final
class _DefaultLimit(int):
    """A limit that the caller did not give. To reach it is an error, since the result would look complete."""

    def reached(self, puzzle: str) -> ValueError:
        return ValueError(f"{puzzle} has {self:,} solutions or more: give a limit to stop there, or limit=None for all")


_LISTED, _COUNTED = _DefaultLimit(1000), _DefaultLimit(1_000_000)


@overload
def solve(
    puzzles: Kind, *, size: int | None = None, rules: RulesLike | None = None, threads: int | None = None
) -> Kind: ...
@overload
def solve(
    puzzles: BoardsLike, *, size: int | None = None, rules: RulesLike | None = None, threads: int | None = None
) -> Any: ...
def solve(
    puzzles: BoardsLike, *, size: int | None = None, rules: RulesLike | None = None, threads: int | None = None
) -> Any:
    """One solution for each puzzle, in kind, or zeros where there is none.

    It does not check that a solution is the only one: `count(puzzles, limit=2)` does.

    >>> sb.solve("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..")[:18]
    '483921657967345821'
    >>> sb.solve("123" + "." * 13, rules="diagonal")[:4]
    '1234'
    """
    threads = thread_count(threads)
    if isinstance(puzzles, str) and size is None and rules is None and (solution := _engine.solve_string(puzzles)):
        return solution
    with Boards("puzzles", puzzles, size=size, rules=rules, marks=True) as given:
        return board_for_each(given, partial(_engine.solve, threads=threads), given.largest_piece())


def solve_all(
    puzzle: BoardsLike, limit: int | None = _LISTED, *, size: int | None = None, rules: str | None = None
) -> Cells:
    """The first `limit` solutions of one puzzle, as an array of shape (K, side²). 0 or None is no limit.

    If no limit is given and the default is reached, it raises `ValueError`.

    >>> sb.solve_all("." * 81, limit=5).shape
    (5, 81)
    """
    with Boards("puzzle", puzzle, size=size, rules=rules, marks=True) as given:
        solutions = _engine.solve_all(given.only(), given.rules(slice(0, 1)), most_solutions(limit))
    if limit is _LISTED and len(solutions) == limit:
        raise _LISTED.reached("the puzzle")
    return solutions


def count(
    puzzles: BoardsLike,
    limit: int | None = _COUNTED,
    *,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """How many solutions each puzzle has, or `limit` where that is smaller. 0 or None is no limit.

    If no limit is given and the default is reached, it raises `ValueError`.

    >>> sb.count(["." * 81, "99" + "." * 79], limit=2)
    array([2, 0], dtype=uint64)
    """
    most, threads = most_solutions(limit), thread_count(threads)
    with Boards("puzzles", puzzles, size=size, rules=rules, marks=True) as given:
        counts = np.zeros(given.length, np.uint64)
        for rows, cells in given.pieces(given.largest_piece()):
            _engine.count(cells, given.rules(rows), most, counts[rows], threads)
            if limit is _COUNTED and len(reached := np.flatnonzero(counts[rows] == most)):
                raise _COUNTED.reached(f"puzzles, row {rows.start + reached[0]}: it")
    return counts
