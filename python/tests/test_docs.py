"""The examples in the docstrings, the README and the manual run, and do what they say."""

import doctest
import itertools
import json
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import sudoku_batch as sb
from support import PROJECT, PUZZLE, SOLUTION

CALLABLES = [name for name in sb.__all__ if name.islower()] + ["PuzzleStream"]


@pytest.mark.parametrize("documented", [sb, *(getattr(sb, name) for name in CALLABLES)], ids=["package", *CALLABLES])
def test_a_docstring_has_an_example_that_holds(documented: Any) -> None:
    example = doctest.DocTestParser().get_doctest(documented.__doc__, {"sb": sb}, documented.__name__, None, 0)
    outcome = doctest.DocTestRunner().run(example)
    assert outcome.attempted > 0
    assert outcome.failed == 0


def blocks(page: str) -> list[str]:
    return re.findall(r"```python\n(.*?)```", (PROJECT / page).read_text(), re.DOTALL)


def run(*codes: str) -> dict[str, Any]:
    """The variables that a script of these blocks leaves."""
    variables = {"__name__": "__main__"}
    exec("\n".join(codes), variables)  # noqa: S102
    return variables


def recipe(word: str) -> dict[str, Any]:
    """Runs the manual's first block, and then the one with this word."""
    first, *others = blocks("docs/python.md")
    (block,) = (block for block in others if word in block)
    return run(first, block)


def test_the_readme() -> None:
    assert "sb" in run(*blocks("README.md"))


def test_the_training_stream() -> None:
    made = recipe("disguised")
    x, y = np.concatenate(list(itertools.islice(made["batches"], 6)), axis=1)
    assert_array_equal(sb.solve(x), y)
    assert sb.dedup(x, exact=True).all()
    assert_array_equal(sb.canon(x), sb.canon(np.tile(made["puzzles"][made["train"]], (2, 1))))
    assert sb.dedup(made["puzzles"][made["test"]], against=x).sum() == 250


@pytest.mark.parametrize(("processes", "workers"), [(0, 0), (0, 2), (2, 0), (3, 2)])
def test_the_pytorch_dataset(monkeypatch: pytest.MonkeyPatch, processes: int, workers: int) -> None:
    # These stand in for torch. No processes means a run that isn't distributed, and no workers one that loads by itself.
    now = SimpleNamespace(process=None, worker=None)
    dist = SimpleNamespace(
        is_initialized=lambda: now.process is not None, get_rank=lambda: now.process, get_world_size=lambda: processes
    )
    data = SimpleNamespace(IterableDataset=object, get_worker_info=lambda: now.worker)
    utils = SimpleNamespace(data=data)
    torch = SimpleNamespace(distributed=dist, utils=utils)
    for name, module in {"": torch, ".distributed": dist, ".utils": utils, ".utils.data": data}.items():
        monkeypatch.setitem(sys.modules, "torch" + name, module)

    puzzles, make = [], recipe("torch")["Puzzles"]
    for process in range(processes) or [None]:
        now.process, now.worker = process, None
        dataset = make(10, seed=4)
        for worker in range(workers) or [None]:
            if worker is not None:
                now.process, now.worker = None, SimpleNamespace(id=worker, num_workers=workers)
            puzzles += [puzzle for batch, _ in itertools.islice(dataset, 3) for puzzle in sb.to_strings(batch)]
    total = 30 * max(processes, 1) * max(workers, 1)
    assert sorted(puzzles) == sorted(sb.to_strings(sb.generate_puzzles(total, seed=4)[0]))


def test_the_reward() -> None:
    one_wrong, changed_given = "5" + SOLUTION[1:], SOLUTION[:2] + "4" + SOLUTION[3:]
    rewards = recipe("reward")["reward"]([SOLUTION, one_wrong, changed_given, PUZZLE, "pass"], [PUZZLE] * 5)
    assert rewards.tolist() == pytest.approx([1, 0.5 * 48 / 49, 0, 0, 0])
    said = f"The puzzle is {PUZZLE}, so:\n<answer>{SOLUTION}</answer> Done."
    completions = [said, [{"role": "assistant", "content": said}], [{"role": "user", "content": said}]]
    assert recipe("reward")["reward"](completions, [PUZZLE] * 3).tolist() == [1, 1, 0]


def test_the_polars_columns() -> None:
    made = recipe("polars")
    assert made["frame"]["solution"].to_list() == sb.to_strings(made["solutions"])
    assert made["frame"]["score"].min() >= 4


def test_the_dask_cluster() -> None:
    made = recipe("dask")
    assert made["counted"]["puzzle"].tolist() == sb.to_strings(made["puzzles"])
    assert made["counted"]["solutions"].tolist() == [1] * 1000


def test_the_arrays_of_the_hierarchical_reasoning_model() -> None:
    puzzles = recipe("group_indices")["puzzles"]
    inputs, labels, groups = (np.load(f"all__{name}.npy") for name in ("inputs", "labels", "group_indices"))
    assert inputs.shape == labels.shape == (1_000_000, 81)
    assert (inputs.min(), inputs.max(), labels.min(), labels.max()) == (1, 10, 2, 10)
    assert_array_equal(sb.solve(inputs[::97] - 1), labels[::97] - 1)
    for rows in groups[:-1], groups[1:] - 1:
        assert_array_equal(sb.canon(inputs[rows] - 1), sb.canon(puzzles))
    metadata, starts = json.loads(Path("dataset.json").read_text()), np.load("all__puzzle_indices.npy")
    assert metadata == {
        **dict.fromkeys(["pad_id", "ignore_label_id", "blank_identifier_id"], 0),
        "vocab_size": labels.max() + 1,
        "seq_len": inputs.shape[1],
        "num_puzzle_identifiers": np.load("all__puzzle_identifiers.npy").max() + 1,
        "total_groups": len(groups) - 1,
        "mean_puzzle_examples": np.diff(starts).mean(),
        "total_puzzles": len(starts) - 1,
        "sets": ["all"],
    }
