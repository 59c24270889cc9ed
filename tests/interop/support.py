"""Runs the binary that $SUDOKU names, and makes the boards that the tests share."""

import functools
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

SUDOKU = Path(os.environ.get("SUDOKU", "target/release/sudoku")).resolve()

UNSOLVABLE = "99" + "." * 79


def run(arguments: str, status: int = 0, stdin: bytes = b"") -> tuple[list[str], str]:
    """The lines of standard output, and standard error, of a run in 1 GiB of address space."""

    def limit_memory() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    command = [str(SUDOKU), *arguments.split(), "--threads", "2"]
    result = subprocess.run(
        command, input=stdin, capture_output=True, check=False, timeout=120, preexec_fn=limit_memory
    )
    assert result.returncode == status, result.stderr.decode()
    return result.stdout.decode().splitlines(), result.stderr.decode()


def lines(arguments: str, status: int = 0) -> list[str]:
    return run(arguments, status)[0]


def refusal(arguments: str) -> str:
    """The message of a run that is refused."""
    return run(arguments, 2)[1]


def write_lines(name: str, texts: list[str]) -> None:
    Path(name).write_text("".join(f"{text}\n" for text in texts))


@functools.cache
def pairs(count: int = 300) -> tuple[list[str], list[str]]:
    """Puzzles, and their solutions."""
    made = lines(f"generate puzzles -n {min(count, 300)} --seed 1 --with-solution")
    if count > len(made):
        made = run(f"augment -n {count // 300 + 1} --seed 1", stdin="\n".join(made).encode())[0]
    return [line[:81] for line in made[:count]], [line[82:] for line in made[:count]]


def cells(boards: list[str]) -> NDArray[np.uint8]:
    """An array of shape (N, 81), with 0 for a blank."""
    text = "".join(boards).replace(".", "0").encode()
    return (np.frombuffer(text, np.uint8) - np.uint8(48)).reshape(-1, 81)


def solves(solution: str, puzzle: str) -> bool:
    return sorted(solution) == sorted("123456789" * 9) and all(
        given in ("0", ".", digit) for given, digit in zip(puzzle, solution, strict=True)
    )
