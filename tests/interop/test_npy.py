"""NumPy reads our arrays, and we read its."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from support import UNSOLVABLE, cells, lines, pairs, refusal, run, write_lines

TYPES = ["u1", "i1", *(order + kind + size for order in "<>" for kind in "uif" for size in "248")]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("element", TYPES)
def test_every_type_order_and_shape_is_read(element: str, order: Any) -> None:
    puzzles, solutions = pairs()
    both = np.stack([cells(puzzles), cells(solutions)], axis=1)
    for shape in [(81,), (9, 9)]:
        np.save("one.npy", both[0, 0].reshape(shape).astype(element, order=order))
        np.save("many.npy", both[:, 0].reshape(-1, *shape).astype(element, order=order))
        np.save("pairs.npy", both.reshape(-1, 2, *shape).astype(element, order=order))
        assert lines("convert one.npy many.npy") == puzzles[:1] + puzzles
        assert lines("convert pairs.npy -f csv")[1:] == [f"{p},{s},ok" for p, s in zip(puzzles, solutions)]


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_every_version_of_the_header_is_read(version: tuple[int, int]) -> None:
    with open("puzzles", "wb") as file:
        np.lib.format.write_array(file, cells(pairs()[0]), version)
    assert lines("solve puzzles") == pairs()[1]


@pytest.mark.parametrize("order", "CF")
def test_the_parts_of_a_long_array_are_the_whole(order: Any) -> None:
    puzzles = pairs(20_000)[0]
    np.save("in.npy", cells(puzzles).astype("int16", order=order))
    assert [line for part in "123" for line in lines(f"convert in.npy --part {part}/3")] == puzzles


def test_minus_one_is_a_blank() -> None:
    array = cells(pairs()[0]).astype("int8")
    array[array == 0] = -1
    np.save("in.npy", array)
    assert lines("convert in.npy") == pairs()[0]


@pytest.mark.parametrize(
    ("element", "value", "cause"),
    [("u1", 10, "plus one"), ("u1", 255, "255"), ("i8", -2, "-2"), (">u4", 257, "257"), ("u8", 2**64 - 1, "neither")]
    + [("f4", 1.5, "whole"), ("f8", np.nan, "whole"), ("f2", np.inf, "whole")],
)
def test_a_bad_board_is_invalid_in_its_place(element: str, value: float, cause: str) -> None:
    puzzles, solutions = pairs()
    array = cells(puzzles).astype(element)
    array[7, 80] = value
    np.save("in.npy", array)
    answers, messages = run("solve in.npy", 1)
    assert answers == [*solutions[:7], "invalid", *solutions[8:]]
    assert "in.npy: row 8: " in messages and cause in messages


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.array([{"puzzle": 1}]), "never loaded"),
        (np.zeros(3, [("puzzle", "u1", (81,)), ("level", "i4")]), "named fields"),
        (np.zeros((3, 81), bool), "save integers"),
        (np.zeros((3, 81), complex), "save integers"),
        (np.zeros((3, 9, 9, 9)), "one-hot"),
        (np.zeros((3, 7, 7)), "reshape"),
        (np.zeros((3, 80)), "(3, 80)"),
        (np.zeros(()), "reshape"),
    ],
)
def test_other_arrays_are_named_for_what_they_are(array: Any, cause: str) -> None:
    np.save("in.npy", array)
    assert cause in refusal("solve in.npy")


def test_the_way_out_for_strings_works() -> None:
    array = np.array(pairs()[0], "S81")
    np.save("in.npy", array)
    assert "numpy.savetxt(path, array.astype(str), fmt='%s')" in refusal("solve in.npy")
    np.savetxt("in.txt", array.astype(str), fmt="%s")
    assert lines("solve in.txt") == pairs()[1]


def test_only_fortran_order_needs_to_seek() -> None:
    puzzles, solutions = pairs()
    np.save("c.npy", cells(puzzles).astype("int64"))
    np.save("f.npy", np.asfortranarray(cells(puzzles)))
    assert run("solve", stdin=Path("c.npy").read_bytes())[0] == solutions
    assert run("solve", stdin=gzip.compress(Path("c.npy").read_bytes()))[0] == solutions
    assert "needs to seek" in run("solve", 2, Path("f.npy").read_bytes())[1]


def test_numpy_reads_what_we_write() -> None:
    puzzles, solutions = pairs()
    write_lines("in.txt", [*puzzles, UNSOLVABLE, puzzles[0][1:]])
    nothing = "0" * 81
    expected = {
        "solve": cells([*solutions, nothing, nothing]),
        "solve --append": np.stack([cells([*puzzles, UNSOLVABLE, nothing]), cells([*solutions, nothing, nothing])], 1),
        "count": np.array([1] * len(puzzles) + [0, 0], "uint64"),
        "filter": cells([*puzzles, UNSOLVABLE]),
    }
    for command, array in expected.items():
        run(f"{command} in.txt -o out.npy", 1)
        np.testing.assert_array_equal(np.load("out.npy"), array, strict=True)
        np.testing.assert_array_equal(np.load("out.npy", mmap_mode="r"), array)


def test_an_array_of_no_rows_goes_both_ways() -> None:
    np.save("in.npy", np.zeros((0, 9, 9), "int64"))
    run("solve in.npy -o out.npy")
    assert np.load("out.npy").shape == (0, 81)


@pytest.mark.parametrize("count", [2, 300])
def test_shards_are_the_whole_in_the_order_of_their_names(count: int) -> None:
    run(f"generate puzzles -n {count} --seed 1 --with-solution --shards 7 -o train-{{}}.npy")
    shards = [np.load(path) for path in sorted(Path().glob("train-*.npy"))]
    whole = np.stack([cells(boards[:count]) for boards in pairs()], axis=1)
    assert len(shards) == 7
    np.testing.assert_array_equal(np.concatenate(shards), whole, strict=True)
