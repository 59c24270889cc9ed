"""pyarrow, polars, pandas and DuckDB read our Parquet with their default settings."""

import csv
import datetime
import decimal
import json
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd  # type: ignore[import-untyped]
import polars as pl
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
import pytest

from support import UNSOLVABLE, cells, lines, pairs, refusal, run, solves, write_lines

Rows = list[dict[str, Any]]


def by_pandas(paths: list[str]) -> Any:
    frame = pd.concat(map(pd.read_parquet, paths))
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def by_duckdb(paths: list[str]) -> Rows:
    relation = duckdb.connect().read_parquet(paths)
    return [dict(zip(relation.columns, row)) for row in relation.fetchall()]


READERS: dict[str, Callable[[list[str]], Rows]] = {
    "pyarrow": lambda paths: pq.read_table(paths).to_pylist(),
    "polars": lambda paths: pl.read_parquet(paths).to_dicts(),
    "pandas": by_pandas,
    "duckdb": by_duckdb,
}


def assert_all_read(pattern: str, rows: Rows) -> None:
    paths = sorted(map(str, Path().glob(pattern)))
    for name, read in READERS.items():
        assert read(paths) == rows, name


@pytest.mark.parametrize(
    "command",
    ["solve", "solve --all --limit 3", "count --limit 5", "rate", "canon", "convert", "filter", "dedup"]
    + ["augment -n 2 --seed 1", "verify --each", "rate --scale se", "minimize --seed 1"],
)
def test_every_command_writes_the_fields_of_its_json(command: str) -> None:
    puzzles = pairs()[0]
    write_lines("in.txt", [*puzzles[:50], UNSOLVABLE, puzzles[0][1:], "1" + "." * 80, *puzzles[50:]])
    run(f"{command} in.txt -f parquet -o out", 1)
    assert_all_read("out", [json.loads(line) for line in lines(f"{command} in.txt -f jsonl", 1)])


def test_the_steps_of_an_explanation_are_json_in_a_string() -> None:
    write_lines("in.txt", pairs()[0][:5])
    run("explain in.txt -o out.parquet")
    rows = [{**row, "steps": json.loads(row["steps"])} for row in pq.read_table("out.parquet").to_pylist()]
    assert rows == [json.loads(line) for line in lines("explain in.txt -f jsonl")]


def test_numbers_are_typed_and_pages_are_zstd() -> None:
    write_lines("in.txt", pairs()[0])
    run("rate in.txt -o out.parquet")
    schema = pq.read_schema("out.parquet")
    assert [schema.field(name).type for name in ("puzzle", "clues", "score")] == [pa.string(), pa.int64(), pa.float64()]
    assert pq.read_metadata("out.parquet").row_group(0).column(0).compression == "ZSTD"


def test_several_row_groups_hold_the_rows_in_order() -> None:
    run("generate boards -n 300k --seed 1 -o out.parquet")
    boards = lines("generate boards -n 300k --seed 1")
    assert pq.read_metadata("out.parquet").num_row_groups == 3
    assert pq.read_table("out.parquet")["board"].to_pylist() == boards
    assert pl.read_parquet("out.parquet")["board"].to_list() == boards
    assert pd.read_parquet("out.parquet")["board"].to_list() == boards
    assert duckdb.execute("FROM 'out.parquet'").fetchall() == [(board,) for board in boards]


@pytest.mark.parametrize("count", [0, 2, 300])
def test_shards_are_the_whole_in_the_order_of_their_names(count: int) -> None:
    puzzles, solutions = (boards[:count] for boards in pairs())
    pq.write_table(pa.table({"id": pa.array(range(count), "int64"), "puzzle": pa.array(puzzles, "string")}), "in")
    run("solve in --append --shards 7 -o solved-{}.parquet")
    rows = [{"id": n, "puzzle": puzzles[n], "solution": solutions[n], "status": "ok"} for n in range(count)]
    assert_all_read("solved-*.parquet", rows)
    assert pl.read_parquet("solved-*.parquet").to_dicts() == rows
    assert duckdb.execute("SELECT id FROM 'solved-*.parquet'").fetchall() == [(n,) for n in range(count)]


