"""Every kind of input, good and bad."""

import collections
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from sudoku_batch._boards import PIECE, STEP
from support import PUZZLE, SOLUTION, cells, command

Maker = Callable[[Any], Any]


class Tensor:
    """What NumPy sees of a tensor on the CPU."""

    def __init__(self, array: Any) -> None:
        self._array = array

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        return self._array


OF_STRINGS: dict[str, Maker] = {
    "list": list,
    "tuple": tuple,
    "deque": collections.deque,
    "bytes": lambda texts: [text.encode() for text in texts],
    "zeros": lambda texts: [text.replace(".", "0") for text in texts],
    "spaced": lambda texts: [f" {' '.join(text[:40])}\r\n\t\N{NO-BREAK SPACE}{text[40:]}\n" for text in texts],
    "numpy str": np.array,
    "numpy bytes": lambda texts: np.array(texts, "S"),
    "numpy object": lambda texts: np.array(texts, object),
    "pandas": lambda texts: pd.Series(texts, index=-np.arange(len(texts)) / 2),
    "pandas category": lambda texts: pd.Series(texts, dtype="category"),
    "pandas index": pd.Index,
    "polars": pl.Series,
    "pyarrow": pa.array,
    "pyarrow chunked": lambda texts: pa.chunked_array([texts[:2], texts[2:]], pa.large_string()),
}
OF_ARRAYS: dict[str, Maker] = {
    **{kind: lambda it, kind=kind: it.astype(kind) for kind in ("u1", "i1", "u2", ">i4", "i8", "u8", "O")},
    "fortran": np.asfortranarray,
    "every other row": lambda it: it.repeat(2, axis=0)[::2],
    "every other cell": lambda it: it.repeat(2, axis=-1)[..., ::2],
    "backwards": lambda it: it[::-1].copy()[::-1],
    "read-only": lambda it: np.frombuffer(it.tobytes(), np.uint8).reshape(it.shape),
    "memoryview": memoryview,
    "nested lists": lambda it: it.tolist(),
    "list of arrays": list,
    "tensor": lambda it: Tensor(it.astype(np.int64)),
}
OF_ROWS: dict[str, Maker] = {
    "pandas frame": pd.DataFrame,
    "pandas nullable frame": lambda it: pd.DataFrame(it).astype("Int64"),
    "pandas lists": lambda it: pd.Series(it.tolist()),
    "polars frame": lambda it: pl.DataFrame(it, orient="row"),
    "polars arrays": pl.Series,
    "polars lists": lambda it: pl.Series(it.tolist()),
    "pyarrow lists": lambda it: pa.array(it.tolist()),
    "pyarrow fixed lists": lambda it: pa.FixedSizeListArray.from_arrays(it.ravel(), 81),
}
OF_GRIDS: dict[str, Maker] = {
    "pyarrow": pa.array,
    "pyarrow chunked": lambda it: pa.table({"board": it})["board"],
    "pyarrow fixed": lambda it: pa.array(it, pa.list_(pa.list_(pa.uint8(), 9), 9)),
    "pandas": pd.Series,
    "pandas from arrow": lambda it: pa.array(it).to_pandas(),
    "pandas on arrow": lambda it: pd.Series(it, dtype=pd.ArrowDtype(pa.list_(pa.list_(pa.int8())))),
    "numpy from pandas": lambda it: pa.array(it).to_pandas().to_numpy(),
    "polars": pl.Series,
    "polars lists of arrays": lambda it: pl.Series(it).cast(pl.List(pl.Array(pl.UInt8, 9))),
    "polars arrays of lists": lambda it: pl.Series(it).list.to_array(9),
}
# 9 and 81 boards could be mistaken for one, and past STEP they are converted in parts.
LENGTHS = 1, 9, 81, STEP + 5


@pytest.fixture(scope="module")
def solved() -> tuple[list[str], list[str]]:
    puzzles = command("generate", "puzzles", "-n", max(LENGTHS), "--seed", 2, "--clues", 40).split()
    return puzzles, command("solve", lines=puzzles).split()


def assert_same(actual: Any, expected: Any) -> None:
    assert isinstance(actual, np.ndarray)
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert_array_equal(actual, expected)


