"""The steps that solve a puzzle, on the Sudoku Explainer scale."""

from typing import Any, NamedTuple, overload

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
    cells: list[tuple[int, int]]
    """The row and column of each cell of its pattern, for an app to highlight."""

    def __str__(self) -> str:
        return self.text


@overload
def explain(puzzle: str, *, next: bool = False, threads: int | None = None) -> list[Step]: ...
@overload
def explain(puzzle: BoardsLike, *, next: bool = False, threads: int | None = None) -> Any: ...
def explain(puzzle: BoardsLike, *, next: bool = False, threads: int | None = None) -> Any:
    """The steps that solve a puzzle or, with `next`, a hint: one digit, after only the steps that it rests on.

    A single puzzle without exactly one solution raises `ValueError`. A batch of puzzles gives a list, with the steps of
    each, or None for such a puzzle. Pencil marks are taken too.

    >>> puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
    >>> steps = sb.explain(puzzle)
    >>> print(steps[0])
    Hidden Single (1.2): box 2 has one place left for 1, so r1c6 is 1.
    >>> steps[0].place, steps[0].cells
    ([(1, 6, 1)], [(1, 6)])
    >>> sb.explain([puzzle, "." * 81], next=True) == [steps[:1], None]
    True
    """
    threads = thread_count(threads)
    explanations: list[list[Step] | None] = []
    with Boards("puzzle", puzzle, marks=True) as given:
        # An explanation is as large as a few hundred boards.
        for _, cells in given.pieces(PIECE // 128):
            for steps, cause in _engine.explain(cells, bool(next), 1 if given.is_single else threads):
                if cause and given.is_single:
                    raise ValueError(f"the puzzle has {cause}")
                explanations.append(None if cause else [Step(*fields) for fields in steps])
    return explanations[0] if given.is_single else explanations


def trace(puzzles: BoardsLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """Each puzzle's cells in the order in which `explain` fills them, the givens first: an array of shape (N, 81, 4).

    A cell is its row, column and digit, counted from 1, and the index in `TECHNIQUES` of the hardest technique used
    since the cell before, or 0 for a given. A puzzle without exactly one solution gets zeros.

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
