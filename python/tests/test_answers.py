"""A model's answers: finding them in its texts, and the signals for training."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from support import PUZZLE, SOLUTION, cells

ROWS = [[int(digit) for digit in SOLUTION[first : first + 9]] for first in range(0, 81, 9)]
WRONG = SOLUTION[::-1]


def test_the_last_whole_board_is_the_answer():
    found = [
        f"It is {SOLUTION}.<|eot_id|>",
        f"First {WRONG}, but no:\n```\n{json.dumps(ROWS)}\n```",
        f"<ANSWER>{SOLUTION}</ANSWER> and not {WRONG}",
        "\n".join(f"Row {number}: {' '.join(map(str, row))}" for number, row in enumerate(ROWS, 1)),
        [{"role": "assistant", "content": SOLUTION}, {"role": "user", "content": WRONG}],
    ]
    missing = ["", SOLUTION[1:], SOLUTION + "1", f"{SOLUTION} <answer>none</answer>", None]
    boards, mask = sb.extract(found + missing)
    assert mask.tolist() == [True] * 5 + [False] * 5
    assert_array_equal(boards, cells([SOLUTION] * 5 + [""] * 5))
    assert sb.verify(pd.Series(found + missing), PUZZLE).ok.tolist() == mask.tolist()
    assert not sb.verify([f"{SOLUTION} or rather {WRONG}"], PUZZLE).ok.any()


def test_the_answer_has_the_side_and_rules_of_the_puzzle():
    puzzles, solutions = sb.generate_puzzles(3, seed=1, size=6, rules="diagonal")
    texts = [f"{solution.reshape(6, 6).tolist()} is like {SOLUTION}" for solution in solutions]
    assert sb.verify(texts, puzzles, rules="diagonal").ok.all()
    assert not sb.verify(texts, puzzles, rules="anti-king+anti-knight").ok.any()


def test_clashes_are_pairs_of_cells():
    grades = sb.verify(cells([SOLUTION, "11" + "." * 79, "1" * 81]))
    assert grades.clashes.tolist() == [0, 1, 81 * 20 // 2]


def test_candidates_are_what_the_givens_allow():
    grid = cells([PUZZLE]).reshape(9, 9)
    for cell, allowed in enumerate(sb.candidates([PUZZLE])[0]):
        row, column = divmod(cell, 9)
        box = grid[row // 3 * 3 :, column // 3 * 3 :][:3, :3]
        seen = {*grid[row], *grid[:, column], *box.flat}
        expected = {grid[row, column]} if grid[row, column] else set(range(1, 10)) - seen
        assert set(np.flatnonzero(allowed) + 1) == expected


@pytest.mark.parametrize(("shift", "way_out"), [(1, "subtract 1"), (-1, "add 1")])
def test_shifted_tokens_raise(shift, way_out):
    puzzles, solutions = sb.generate_puzzles(20, seed=1)
    for asked in puzzles, None:
        with pytest.raises(ValueError, match=way_out):
            sb.verify(solutions.astype(np.int64) + shift, asked)
    noise = np.random.default_rng(1).integers(1 + shift, 10 + shift, solutions.shape)
    assert not sb.verify(noise, puzzles).ok.any()