@pytest.mark.parametrize("kind", OF_STRINGS)
def test_strings_give_a_list(solved: tuple[list[str], list[str]], kind: str) -> None:
    for length in LENGTHS:
        assert sb.solve(OF_STRINGS[kind](solved[0][:length])) == solved[1][:length]


@pytest.mark.parametrize("kind", OF_ARRAYS)
def test_an_array_gives_one_of_its_shape(solved: tuple[list[str], list[str]], kind: str) -> None:
    for length, shape in [(1, (81,)), (1, (9, 9)), *((n, s) for n in LENGTHS for s in ((n, 81), (n, 9, 9)))]:
        puzzles, solutions = (cells(boards[:length]).reshape(shape) for boards in solved)
        assert_same(sb.solve(OF_ARRAYS[kind](puzzles)), solutions)


@pytest.mark.parametrize("kind", OF_ROWS)
def test_frames_and_columns_of_lists_give_an_array(solved: tuple[list[str], list[str]], kind: str) -> None:
    for length in LENGTHS:
        assert_same(sb.solve(OF_ROWS[kind](cells(solved[0][:length]))), cells(solved[1][:length]))


@pytest.mark.parametrize("kind", OF_GRIDS)
def test_columns_of_nested_lists_give_an_array(solved: tuple[list[str], list[str]], kind: str) -> None:
    for length in LENGTHS:
        puzzles, solutions = (cells(boards[:length]).reshape(-1, 9, 9) for boards in solved)
        assert_same(sb.solve(OF_GRIDS[kind](puzzles.tolist())), solutions)


@pytest.mark.parametrize("puzzle", [PUZZLE, PUZZLE.encode(), np.str_(PUZZLE), np.array(PUZZLE), "\n".join(PUZZLE)])
def test_one_string_gives_one_string(puzzle: Any) -> None:
    assert sb.solve(puzzle) == SOLUTION
    assert sb.count(puzzle).tolist() == [1]


def test_a_contiguous_array_is_neither_copied_nor_changed() -> None:
    puzzles = cells([PUZZLE] * 50_000)
    assert np.shares_memory(sb.to_array(puzzles), puzzles)
    tracemalloc.start()
    sb.count(puzzles)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < puzzles.nbytes / 4
    sb.solve(puzzles)
    assert (puzzles == cells([PUZZLE])).all()


def test_rows_keep_their_places_from_piece_to_piece() -> None:
    length = PIECE + 1000
    puzzles, solutions = sb.generate_puzzles(length, seed=1, board_seed=1, clues=78)
    assert_array_equal(solutions, sb.generate_boards(length, seed=1))
    texts, answers = sb.to_strings(puzzles), sb.to_strings(solutions)
    assert sb.solve(texts) == answers
    assert_array_equal(sb.solve(puzzles.astype(np.int16)), solutions)
    assert sb.verify(answers, puzzles).ok.all()
    assert (sb.count(texts) == 1).all()
    assert (sb.rate(texts).clues == 78).all()
    assert np.flatnonzero(~sb.dedup([*texts, texts[0]], exact=True)).tolist() == [length]
    x, y = sb.augment(puzzles, answers, seed=1, n=2)
    assert_array_equal(x[-2:], sb.augment(puzzles[-1], seed=1, n=2))
    assert sb.verify(y, x).ok.all()
    texts[-1] = "junk"
    with pytest.raises(ValueError, match=f"row {length - 1}: 'j'"):
        sb.solve(texts)


@pytest.mark.parametrize(
    ("empty", "shape"),
    [
        ([], None),
        ((), None),
        (pd.Series([], dtype=str), None),
        (pl.Series([], dtype=pl.String), None),
        (pa.array([], pa.string()), None),
        (np.zeros((0, 81), np.uint8), (0, 81)),
        (np.zeros((0, 9, 9), np.int64), (0, 9, 9)),
        (np.array([]), (0, 81)),
    ],
)
def test_an_empty_batch_gives_empty_results(empty: Any, shape: tuple[int, ...] | None) -> None:
    for boards in sb.solve(empty), sb.canon(empty), sb.minimize(empty), *sb.augment(empty, empty, seed=1, n=2):
        assert boards == [] if shape is None else boards.shape == shape
    columns = sb.count(empty), sb.dedup(empty, empty), *sb.rate(empty), *sb.rate(empty, "se"), *sb.verify(empty, empty)
    assert {column.shape for column in columns} == {(0,)}
    assert (sb.to_array(empty).shape, sb.trace(empty).shape, sb.to_strings(empty)) == ((0, 81), (0, 81, 4), [])


