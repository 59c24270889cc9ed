"""Finding a model's answers in its texts, and grading them."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import thread_count
from ._boards import PIECE, STEP, UNREADABLE, Boards, BoardsLike, new_cells, slices
from ._cells import Cells
from ._sides import RulesLike, is_sized, stated_side


def extract(texts: Any, size: int = 9, *, threads: int | None = None) -> tuple[Cells, NDArray[np.bool_]]:
    r"""The answer in each text, as a `uint8` array of shape (N, size²), and a mask of those found. The others are zeros.

    The answer is the last whole board, in any usual spelling. If there are `<answer>` tags, only the last such block
    counts. In place of a text there may be a list of chat messages, of which the assistant's last counts.

    >>> boards, found = sb.extract(["So:\n1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1\nDone.", "I give up"], size=4)
    >>> boards[0, :6].tolist(), found.tolist()
    ([1, 2, 3, 4, 3, 4], [True, False])
    """
    items = _texts(texts)
    if items is None:
        raise TypeError("texts must be strings, or lists of chat messages")
    return _extract(items, stated_side(size, []) or 9, None, thread_count(threads))


def _texts(source: Any) -> Sequence[Any] | None:
    """A text or a conversation for each row, unless the source holds its boards as numbers."""
    if isinstance(source, (str, bytes)):
        return [source]
    if isinstance(source, memoryview) or not is_sized(source):
        return source.reshape(1).tolist() if isinstance(source, np.ndarray) and source.dtype.kind in "UST" else None
    if not isinstance(source, Sequence):
        head = np.asarray(getattr(source, "iloc", source)[:STEP])
        if head.dtype.kind not in "USTO":
            return None
        source = list(np.asarray(source, dtype=object))
    first = next((item for item in source if is_sized(item) and len(item)), "")
    if isinstance(first, Mapping):
        return [source]
    return source if isinstance(first, (str, bytes)) or isinstance(next(iter(first)), Mapping) else None


def _extract(
    items: Sequence[Any], side: int, style: _engine.Style | None, threads: int | None
) -> tuple[Cells, NDArray[np.bool_]]:
    def as_text(item: object) -> object:
        def plain(value: Any) -> object:
            return dict(value) if isinstance(value, Mapping) else getattr(value, "tolist", value.__str__)()

        return item if isinstance(item, (str, bytes)) else json.dumps(item, ensure_ascii=False, default=plain)

    boards, found = new_cells(len(items), side * side), np.zeros(len(items), np.bool_)
    for rows in slices(len(items), STEP):
        found[rows] = _engine.extract([as_text(item) for item in items[rows]], style, boards[rows], threads)
    return boards, found


class Grades(NamedTuple):
    """What `verify` found, with a row for each board. A count that is not known is -1."""

    ok: NDArray[np.bool_]
    """Whether the board is a finished grid that keeps the puzzle's givens. Any such grid will do."""
    blanks: NDArray[np.int32]
    """How many blanks the puzzle has."""
    right: NDArray[np.int32]
    """How many of those hold the solution's digit, if the puzzle has exactly one. An unreadable board has 0."""
    changed: NDArray[np.int32]
    """How many givens hold another digit or a blank, if the board could be read."""
    clashes: NDArray[np.int32]
    """How many pairs of cells hold the same digit although they must differ, if the board could be read."""


def verify(
    boards: BoardsLike,
    puzzles: BoardsLike | None = None,
    *,
    size: int | None = None,
    rules: RulesLike | None = None,
    threads: int | None = None,
) -> Grades:
    """Grades each board, such as a model's prediction, as an answer to its puzzle or else as a grid.

    In a text or a list of chat messages, the board is the one that `extract` finds. A board that can't be read is not ok,
    and raises nothing. Numbers that are each digit plus one, or minus one, raise `ValueError`. A single puzzle stands
    for that of every board.

    >>> puzzle = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
    >>> grades = sb.verify([f"It is {sb.solve(puzzle)}.", "I give up"], puzzle)
    >>> grades.ok.tolist(), grades.right.tolist(), grades.clashes.tolist()
    ([True, False], [49, 0], [0, -1])
    """
    threads, texts = thread_count(threads), _texts(boards)
    given = None if puzzles is None else Boards("puzzles", puzzles, size=size, rules=rules)
    size = size if given is None else given.side
    answers = Boards("boards", boards if texts is None else [""] * len(texts), lenient=True, size=size, rules=rules)
    if texts is not None and given is None:
        # Bare boards show their side and their symbols. In prose, the side is 9 unless it is given.
        bare = [text if isinstance(text, (str, bytes)) else "" for text in texts]
        answers = Boards("boards", bare, lenient=True, size=size, rules=rules)
    if given is not None and not given.is_single:
        given.require_one_for_each(answers)

    def cells(rows: slice) -> Cells:
        if texts is None:
            return answers.cells(rows)
        extracted, found = _extract(texts[rows], answers.side, (given or answers).style, threads)
        extracted[~found] = UNREADABLE
        return extracted

    def asked(rows: slice) -> Cells | None:
        if given is not None and given.is_single:
            return given.only().repeat(rows.stop - rows.start, axis=0)
        return None if given is None else given.cells(rows)

    counts = np.zeros((5, answers.length), np.int32)
    with given or answers:
        for rows in slices(answers.length, PIECE * 81 // max(answers.width, 81)):
            counts[:, rows] = _engine.verify(cells(rows), asked(rows), answers.rules(rows), threads).T
        if texts is None and not counts[0].any():
            _refuse_shifted_tokens(answers, asked)
    return Grades(counts[0].astype(np.bool_), *counts[1:])


def _refuse_shifted_tokens(answers: Boards, asked: Callable[[slice], Cells | None]) -> None:
    shifts = set()
    for rows in slices(answers.length, STEP):
        if (tokens := answers.tokens(rows)) is not None:
            shifts.add(_engine.token_shift(tokens, asked(rows), answers.rules(rows)))
        if 0 in shifts:
            return
    if shifts & {1, -1}:
        stored, mend = ("plus", "subtract 1") if 1 in shifts else ("minus", "add 1")
        raise ValueError(f"boards: the tokens are shifted, as they hold each digit {stored} one: {mend} first")


def candidates(
    puzzles: BoardsLike, *, size: int | None = None, rules: RulesLike | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether the givens allow each digit in each cell, as an array of shape (N, side², side). A given allows only itself.

    >>> sb.candidates("3" + "." * 15)[0, :2].tolist()
    [[False, False, True, False], [True, True, False, True]]
    """
    threads = thread_count(threads)
    with Boards("puzzles", puzzles, size=size, rules=rules) as given:
        allowed = np.zeros((given.length, given.width, given.side), np.bool_)
        for rows, cells in given.pieces():
            _engine.candidates(cells, given.rules(rows), allowed[rows], threads)
    return allowed