def rich_table() -> Any:
    """Puzzles beside columns of many types, each with nulls."""
    moment = datetime.datetime(2024, 2, 29, 12, 30, 1, 500_000)
    values = {
        "flag": (True, pa.bool_()),
        "small": (-3, pa.int8()),
        "large": (2**64 - 1, pa.uint64()),
        "share": (0.1, pa.float32()),
        "price": (decimal.Decimal("-12.50"), pa.decimal128(9, 2)),
        "day": (moment.date(), pa.date32()),
        "hour": (moment.time(), pa.time64("us")),
        "moment": (moment, pa.timestamp("ms", "Europe/Oslo")),
        "level": ("hard", pa.dictionary(pa.int32(), pa.string())),
        "note": ('# a, "b"\nç', pa.large_string()),
        "picture": (b"\x89\x00", pa.binary()),
        "tags": (["a", None], pa.list_(pa.string())),
        "pair": ([1, 2], pa.list_(pa.int16(), 2)),
        "source": ({"n": 1, "m": [[], [2]]}, pa.struct({"n": pa.int32(), "m": pa.list_(pa.list_(pa.int8()))})),
        "times": ([("a", 1.5)], pa.map_(pa.string(), pa.float64())),
    }
    columns = {name: pa.array([value, None, value] * 100, kind) for name, (value, kind) in values.items()}
    # Not every pyarrow reads back a null in place of a list of fixed size.
    columns["pair"] = pa.array([[1, 2]] * 300, values["pair"][1])
    return pa.table({**columns, "puzzle": pairs()[0]})


def test_kept_columns_keep_their_types() -> None:
    pq.write_table(rich_table(), "in", row_group_size=70)
    table = pq.read_table("in")
    run("solve in --append -o solved.parquet")
    expected = table.append_column("solution", [pairs()[1]]).append_column("status", [["ok"] * 300])
    solved = pq.read_table("solved.parquet")
    assert solved.schema == expected.schema and solved.to_pylist() == expected.to_pylist()
    assert pl.read_parquet("solved.parquet").drop("solution", "status").equals(pl.read_parquet("in"))
    assert pd.read_parquet("solved.parquet").dtypes.iloc[:-2].equals(pd.read_parquet("in").dtypes)
    differing = "SELECT * EXCLUDE (solution, status) FROM 'solved.parquet' EXCEPT FROM read_parquet('in')"
    assert duckdb.execute(f"SELECT count(*) FROM ({differing})").fetchall() == [(0,)]

    run("filter in --clues 24 -o some.parquet")
    kept = [row for row in table.to_pylist() if row["puzzle"].count(".") == 81 - 24]
    some = pq.read_table("some.parquet")
    assert kept and some.schema == table.schema and some.to_pylist() == kept
    run("filter in --format parquet -o boards")
    assert pq.read_schema("boards").names == ["puzzle", "status"]


def test_the_index_of_pandas_is_kept() -> None:
    frame = pd.DataFrame({"puzzle": pairs()[0] * 2}, index=pd.Index([f"n{n}" for n in range(600)], name="key"))
    frame.to_parquet("in")
    run("dedup in -o out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), frame[:300])


@pytest.mark.parametrize("name", ["id", None])
def test_a_range_index_becomes_a_column(name: str | None) -> None:
    frame = pd.DataFrame({"puzzle": pairs()[0]}, index=pd.RangeIndex(5000, 5600, 2, name=name))
    frame.to_parquet("in")
    run("filter in --clues 24 -o out.parquet")
    expected = frame[frame.puzzle.str.count(r"\.") == 81 - 24]
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), expected, check_index_type=False)


