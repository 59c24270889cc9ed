"""Rating on any of the scales."""

from typing import Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import thread_count
from ._boards import Boards, BoardsLike

TECHNIQUES: tuple[str, ...] = ("none", *_engine.techniques())
"""The names of the techniques of the Sudoku Explainer scale, by their numbers."""

_LEVELS, _TECHNIQUES = np.array(_engine.levels()), np.array(TECHNIQUES)
_STATUSES = np.array(["ok", "unsolvable", "multiple", "unrated"])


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
    """`ok`, or else `unsolvable`, `multiple`, or `unrated` if no technique finishes the puzzle."""


class Serates(NamedTuple):
    """The fields of `sudoku rate --scale serate`, with a row for each puzzle. NaN unless the status is `ok`."""

    clues: NDArray[np.int32]
    er: NDArray[np.float64]
    """The hardest step, which is the Sudoku Explainer rating."""
    ep: NDArray[np.float64]
    """The hardest step up to the first that places a digit."""
    ed: NDArray[np.float64]
    """The first step."""
    status: NDArray[np.str_]
    """As in `SeRatings`."""


class Depths(NamedTuple):
    """The fields of `sudoku rate --scale te`, with a row for each puzzle."""

    clues: NDArray[np.int32]
    te: NDArray[np.int32]
    """The depth of trial and error: 0 for singles, up to 3 for the hardest known. -1 unless the status is `ok`."""
    status: NDArray[np.str_]
    """`ok`, or else `unsolvable` or `multiple`."""


@overload
def rate(puzzles: BoardsLike, scale: Literal["score"] = "score", *, threads: int | None = None) -> Ratings: ...
@overload
def rate(puzzles: BoardsLike, scale: Literal["se"], *, threads: int | None = None) -> SeRatings: ...
@overload
def rate(puzzles: BoardsLike, scale: Literal["serate"], *, threads: int | None = None) -> Serates: ...
@overload
def rate(puzzles: BoardsLike, scale: Literal["te"], *, threads: int | None = None) -> Depths: ...
def rate(
    puzzles: BoardsLike, scale: str = "score", *, threads: int | None = None
) -> Ratings | SeRatings | Serates | Depths:
    """How hard each puzzle is: its level and score, or else what `scale` asks for.

    `se` is the Sudoku Explainer rating, `serate` that with the two further values that the forums quote, and `te` the
    depth of trial and error. The first two of those also take pencil marks.

    >>> puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
    >>> ratings = sb.rate([puzzle, "." * 81])
    >>> ratings.level.tolist(), ratings.score.tolist(), ratings.status.tolist()
    (['simple', ''], [1.6, nan], ['ok', 'multiple'])
    >>> sb.rate(puzzle, scale="se").se
    array([1.2])
    >>> sb.rate(puzzle, scale="te").te.tolist()
    [0]
    """
    if scale not in ("score", "se", "serate", "te"):
        raise ValueError(f"scale={scale!r}: the scales are score, se, serate, te")
    threads = thread_count(threads)
    width, names = 3 if scale == "serate" else 1, _TECHNIQUES if scale == "se" else _LEVELS
    with Boards("puzzles", puzzles, marks=scale in ("se", "serate")) as given:
        clues, words, statuses = (np.zeros(given.length, kind) for kind in (np.int32, names.dtype, _STATUSES.dtype))
        numbers = np.zeros((width, given.length))
        for rows, cells in given.pieces():
            clues[rows], number, word, status = _engine.rate(cells, scale, threads)
            numbers[:, rows] = number.reshape(-1, width).T
            words[rows], statuses[rows] = np.where(status == 0, names[word], ""), _STATUSES[status]
    if scale == "serate":
        return Serates(clues, numbers[0], numbers[1], numbers[2], statuses)
    if scale == "te":
        return Depths(clues, np.nan_to_num(numbers[0], nan=-1).astype(np.int32), statuses)
    if scale == "se":
        return SeRatings(clues, numbers[0], words, statuses)
    return Ratings(clues, words, numbers[0], statuses)
