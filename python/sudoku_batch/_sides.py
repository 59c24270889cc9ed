"""Finding the side of boards from how they look."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import whole

SIDES = 4, 6, 8, 9, 10, 12, 16, 25
# The width of a row of pencil marks: a byte for each digit of each cell, which is 0 unless the cell allows it.
MARKS = 729
# The shapes of one puzzle's pencil marks, each with that of its solution.
SHAPES_OF_MARKS: dict[tuple[int, ...], tuple[int, ...]] = {(81, 9): (81,), (9, 9, 9): (9, 9), (MARKS,): (81,)}

# The words of `--rules`: one string for all boards, or one for each.
RulesLike = str | Iterable[str]

_WIDTHS: dict[tuple[int, ...], int] = {shape: side * side for side in SIDES for shape in [(side * side,), (side, side)]}
# So many items have a vote on the width, so that a damaged first one doesn't decide.
_VOTERS = 15


def words_of(rules: RulesLike | None) -> list[str]:
    words = [] if rules is None else [rules] if isinstance(rules, str) else np.asarray(rules, object).tolist()
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise TypeError("rules must be a string such as 'diagonal', or a sequence with one for each board")
    return words


def stated_side(size: int | None, words: list[str]) -> int | None:
    """The side that is given, or that the boxes or regions of the rules imply."""
    if size is None:
        size = _engine.Rules.implied_side(words[0]) if words else None
    elif (size := whole("size", size)) not in SIDES:
        raise ValueError(f"size={size}: the sides are {', '.join(map(str, SIDES))}")
    return size if size in SIDES else None


def find_style(rows: Sequence[Any] | NDArray[Any]) -> _engine.Style | None:
    """How strings spell their boards, if they are strings and the boards are not classic 9x9 givens."""
    if isinstance(rows, np.ndarray) and (rows.ndim > 1 or rows.dtype.kind not in "USTO"):
        return None
    return _engine.Style.of(_voters(rows.reshape(-1) if isinstance(rows, np.ndarray) else rows))


def find_width(name: str, rows: Sequence[Any] | NDArray[Any], side: int | None) -> int | None:
    """The number of cells of each board, if rows of numbers show it. `side` decides where they are ambiguous."""
    if isinstance(rows, np.ndarray):
        if rows.shape == (16, 16):
            return _width_of_sixteen_rows(name, rows, side)
        if rows.ndim != 1 or rows.dtype.kind != "O":
            width = _WIDTHS.get(rows.shape) or _WIDTHS.get(rows.shape[1:])
            if width or rows.ndim == 0 or rows.dtype.kind != "O":
                return width
    voters = _voters(rows)
    if not voters:
        return _WIDTHS.get((len(rows),)) if holds_cells(rows) else None
    if len(rows) in SIDES and all(is_sized(row) and len(row) == len(rows) and holds_cells(row) for row in rows):
        return _width_of_sixteen_rows(name, rows, side) if len(rows) == 16 else len(rows) ** 2
    if isinstance(voters[0], (str, bytes)):
        return None
    votes = Counter(filter(None, map(_width_of_item, voters)))
    return votes.most_common(1)[0][0] if votes else None


def _voters(rows: Iterable[Any]) -> list[Any]:
    return list(itertools.islice(filter(is_sized, rows), _VOTERS))


def _width_of_item(item: Any) -> int | None:
    return _WIDTHS.get((len(item),) * (2 if any(map(is_sized, itertools.islice(item, 2))) else 1))


def _width_of_sixteen_rows(name: str, rows: Iterable[Any], side: int | None) -> int:
    """These may be one 16x16 board, whose digits go higher, or sixteen 4x4 boards, whose digits repeat in a row."""
    if side is not None:
        return 16 if side == 4 else 256
    givens = [[cell for cell in row if isinstance(cell, (int, float, np.number)) and cell > 0] for row in rows]
    if any(cell > 4 for row in givens for cell in row):
        return 256
    if any(len(set(row)) < len(row) for row in givens):
        return 16
    raise ValueError(f"{name} may be one 16x16 board or sixteen 4x4 boards: pass size=16 or size=4")


def is_sized(item: object) -> bool:
    return hasattr(item, "__len__") and getattr(item, "ndim", 1) > 0


def holds_cells(items: Iterable[Any]) -> bool:
    """Whether these are the cells of a board or of one of its rows, rather than boards or missing values."""
    return not isinstance(items, bytes) and any(
        isinstance(item, (int, np.integer)) or (isinstance(item, (float, np.floating)) and not np.isnan(item))
        for item in itertools.islice(items, 81)
    )
