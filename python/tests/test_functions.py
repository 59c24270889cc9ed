"""Each function gives what the command gives for the same input."""

import itertools
import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from support import CLASH, EMPTY, PUZZLE, SOLUTION, ZEROS, cells, command, fields, options


def numbers(column: list[str], missing: float) -> list[float]:
    return [float(field) if field else missing for field in column]


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_solve(mixed: list[str], threads: int | None) -> None:
    expected = [solution or ZEROS for solution in fields("solve", lines=mixed)["solution"]]
    assert ZEROS in expected
    assert sb.solve(mixed, threads=threads) == expected
    assert_array_equal(sb.solve(cells(mixed), threads=threads), cells(expected))


def test_one_puzzle_gets_the_solution_that_it_gets_in_a_batch(mixed: list[str]) -> None:
    expected = sb.solve(mixed)
    assert [sb.solve(puzzle) for puzzle in mixed] == expected
    assert_array_equal([sb.solve(puzzle) for puzzle in cells(mixed)], cells(expected))


@pytest.mark.parametrize("limit", [0, 7, 1000])
def test_solve_all(limit: int) -> None:
    puzzle = "." * 14 + PUZZLE[14:]
    expected = command("solve", "--all", "--limit", limit, lines=[puzzle]).split()
    assert len(expected) >= 7
    assert_array_equal(sb.solve_all(puzzle, limit), cells(expected))


def test_solve_all_takes_one_puzzle() -> None:
    assert (sb.solve_all(CLASH).shape, sb.solve_all(EMPTY, 1000).shape) == ((0, 81), (1000, 81))
    with pytest.raises(ValueError, match="puzzle must be one board, not 2"):
        sb.solve_all([PUZZLE, PUZZLE])


@pytest.mark.parametrize("keywords", [{"limit": 1_000_000}, {"limit": 2}])
def test_count(mixed: list[str], keywords: dict[str, Any]) -> None:
    counts = sb.count(mixed, **keywords)
    assert counts.dtype == np.uint64
    assert counts.tolist() == list(map(int, command("count", *options(keywords), lines=mixed).split()))


def test_rate(mixed: list[str]) -> None:
    ratings, expected = sb.rate(mixed), fields("rate", lines=mixed)
    assert ("puzzle", *ratings._fields) == tuple(expected)
    assert set(ratings.status) == {"ok", "unsolvable", "multiple"}
    assert (ratings.level.tolist(), ratings.status.tolist()) == (expected["level"], expected["status"])
    assert_array_equal(ratings.clues, numbers(expected["clues"], -1))
    assert_array_equal(ratings.score, numbers(expected["score"], np.nan))


@pytest.mark.parametrize(("scale", "missing"), [("serate", np.nan), ("te", -1)])
def test_rate_in_numbers(mixed: list[str], scale, missing: float) -> None:
    ratings, expected = sb.rate(mixed, scale), fields("rate", "--scale", scale, lines=mixed)
    assert ("puzzle", *ratings._fields) == tuple(expected)
    assert ratings.status.tolist() == expected["status"]
    for name in ratings._fields[1:-1]:
        assert_array_equal(getattr(ratings, name), numbers(expected[name], missing))


def test_rate_se(mixed: list[str]) -> None:
    ratings, expected = sb.rate(mixed, scale="se"), fields("rate", "--scale", "se", lines=mixed)
    assert ("puzzle", *ratings._fields) == tuple(expected)
    assert (ratings.technique.tolist(), ratings.status.tolist()) == (expected["technique"], expected["status"])
    assert_array_equal(ratings.clues, numbers(expected["clues"], -1))
    assert_array_equal(ratings.se, numbers(expected["se"], np.nan))


@pytest.mark.parametrize("hint", [False, True])
def test_explain(unique: list[str], hint: bool) -> None:
    records = command("explain", "--format", "jsonl", *["--next"] * hint, lines=unique[:60]).splitlines()
    for puzzle, record in zip(unique[:60], records, strict=True):
        steps, expected = sb.explain(puzzle, next=hint), json.loads(record)["steps"]
        assert json.loads(json.dumps([step._asdict() for step in steps])) == expected
    batch = sb.explain(cells([*unique[:60], CLASH] * 20), next=hint, threads=2)
    assert batch == [*(sb.explain(puzzle, next=hint) for puzzle in unique[:60]), None] * 20
    sentences = [f"{number}. {step}" for number, step in enumerate(sb.explain(unique[0]), 1)]
    assert [line.strip() for line in command("explain", lines=unique[:1]).splitlines()] == sentences


