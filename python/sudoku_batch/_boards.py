"""Boards in every kind that callers hold them, as pieces of `uint8` cells, and results back in the same kind.

Whatever has to be converted is converted a piece at a time, so that memory does not grow with the input.
"""

import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._cells import BOARD_SHAPES, Cells, copy_rows, is_numeric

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
_SHAPES = "(N, 81), (N, 9, 9), (81,) or (9, 9)"
_UNREADABLE = 255


def slices(stop: int, size: int, start: int = 0) -> Iterator[slice]:
    return (slice(first, min(first + size, stop)) for first in range(start, stop, size))


def new_cells(rows: int) -> Cells:
    return np.zeros((rows, 81), np.uint8)


class Boards:
    """An argument that holds boards.

    A contiguous `uint8` array goes to the engine as it is, and the engine checks its cells on all threads. Within a
    `with` block, the engine's complaint is replaced by one that names the argument and the row.

    If `lenient`, a row that is no board raises nothing, and gets a cell above 9.
    """

    def __init__(self, name: str, source: Any, *, lenient: bool = False) -> None:
        self.name = name
        self.is_single = False
        # The shape of one board, or None for strings.
        self.shape: tuple[int, ...] | None = None
        # All the cells, if they needn't be converted.
        self.whole: Cells | None = None
        self._lenient = lenient
        self._is_from_frame = type(source).__module__.partition(".")[0] in _FRAME_LIBRARIES
        self._rows: Any = source
        if isinstance(source, (str, bytes)):
            self._make_single()
        elif isinstance(source, Sequence) and not isinstance(source, memoryview):
            self._rows = source if isinstance(source, list) else list(source)
            self._look_at_items(self._rows)
        elif self._is_from_frame and hasattr(source, "__array__") and len(source) > STEP:
            self._look_at_array(np.asarray(getattr(source, "iloc", source)[:STEP]))
        else:
            self._rows = np.asarray(source)
            self._look_at_array(self._rows)
            if type(source) is not np.ndarray and isinstance(source, np.ndarray) and np.ma.is_masked(source):
                raise TypeError(f"{name} has masked cells: fill them first")
        self.length = len(self._rows)

    def __enter__(self) -> "Boards":  # noqa: PYI034, as typing has no Self before Python 3.11
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if kind is _engine.CellError:
            self.check()

    def check(self) -> None:
        """Raises for the first row that is no board."""
        for rows in slices(self.length, PIECE):
            self._convert(rows, new_cells(rows.stop - rows.start))

    def cells(self, rows: slice) -> Cells:
        if self.whole is not None:
            return self.whole[rows]
        cells = new_cells(rows.stop - rows.start)
        self._convert(rows, cells)
        return cells

    def pieces(self, size: int = PIECE) -> Iterator[tuple[slice, Cells]]:
        return ((rows, self.cells(rows)) for rows in slices(self.length, size))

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

    def _look_at_items(self, items: Sequence[Any] | NDArray[Any]) -> None:
        # The first item that could be a board decides. Those before it are missing values, or cells.
        first = next(filter(_is_sized, items), None)
        if isinstance(first, (str, bytes)):
            return
        if first is not None:
            self.shape = (9, 9) if len(first) == 9 else (81,)
            if len(items) == 9 and all(map(_is_row_of_a_grid, items)):
                self._rows, self.shape = list(items), (9, 9)
                self._make_single()
        elif _holds_cells(items) and len(items) < STEP:
            self._rows, self.shape = list(items), (81,)
            self._make_single()

    def _look_at_array(self, array: NDArray[Any]) -> None:
        is_text, is_objects = array.dtype.kind in "UST", array.dtype.kind == "O"
        if array.ndim == 0 and is_text:
            self._rows = array.item()
            self._make_single()
        elif array.ndim == 0:
            raise TypeError(f"{self.name} must be strings, nested lists or an array, not {type(array.item()).__name__}")
        elif array.ndim == 1 and (is_text or is_objects):
            self._look_at_items(array)
        elif is_objects and array.shape[1:] == (9,) and any(map(_is_sized, array.flat)):
            # polars gives this for a column of arrays whose rows are lists.
            self.shape = (9, 9)
        elif array.shape == (0,):
            self.shape = (81,)
        elif array.size and not is_objects and not is_numeric(array, self._is_from_frame):
            raise TypeError(f"{self.name} must hold integers or one string for each board, not {array.dtype}")
        elif array.shape in BOARD_SHAPES:
            self.shape = array.shape
            self._make_single()
        elif array.shape[1:] in BOARD_SHAPES:
            self.shape = array.shape[1:]
        else:
            raise ValueError(f"{self.name} has the shape {(len(self._rows), *array.shape[1:])}, not {_SHAPES}")
        if isinstance(self._rows, np.ndarray) and array.dtype == np.uint8 and array.flags.c_contiguous:
            self.whole = array.reshape(-1, 81)

    def _convert(self, rows: slice, cells: Cells) -> None:
        for step in slices(rows.stop, STEP, rows.start):
            room = cells[step.start - rows.start : step.stop - rows.start]
            for row, kind, cause in copy_rows(self._take(step), room, self._is_from_frame):
                if not self._lenient:
                    place = self.name if self.is_single else f"{self.name}, row {step.start + row}"
                    raise kind(f"{place}: {cause}") from None
                room[row] = _UNREADABLE

    def _take(self, rows: slice) -> list[Any] | NDArray[Any]:
        # Before polars 1.0, NumPy gets the wrong rows from a slice of a column of lists. A copy has the right ones.
        is_polars = type(self._rows).__module__.startswith("polars.")
        part = getattr(self._rows, "iloc", self._rows)[np.arange(rows.start, rows.stop) if is_polars else rows]
        return part if isinstance(part, list) else np.asarray(part, dtype=None if self.shape else object)


