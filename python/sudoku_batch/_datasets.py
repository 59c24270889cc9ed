"""Cleaning and enlarging sets of puzzles."""

import warnings
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import thread_count, whole
from ._boards import PIECE, Boards, BoardsLike, Kind, Results, board_for_each
from ._cells import Cells


@overload
def canon(boards: Kind, *, threads: int | None = None) -> Kind: ...
@overload
def canon(boards: BoardsLike, *, threads: int | None = None) -> Any: ...
def canon(boards: BoardsLike, *, threads: int | None = None) -> Any:
    """Each board's minlex form, which all its disguises share. It is 81 zeros where the givens clash, or there are none.

    >>> sb.canon("7" + "." * 80)[-5:]
    '....1'
    """
    threads = thread_count(threads)
    with Boards("boards", boards) as given:
        return board_for_each(given, lambda cells, room, meanwhile: _engine.canon(cells, room, meanwhile, threads))


@overload
def minimize(puzzles: Kind, seed: int = 0, *, symmetry: str = "none", threads: int | None = None) -> Kind: ...
@overload
def minimize(puzzles: BoardsLike, seed: int = 0, *, symmetry: str = "none", threads: int | None = None) -> Any: ...
def minimize(puzzles: BoardsLike, seed: int = 0, *, symmetry: str = "none", threads: int | None = None) -> Any:
    """Each puzzle with clues removed until none can go, or 81 zeros unless it has exactly one solution.

    The order of removal depends only on the seed and the puzzle. Under a `symmetry`, clues go in whole orbits.

    >>> boards = sb.generate_boards(3, seed=1)
    >>> puzzles = sb.minimize(boards, seed=7)
    >>> bool((puzzles > 0).sum(axis=1).max() < 32), bool((sb.solve(puzzles) == boards).all())
    (True, True)
    """
    seed, threads = whole("seed", seed), thread_count(threads)
    with Boards("puzzles", puzzles) as given:
        return board_for_each(
            given, lambda cells, room, meanwhile: _engine.minimize(cells, seed, symmetry, room, meanwhile, threads)
        )


def dedup(
    boards: BoardsLike,
    against: BoardsLike | None = None,
    exact: bool = False,
    *,
    by: Literal["puzzle", "solution"] = "puzzle",
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """A mask of the boards to keep: the first of each in any disguise, unless it is among those of `against`.

    If `exact`, only identical cells count as the same. `by="solution"` compares the puzzles' solutions. A puzzle
    without exactly one is then not kept, with a warning.

    >>> puzzles, _ = sb.generate_puzzles(2, seed=1)
    >>> sb.dedup(sb.augment(puzzles, seed=2, n=2)).tolist()
    [True, False, True, False]
    """
    if by not in ("puzzle", "solution"):
        raise ValueError(f"by={by!r}: boards are compared by puzzle or by solution")
    threads, seen = thread_count(threads), _engine.Dedup(bool(exact), by == "solution")
    given = Boards("boards", boards)
    if against is not None:
        _insert(seen, Boards("against", against), threads)
    return _insert(seen, given, threads)


def _insert(seen: _engine.Dedup, given: Boards, threads: int | None) -> NDArray[np.bool_]:
    is_new, not_compared, first = np.zeros(given.length, np.bool_), 0, None
    with given:
        for rows, cells in given.pieces():
            faults = seen.insert(cells, is_new[rows], threads)
            not_compared += len(faults)
            if faults and first is None:
                first = rows.start + faults[0]
    if not_compared:
        cause = f"it has no single solution, so it was left out ({not_compared:,} in all)"
        warnings.warn(f"{given.name}, row {first}: {cause}", stacklevel=3)
    return is_new


@overload
def augment(puzzles: Cells, solutions: None = None, *, seed: int, n: int = 1, threads: int | None = None) -> Cells: ...
@overload
def augment(
    puzzles: Cells, solutions: Cells, *, seed: int, n: int = 1, threads: int | None = None
) -> tuple[Cells, Cells]: ...
@overload
def augment(
    puzzles: BoardsLike, solutions: BoardsLike | None = None, *, seed: int, n: int = 1, threads: int | None = None
) -> Any: ...
def augment(
    puzzles: BoardsLike, solutions: BoardsLike | None = None, *, seed: int, n: int = 1, threads: int | None = None
) -> Any:
    """`n` disguises of each puzzle, side by side. With `solutions`, a pair: those, and the solutions changed to match.

    A disguise reorders rows, columns and digits, and may transpose. It depends only on the seed and the puzzle.

    >>> puzzles, solutions = sb.generate_puzzles(10, seed=1)
    >>> x, y = sb.augment(puzzles, solutions, seed=2, n=3)
    >>> x.shape, bool((sb.solve(x) == y).all())
    ((30, 81), True)
    """
    seed, n, threads = whole("seed", seed), whole("n", n), thread_count(threads)
    size = max(PIECE // max(n, 1), 1)
    with Boards("puzzles", puzzles) as given:
        disguises = Results(given, n, may_be_missing=False)
        if solutions is None:
            for rows, cells in given.pieces(size):
                room = disguises.room(rows)
                _engine.augment(cells, seed, n, room, threads)
                disguises.keep(room)
            return disguises.in_kind()
        with Boards("solutions", solutions) as solved:
            solved.require_one_for_each(given)
            matching = Results(solved, n)
            for rows, cells in given.pieces(size):
                rooms = disguises.room(rows), matching.room(rows)
                _engine.augment_pairs((cells, solved.cells(rows)), seed, n, rooms, threads)
                disguises.keep(rooms[0])
                matching.keep(rooms[1])
            return disguises.in_kind(), matching.in_kind()
