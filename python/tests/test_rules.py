"""Other sizes and rules, and pencil marks."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from support import PUZZLE, SOLUTION, command

JIGSAW = "jigsaw=111222113222133344555344553644566666"
MARKS = "".join("123456789" if given == "." else given.rjust(int(given), ".").ljust(9, ".") for given in PUZZLE)


@pytest.mark.parametrize(("side", "rules"), [(4, "classic"), (6, JIGSAW), (9, "diagonal"), (16, "classic")])
def test_every_kind_of_input_gives_what_the_command_gives(side, rules):
    puzzles, solutions = sb.generate_puzzles(5, seed=1, size=side, rules=rules)
    lines = command("generate", "puzzles", "-n", 5, "--seed", 1, "--size", side, "--rules", rules).split()
    texts, answers = [line.split(",")[0] for line in lines], command("solve", lines=lines).split()
    assert (sb.to_strings(puzzles), sb.to_strings(solutions)) == (texts, answers)
    assert_array_equal(sb.to_array(texts), puzzles)
    assert_array_equal(sb.generate_boards(5, seed=1, size=side, rules=rules), solutions)
    assert sb.solve(texts, rules=rules) == sb.solve(pd.Series(texts), rules=rules) == answers
    assert sb.solve(texts[0], rules=rules) == answers[0]
    for rows, shape in (5, (5, side * side)), (5, (5, side, side)), (1, (side * side,)), (1, (side, side)):
        given, expected = puzzles[:rows].reshape(shape), solutions[:rows].reshape(shape)
        for boards in given, given.astype(np.int64), given.tolist():
            assert_array_equal(sb.solve(boards, rules=rules), expected)
    assert sb.count(puzzles, rules=rules).tolist() == [1] * 5
    assert_array_equal(sb.solve_all(texts[0], rules=rules), solutions[:1])


def test_minimize_is_the_commands():
    boards = command("generate", "boards", "-n", 3, "--seed", 1, "--size", 6, "--rules", "anti-king").split()
    expected = [line.split(",")[0] for line in command("minimize", "--seed", 2, lines=boards).split()]
    assert sb.minimize([line.split(",")[0] for line in boards], 2, rules="anti-king") == expected


def test_sixteen_rows_of_sixteen_are_told_apart_or_refused():
    puzzles, solutions = sb.generate_puzzles(16, seed=1, size=4)
    assert_array_equal(sb.solve(puzzles), solutions)
    assert_array_equal(sb.solve(puzzles.tolist()), solutions)
    blank = np.zeros((16, 16), np.uint8)
    with pytest.raises(ValueError, match="pass size=16 or size=4"):
        sb.count(blank)
    assert (sb.count(blank, size=4).tolist(), sb.count(blank, 2, size=16).tolist()) == ([288] * 16, [2])


def test_strings_come_back_in_their_symbols():
    puzzles, solutions = (sb.to_strings(boards) for boards in sb.generate_puzzles(3, seed=1, size=16))
    for symbols in "0123456789ABCDEF", "ABCDEFGHIJKLMNOP":
        table = str.maketrans("123456789ABCDEFG", symbols)
        assert sb.solve([it.translate(table) for it in puzzles]) == [it.translate(table) for it in solutions]
    assert sb.solve(" ".join(map(str, sb.to_array(puzzles)[0]))) == solutions[0]
    assert sb.solve("11" + "." * 14) == "0" * 16


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.parquet"])
def test_each_board_may_have_its_own_rules_and_keeps_them_in_a_file(name):
    rules = ["classic", JIGSAW, "diagonal"]
    made = [sb.generate_puzzles(1, seed=1, size=6, rules=words) for words in rules]
    puzzles, solutions = (np.concatenate(column) for column in zip(*made, strict=True))
    sb.write(name, puzzles, solutions, rules=rules)
    with pytest.raises(ValueError, match="has the rules 'jigsaw.*any_rules=True"):
        sb.read(name)
    records = sb.read(name, any_rules=True)
    assert (records.rules, records.valid.all()) == (rules, True)
    assert_array_equal(records.solutions, solutions)
    assert_array_equal(sb.solve(records.puzzles, rules=records.rules), solutions)
    sb.write(name, puzzles[2:], rules="diagonal")
    assert [batch.rules for batch in sb.read_batches(name, rules="diagonal")] == ["diagonal"]
    with pytest.raises(ValueError, match="has the rules 'diagonal'"):
        next(sb.read_batches(name))
    sb.write(name, puzzles[:1])
    assert sb.read(name).rules == "classic"


def test_pencil_marks_are_strings_or_boolean_arrays():
    assert sb.solve(MARKS) == SOLUTION
    sb.write("marks.txt", [MARKS, MARKS])
    marks = sb.read("marks.txt").puzzles
    assert (marks.dtype, marks.shape, sb.to_strings(marks)) == (np.bool_, (2, 81, 9), [MARKS, MARKS])
    marks[1, 0, int(SOLUTION[0]) - 1] = False
    assert sb.count(marks).tolist() == [1, 0]
    assert_array_equal(sb.solve(marks[0].reshape(9, 9, 9)), sb.to_array(SOLUTION).reshape(9, 9))
    assert sb.to_strings(sb.solve_all(MARKS)) == [SOLUTION]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: sb.rate("." * 256), "16x16"),
        (lambda: sb.canon(np.zeros((2, 36), np.uint8)), "6x6"),
        (lambda: sb.minimize(MARKS), "not pencil marks"),
        (lambda: sb.solve(MARKS, rules="diagonal"), "only for the classic rules"),
        (lambda: sb.solve(PUZZLE, size=6), "9x9|not 36"),
        (lambda: sb.solve(PUZZLE, size=7), "the sides are"),
        (lambda: sb.solve(PUZZLE, rules="killer"), "killer"),
        (lambda: sb.solve([PUZZLE] * 3, rules=["classic"] * 2), "3 puzzles, but 2 rules"),
        (lambda: sb.solve([PUZZLE] * 2, rules=["classic", "box=2x3"]), "rules, row 1: box=2x3"),
        (lambda: sb.solve(np.full((3, 16), 5, np.uint8)), "row 0: cell 0 is 5, but a cell is from 0 to 4"),
        (lambda: sb.solve(["." * 36, "." * 16, "." * 36]), "row 1: "),
        (lambda: sb.generate_boards(289, seed=1, size=4), "288"),
        (lambda: sb.generate_boards(1, seed=1, size=4, rules="anti-king"), "no finished board"),
        (lambda: sb.generate_puzzles(1, seed=1, size=6, level="easy"), "only for classic"),
        (lambda: sb.write("a.npy", PUZZLE, rules="diagonal"), "rules"),
    ],
)
def test_what_does_not_fit_is_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_datasets_under_other_rules_need_exact():
    puzzles, solutions = sb.generate_puzzles(40, seed=1, size=6, rules="diagonal")
    with pytest.raises(ValueError, match="exact"):
        sb.dedup(puzzles, rules="diagonal")
    assert sb.dedup(np.tile(puzzles, (2, 1)), exact=True, rules="diagonal").tolist() == [True] * 40 + [False] * 40
    train, test = sb.split(puzzles, test_size=10, seed=1, exact=True, rules="diagonal")
    assert (train.sum(), test.sum(), (train & test).any()) == (30, 10, False)
    x, y = sb.augment(puzzles, solutions, seed=1, n=3, rules="diagonal")
    assert_array_equal(sb.solve(x, rules="diagonal"), y)


def test_pencil_marks_that_allow_all_rate_as_their_puzzle():
    assert sb.rate(MARKS, "se").se == sb.rate(PUZZLE, "se").se
    assert list(map(str, sb.explain(MARKS))) == list(map(str, sb.explain(PUZZLE)))
