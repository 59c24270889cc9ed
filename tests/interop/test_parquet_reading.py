"""We read the Parquet that pyarrow, polars, pandas and DuckDB write."""

import json
import random
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd  # type: ignore[import-untyped]
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
import pytest

from support import SUDOKU, cells, lines, pairs, refusal, run


def by_duckdb(table: Any, path: str, options: str = "") -> None:
    duckdb.connect().register("source", table).execute(f"COPY source TO '{path}' (FORMAT parquet {options})")


WRITERS: dict[str, Callable[[Any, str], object]] = {
    "pyarrow": pq.write_table,
    "polars": lambda table, path: pl.DataFrame(table).write_parquet(path),
    "pandas": lambda table, path: table.to_pandas().to_parquet(path),
    "duckdb": by_duckdb,
}


def as_lists(boards: list[str]) -> Any:
    return cells(boards).tolist()


def as_grids(boards: list[str]) -> Any:
    return cells(boards).reshape(-1, 9, 9).tolist()


INTEGERS = [pa.int8(), pa.uint8(), pa.int16(), pa.uint16(), pa.int32(), pa.uint32(), pa.int64(), pa.uint64()]

# Each type of column, and how boards become its values.
TYPES: list[tuple[Any, Callable[[list[str]], Any]]] = [
    *((kind, list) for kind in [pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.binary(81)]),
    (pa.dictionary(pa.int32(), pa.string()), list),
    *((pa.list_(kind), as_lists) for kind in [*INTEGERS, pa.float32(), pa.float64()]),
    (pa.large_list(pa.int8()), as_lists),
    (pa.list_(pa.uint8(), 81), as_lists),
    (pa.list_(pa.list_(pa.int64())), as_grids),
    (pa.list_(pa.list_(pa.uint8(), 9), 9), as_grids),
]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(("kind", "values_of"), TYPES, ids=[str(kind) for kind, _ in TYPES])
def test_every_type_is_read_from_every_writer(writer: str, kind: Any, values_of: Callable[[list[str]], Any]) -> None:
    puzzles, solutions = pairs()
    columns = {"id": range(300), "b": pa.array(values_of(solutions), kind), "a": pa.array(values_of(puzzles), kind)}
    WRITERS[writer](pa.table(columns), "in")
    assert lines("convert in -f csv")[1:] == [f"{p},{s},ok" for p, s in zip(puzzles, solutions)]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize("values_of", [list, as_lists, as_grids])
def test_a_null_or_bad_board_is_invalid_in_its_place(writer: str, values_of: Callable[[list[str]], Any]) -> None:
    puzzles, solutions = pairs()
    values = values_of(puzzles)
    values[0], values[5], values[6], values[299] = None, values[5][1:], values[6][:0], None
    WRITERS[writer](pa.table({"quizzes": values, "solutions": values_of(solutions)}), "in")
    answers, messages = run("solve in", 1)
    assert answers == ["invalid" if row in (0, 5, 6, 299) else solutions[row] for row in range(300)]
    assert "in: row 1: the board is null" in messages and "in: row 6: " in messages


def test_digits_that_count_from_zero_are_refused() -> None:
    pq.write_table(pa.table({"puzzle": (cells(pairs()[0]).astype("int8") - 1).tolist()}), "in")
    assert "add 1 to each" in refusal("solve in")


def test_a_bad_cell_is_named() -> None:
    values = as_lists(pairs()[0][:4])
    values[1][80], values[2][0], values[3] = None, 10, [cell or -1 for cell in values[3]]
    pq.write_table(pa.table({"puzzle": values}), "in")
    answers, messages = run("convert in", 1)
    assert answers == [pairs()[0][0], "invalid", "invalid", pairs()[0][3]]
    assert "row 2: a cell of the board is null" in messages and "row 3: 10 is" in messages and "plus one" in messages


LAYOUTS: list[dict[str, Any]] = [
    *({"compression": name} for name in ["none", "snappy", "zstd", "gzip"]),
    *({"compression": name, "data_page_version": "2.0"} for name in ["none", "snappy", "zstd", "gzip"]),
    {"row_group_size": 7},
    {"data_page_size": 1, "write_batch_size": 50, "use_dictionary": False},
    {"dictionary_pagesize_limit": 10_000, "write_batch_size": 50},
    {"write_page_checksum": True, "write_page_index": True},
    {"version": "1.0", "use_compliant_nested_type": False, "store_schema": False},
    {"use_dictionary": False, "column_encoding": {"text": "DELTA_BYTE_ARRAY"}},
    {"use_dictionary": False, "column_encoding": {"text": "DELTA_LENGTH_BYTE_ARRAY"}, "data_page_version": "2.0"},
]


@pytest.mark.parametrize("options", LAYOUTS, ids=str)
def test_every_layout_is_read_whole_and_in_parts(options: dict[str, Any]) -> None:
    puzzles = pairs(8_000)[0]
    lists = pa.FixedSizeListArray.from_arrays(cells(puzzles).ravel(), 81)
    pq.write_table(pa.table({"text": puzzles, "list": lists}), "in", **options)
    for column in ["text", "list"]:
        assert lines(f"convert in --column {column}") == puzzles
        assert [line for k in "123" for line in lines(f"convert in --column {column} --part {k}/3")] == puzzles


