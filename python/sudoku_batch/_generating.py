"""Generating boards and puzzles. The same seed gives the same records as the command."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import Any, Literal

from . import _engine
from ._arguments import LARGEST, thread_count, whole
from ._boards import PIECE, new_cells, slices
from ._cells import Cells
from ._sides import stated_side

# One number, a pair of them with None for an open end, or the command's text for either, such as "28-32" or "7-".
Clues = int | tuple[int | None, int | None] | range | str
Se = float | tuple[float | None, float | None] | str

_PUZZLES_OF_A_SEED = LARGEST + 1


def generate_boards(
    n: int,
    *,
    seed: int | None = None,
    start: int = 0,
    family: Literal["uniform", "shift"] = "uniform",
    first: int | None = None,
    size: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
) -> Cells:
    """Finished boards `start` to `start + n - 1` of a seed, as an array of shape (n, side²).

    No two are the same at the sides 4 and 6, nor in classic 9x9. Only there, `first` is the digit in every first cell,
    and the family `shift` takes no seed and is all one grid in disguise.

    >>> boards = sb.generate_boards(1000, seed=1)
    >>> bool(sb.verify(boards).ok.all()), bool((sb.generate_boards(1, seed=1, start=999) == boards[999]).all())
    (True, True)
    """
    if family not in ("uniform", "shift"):
        raise ValueError(f"family={family!r}: the families are uniform, shift")
    if family == "shift" and seed is not None:
        raise ValueError("the shift family takes no seed: use start or first for other boards")
    if family == "uniform" and seed is None:
        raise TypeError("generate_boards() needs a seed, such as seed=1")
    seed, chosen = None if seed is None else whole("seed", seed), _rules(size, rules)
    source: _engine.BoardFamily | _engine.GridFamily
    if chosen.is_classic:
        source = _engine.BoardFamily(seed, None if first is None else whole("first", first, 1, 9))
    elif seed is None or first is not None:
        raise ValueError("first and the shift family are only for classic 9x9")
    else:
        source = _engine.GridFamily(chosen, seed)
    n, start = _within(n, start, source.total(), "boards")
    threads, boards = thread_count(threads), new_cells(n, chosen.side**2)
    source.fill(start, boards, threads)
    return boards


def generate_puzzles(
    n: int,
    *,
    seed: int,
    start: int = 0,
    clues: Clues | None = None,
    symmetry: str = "none",
    level: str | None = None,
    se: Se | None = None,
    technique: str | Iterable[str] | None = None,
    board_seed: int | None = None,
    size: int | None = None,
    rules: str | None = None,
    threads: int | None = None,
) -> tuple[Cells, Cells]:
    """Puzzles `start` to `start + n - 1` of a seed, and the only solution of each: two arrays of shape (n, side²).

    The options are those of `sudoku generate puzzles`. `clues` and `se` are a number, or a pair that includes both
    its ends, with None for an open one. Without `clues`, they are removed until none can go or, from side 16, as long
    as singles solve the puzzle. `technique` is one or several of `TECHNIQUES`. Puzzles that are too rare to find raise
    `ValueError`.

    Each set of conditions has its own solutions. With `board_seed`, they are those of `generate_boards` for that seed.

    >>> puzzles, solutions = sb.generate_puzzles(100, seed=1, clues=(28, 30), level="easy")
    >>> sorted(set(sb.rate(puzzles).clues.tolist()))
    [28, 29, 30]
    """
    if isinstance(technique, str):
        technique = technique.split(",")
    chosen = _rules(size, rules)
    width = chosen.side**2
    source = _engine.PuzzleGenerator(
        chosen,
        (whole("seed", seed), None if board_seed is None else whole("board_seed", board_seed)),
        None if clues is None else _clues(clues, width),
        symmetry,
        level,
        None if se is None else _se(se),
        None if technique is None else list(technique),
    )
    n, start = _within(n, start, _PUZZLES_OF_A_SEED, "puzzles")
    threads, puzzles, solutions = thread_count(threads), new_cells(n, width), new_cells(n, width)
    for rows in slices(n, PIECE * 81 // width):
        source.fill(start + rows.start, puzzles[rows], solutions[rows], threads)
    return puzzles, solutions


class PuzzleStream:
    """An endless iterable of the pairs of `generate_puzzles`, whose options it takes.

    From record `start` on, the seed's batches are dealt in turn to `world` ranks. So ranks that are given the same
    other arguments never share a record. Each iteration starts from the beginning. The stream can be pickled, and so
    can its iterators, which then go on where they were.

    >>> stream = sb.PuzzleStream(256, seed=1, rank=0, world=8, level="expert")
    >>> puzzles, solutions = next(iter(stream))
    >>> puzzles.shape
    (256, 81)
    """

    def __init__(
        self,
        batch_size: int,
        *,
        seed: int,
        rank: int = 0,
        world: int = 1,
        start: int = 0,
        clues: Clues | None = None,
        symmetry: str = "none",
        level: str | None = None,
        se: Se | None = None,
        technique: str | Iterable[str] | None = None,
        board_seed: int | None = None,
        size: int | None = None,
        rules: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._size, world = whole("batch_size", batch_size, 1), whole("world", world, 1)
        self._start = whole("start", start) + whole("rank", rank, 0, world - 1) * self._size
        self._stride = world * self._size
        self._options: dict[str, Any] = {
            "seed": seed,
            "clues": clues,
            "symmetry": symmetry,
            "level": level,
            "se": se,
            "technique": technique if technique is None or isinstance(technique, str) else list(technique),
            "board_seed": board_seed,
            "size": size,
            "rules": rules,
            "threads": threads,
        }
        # A bad option is refused here, and not later in a worker process.
        generate_puzzles(0, **self._options)

    def __iter__(self) -> Iterator[tuple[Cells, Cells]]:
        return _Batches(self._size, self._start, self._stride, self._options)


class _Batches:
    """An iterator over a stream. Unlike a generator, it can be pickled, and it survives Ctrl-C."""

    def __init__(self, size: int, start: int, stride: int, options: dict[str, Any]) -> None:
        self._size, self._start, self._stride, self._options = size, start, stride, options

    def __iter__(self) -> "_Batches":
        return self

    def __next__(self) -> tuple[Cells, Cells]:
        batch = generate_puzzles(self._size, start=self._start, **self._options)
        self._start += self._stride
        return batch


def _rules(size: int | None, rules: str | None) -> _engine.Rules:
    if not isinstance(rules, str) and rules is not None:
        raise TypeError(f"rules must be a string such as 'diagonal', not {rules!r:.40}")
    words = [] if rules is None else [rules]
    return _engine.Rules(words, stated_side(size, words) or 9)


def _within(n: int, start: int, total: int, records: str) -> tuple[int, int]:
    n, start = whole("n", n, 0, total), whole("start", start, 0, total)
    if start + n > total:
        raise ValueError(f"start + n is {start + n:,}, but there are only {total:,} such {records}")
    return n, start


def _clues(clues: Clues, cells: int) -> tuple[int, int]:
    if isinstance(clues, range) and clues.step == 1:
        clues = clues.start, clues.stop - 1
    low, high = _ends("clues", clues, int, cells)
    return whole("clues", low, 0, cells), whole("clues", high, 0, cells)


def _se(se: Se) -> tuple[float, float]:
    low, high = _ends("se", se, float, math.inf)
    return float(low), float(high)


def _ends(name: str, value: object, number: type, most: float) -> tuple[Any, Any]:
    """The two ends of a range, with 0 and `most` for open ones."""
    refusal = f"{name}={value!r}: give a number, or a pair with the lower end first and None for an open one"
    ends: list[Any] = list(value) if isinstance(value, (tuple, list)) else [value, value]
    if isinstance(value, str):
        try:
            ends = [number(end) if end else None for end in (value.split("-") if "-" in value else ends)]
        except ValueError:
            raise ValueError(refusal) from None
    if not all(end is None or isinstance(end, Real) for end in ends):
        raise TypeError(refusal)
    if len(ends) != 2 or ends == [None, None]:
        raise ValueError(refusal)
    low, high = 0 if ends[0] is None else ends[0], most if ends[1] is None else ends[1]
    if not 0 <= low <= high:
        raise ValueError(refusal)
    return low, high