def _is_row_of_a_grid(item: Any) -> bool:
    """A row of the wrong length counts too, so that the error is about one grid and not about nine boards."""
    return _is_sized(item) and len(item) < 2 * 9 and _holds_cells(item)


def _is_sized(item: object) -> bool:
    return hasattr(item, "__len__") and getattr(item, "ndim", 1) > 0


def _holds_cells(items: Iterable[Any]) -> bool:
    """Whether these are the cells of a board or of one of its rows, rather than boards or missing values."""
    return any(
        isinstance(item, (int, np.integer)) or (isinstance(item, (float, np.floating)) and not np.isnan(item))
        for item in itertools.islice(items, 81)
    )


class Results:
    """`copies` boards for each of those given, in their kind. If they `may_be_missing`, zeros stay so in a string."""

    def __init__(self, given: Boards, copies: int = 1, *, may_be_missing: bool = True) -> None:
        self._given, self._copies, self._may_be_missing = given, copies, may_be_missing
        self._strings: list[str] = []
        self._array = None if given.shape is None else new_cells(given.length * copies)

    def room(self, rows: slice) -> Cells:
        """Zeros, for the results of these rows of the input. Once they are filled, call `keep`."""
        start, stop = rows.start * self._copies, rows.stop * self._copies
        return new_cells(stop - start) if self._array is None else self._array[start:stop]

    def keep(self, room: Cells) -> None:
        if self._array is None:
            for rows in slices(len(room), STEP):
                self._strings += _engine.to_strings(room[rows], self._may_be_missing)

    def in_kind(self) -> Any:
        boards = self._strings if self._array is None else self._array.reshape(-1, *self._given.shape or ())
        return boards[0] if self._given.is_single and self._copies == 1 else boards


def board_for_each(
    given: Boards, work: Callable[[Cells, Cells, Callable[[], None] | None], None], size: int = PIECE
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
            work(cells, room, meanwhile)
        else:
            # At exit, Python before 3.14 ends any other thread where it next runs Python code. If that is code which
            # the engine has called, the process aborts.
            work(cells, room, None)
            meanwhile()
        filled = room
    results.keep(filled)
    return results.in_kind()


def to_array(boards: BoardsLike) -> Cells:
    """The boards as a `uint8` array of shape (N, 81), with 0 for a blank. One that is so already is not copied.

    >>> sb.to_array(["53" + "." * 79])[:, :4]
    array([[5, 3, 0, 0]], dtype=uint8)
    """
    given = Boards("boards", boards)
    if given.whole is not None and given.whole.max(initial=0) > 9:
        given.check()
    return given.cells(slice(0, given.length))


def to_strings(boards: BoardsLike) -> list[str]:
    """The boards as a list of strings of 81 characters, with `.` for a blank.

    >>> sb.to_strings([[5, 3] + [0] * 79])[0][:4]
    '53..'
    """
    with Boards("boards", boards) as given:
        return [text for _, cells in given.pieces(STEP) for text in _engine.to_strings(cells, False)]