def test_slices_of_one_frame_are_joined() -> None:
    frame = pd.DataFrame({"puzzle": pairs()[0]})
    frame[:100].to_parquet("a")
    frame[100:].to_parquet("b")
    run("filter a b -o ab.parquet")
    run("filter b a -o ba.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("ab.parquet"), frame)
    pd.testing.assert_frame_equal(pd.read_parquet("ba.parquet").sort_index(), frame, check_index_type=False)


def test_numbers_as_labels_allow_added_columns() -> None:
    pd.DataFrame(pairs()[0]).to_parquet("in")
    run("solve in --append -o out.parquet")
    assert list(pd.read_parquet("out.parquet")["solution"]) == pairs()[1]


@pytest.mark.parametrize("ordered", [True, False])
def test_categories_keep_their_order(ordered: bool) -> None:
    levels = pd.Categorical(["hard", None, "easy"] * 100, ["easy", "unused", "hard"], ordered=ordered)
    pd.DataFrame({"puzzle": pairs()[0], "level": levels}).to_parquet("a", row_group_size=70)
    run("count a --append -o out.parquet")
    pd.testing.assert_extension_array_equal(pd.read_parquet("out.parquet").level.array, levels)

    pd.DataFrame({"puzzle": pairs()[0][:1], "level": pd.Categorical(["new"], ordered=ordered)}).to_parquet("b")
    run("filter a b a -o out.parquet")
    assert_all_read("out.parquet", pq.read_table(["a", "b", "a"]).to_pylist())


@pytest.mark.parametrize("writer", ["polars", "duckdb"])
def test_equal_columns_from_two_writers_are_joined(writer: str) -> None:
    pq.write_table(rich_table(), "a")
    if writer == "polars":
        pl.read_parquet("a").drop("times").write_parquet("b")
        pq.write_table(rich_table().drop_columns("times"), "a")
    else:
        duckdb.execute("COPY (FROM read_parquet('a')) TO 'b' (FORMAT parquet)")
    run("filter a b -o out.parquet")
    assert pq.read_table("out.parquet").to_pylist() == pq.read_table("a").to_pylist() * 2
    assert pl.read_parquet("out.parquet").equals(pl.concat([pl.read_parquet("a")] * 2))


def test_times_in_other_units_are_joined_only_if_they_fit() -> None:
    for name, unit, took in [("s", "s", 5), ("whole", "ns", 7 * 10**9), ("finer", "ns", 7)]:
        pq.write_table(pa.table({"puzzle": pairs()[0][:1], "took": pa.array([took], pa.duration(unit))}), name)
    run("filter s whole -o out.parquet")
    assert pq.read_table("out.parquet")["took"].to_pylist() == [datetime.timedelta(seconds=n) for n in (5, 7)]
    assert "would change" in refusal("filter s finer -o out.parquet")


def test_the_types_of_duckdb_are_kept() -> None:
    key = uuid.UUID(int=2**100 + 5)
    columns = f"'{pairs()[0][0]}' puzzle, '{key}'::UUID u, INTERVAL '14 months 3 days' i, '[1]'::JSON j, 1.5::DECIMAL(30, 2) d"
    duckdb.execute(f"COPY (SELECT {columns}) TO 'in.parquet'")
    run("filter in.parquet -o out.parquet")
    for query in ["DESCRIBE FROM '{}'", "SELECT COLUMNS(*)::TEXT FROM '{}'"]:
        assert duckdb.execute(query.format("out.parquet")).fetchall() == duckdb.execute(query.format("in.parquet")).fetchall()
    assert f",{key}," in lines("filter in.parquet")[1]


def test_kept_rows_are_json_with_their_types() -> None:
    table = rich_table().select(["flag", "small", "large", "note", "tags", "source", "puzzle"])
    pq.write_table(table, "in")
    run("filter in -o out.json")
    assert json.loads(Path("out.json").read_text()) == table.to_pylist()


def test_kept_rows_go_anywhere_else_as_csv() -> None:
    pq.write_table(rich_table(), "in")
    run("solve in --append -o out.csv")
    with open("out.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    puzzles, solutions = pairs()
    assert rows[0] == {
        "flag": "true",
        "small": "-3",
        "large": "18446744073709551615",
        "share": "0.1",
        "price": "-12.50",
        "day": "2024-02-29",
        "hour": "12:30:01.500",
        "moment": "2024-02-29T12:30:01.500Z",
        "level": "hard",
        "note": '# a, "b"\nç',
        "picture": r"\x8900",
        "tags": '["a",null]',
        "pair": "[1,2]",
        "source": '{"n":1,"m":[[],[2]]}',
        "times": '[{"key":"a","value":1.5}]',
        "puzzle": puzzles[0],
        "solution": solutions[0],
    }
    assert [value for value in rows[1].values() if value] == ["[1,2]", puzzles[1], solutions[1]]
    assert lines("convert out.csv") == puzzles
    assert [line for k in "123" for line in lines(f"solve in --append --part {k}/3")] == lines("solve in --append")


def test_augment_disguises_every_board_of_a_row_in_its_own_type() -> None:
    puzzles, solutions = pairs()
    grids = pa.array(cells(puzzles).reshape(-1, 9, 9).tolist(), pa.list_(pa.list_(pa.uint8(), 9), 9))
    pq.write_table(pa.table({"id": range(300), "puzzle": grids, "solution": solutions, "again": solutions}), "in")
    write_lines("in.txt", puzzles)
    run("augment in -n 3 --seed 1 -o out.parquet")
    out, disguised = pq.read_table("out.parquet"), lines("augment in.txt -n 3 --seed 1")
    assert out.schema == pq.read_schema("in")
    assert out["id"].to_pylist() == [n // 3 for n in range(900)]
    assert out["puzzle"].to_pylist() == cells(disguised).reshape(-1, 9, 9).tolist()
    assert all(map(solves, out["solution"].to_pylist(), disguised)) and out["again"] == out["solution"]


def test_augment_refuses_a_prompt_that_holds_the_puzzle() -> None:
    puzzles = pairs()[0]
    chats = [[{"role": "user", "content": f"Solve {puzzle}"}] for puzzle in puzzles]
    pq.write_table(pa.table({"puzzle": puzzles, "chat": chats}), "chats")
    pq.write_table(pa.table({"puzzle": puzzles, "solution": pairs()[1]}), "pairs")
    assert "`chat` holds the puzzle" in run("augment chats -n 1 --seed 1 -o out.parquet", 2)[1]
    assert run("augment pairs -n 1 --seed 1 -o out.parquet")[1] == ""


def test_the_fields_of_a_csv_are_kept_as_strings() -> None:
    puzzles, solutions = pairs()
    write_lines("in.csv", ["id,puzzle,solution", f'007,{puzzles[0]},"a,""b"""', "008,N/A,"])
    run("solve in.csv --append -o out.parquet", 1)
    first = {"id": "007", "puzzle": puzzles[0], "solution": 'a,"b"', "solution_2": solutions[0], "status": "ok"}
    second = {"id": "008", "puzzle": "N/A", "solution": "", "solution_2": None, "status": "invalid"}
    assert_all_read("out.parquet", [first, second])


def test_the_members_of_json_lines_keep_their_types() -> None:
    grids = cells(pairs()[0][:2]).reshape(-1, 9, 9).tolist()
    rows: Rows = [
        {"id": 1, "puzzle": grids[0], "score": 2, "ok": True, "moves": [], "name": None, "more": {"a": 1}},
        {"id": None, "puzzle": grids[1], "score": 2.5, "ok": False, "moves": [4, -5], "name": "é", "more": None},
    ]
    write_lines("in.jsonl", [json.dumps(row) for row in rows])
    run("filter in.jsonl -o out.parquet")
    rows[0]["more"] = '{"a": 1}'
    for name in ["pyarrow", "polars", "duckdb"]:
        assert READERS[name](["out.parquet"]) == rows, name


def test_inputs_whose_columns_differ_are_not_kept_in_one_output() -> None:
    pq.write_table(pa.table({"id": [1], "puzzle": pairs()[0][:1]}), "a")
    pq.write_table(pa.table({"id": ["1"], "puzzle": pairs()[0][:1]}), "b")
    run("filter a a -o out.parquet")
    assert "b: its columns or their types differ" in refusal("filter a b -o out.parquet")
    assert pq.read_table("out.parquet")["id"].to_pylist() == [1, 1]
