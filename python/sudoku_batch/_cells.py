"""Copying a few thousand rows, in any form, into `uint8` cells, and finding those that are no boards."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine

Cells = NDArray[np.uint8]

# The engine's first look at an array sets it up for NumPy, which runs Python code under a lock. A signal's handler or a
# fork in the middle of that would leave a later call waiting for ever, so it is done on import.
_engine.from_strings([], np.zeros((0, 81), np.uint8), None)


class Fault(NamedTuple):
    """Why a row is no board."""

    row: int
    kind: type[Exception]
    cause: str


def board_shapes(width: int) -> tuple[tuple[int], tuple[int, int]]:
    side = math.isqrt(width)
    return (width,), (side, side)


def copy_rows(
    rows: list[Any] | NDArray[Any], cells: Cells, whole_floats: bool, style: _engine.Style | None
) -> Iterator[Fault]:
    """Fills `cells`, and yields the faults in order. With `whole_floats`, 5.0 counts as 5."""
    if isinstance(rows, list):
        return _copy_items(rows, cells, whole_floats, style)
    if is_numeric(rows, whole_floats):
        return _copy_numbers(rows, cells)
    return _copy_items(rows.tolist(), cells, whole_floats, style)


def is_numeric(array: NDArray[Any], whole_floats: bool) -> bool:
    return array.dtype.kind in ("iuf" if whole_floats else "iu")


def _copy_items(items: list[Any], cells: Cells, whole_floats: bool, style: _engine.Style | None) -> Iterator[Fault]:
    others = _engine.from_strings(items, cells, style)
    if len(others) == len(items) and all(cause is None for _, cause in others):
        # Rows of numbers are nearly always alike, and NumPy reads them much faster together.
        array = array_or_none(items)
        if array is not None and is_numeric(array, whole_floats) and array.shape[1:] in board_shapes(cells.shape[1]):
            yield from _copy_numbers(array, cells)
            return
    for row, cause in others:
        if cause is not None:
            yield Fault(row, ValueError, cause)
        elif fault := _copy_item(items[row], cells[row : row + 1], whole_floats):
            yield fault._replace(row=row)


def _copy_item(item: object, cells: Cells, whole_floats: bool) -> Fault | None:
    array, width, side = array_or_none(item), cells.shape[1], math.isqrt(cells.shape[1])
    if array is None:
        return Fault(0, ValueError, "its rows differ in length")
    if array.ndim == 0:
        return Fault(0, TypeError, f"{item!r:.40} is not a board")
    if array.shape not in board_shapes(width):
        wrong_shape = f"the shape is {array.shape}, not ({side}, {side}) or ({width},)"
        return Fault(0, ValueError, f"{array.size} cells, not {width}" if array.ndim == 1 else wrong_shape)
    if is_numeric(array, whole_floats):
        return next(_copy_numbers(array[np.newaxis], cells), None)
    # NumPy has found one type for all the cells. The cell to blame shows only among the objects themselves.
    for cell, value in enumerate(np.asarray(item, dtype=object).flat):
        if isinstance(value, bool) or not isinstance(value, (int, np.integer)):
            return Fault(0, TypeError, f"cell {cell} is {value!r:.40}, not an integer")
        if not 0 <= value <= side:
            return Fault(0, ValueError, _out_of_range(cell, value, side))
        cells[0, cell] = value
    return None


def _copy_numbers(array: NDArray[Any], cells: Cells) -> Iterator[Fault]:
    numbers, side = array.reshape(cells.shape), math.isqrt(cells.shape[1])
    if numbers.dtype.kind != "f" and numbers.min() >= 0 and numbers.max() <= side:
        cells[:] = numbers
        return
    fits = (numbers >= 0) & (numbers <= side) & (numbers == numbers.round())
    cells[:] = np.where(fits, numbers, 0)
    for row in np.flatnonzero(~fits.all(axis=1)).tolist():
        cell = int(fits[row].argmin())
        yield Fault(row, ValueError, _out_of_range(cell, numbers[row, cell], side))


def _out_of_range(cell: int, value: object, side: int) -> str:
    hint = "; some datasets store each digit plus one" if value == side + 1 else ""
    return f"cell {cell} is {value}, but a cell is from 0 to {side}{hint}"


def array_or_none(rows: object) -> NDArray[Any] | None:
    """None if the rows differ in length."""
    try:
        array = np.asarray(rows)
        # A column of nested lists reaches NumPy as arrays that hold arrays as objects. Each turn joins one level.
        for _ in range(2):
            if array.dtype == object and any(isinstance(item, (list, np.ndarray)) for item in array.flat):
                array = np.asarray(array.tolist())
        return array
    except ValueError:
        return None
