"""Reading and writing files, in every format of the command."""

import itertools
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import Any, Literal, NamedTuple, final

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import whole
from ._boards import Boards, BoardsLike
from ._cells import Cells
from ._sides import MARKS, RulesLike

# Rows that are written in one go. Ctrl-C waits for them before it removes the unfinished file.
_WRITTEN_TOGETHER = 1 << 13

# The words of each run of records that have the same rules, and its length.
_Runs = list[tuple[str, int]]


class _Arrays(NamedTuple):
    puzzles: NDArray[Any]
    """`uint8` (N, side²), or `bool` (N, 81, 9) for pencil marks. A puzzle that can't be read is zeros."""
    solutions: Cells | None
    """`uint8` (N, side²), or None if the file has no solutions. They have not been checked."""
    valid: NDArray[np.bool_]
    """Whether the puzzle could be read, and also its solution if the file has solutions."""


@final
class Records(_Arrays):
    """Records of a file, with a row for each, readable or not. They unpack as `puzzles, solutions, valid`."""

    rules: str | list[str]
    """The file's rules, such as `classic`, or those of each record. Pass them on to `solve` and the others."""


def read(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    each_line: bool = False,
    size: int | None = None,
    rules: str | None = None,
    any_rules: bool = False,
) -> Records:
    """All the records of a file, in any form that the command reads. A warning names the first that is not valid.

    `column` is the field that holds the puzzle, by its name or its number from 1, where the guess is wrong. With
    `each_line`, no form is recognised and each line is a record, as is right for a model's predictions. `size` and
    `rules` are for a file that doesn't show them.

    An array doesn't know its rules. So a file that has others than the classic ones raises `ValueError`, unless you
    name them as `rules`, or take whatever it has with `any_rules`. Then give the result's `rules` to each function.

    >>> sb.write("train.csv.zst", *sb.generate_puzzles(100, seed=1))
    >>> puzzles, solutions, valid = sb.read("train.csv.zst")
    >>> puzzles.shape, solutions.shape, bool(valid.all())
    ((100, 81), (100, 81), True)
    """
    file = _File(path, column, each_line, size, rules, any_rules)
    # These grow in place, whereas joining the batches would need room for everything twice.
    puzzles, solutions, valid, runs = bytearray(), bytearray(), bytearray(), []
    while batch := file.next_columns():
        puzzles += batch[0].data
        solutions += batch[1].data
        valid += batch[2].data
        runs += batch[3]
    return file.records(
        np.frombuffer(puzzles, np.uint8), np.frombuffer(solutions, np.uint8), np.frombuffer(valid, np.bool_), runs
    )


def read_batches(
    path: str | os.PathLike[str],
    *,
    column: str | int | None = None,
    each_line: bool = False,
    size: int | None = None,
    rules: str | None = None,
    any_rules: bool = False,
) -> Iterator[Records]:
    """The records of `read`, some thousands at a time, so that a file of any size takes little memory.

    >>> sb.write("boards.txt", sb.generate_boards(50_000, seed=1))
    >>> sum(int(sb.verify(batch.puzzles).ok.sum()) for batch in sb.read_batches("boards.txt"))
    50000
    """
    return iter(_File(path, column, each_line, size, rules, any_rules).next_batch, None)


class _File:
    """A file that is being read. It gives each of its warnings once."""

    def __init__(
        self,
        path: str | os.PathLike[str],
        column: str | int | None,
        each_line: bool,
        size: int | None,
        rules: str | None,
        any_rules: bool,
    ) -> None:
        self._path = os.fsdecode(path)
        column, size = None if column is None else str(column), None if size is None else whole("size", size)
        self._reader = _engine.Reader(self._path, column, bool(each_line), size, rules)
        self._takes_rules = any_rules or rules is not None
        self._has_fault = False
        self._doubts = 0

    def next_batch(self) -> Records | None:
        columns = self.next_columns(stacklevel=4)
        return None if columns is None else self.records(*columns)

    def records(self, puzzles: Cells, solutions: Cells, valid: NDArray[np.bool_], runs: _Runs) -> Records:
        width = self._reader.side**2
        records = Records(
            puzzles.view(np.bool_).reshape(-1, 81, 9) if self._reader.has_marks else puzzles.reshape(-1, width),
            solutions.reshape(-1, width) if self._reader.has_solutions else None,
            valid,
        )
        distinct = {words for words, _ in runs} or {"classic"}
        each = itertools.chain.from_iterable(itertools.starmap(itertools.repeat, runs))
        records.rules = distinct.pop() if len(distinct) == 1 else list(each)
        return records

    def next_columns(self, stacklevel: int = 3) -> tuple[Cells, Cells, NDArray[np.bool_], _Runs] | None:
        batch = self._reader.read()
        for doubt in self._reader.warnings[self._doubts :]:
            self._doubts += 1
            warnings.warn(f"{self._path}: {doubt}", stacklevel=stacklevel)
        if batch is None:
            return None
        puzzles, solutions, valid, runs, fault = batch
        if not self._takes_rules and (other := next((words for words, _ in runs if words != "classic"), None)):
            raise ValueError(
                f"{self._path} has the rules {other!r}, which an array doesn't hold: "
                "read it with any_rules=True, and give the result's `rules` to each function"
            )
        if fault and not self._has_fault:
            self._has_fault = True
            warnings.warn(f"{self._path}:{fault[0]}: {fault[1]}; `valid` marks each such record", stacklevel=stacklevel)
        return puzzles, solutions, valid, runs


def write(
    path: str | os.PathLike[str],
    puzzles: BoardsLike,
    solutions: BoardsLike | None = None,
    *,
    format: str | None = None,
    blank: Literal[".", "0"] | None = None,
    crlf: bool = False,
    size: int | None = None,
    rules: RulesLike | None = None,
) -> None:
    """Writes the puzzles, each with its solution if there are any. A solution of zeros is written as `unsolvable`.

    The ending chooses the format, as with the command's `-o`, unless `format` names one. An old file is replaced
    only once the new one is whole. Unless the rules are the default ones, each record names its own.

    >>> sb.write("puzzles.jsonl", ["53" + "." * 79])
    >>> from pathlib import Path
    >>> Path("puzzles.jsonl").read_text()[:16]
    '{"puzzle":"53...'
    """
    if blank not in (None, ".", "0"):
        raise ValueError(f"blank={blank!r}: a blank is written as '.' or '0'")
    name, zeros = os.fsdecode(path), None if blank is None else blank == "0"
    with ExitStack() as stack:
        given = stack.enter_context(Boards("puzzles", puzzles, size=size, rules=rules, marks=True))
        solved = None if solutions is None else stack.enter_context(Boards("solutions", solutions, size=given.side))
        if solved is not None:
            solved.require_one_for_each(given)
        all_rules = None if given.width == MARKS else given.rules(slice(0, given.length))
        writer = _engine.Writer(name, format, all_rules, solved is not None, zeros, bool(crlf))
        stack.enter_context(closing(writer))
        for rows, cells in given.pieces(_WRITTEN_TOGETHER):
            writer.write(cells, given.rules(rows), None if solved is None else solved.cells(rows))
        writer.finish()
