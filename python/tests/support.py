"""What the tests share: the native command, which they compare with, and some boards."""

import csv
import io
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PROJECT = Path(__file__).resolve().parents[2]
NATIVE = os.environ.get("SUDOKU", str(PROJECT / "target" / "release" / "sudoku"))

PUZZLE = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
SOLUTION = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
CLASH = "99" + "." * 79
EMPTY = "." * 81
ZEROS = "0" * 81


def command(*arguments: object, lines: Iterable[str] = ()) -> str:
    """What the native command writes, given these lines. Faults in records are no failure."""
    text = "".join(f"{line}\n" for line in lines)
    run = subprocess.run([NATIVE, *map(str, arguments)], input=text, capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1), run.stderr
    return run.stdout


def fields(*arguments: object, lines: Iterable[str] = ()) -> dict[str, list[str]]:
    """The columns that the command writes as CSV."""
    header, *rows = csv.reader(io.StringIO(command(*arguments, "--format", "csv", lines=lines)))
    return {name: [row[place] for row in rows] for place, name in enumerate(header)}


def options(keywords: dict[str, object]) -> list[str]:
    """The command's options for these keywords."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in keywords.items()]


def cells(boards: Iterable[str]) -> NDArray[np.uint8]:
    """The boards as an array, made without the package. An empty field is zeros."""
    text = "".join(board.replace(".", "0") or ZEROS for board in boards)
    return np.frombuffer(text.encode(), np.uint8).reshape(-1, 81) - np.uint8(ord("0"))


def python(code: str, *arguments: object) -> str:
    """What a new interpreter prints. It must end well, and in good time."""
    call = [sys.executable, "-c", code, *map(str, arguments)]
    run = subprocess.run(call, capture_output=True, text=True, timeout=120, check=False)
    assert run.returncode == 0, run.stderr
    return run.stdout
