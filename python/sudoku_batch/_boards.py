"""Boards in every kind that callers hold them, as pieces of `uint8` cells, and results back in the same kind.

Whatever has to be converted is converted a piece at a time, so that memory does not grow with the input.
"""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._cells import Cells, array_or_none, board_shapes, copy_rows, is_numeric
from ._sides import (
    MARKS,
    SHAPES_OF_MARKS,
    RulesLike,
    find_style,
    find_width,
    holds_cells,
    is_sized,
    stated_side,
    words_of,
)

BoardsLike = ArrayLike | Sequence[Any]
# The kinds of boards that come out as the very type that went in.
Kind = TypeVar("Kind", str, list[str], Cells)

# Rows in one call of the engine. More would keep many threads busier, in more memory.
PIECE = 1 << 17
# Rows that are converted in one go. They fit in the cache, and Ctrl-C never waits long for them.
STEP = 1 << 12

# These slice by position, so their columns needn't be converted whole. They turn integers into floats where any is
# missing, so whole floats are taken from them.
_FRAME_LIBRARIES = "pandas", "polars", "pyarrow"
_CLASSIC = _engine.Rules([], 9)
# What the cells of a row that is no board are set to, where that raises nothing.
UNREADABLE = 255


def slices(stop: int, size: int, start: int = 0) -> Iterator[slice]:
    return (slice(first, min(first + size, stop)) for first in range(start, stop, size))


def new_cells(rows: int, width: int = 81) -> Cells:
    return np.zeros((rows, width), np.uint8)