def test_trace(mixed: list[str]) -> None:
    puzzles = mixed[-200:]
    records = command("explain", "--format", "jsonl", lines=puzzles).splitlines()
    for puzzle, trace, record in zip(cells(puzzles), sb.trace(puzzles), map(json.loads, records), strict=True):
        givens = [[cell // 9 + 1, cell % 9 + 1, digit, 0] for cell, digit in enumerate(puzzle.tolist()) if digit]
        placed, since = [], []
        for step in record["steps"] or []:
            since.append(step)
            for place in step["place"]:
                placed.append([*place, sb.TECHNIQUES.index(max(since, key=lambda it: it["se"])["technique"])])
                since = []
        assert trace.tolist() == (givens + placed if record["status"] == "ok" else [[0] * 4] * 81)


@pytest.mark.parametrize("with_puzzles", [True, False])
def test_verify(mixed: list[str], with_puzzles: bool) -> None:
    spoil: list[Callable[[str], str]] = [str, lambda it: it[::-1], lambda it: it[1:], lambda it: "1" + it[1:], str]
    boards = [change(board) for change, board in zip(itertools.cycle(spoil), sb.solve(mixed))] + ["no idea", ""]
    puzzles = [*mixed, PUZZLE, PUZZLE]
    Path("puzzles.txt").write_text("\n".join(puzzles))
    against = ["--puzzles", "puzzles.txt"] if with_puzzles else []
    expected = fields("verify", "--each", "--from", "line", *against, lines=boards)
    assert set(expected["status"]) == {"ok", "wrong", "invalid"}

    grades = sb.verify(boards, puzzles if with_puzzles else None)
    assert grades.ok.tolist() == [status == "ok" for status in expected["status"]]
    for name in "blanks", "right", "changed", "clashes":
        assert_array_equal(getattr(grades, name), numbers(expected[name], -1), name)


def test_canon(mixed: list[str]) -> None:
    assert_array_equal(sb.canon(cells(mixed)), cells(fields("canon", lines=mixed)["canonical"]))
    assert sb.canon([PUZZLE, CLASH]) == [command("canon", lines=[PUZZLE]).strip(), ZEROS]


@pytest.mark.parametrize("keywords", [{}, {"seed": 5, "symmetry": "rotate180"}])
def test_minimize(mixed: list[str], keywords: dict[str, Any]) -> None:
    boards = mixed + command("generate", "boards", "-n", 100, "--seed", 1).split()
    expected = fields("minimize", *options(keywords), lines=boards)["puzzle"]
    assert sb.minimize(boards, **keywords) == [puzzle or ZEROS for puzzle in expected]


@pytest.mark.parametrize(
    ("keywords", "flags"),
    [
        ({}, []),
        ({"exact": True}, ["--exact"]),
        ({"by": "solution"}, ["--by=solution"]),
        ({"by": "puzzle"}, ["--by=puzzle"]),
    ],
)
def test_dedup(unique: list[str], keywords: dict[str, Any], flags: list[str]) -> None:
    disguises = command("augment", "-n", 1, "--seed", 1, lines=unique[:300]).split()
    boards = unique[:200] + unique[150:250] + disguises + sb.solve(unique[290:310] + unique[60:70])
    Path("test.txt").write_text("\n".join(unique[50:80]))
    for against, more in (None, []), (unique[50:80], ["--against", "test.txt"]):
        kept = itertools.compress(boards, sb.dedup(boards, against, **keywords))
        assert list(kept) == command("dedup", *flags, *more, lines=boards).split()


def test_dedup_says_what_it_could_not_compare() -> None:
    with pytest.warns(UserWarning, match=r"boards, row 1: it has no single solution.*\(2 in all\)"):
        assert sb.dedup([PUZZLE, EMPTY, CLASH], by="solution").tolist() == [True, False, False]


@pytest.mark.parametrize("keywords", [{"test_size": 0.2}, {"test_size": 50, "by": "puzzle"}])
@pytest.mark.parametrize("is_grouped", [False, True])
def test_split(unique: list[str], keywords: dict[str, Any], is_grouped: bool) -> None:
    puzzles = unique[:100] + command("neighbors", lines=unique[:20]).split()[::5] + sb.solve(unique[:100])
    groups = [None if row % 3 == 0 else row % 41 for row in range(len(puzzles))] if is_grouped else None
    rows = [
        f"{puzzle},{'' if not groups or groups[row] is None else groups[row]}" for row, puzzle in enumerate(puzzles)
    ]
    command("split", "--seed=1", "--train=a.csv", "--test=b.csv", *options(keywords), lines=["puzzle,family", *rows])
    masks = sb.split(puzzles, seed=1, groups=np.array(groups) if groups else None, **keywords)
    for mask, name in zip(masks, ["a.csv", "b.csv"], strict=True):
        assert list(itertools.compress(rows, mask)) == Path(name).read_text().split()[1:]


@pytest.mark.parametrize("n", [1, 3])
def test_augment(unique: list[str], n: int) -> None:
    solutions = sb.solve(unique)
    expected = fields("augment", "-n", n, "--seed", 9, lines=map(",".join, zip(unique, solutions, strict=True)))
    assert sb.augment(unique, seed=9, n=n) == expected["puzzle"]
    x, y = sb.augment(cells(unique).reshape(-1, 9, 9), solutions, seed=9, n=n)
    assert_array_equal(x, cells(expected["puzzle"]).reshape(-1, 9, 9))
    assert y == expected["solution"]
    assert sb.augment(unique[0], seed=9, n=n) == (expected["puzzle"][0] if n == 1 else expected["puzzle"][:n])


@pytest.mark.parametrize(
    "keywords",
    [{"seed": 1}, {"seed": 2**64 - 1, "start": 2**68, "first": 7}, {"family": "shift", "start": 5, "first": 2}],
)
def test_generate_boards(keywords: dict[str, Any]) -> None:
    expected = command("generate", "boards", "-n", 9000, *options(keywords)).split()
    assert_array_equal(sb.generate_boards(9000, **keywords), cells(expected))


@pytest.mark.parametrize(
    "keywords",
    [
        {},
        {"start": 2**64 - 50, "level": "expert"},
        {"clues": "28-32", "symmetry": "rotate180"},
        {"clues": 30},
        {"level": "easy", "board_seed": 8},
        {"se": "2.5-4.9"},
        {"se": 7.2},
        {"technique": "pointing,xy-wing"},
    ],
)
def test_generate_puzzles(keywords: dict[str, Any]) -> None:
    expected = fields("generate", "puzzles", "-n", 50, "--seed", 3, "--with-solution", *options(keywords))
    puzzles, solutions = sb.generate_puzzles(50, seed=3, **keywords)
    assert_array_equal(puzzles, cells(expected["puzzle"]))
    assert_array_equal(solutions, cells(expected["solution"]))


@pytest.mark.parametrize(
    ("name", "value", "text"),
    [
        ("clues", (28, 32), "28-32"),
        ("clues", range(28, 33), "28-32"),
        ("clues", [np.int64(70), None], "70-"),
        ("clues", (None, 24), "-24"),
        ("se", (7, None), "7-"),
        ("se", (None, 1.5), "-1.5"),
        ("technique", ["pointing", "xy-wing"], "pointing,xy-wing"),
    ],
)
def test_options_as_python_values(name: str, value: Any, text: str) -> None:
    expected = command("generate", "puzzles", "-n", 20, "--seed", 3, f"--{name}={text}").split()
    assert_array_equal(sb.generate_puzzles(20, seed=3, **{name: value})[0], cells(expected))


def test_the_ranks_of_a_stream_take_the_batches_in_turn() -> None:
    expected = fields("generate", "puzzles", "-n", 120, "--seed", 4, "--start", 7, "--clues", 30, "--with-solution")
    streams = [sb.PuzzleStream(10, seed=4, rank=rank, world=3, start=7, clues=30) for rank in range(3)]
    batches = [batch for turn in itertools.islice(zip(*streams, strict=True), 4) for batch in turn]
    assert_array_equal(np.concatenate(batches, axis=1), [cells(expected["puzzle"]), cells(expected["solution"])])


def test_a_stream_starts_anew_and_its_iterator_goes_on_after_pickling() -> None:
    stream = sb.PuzzleStream(5, seed=4, rank=1, world=2, level="easy")
    batches = iter(stream)
    assert_array_equal(next(batches), next(iter(pickle.loads(pickle.dumps(stream)))))
    copy = pickle.loads(pickle.dumps(batches))
    assert_array_equal(next(batches), next(copy))


def test_to_array_and_to_strings(mixed: list[str]) -> None:
    assert_array_equal(sb.to_array(mixed), cells(mixed))
    assert sb.to_strings(cells(mixed)) == command("convert", lines=mixed).split()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: sb.solve(PUZZLE, threads=0), ValueError, "threads must be from 1 to 1,024"),
        (lambda: sb.count([PUZZLE, EMPTY]), ValueError, "row 1: it has 1,000,000 solutions or more: give a limit"),
        (lambda: sb.solve_all(EMPTY), ValueError, "has 1,000 solutions or more: give a limit"),
        (lambda: sb.count(PUZZLE, limit=-1), ValueError, "limit must be from 0"),
        (lambda: sb.count(PUZZLE, limit=1e6), TypeError, "limit must be an integer"),  # type: ignore[arg-type]
        (lambda: sb.rate(PUZZLE, "hodoku"), ValueError, "the scales are score, se"),  # type: ignore[call-overload]
        (lambda: sb.explain(EMPTY), ValueError, "the puzzle has more than one solution"),
        (lambda: sb.explain(CLASH), ValueError, "the puzzle has no solution"),
        (lambda: sb.minimize(PUZZLE, symmetry="round"), ValueError, "the symmetries are none"),
        (lambda: sb.dedup(PUZZLE, by="clues"), ValueError, "by puzzle or by solution"),  # type: ignore[arg-type]
        (lambda: sb.dedup(PUZZLE, against=[]), ValueError, "against is empty"),
        (lambda: sb.split([PUZZLE] * 9, test_size=3, seed=1), ValueError, "too few groups"),
        (lambda: sb.split([PUZZLE] * 9, test_size=1.0, seed=1), ValueError, "a share between 0 and 1"),
        (lambda: sb.split([PUZZLE] * 9, test_size=3, seed=1, groups=[1, 2]), ValueError, "each of the 9 puzzles"),
        (lambda: sb.augment(PUZZLE, seed=2**64), ValueError, "seed must be from 0"),
        (lambda: sb.augment([PUZZLE] * 2, [SOLUTION], seed=1), ValueError, "2 puzzles, but 1 solutions"),
        (lambda: sb.verify([SOLUTION] * 2, [PUZZLE]), ValueError, "2 boards, but 1 puzzles"),
        (lambda: sb.verify([SOLUTION], ["junk"]), ValueError, "puzzles, row 0"),
        (lambda: sb.generate_boards(1), TypeError, "needs a seed"),
        (lambda: sb.generate_boards(1, seed=1, family="shift"), ValueError, "takes no seed"),
        (lambda: sb.generate_boards(1, seed=1, first=0), ValueError, "first must be from 1 to 9"),
        (lambda: sb.generate_boards(2, family="shift", start=2_903_039), ValueError, "only 2,903,040"),
        (lambda: sb.generate_boards(10**15, seed=1), MemoryError, "allocate"),
        (lambda: sb.generate_puzzles(-1, seed=1), ValueError, "n must be from 0"),
        (lambda: sb.generate_puzzles(2, seed=1, start=2**64 - 1), ValueError, "start \\+ n"),
        (lambda: sb.generate_puzzles(1, seed=1, clues=16), ValueError, "17 to 81 clues"),
        (lambda: sb.generate_puzzles(1, seed=1, clues=(30, 28)), ValueError, "the lower end first"),
        (lambda: sb.generate_puzzles(1, seed=1, clues="many"), ValueError, "give a number"),
        (lambda: sb.generate_puzzles(1, seed=1, clues=range(24, 30, 2)), TypeError, "give a number"),
        (lambda: sb.generate_puzzles(1, seed=1, clues=78, level="expert"), ValueError, "too rare"),
        (lambda: sb.generate_puzzles(1, seed=1, level="hard"), ValueError, "choose from simple"),
        (lambda: sb.generate_puzzles(1, seed=1, se=float("nan")), ValueError, "give a number"),
        (lambda: sb.generate_puzzles(1, seed=1, se=15), ValueError, "no known puzzle"),
        (lambda: sb.generate_puzzles(1, seed=1, technique="luck"), ValueError, "luck"),
        (lambda: sb.PuzzleStream(0, seed=1), ValueError, "batch_size must be from 1"),
        (lambda: sb.PuzzleStream(1, seed=1, rank=2, world=2), ValueError, "rank must be from 0 to 1"),
        (lambda: sb.PuzzleStream(1, seed=1, level="hard"), ValueError, "choose from simple"),
    ],
)
def test_a_bad_argument_is_named(call: Callable[[], object], error: type[Exception], words: str) -> None:
    with pytest.raises(error, match=words):
        call()
