"""The steps that solve a puzzle, on the Sudoku Explainer scale."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import thread_count
from ._boards import PIECE, Boards, BoardsLike


class Step(NamedTuple):
    """One use of a technique, with the fields of `sudoku explain --format jsonl`. It prints as its sentence."""

    technique: str
    se: float
    place: list[tuple[int, int, int]]
    """The row, column and digit of what it places, counted from 1."""
    remove: list[tuple[int, int, int]]
    """Likewise for the candidates that it removes."""
    text: str

    def __str__(self) -> str:
        return self.text


def explain(puzzle: BoardsLike, *, next: bool = False) -> list[Step]:
    """The steps that solve one puzzle or, with `next`, those up to the first placed digit, as a hint.

    A puzzle without exactly one solution raises `ValueError`.

    >>> steps = sb.explain("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..")
    >>> print(steps[0])
    Hidden Single (1.2): box 2 has one place left for 1, so r1c6 is 1.
    >>> steps[0].place
    [(1, 6, 1)]
    """
    with Boards("puzzle", puzzle) as given:
        return [Step(*fields) for fields in _engine.explain(given.only(), bool(next))]


def trace(puzzles: BoardsLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """Each puzzle's cells in the order in which `explain` fills them, the givens first: an array of shape (N, 81, 4).

    A cell is its row, column and digit, counted from 1, and the index in `TECHNIQUES` of what placed it, or 0 for a
    given. A puzzle without exactly one solution gets zeros, and so does the rest of one that no technique finishes.

    >>> cells = sb.trace("..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..")[0]
    >>> cells[0].tolist(), cells[32].tolist(), sb.TECHNIQUES[2]
    ([1, 3, 3, 0], [1, 6, 1, 2], 'hidden-single')
    """
    threads = thread_count(threads)
    with Boards("puzzles", puzzles) as given:
        traces = np.zeros((given.length, 81, 4), np.uint8)
        # A trace is as large as four boards.
        for rows, cells in given.pieces(PIECE // 4):
            _engine.trace(cells, traces[rows], threads)
    return traces