def test_nothing_can_be_asked_for() -> None:
    made = sb.generate_boards(0, seed=1), *sb.generate_puzzles(0, seed=1), sb.augment(cells([PUZZLE]), seed=1, n=0)
    assert {boards.shape for boards in made} == {(0, 81)}


def with_cell(value: Any, kind: Any, length: int = 3) -> Any:
    """Finished boards, with this in cell 5 of the last."""
    boards = cells([SOLUTION] * length).astype(kind)
    boards[-1, 5] = value
    return boards


ROW = cells([SOLUTION])[0].tolist()
GRID = np.reshape(ROW, (9, 9)).tolist()
# In each of these the last row is no board, and the others are finished boards.
BAD_ROWS: list[tuple[Any, type[Exception], str]] = [
    ([SOLUTION, SOLUTION[1:]], ValueError, "80 cells, not 81"),
    ([SOLUTION, ""], ValueError, "0 cells, not 81"),
    ([SOLUTION, SOLUTION[1:] + "/"], ValueError, "'/' is neither a digit nor a blank"),
    ([SOLUTION, SOLUTION[1:] + ":"], ValueError, "':' is neither"),
    ([SOLUTION, SOLUTION[2:] + "é"], ValueError, "'é' is neither"),
    ([SOLUTION, SOLUTION[1:] + "\ud800"], ValueError, "'.*' is neither"),
    ([SOLUTION, b"\xff" * 81], ValueError, "'.*' is neither"),
    ([SOLUTION, None], TypeError, "None is not a board"),
    ([SOLUTION, int(SOLUTION[:-1])], TypeError, r"4839\d* is not a board"),
    ([None], TypeError, "None is not a board"),
    (pd.Series([SOLUTION, None]), TypeError, "(nan|None) is not a board"),
    (pl.Series([SOLUTION] * STEP + [None]), TypeError, "None is not a board"),
    (pa.array([SOLUTION, None]), TypeError, "None is not a board"),
    (pa.array([ROW, None]), TypeError, "None is not a board"),
    (pa.array([GRID, None]), TypeError, "None is not a board"),
    (pa.array([GRID, [None, *GRID[1:]]]), ValueError, "its rows differ in length"),
    (pl.Series([GRID, [*GRID[:8], GRID[8][1:]]]), ValueError, "its rows differ in length"),
    (pl.Series([GRID, [*GRID[:8], [*GRID[8][:8], None]]]), ValueError, "cell 80 is nan"),
    (pa.array([ROW, [*ROW[:80], None]]), ValueError, "cell 80 is nan"),
    (pl.Series([ROW] * STEP + [None], dtype=pl.Array(pl.UInt8, 81)), ValueError, "cell 0 is nan"),
    (pd.DataFrame(with_cell(None, object)).astype("Int64"), TypeError, "cell 5 is <NA>"),
    (
        with_cell(10, np.uint8),
        ValueError,
        "cell 5 is 10, but a cell is from 0 to 9; some datasets store each digit plus",
    ),
    (with_cell(255, np.uint8, 3 * STEP), ValueError, "cell 5 is 255"),
    (with_cell(256, np.int64), ValueError, "cell 5 is 256"),
    (with_cell(256 + ROW[5], np.uint16), ValueError, "cell 5 is 257"),
    (with_cell(-1, np.int8), ValueError, "cell 5 is -1"),
    (with_cell(2**63, np.uint64), ValueError, f"cell 5 is {2**63}"),
    (with_cell(2**80, object).tolist(), ValueError, f"cell 5 is {2**80}"),
    (with_cell(1.5, object).tolist(), TypeError, "cell 5 is 1.5, not an integer"),
    (with_cell("1", object).tolist(), TypeError, "cell 5 is '1', not an integer"),
    ([ROW, ROW[1:]], ValueError, "80 cells, not 81"),
    ([ROW, [ROW[:9]] * 8], ValueError, r"the shape is \(8, 9\)"),
    ([ROW, [ROW[:9]] * 8 + [[1]]], ValueError, "its rows differ in length"),
]
TAKERS: list[Maker] = [
    sb.solve,
    sb.count,
    sb.rate,
    sb.trace,
    sb.canon,
    sb.minimize,
    sb.dedup,
    sb.to_array,
    sb.to_strings,
    lambda boards: sb.dedup([], against=boards),
    lambda boards: sb.augment(boards, seed=1),
    lambda boards: sb.augment([PUZZLE] * len(boards), boards, seed=1),
    lambda boards: sb.verify([SOLUTION] * len(boards), boards),
    lambda boards: sb.write("boards.txt", boards),
]


