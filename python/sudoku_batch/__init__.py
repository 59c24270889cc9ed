"""Solve, count, generate, rate and deduplicate Sudoku puzzles by the million.

>>> import sudoku_batch as sb
>>> puzzles, solutions = sb.generate_puzzles(1000, seed=1)
>>> bool((sb.solve(puzzles) == solutions).all())
True

Boards go in as a string of 81 cells, a sequence of such strings, nested lists, or integers of shape (N, 81),
(N, 9, 9), (81,) or (9, 9), with 0 for a blank. Columns of pandas, polars and pyarrow will do. Boards come out in kind:
a string for a string, a list for strings, and otherwise a `uint8` array of the same shape. Every other result has one
row for each board, even for a single board. Other sides are recognised, and `rules` takes the words of `--rules`.

A board that can't be read raises `ValueError` or `TypeError`, which names its row, counted from 0. `threads` is the
number of worker threads, by default one for each CPU. Results never depend on it.
"""

from typing import TYPE_CHECKING

from ._engine import VERSION

__version__: str = VERSION

__all__ = [
    "TECHNIQUES",
    "Depths",
    "Grades",
    "PuzzleStream",
    "Ratings",
    "Records",
    "SeRatings",
    "Serates",
    "Step",
    "augment",
    "candidates",
    "canon",
    "count",
    "dedup",
    "explain",
    "extract",
    "generate_boards",
    "generate_puzzles",
    "minimize",
    "rate",
    "read",
    "read_batches",
    "solve",
    "solve_all",
    "split",
    "to_array",
    "to_strings",
    "trace",
    "verify",
    "write",
]

if TYPE_CHECKING:
    from ._answers import Grades, candidates, extract, verify
    from ._boards import to_array, to_strings
    from ._datasets import augment, canon, dedup, minimize, split
    from ._explaining import Step, explain, trace
    from ._files import Records, read, read_batches, write
    from ._generating import PuzzleStream, generate_boards, generate_puzzles
    from ._rating import TECHNIQUES, Depths, Ratings, Serates, SeRatings, rate
    from ._solving import count, solve, solve_all
else:
    # The `sudoku` command imports this module too, and must neither wait for NumPy nor carry its threads. So the
    # modules are imported when the first of their names is used.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _answers, _boards, _datasets, _explaining, _files, _generating, _rating, _solving

        for module in _answers, _boards, _datasets, _explaining, _files, _generating, _rating, _solving:
            globals().update({key: value for key, value in vars(module).items() if key in __all__})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
