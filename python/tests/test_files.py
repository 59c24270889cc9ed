"""Reading and writing files, beside the command."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from support import CLASH, PUZZLE, SOLUTION, cells, command, fields

FORMATS = "line", "grid", "pretty", "csv", "jsonl", "parquet", "npy"


@pytest.mark.parametrize("form", FORMATS)
def test_each_format_is_read_and_written_as_by_the_command(unique: list[str], form: str) -> None:
    command("convert", "--format", form, "-o", "theirs", lines=unique)
    sb.write(Path("ours"), unique, format=form)
    # Parquet's bytes depend on where the row groups end.
    assert form == "parquet" or Path("ours").read_bytes() == Path("theirs").read_bytes()
    assert command("convert", "ours").split() == unique
    puzzles, solutions, valid = sb.read(Path("theirs"))
    assert_array_equal(puzzles, cells(unique))
    assert (solutions, valid.tolist()) == (None, [True] * len(unique))


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.CSV.gz", "a.jsonl.zst", "a.parquet", "a.npy"])
def test_pairs_go_there_and_back(name: str) -> None:
    puzzles, solutions = sb.generate_puzzles(20_000, seed=1, clues=70)
    sb.write(name, puzzles, solutions)
    theirs = fields("convert", name)
    assert_array_equal([cells(theirs["puzzle"]), cells(theirs["solution"])], [puzzles, solutions])
    records, batches = sb.read(name), list(sb.read_batches(name))
    assert len(batches) > 1
    for whole, parts, expected in zip(records, zip(*batches, strict=True), (puzzles, solutions, True), strict=True):
        assert whole is not None
        assert whole.flags.writeable
        assert_array_equal(whole, expected)
        assert_array_equal(np.concatenate(parts), whole)


def test_options_and_missing_solutions_are_written_as_by_the_command() -> None:
    sb.write("ours.csv", [PUZZLE, CLASH], sb.solve([PUZZLE, CLASH]), blank="0", crlf=True)
    command("solve", "--blank", 0, "--crlf", "-o", "theirs.csv", lines=[PUZZLE, CLASH])
    assert Path("ours.csv").read_bytes() == Path("theirs.csv").read_bytes()


def test_a_bad_record_keeps_its_row() -> None:
    rows = f"{PUZZLE},{SOLUTION}", f"N/A,{SOLUTION}", f"{PUZZLE},{SOLUTION[1:]}", f"{CLASH},{SOLUTION}"
    Path("a.csv").write_text("\n".join(["puzzle,solution", *rows]))
    with pytest.warns(UserWarning, match="a.csv:3: ") as caught:
        puzzles, solutions, valid = sb.read("a.csv")
    assert [warning.filename for warning in caught] == [__file__]
    theirs = fields("convert", "a.csv")
    assert valid.tolist() == [status == "ok" for status in theirs["status"]] == [True, False, False, True]
    assert_array_equal(puzzles, cells(theirs["puzzle"]))
    assert_array_equal(solutions, cells(theirs["solution"]))


@pytest.mark.parametrize("column", ["second", 2])
def test_a_column_can_be_chosen(column: Any) -> None:
    Path("a.csv").write_text(f"first,second\n{CLASH},{PUZZLE}\n")
    assert sb.to_strings(sb.read("a.csv", column=column).puzzles) == [PUZZLE]


def test_each_line_can_be_a_record() -> None:
    Path("predictions.txt").write_text(f"I think\n{SOLUTION}\n\n{SOLUTION}\n")
    with pytest.warns(UserWarning, match="predictions.txt:1: "):
        assert sb.read("predictions.txt", each_line=True).valid.tolist() == [False, True, False, True]


def test_a_doubt_of_the_reader_is_one_warning() -> None:
    Path("a.txt").write_text(f"{PUZZLE}\n{SOLUTION}\n" * 10_000)
    with pytest.warns(UserWarning, match="a.txt: .*completed") as caught:
        sb.read("a.txt")
    assert len(caught) == 1


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.parquet", "a.npy"])
def test_a_file_without_records(name: str) -> None:
    sb.write(name, [])
    assert (sb.read(name).puzzles.shape, list(sb.read_batches(name))) == ((0, 81), [])


def test_a_file_that_cannot_be_read_raises() -> None:
    with pytest.raises(FileNotFoundError) as caught:
        sb.read_batches("missing.txt")
    assert caught.value.filename == "missing.txt"
    Path("cut.gz").write_bytes(gzip.compress(f"{PUZZLE}\n".encode() * 100)[:-20])
    with pytest.raises(ValueError, match=r"cut\.gz: "):
        sb.read("cut.gz")
    Path("a.csv").write_text(f"puzzle\n{PUZZLE}\n")
    with pytest.raises(ValueError, match=r"a\.csv: .*quiz"):
        sb.read("a.csv", column="quiz")


def test_a_failed_write_leaves_the_old_file_and_no_other() -> None:
    Path("a.txt").write_text("old")
    with pytest.raises(ValueError, match="puzzles, row 20000: "):
        sb.write("a.txt", [PUZZLE] * 20_000 + ["junk"])
    with pytest.raises(ValueError, match="the formats are line, grid"):
        sb.write("a.txt", PUZZLE, format="xlsx")
    with pytest.raises(ValueError, match="2 puzzles, but 1 solutions"):
        sb.write("a.txt", [PUZZLE] * 2, [SOLUTION])
    with pytest.raises(FileNotFoundError):
        sb.write("missing/a.txt", PUZZLE)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.txt", "old")]


def test_a_book_is_that_of_the_command() -> None:
    sb.write("a.pdf", [PUZZLE] * 5)
    command("convert", "-o", "b.pdf", lines=[PUZZLE] * 5)
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()


def test_an_ending_that_is_not_written_is_refused() -> None:
    with pytest.raises(ValueError, match="a.npz: .npz files are not written"):
        sb.write("a.npz", PUZZLE)
