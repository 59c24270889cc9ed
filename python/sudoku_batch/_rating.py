"""Rating on either scale."""

from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import thread_count
from ._boards import Boards, BoardsLike

TECHNIQUES: tuple[str, ...] = ("none", *_engine.techniques())
"""The names of the techniques of the Sudoku Explainer scale, by their numbers."""

_LEVELS, _TECHNIQUES = np.array(_engine.levels()), np.array(TECHNIQUES)
_STATUSES = np.array(["ok", "unsolvable", "multiple"])


class Ratings(NamedTuple):
    """The fields of `sudoku rate`, with a row for each puzzle."""

    clues: NDArray[np.int32]
    level: NDArray[np.str_]
    """`simple`, `easy`, `intermediate` or `expert`. Empty unless the status is `ok`."""
    score: NDArray[np.float64]
    """NaN unless the status is `ok`."""
    status: NDArray[np.str_]
    """`ok`, or else `unsolvable` or `multiple`."""


class SeRatings(NamedTuple):
    """The fields of `sudoku rate --scale se`, with a row for each puzzle."""

    clues: NDArray[np.int32]
    se: NDArray[np.float64]
    """The Sudoku Explainer rating. NaN unless the status is `ok`."""
    technique: NDArray[np.str_]
    """The one of `TECHNIQUES` that sets the rating. Empty unless the status is `ok`."""
    status: NDArray[np.str_]
    """`ok`, or else `unsolvable` or `multiple`."""


@overload
def rate(puzzles: BoardsLike, scale: Literal["score"] = "score", *, threads: int | None = None) -> Ratings: ...
@overload
def rate(puzzles: BoardsLike, scale: Literal["se"], *, threads: int | None = None) -> SeRatings: ...
def rate(puzzles: BoardsLike, scale: str = "score", *, threads: int | None = None) -> Ratings | SeRatings:
    """How hard each puzzle is: its level and score or, on the scale `se`, its Sudoku Explainer rating.

    >>> puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
    >>> ratings = sb.rate([puzzle, "." * 81])
    >>> ratings.level.tolist(), ratings.score.tolist(), ratings.status.tolist()
    (['simple', ''], [1.6, nan], ['ok', 'multiple'])
    >>> sb.rate(puzzle, scale="se").se
    array([1.2])
    """
    if scale not in ("score", "se"):
        raise ValueError(f"scale={scale!r}: the scales are score, se")
    threads = thread_count(threads)
    work, names = (_engine.rate_se, _TECHNIQUES) if scale == "se" else (_engine.rate, _LEVELS)
    with Boards("puzzles", puzzles) as given:
        clues, numbers, words, statuses = (
            np.zeros(given.length, kind) for kind in (np.int32, np.float64, names.dtype, _STATUSES.dtype)
        )
        for rows, cells in given.pieces():
            clues[rows], numbers[rows], word, status = work(cells, threads)
            words[rows], statuses[rows] = np.where(status == 0, names[word], ""), _STATUSES[status]
    return SeRatings(clues, numbers, words, statuses) if scale == "se" else Ratings(clues, words, numbers, statuses)