class Boards:
    """An argument that holds boards.

    A contiguous `uint8` array goes to the engine as it is, and the engine checks its cells on all threads. Within a
    `with` block, the engine's complaint is replaced by one that names the argument and the row.

    If `lenient`, a row that is no board raises nothing, and gets a cell above the side. The boards must have the side
    `size`, or any if that is None. If `marks`, they may also be pencil marks.
    """

    def __init__(
        self,
        name: str,
        source: Any,
        *,
        lenient: bool = False,
        size: int | None = 9,
        rules: RulesLike | None = None,
        marks: bool = False,
    ) -> None:
        self.name = name
        words = words_of(rules)
        self._stated_side, self._takes_marks = stated_side(size, words), marks
        self.side = self._stated_side or 9
        # The length of a row of cells: the square of the side, or `MARKS`.
        self.width = self.side * self.side
        self.style: _engine.Style | None = None
        self.is_single = False
        # The shape of one board or of the solution of pencil marks, or None for strings.
        self.shape: tuple[int, ...] | None = None
        # All the cells, if they needn't be converted.
        self.whole: Cells | None = None
        self._lenient = lenient
        self._is_from_frame = type(source).__module__.partition(".")[0] in _FRAME_LIBRARIES
        self._rows: Any = source
        if isinstance(source, (str, bytes)):
            self._make_single()
            self._find_side(self._rows)
        elif isinstance(source, Sequence) and not isinstance(source, memoryview):
            self._rows = source if isinstance(source, list) else list(source)
            self._find_side(self._rows)
            self._look_at_items(self._rows)
        elif self._is_from_frame and hasattr(source, "__array__") and len(source) > STEP:
            self._look_at_array(np.asarray(getattr(source, "iloc", source)[:STEP]))
        else:
            self._rows = np.asarray(source)
            self._look_at_array(self._rows)
            if type(source) is not np.ndarray and isinstance(source, np.ndarray) and np.ma.is_masked(source):
                raise TypeError(f"{name} has masked cells: fill them first")
        self.length = len(self._rows)
        if not isinstance(rules, str) and rules is not None and len(words) != self.length:
            raise ValueError(f"there are {self.length:,} {name}, but {len(words):,} rules")
        self._rules = _engine.Rules(words, self.side) if words or self.side != 9 else _CLASSIC
        if self.width == MARKS and not self._rules.is_classic:
            raise ValueError("pencil marks are only for the classic rules")

    def __enter__(self) -> "Boards":  # noqa: PYI034, as typing has no Self before Python 3.11
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if kind is _engine.CellError:
            self.check()

    def check(self) -> None:
        """Raises for the first row that is no board."""
        for rows in slices(self.length, PIECE):
            self._convert(rows, new_cells(rows.stop - rows.start, self.width))

    def cells(self, rows: slice) -> Cells:
        if self.whole is not None:
            return self.whole[rows]
        cells = new_cells(rows.stop - rows.start, self.width)
        self._convert(rows, cells)
        return cells

    def tokens(self, rows: slice) -> Cells | None:
        """The numbers of these rows, whether or not they are cells, with 255 for -1. None unless all are numbers."""
        array = array_or_none(self._take(rows))
        if (
            array is None
            or not is_numeric(array, self._is_from_frame)
            or array.shape[1:] not in board_shapes(self.width)
        ):
            return None
        numbers = np.nan_to_num(array.astype(np.float32), nan=-2).clip(-2, 253)
        return np.ascontiguousarray(numbers.astype(np.int16).astype(np.uint8)).reshape(-1, self.width)

    def rules(self, rows: slice) -> _engine.Rules:
        return self._rules.of_rows(rows.start, rows.stop)

    def pieces(self, size: int = PIECE) -> Iterator[tuple[slice, Cells]]:
        """So many rows at a time, or fewer where they are wider than 81."""
        return ((rows, self.cells(rows)) for rows in slices(self.length, -(-size * 81 // max(self.width, 81))))

    def largest_piece(self) -> int:
        """For an operation that needs no memory of its own for each row."""
        return PIECE if self.whole is None else max(self.length, 1)

    def only(self) -> Cells:
        """The cells of an argument that must be one board."""
        if self.length != 1:
            raise ValueError(f"{self.name} must be one board, not {self.length:,}")
        return self.cells(slice(0, 1))

    def require_one_for_each(self, other: "Boards") -> None:
        if self.length != other.length:
            raise ValueError(f"there are {other.length:,} {other.name}, but {self.length:,} {self.name}")

    def _make_single(self) -> None:
        self.is_single = True
        self._rows = self._rows[np.newaxis] if isinstance(self._rows, np.ndarray) else [self._rows]

    def _find_side(self, rows: Sequence[Any] | NDArray[Any]) -> None:
        style = find_style(rows)
        width = style.width if style else find_width(self.name, rows, self._stated_side) or self.width
        if self._lenient and self._stated_side is not None and width != self.width:
            return
        side = 9 if width == MARKS else math.isqrt(width)
        if width == MARKS and not self._takes_marks:
            raise ValueError(f"{self.name}: this takes givens, not pencil marks")
        if self._stated_side not in (None, side):
            raise ValueError(f"{self.name}: these are {side}x{side} boards, but must be {self.side}x{self.side} here")
        self.side, self.width, self.style = side, width, style

    def _look_at_marks(self, array: NDArray[Any]) -> bool:
        """Whether it is an array of pencil marks."""
        shape = array.shape if array.shape in SHAPES_OF_MARKS else array.shape[1:]
        if array.dtype != np.bool_ or shape not in SHAPES_OF_MARKS or not self._takes_marks or self.side != 9:
            return False
        self.is_single, self.shape, self.width = shape == array.shape, SHAPES_OF_MARKS[shape], MARKS
        self._rows = self.whole = np.ascontiguousarray(self._rows).view(np.uint8).reshape(-1, MARKS)
        return True

    def _look_at_items(self, items: Sequence[Any] | NDArray[Any]) -> None:
        # The first item that could be a board decides. Those before it are missing values, or cells.
        first = next(filter(is_sized, items), None)
        if isinstance(first, (str, bytes)):
            return
        flat, square = board_shapes(self.width)
        if first is not None:
            self.shape = square if len(first) == self.side else flat
            if len(items) == self.side and all(_is_row_of_a_grid(item, self.side) for item in items):
                self._rows, self.shape = list(items), square
                self._make_single()
        elif holds_cells(items) and len(items) < STEP:
            self._rows, self.shape = list(items), flat
            self._make_single()

    def _look_at_array(self, array: NDArray[Any]) -> None:
        if self._look_at_marks(array):
            return
        self._find_side(array)
        flat, square = shapes = board_shapes(self.width)
        is_text, is_objects = array.dtype.kind in "UST", array.dtype.kind == "O"
        if array.ndim == 0 and is_text:
            self._rows = array.item()
            self._make_single()
        elif array.ndim == 0:
            raise TypeError(f"{self.name} must be strings, nested lists or an array, not {type(array.item()).__name__}")
        elif array.ndim == 1 and (is_text or is_objects):
            self._look_at_items(array)
        elif is_objects and array.shape[1:] == (self.side,) and any(map(is_sized, array.flat)):
            # polars gives this for a column of arrays whose rows are lists.
            self.shape = square
        elif array.shape == (0,):
            self.shape = flat
        elif array.size and not is_objects and not is_numeric(array, self._is_from_frame):
            raise TypeError(f"{self.name} must hold integers or one string for each board, not {array.dtype}")
        elif array.shape in shapes:
            self.shape = array.shape
            self._make_single()
        elif array.shape[1:] in shapes:
            self.shape = array.shape[1:]
        else:
            expected = f"(N, {self.width}), (N, {self.side}, {self.side}), {flat} or {square}"
            raise ValueError(f"{self.name} has the shape {(len(self._rows), *array.shape[1:])}, not {expected}")
        if isinstance(self._rows, np.ndarray) and array.dtype == np.uint8 and array.flags.c_contiguous:
            self.whole = array.reshape(-1, self.width)

    def _convert(self, rows: slice, cells: Cells) -> None:
        for step in slices(rows.stop, STEP, rows.start):
            room = cells[step.start - rows.start : step.stop - rows.start]
            for row, kind, cause in copy_rows(self._take(step), room, self._is_from_frame, self.style):
                if not self._lenient:
                    place = self.name if self.is_single else f"{self.name}, row {step.start + row}"
                    raise kind(f"{place}: {cause}") from None
                room[row] = UNREADABLE

    def _take(self, rows: slice) -> list[Any] | NDArray[Any]:
        # Before polars 1.0, NumPy gets the wrong rows from a slice of a column of lists. A copy has the right ones.
        is_polars = type(self._rows).__module__.startswith("polars.")
        part = getattr(self._rows, "iloc", self._rows)[np.arange(rows.start, rows.stop) if is_polars else rows]
        return part if isinstance(part, list) else np.asarray(part, dtype=None if self.shape else object)


def _is_row_of_a_grid(item: Any, side: int) -> bool:
    """A row of the wrong length counts too, so that the error is about one grid and not about nine boards."""
    return is_sized(item) and len(item) < 2 * side and holds_cells(item)


class Results:
    """`copies` boards for each of those given, in their kind. If they `may_be_missing`, zeros stay so in a string."""

    def __init__(self, given: Boards, copies: int = 1, *, may_be_missing: bool = True) -> None:
        self._given, self._copies, self._may_be_missing = given, copies, may_be_missing
        self._strings: list[str] = []
        self._array = None if given.shape is None else new_cells(given.length * copies, given.side**2)

    def room(self, rows: slice) -> Cells:
        """Zeros, for the results of these rows of the input. Once they are filled, call `keep`."""
        start, stop = rows.start * self._copies, rows.stop * self._copies
        return new_cells(stop - start, self._given.side**2) if self._array is None else self._array[start:stop]

    def keep(self, room: Cells) -> None:
        if self._array is None:
            for rows in slices(len(room), STEP):
                self._strings += _engine.to_strings(room[rows], self._may_be_missing, self._given.style)

    def in_kind(self) -> Any:
        boards = self._strings if self._array is None else self._array.reshape(-1, *self._given.shape or ())
        return boards[0] if self._given.is_single and self._copies == 1 else boards


def board_for_each(
    given: Boards, work: Callable[[Cells, _engine.Rules, Cells, Callable[[], None] | None], None], size: int = PIECE
) -> Any:
    """Has `work` fill in one board for each that is given, a piece at a time.

    Strings take longer to convert than to solve. So `work` gets a function to call while its threads are busy, which
    converts the results of the piece before and the boards of the piece after.
    """
    results, pieces = Results(given), given.pieces(size)
    piece, filled = next(pieces, None), new_cells(0)

    def meanwhile() -> None:
        nonlocal piece
        results.keep(filled)
        piece = next(pieces, None)

    while piece is not None:
        rows, cells = piece
        room = results.room(rows)
        if threading.current_thread() is threading.main_thread():
            work(cells, given.rules(rows), room, meanwhile)
        else:
            # At exit, Python before 3.14 ends any other thread where it next runs Python code. If that is code which
            # the engine has called, the process aborts.
            work(cells, given.rules(rows), room, None)
            meanwhile()
        filled = room
    results.keep(filled)
    return results.in_kind()


def to_array(boards: BoardsLike, *, size: int | None = None) -> Cells:
    """The boards as a `uint8` array of shape (N, side²), with 0 for a blank. One that is so already is not copied.

    >>> sb.to_array(["53" + "." * 79])[:, :4]
    array([[5, 3, 0, 0]], dtype=uint8)
    """
    given = Boards("boards", boards, size=size)
    if given.whole is not None and given.whole.max(initial=0) > given.side:
        given.check()
    return given.cells(slice(0, given.length))


def to_strings(boards: BoardsLike, *, size: int | None = None) -> list[str]:
    """The boards as a list of strings of `1-9A-P`, with `.` for a blank. Pencil marks are 729 characters.

    >>> sb.to_strings([[5, 3] + [0] * 79])[0][:4]
    '53..'
    """
    with Boards("boards", boards, size=size, marks=True) as given:
        return [text for _, cells in given.pieces(STEP) for text in _engine.to_strings(cells, False, None)]