@pytest.mark.parametrize(("boards", "error", "words"), BAD_ROWS, ids=[words for *_, words in BAD_ROWS])
def test_a_bad_row_is_named_or_is_not_ok(boards: Any, error: type[Exception], words: str) -> None:
    for take in TAKERS if len(boards) < STEP else [sb.solve]:
        with pytest.raises(error, match=f", row {len(boards) - 1}: {words}"):
            take(boards)
    grades = sb.verify(boards, PUZZLE)
    assert grades.ok.tolist() == [True] * (len(boards) - 1) + [False]
    assert (grades.blanks[-1], grades.right[-1], grades.changed[-1]) == (49, 0, -1)


@pytest.mark.parametrize("bad", [None, float("nan"), "", 7, [1, 2], ROW[:9], {}])
@pytest.mark.parametrize("good", [SOLUTION, ROW, cells([SOLUTION]).reshape(9, 9)])
@pytest.mark.parametrize("length", [2, 9, 81])
def test_a_bad_first_prediction_shifts_no_other(bad: Any, good: Any, length: int) -> None:
    assert sb.verify([bad] + [good] * (length - 1)).ok.tolist() == [False] + [True] * (length - 1)


@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        ("junk", ValueError, "puzzles: 'j' is neither"),
        (ROW[1:], ValueError, "puzzles: 80 cells, not 81"),
        (with_cell(10, np.uint8)[-1], ValueError, "puzzles: cell 5 is 10"),
        (None, TypeError, "not NoneType"),
        (7, TypeError, "not int"),
        ({PUZZLE}, TypeError, "not set"),
        (iter([PUZZLE]), TypeError, "not list_iterator"),
        (np.zeros((2, 81)), TypeError, "not float64"),
        (np.zeros((2, 81), bool), TypeError, "not bool"),
        (np.zeros((2, 80), int), ValueError, r"the shape \(2, 80\)"),
        (np.zeros((81, 2), np.uint8), ValueError, r"the shape \(81, 2\)"),
        (np.zeros((3, 2, 81), np.uint8), ValueError, r"the shape \(3, 2, 81\)"),
        (np.zeros(162, np.uint8), ValueError, r"the shape \(162,\)"),
        (np.zeros((2, 0), np.uint8), ValueError, r"the shape \(2, 0\)"),
        (np.ma.masked_equal(cells([PUZZLE]), 3), TypeError, "masked cells"),
        (pd.DataFrame({"puzzle": [PUZZLE] * (STEP + 1)}), ValueError, rf"the shape \({STEP + 1}, 1\)"),
    ],
)
def test_a_bad_argument_as_a_whole_is_refused(boards: Any, error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        sb.solve(boards)


@pytest.mark.parametrize("function", [sb.solve, sb.canon, sb.minimize])
def test_strings_converted_beside_the_work_give_what_an_array_gives(function) -> None:
    # A middle piece has both neighbours, and the last is the single row that `solve` does on the calling thread.
    puzzles = np.zeros((2 * PIECE + 1, 81), np.uint8)
    puzzles[:, :2] = 9
    places = [0, PIECE - 1, PIECE, 2 * PIECE - 1, 2 * PIECE]
    puzzles[places] = sb.generate_puzzles(len(places), seed=1)[0]
    results = sb.to_array(function(sb.to_strings(puzzles)))
    assert np.flatnonzero(results.any(axis=1)).tolist() == places
    assert_array_equal(results[places], function(puzzles[places]))
