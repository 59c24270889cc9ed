"""Cleaning and enlarging sets of puzzles."""

import math
import warnings
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import thread_count, whole
from ._boards import PIECE, Boards, BoardsLike, Kind, Results, board_for_each
from ._cells import Cells
from ._sides import RulesLike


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
        return board_for_each(given, lambda cells, _, room, meanwhile: _engine.canon(cells, room, meanwhile, threads))


@overload
def minimize(
    puzzles: Kind,
    seed: int = 0,
    *,
    symmetry: str = "none",
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Kind: ...
@overload
def minimize(
    puzzles: BoardsLike,
    seed: int = 0,
    *,
    symmetry: str = "none",
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Any: ...
def minimize(
    puzzles: BoardsLike,
    seed: int = 0,
    *,
    symmetry: str = "none",
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Any:
    """Each puzzle with clues removed until none can go, or zeros unless it has exactly one solution.

    The order of removal depends only on the seed and the puzzle. Under a `symmetry`, clues go in whole orbits.

    >>> boards = sb.generate_boards(3, seed=1)
    >>> puzzles = sb.minimize(boards, seed=7)
    >>> bool((puzzles > 0).sum(axis=1).max() < 32), bool((sb.solve(puzzles) == boards).all())
    (True, True)
    """
    seed, threads = whole("seed", seed), thread_count(threads)
    with Boards("puzzles", puzzles, size=size, rules=rules) as given:
        return board_for_each(
            given,
            lambda cells, own, room, meanwhile: _engine.minimize(
                cells, own, (seed, symmetry), room, meanwhile, threads
            ),
        )


def dedup(
    boards: BoardsLike,
    against: BoardsLike | None = None,
    exact: bool = False,
    *,
    by: Literal["puzzle", "solution"] | None = None,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """A mask of the boards to keep: the first of each in any disguise, unless it is among those of `against` or shares
    its solution with one.

    `by="puzzle"` compares only the puzzles, and `by="solution"` only their solutions. Under that, one of the `boards`
    without exactly one is not kept, with a warning. If `exact`, only identical cells count as the same: those of the
    puzzles, unless `by="solution"`. Other sides and rules need `exact`.

    >>> puzzles, _ = sb.generate_puzzles(2, seed=1)
    >>> sb.dedup(sb.augment(puzzles, seed=2, n=2)).tolist()
    [True, False, True, False]
    """
    threads, seen = thread_count(threads), _engine.Dedup(bool(exact), None if by is None else _is_by_solution(by))
    given = Boards("boards", boards, size=size, rules=rules)
    if against is not None:
        if not isinstance(rules, str | None):
            raise ValueError("with against, rules must be one string, which holds for both sets")
        with Boards("against", against, size=given.side if given.length else size, rules=rules) as others:
            if given.length and not others.length:
                raise ValueError("against is empty: it has no board to compare with")
            for rows, cells in others.pieces():
                seen.exclude(cells, others.rules(rows), threads)
    return _insert(seen, given, threads)


def _is_by_solution(by: str) -> bool:
    if by not in ("puzzle", "solution"):
        raise ValueError(f"by={by!r}: boards are compared by puzzle or by solution")
    return by == "solution"


def _insert(seen: _engine.Dedup, given: Boards, threads: int | None) -> NDArray[np.bool_]:
    is_new, not_compared, first = np.zeros(given.length, np.bool_), 0, None
    with given:
        for rows, cells in given.pieces():
            faults = seen.insert(cells, given.rules(rows), is_new[rows], threads)
            not_compared += len(faults)
            if faults and first is None:
                first = rows.start + faults[0]
    if not_compared:
        cause = f"it has no single solution, so it was left out ({not_compared:,} in all)"
        warnings.warn(f"{given.name}, row {first}: {cause}", stacklevel=3)
    return is_new


def split(
    puzzles: BoardsLike,
    *,
    test_size: float,
    seed: int,
    groups: ArrayLike | None = None,
    by: Literal["puzzle", "solution"] = "solution",
    exact: bool = False,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The masks of a training set and a test set that share nothing. `test_size` is a number of puzzles, or a share.

    The test set is made of whole groups: the puzzles with the same value in `groups` or, where there is none, with the
    same solution in any disguise. A puzzle is in neither set if it is not a test puzzle but shares its solution with
    one, or is one clue away from one. `by="puzzle"` puts the puzzle in the solution's place, for a set with few grids.
    If `exact`, disguises are not seen through; other sides and rules need that. If whole groups don't come near the size,
    it raises `ValueError`.

    >>> puzzles = sb.augment(sb.generate_puzzles(100, seed=1)[0], seed=2, n=3)
    >>> train, test = sb.split(puzzles, test_size=0.2, seed=1)
    >>> puzzles[train].shape, puzzles[test].shape
    ((240, 81), (60, 81))
    """
    draw, threads = (_test_size(test_size), whole("seed", seed)), thread_count(threads)
    likeness = not _is_by_solution(by), bool(exact)
    with Boards("puzzles", puzzles, size=size, rules=rules) as given:
        names = None if groups is None else _group_names(groups, given.length)
        masks = np.zeros(given.length, np.bool_), np.zeros(given.length, np.bool_)
        rows = slice(0, given.length)
        _engine.split(given.cells(rows), given.rules(rows), draw, names, likeness, masks, threads)
    return masks


def _test_size(size: Any) -> float:
    if not isinstance(size, (float, np.floating)):
        return whole("test_size", size, 1)
    if not 0 < size < 1:
        raise ValueError(f"test_size={size!r}: give a number of puzzles as an integer, or a share between 0 and 1")
    return float(size)


def _group_names(groups: ArrayLike, length: int) -> list[str]:
    """Each value as text, which is empty where the value is missing."""

    def is_missing(value: object) -> bool:
        return value is None or type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value))

    values = np.asarray(groups, dtype=object)
    if values.shape[:1] != (length,):
        raise ValueError(f"groups must have a value for each of the {length:,} puzzles, not the shape {values.shape}")
    return ["" if is_missing(value) else str(value) for value in values.tolist()]


@overload
def augment(
    puzzles: Cells,
    solutions: None = None,
    *,
    seed: int,
    n: int = 1,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Cells: ...
@overload
def augment(
    puzzles: Cells,
    solutions: Cells,
    *,
    seed: int,
    n: int = 1,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> tuple[Cells, Cells]: ...
@overload
def augment(
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    *,
    seed: int,
    n: int = 1,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Any: ...
def augment(
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    *,
    seed: int,
    n: int = 1,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Any:
    """`n` disguises of each puzzle, side by side. With `solutions`, a pair: those, and the solutions changed to match.

    A disguise reorders rows, columns and digits, and may transpose, as far as the rules allow. It depends only on the
    seed and the puzzle.

    >>> puzzles, solutions = sb.generate_puzzles(10, seed=1)
    >>> x, y = sb.augment(puzzles, solutions, seed=2, n=3)
    >>> x.shape, bool((sb.solve(x) == y).all())
    ((30, 81), True)
    """
    draw, threads = (whole("seed", seed), whole("n", n)), thread_count(threads)
    piece = max(PIECE // max(n, 1), 1)
    with Boards("puzzles", puzzles, size=size, rules=rules) as given:
        disguises = Results(given, draw[1], may_be_missing=False)
        if solutions is None:
            for rows, cells in given.pieces(piece):
                room = disguises.room(rows)
                _engine.augment(cells, given.rules(rows), draw, room, threads)
                disguises.keep(room)
            return disguises.in_kind()
        with Boards("solutions", solutions, size=given.side) as solved:
            solved.require_one_for_each(given)
            matching = Results(solved, draw[1])
            for rows, cells in given.pieces(piece):
                rooms = disguises.room(rows), matching.room(rows)
                _engine.augment_pairs((cells, solved.cells(rows)), given.rules(rows), draw, rooms, threads)
                disguises.keep(rooms[0])
                matching.keep(rooms[1])
            return disguises.in_kind(), matching.in_kind()