@pytest.mark.parametrize("compression", ["uncompressed", "snappy", "zstd", "gzip"])
def test_the_compressions_of_polars_and_duckdb_are_read(compression: Any) -> None:
    puzzles = pairs(8_000)[0]
    pl.DataFrame({"puzzle": puzzles}).write_parquet("polars", compression=compression, row_group_size=3000)
    by_duckdb(pa.table({"puzzle": puzzles}), "duckdb", f", COMPRESSION {compression}, PARQUET_VERSION v2")
    assert lines("convert polars duckdb") == puzzles + puzzles


@pytest.mark.parametrize("compression", ["brotli", "lz4"])
def test_other_compressions_are_refused_by_name(compression: str) -> None:
    pq.write_table(pa.table({"puzzle": pairs()[0]}), "in", compression=compression)
    assert f"compressed with {compression}" in refusal("solve in")


@pytest.mark.parametrize("writer", WRITERS)
def test_a_file_of_no_rows_has_no_records(writer: str) -> None:
    WRITERS[writer](pa.table({"puzzle": pa.array([], pa.string())}), "in")
    assert lines("solve in") == []


def test_a_file_of_no_row_groups_has_no_records() -> None:
    pq.ParquetWriter("in", pa.schema({"puzzle": pa.string()})).close()
    assert pq.read_metadata("in").num_row_groups == 0
    assert lines("solve in --append") == ["puzzle,solution"]


@pytest.mark.parametrize("writer", WRITERS)
def test_files_joined_end_to_end_are_refused(writer: str) -> None:
    WRITERS[writer](pa.table({"puzzle": pairs()[0]}), "one")
    Path("in").write_bytes(Path("one").read_bytes() * 2)
    assert "can't be joined" in refusal("solve in")


def test_columns_are_chosen_as_in_a_csv() -> None:
    puzzles, solutions = pairs()
    others = puzzles[::-1]
    nested = [{"level": 1, "grid": puzzle} for puzzle in puzzles[1:] + puzzles[:1]]
    pd.DataFrame({"id": "x", "other": others, "answer": solutions, "Question": puzzles, "s": nested}).to_parquet("in")
    assert lines("convert in") == puzzles
    assert lines("convert in --column other") == lines("convert in --column 2") == others
    assert lines("convert in --column s.grid") == puzzles[1:] + puzzles[:1]
    assert "Question" in refusal("convert in --column id")
    report = json.loads(lines("inspect in --json")[0])
    assert (report["records"], report["invalid"]) == (300, 0)


def test_verify_checks_the_column_that_is_named() -> None:
    puzzles, solutions = pairs()
    predictions = [None, "I give up", solutions[0], *solutions[3:]]
    pq.write_table(pa.table({"puzzle": puzzles, "solution": solutions, "prediction": predictions}), "in")
    assert "--column" in refusal("verify in --each")
    assert lines("verify in --each --column solution") == ["ok"] * 300
    assert lines("verify in --each --column prediction", 1) == ["invalid", "invalid", "wrong"] + ["ok"] * 297


def test_solutions_never_stand_in_for_puzzles_that_are_lost() -> None:
    puzzles, solutions = pairs()
    pq.write_table(pa.table({"puzzle": pa.nulls(300, pa.string()), "solution": solutions}), "null")
    assert set(subprocess.run([SUDOKU, "solve", "null"], capture_output=True, check=False).stdout.split()) <= {
        b"invalid"
    }
    numbers = [float(puzzle.replace(".", "0")) for puzzle in puzzles]
    pq.write_table(pa.table({"puzzle": numbers, "solution": solutions}), "numbers")
    assert set(subprocess.run([SUDOKU, "solve", "numbers"], capture_output=True, check=False).stdout.split()) <= {
        b"invalid"
    }
    pq.write_table(pa.table({"id": [1], "name": ["a"]}), "other")
    assert "no puzzle found" in refusal("solve other")
    cells = {f"c{cell}": [int(puzzle[cell].replace(".", "0")) for puzzle in puzzles] for cell in range(81)}
    pq.write_table(pa.table(cells), "cells")
    assert "with a column for each cell, save the table as CSV" in refusal("solve cells")


@pytest.mark.parametrize("options", [LAYOUTS[0], LAYOUTS[1], LAYOUTS[6], LAYOUTS[-2]], ids=str)
def test_damage_anywhere_ends_without_a_crash(options: dict[str, Any]) -> None:
    puzzles = pairs()[0][:5]
    pq.write_table(pa.table({"text": puzzles, "list": as_grids(puzzles)}), "in", store_schema=False, **options)
    whole, dice, refused = Path("in").read_bytes(), random.Random(1), 0
    for _ in range(100):
        place, junk = dice.randrange(4, len(whole) - 5), dice.choice([dice.randbytes(1), b"\xfe\xff\xff\xff\x07"])
        Path("in").write_bytes(whole[:place] + junk + whole[place + len(junk) :])
        command = f"ulimit -v 1048576; exec '{SUDOKU}' solve in --append --threads 2"
        result = subprocess.run(["bash", "-c", command], capture_output=True, check=False, timeout=120)
        assert result.returncode in (0, 1, 2) and b"panicked" not in result.stderr, (place, junk, result.stderr)
        refused += result.returncode == 2
    assert refused > 0
