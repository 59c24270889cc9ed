from pathlib import Path

import pytest

from support import CLASH, EMPTY, SOLUTION, command


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def unique() -> list[str]:
    """Puzzles with one solution each."""
    return command("generate", "puzzles", "-n", 1500, "--seed", 1).split()


@pytest.fixture(scope="session")
def mixed(unique: list[str]) -> list[str]:
    """Puzzles with one solution, several and none, and the extremes."""
    fewer = [puzzle.replace(puzzle.lstrip(".")[0], ".", 1) for puzzle in unique[0::3]]
    more = [puzzle.replace(".", "5", 1) for puzzle in unique[1::3]]
    return [puzzle for three in zip(fewer, more, unique[2::3], strict=True) for puzzle in three] + [
        CLASH,
        EMPTY,
        SOLUTION,
    ]
