"""Reading and writing files, in every format of the command."""

import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._boards import Boards, BoardsLike
from ._cells import Cells

# Rows that are written in one go. Ctrl-C waits for them before it removes the unfinished file.
_WRITTEN_TOGETHER = 1 << 13


class Records(NamedTuple):
    """Records of a file, with a row for each, readable or not."""

    puzzles: Cells
    """Shape (N, 81). A puzzle that can't be read is zeros."""
    solutions: Cells | None
    """Likewise, or None if the file has no solutions. They have not been checked."""
    valid: NDArray[np.bool_]
    """Whether the puzzle could be read, and also its solution if the file has solutions."""


def read(path: str | os.PathLike[str], *, column: str | int | None = None, each_line: bool = False) -> Records:
    """All the records of a file, in any form that the command reads. A warning names the first that is not valid.

    `column` is the field that holds the puzzle, by its name or its number from 1, where the guess is wrong. With
    `each_line`, no form is recognised and each line is a record, as is right for a model's predictions.

    >>> sb.write("train.csv.zst", *sb.generate_puzzles(100, seed=1))
    >>> puzzles, solutions, valid = sb.read("train.csv.zst")
    >>> puzzles.shape, solutions.shape, bool(valid.all())
    ((100, 81), (100, 81), True)
    """
    file = _File(path, column, each_line)
    # These grow in place, whereas joining the batches would need room for everything twice.
    puzzles, solutions, valid = bytearray(), bytearray(), bytearray()
    while batch := file.next_batch():
        puzzles += batch.puzzles.data
        valid += batch.valid.data
        if batch.solutions is not None:
            solutions += batch.solutions.data
    return Records(_cells(puzzles), _cells(solutions) if file.has_solutions else None, np.frombuffer(valid, np.bool_))


def read_batches(
    path: str | os.PathLike[str], *, column: str | int | None = None, each_line: bool = False
) -> Iterator[Records]:
    """The records of `read`, some thousands at a time, so that a file of any size takes little memory.

    >>> sb.write("boards.txt", sb.generate_boards(50_000, seed=1))
    >>> sum(int(sb.verify(batch.puzzles).ok.sum()) for batch in sb.read_batches("boards.txt"))
    50000
    """
    return iter(_File(path, column, each_line).next_batch, None)


class _File:
    """A file that is being read. It gives each of its warnings once."""

    def __init__(self, path: str | os.PathLike[str], column: str | int | None, each_line: bool) -> None:
        self._path = os.fsdecode(path)
        self._reader = _engine.Reader(self._path, None if column is None else str(column), bool(each_line))
        self.has_solutions = self._reader.has_solutions
        self._has_fault = False
        self._doubts = 0

    def next_batch(self) -> Records | None:
        batch = self._reader.read()
        for doubt in self._reader.warnings[self._doubts :]:
            self._doubts += 1
            warnings.warn(f"{self._path}: {doubt}", stacklevel=3)
        if batch is None:
            return None
        puzzles, solutions, valid, fault = batch
        if fault and not self._has_fault:
            self._has_fault = True
            warnings.warn(f"{self._path}:{fault[0]}: {fault[1]}; `valid` marks each such record", stacklevel=3)
        return Records(puzzles, solutions if self.has_solutions else None, valid)


def _cells(memory: bytearray) -> Cells:
    return np.frombuffer(memory, np.uint8).reshape(-1, 81)


def write(
    path: str | os.PathLike[str],
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    *,
    format: str | None = None,
    blank: Literal[".", "0"] | None = None,
    crlf: bool = False,
) -> None:
    """Writes the puzzles, each with its solution if there are any. A solution of zeros is written as `unsolvable`.

    The ending chooses the format, as with the command's `-o`, unless `format` names one. An old file is replaced
    only once the new one is whole.

    >>> sb.write("puzzles.jsonl", ["53" + "." * 79])
    >>> from pathlib import Path
    >>> Path("puzzles.jsonl").read_text()[:16]
    '{"puzzle":"53...'
    """
    if blank not in (None, ".", "0"):
        raise ValueError(f"blank={blank!r}: a blank is written as '.' or '0'")
    name, zeros = os.fsdecode(path), None if blank is None else blank == "0"
    with ExitStack() as stack:
        given = stack.enter_context(Boards("puzzles", puzzles))
        solved = None if solutions is None else stack.enter_context(Boards("solutions", solutions))
        if solved is not None:
            solved.require_one_for_each(given)
        writer = stack.enter_context(closing(_engine.Writer(name, format, solved is not None, zeros, bool(crlf))))
        for rows, cells in given.pieces(_WRITTEN_TOGETHER):
            writer.write(cells, None if solved is None else solved.cells(rows))
        writer.finish()
