from collections.abc import Callable
from typing import TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = [
    "VERSION",
    "BoardFamily",
    "CellError",
    "Dedup",
    "GridFamily",
    "PuzzleGenerator",
    "Reader",
    "Rules",
    "Style",
    "Writer",
    "augment",
    "augment_pairs",
    "candidates",
    "canon",
    "count",
    "explain",
    "extract",
    "from_strings",
    "levels",
    "minimize",
    "rate",
    "run_command",
    "solve",
    "solve_all",
    "solve_string",
    "split",
    "techniques",
    "to_strings",
    "token_shift",
    "trace",
    "verify",
]

_Bytes: TypeAlias = NDArray[np.uint8]
_Meanwhile: TypeAlias = Callable[[], None] | None
_Columns: TypeAlias = tuple[_Bytes, NDArray[np.float64], _Bytes, _Bytes]
_Candidates: TypeAlias = list[tuple[int, int, int]]
_Step: TypeAlias = tuple[str, float, _Candidates, _Candidates, str, list[tuple[int, int]]]

VERSION: str

class CellError(ValueError): ...

@final
class Rules:
    def __new__(cls, words: list[str], side: int) -> Self: ...
    @staticmethod
    def implied_side(words: str) -> int | None: ...
    @property
    def side(self) -> int: ...
    @property
    def is_classic(self) -> bool: ...
    def of_rows(self, start: int, stop: int) -> Rules: ...

@final
class Style:
    @staticmethod
    def of(items: list[object]) -> Style | None: ...
    @property
    def width(self) -> int: ...

def run_command(arguments: list[str]) -> int: ...
def from_strings(items: list[object], cells: _Bytes, style: Style | None) -> list[tuple[int, str | None]]: ...
def to_strings(cells: _Bytes, are_results: bool, style: Style | None) -> list[str]: ...
def solve(puzzles: _Bytes, rules: Rules, solutions: _Bytes, meanwhile: _Meanwhile, threads: int | None) -> None: ...
def solve_string(puzzle: str) -> str | None: ...
def solve_all(puzzle: _Bytes, rules: Rules, limit: int) -> _Bytes: ...
def count(puzzles: _Bytes, rules: Rules, limit: int, counts: NDArray[np.uint64], threads: int | None) -> None: ...
def extract(items: list[object], style: Style | None, boards: _Bytes, threads: int | None) -> list[bool]: ...
def verify(boards: _Bytes, puzzles: _Bytes | None, rules: Rules, threads: int | None) -> NDArray[np.int32]: ...
def token_shift(tokens: _Bytes, puzzles: _Bytes | None, rules: Rules) -> int | None: ...
def candidates(puzzles: _Bytes, rules: Rules, allowed: NDArray[np.bool_], threads: int | None) -> None: ...
def levels() -> list[str]: ...
def techniques() -> list[str]: ...
def rate(puzzles: _Bytes, scale: str, threads: int | None) -> _Columns: ...
def explain(puzzles: _Bytes, only_hint: bool, threads: int | None) -> list[tuple[list[_Step], str]]: ...
def trace(puzzles: _Bytes, traces: _Bytes, threads: int | None) -> None: ...
def canon(boards: _Bytes, forms: _Bytes, meanwhile: _Meanwhile, threads: int | None) -> None: ...
def minimize(
    puzzles: _Bytes,
    rules: Rules,
    seed_and_symmetry: tuple[int, str],
    minimal: _Bytes,
    meanwhile: _Meanwhile,
    threads: int | None,
) -> None: ...
def augment(
    puzzles: _Bytes, rules: Rules, seed_and_copies: tuple[int, int], disguises: _Bytes, threads: int | None
) -> None: ...
def augment_pairs(
    pairs: tuple[_Bytes, _Bytes],
    rules: Rules,
    seed_and_copies: tuple[int, int],
    disguises: tuple[_Bytes, _Bytes],
    threads: int | None,
) -> None: ...
def split(
    puzzles: _Bytes,
    rules: Rules,
    size_and_seed: tuple[float, int],
    groups: list[str] | None,
    likeness: tuple[bool, bool],
    masks: tuple[NDArray[np.bool_], NDArray[np.bool_]],
    threads: int | None,
) -> None: ...

@final
class Dedup:
    def __new__(cls, exact: bool, by_solution: bool | None) -> Self: ...
    def exclude(self, boards: _Bytes, rules: Rules, threads: int | None) -> None: ...
    def insert(self, boards: _Bytes, rules: Rules, is_new: NDArray[np.bool_], threads: int | None) -> list[int]: ...

@final
class BoardFamily:
    def __new__(cls, seed: int | None, first: int | None) -> Self: ...
    def total(self) -> int: ...
    def fill(self, start: int, boards: _Bytes, threads: int | None) -> None: ...

@final
class GridFamily:
    def __new__(cls, rules: Rules, seed: int) -> Self: ...
    def total(self) -> int: ...
    def fill(self, start: int, boards: _Bytes, threads: int | None) -> None: ...

@final
class PuzzleGenerator:
    def __new__(
        cls,
        rules: Rules,
        seeds: tuple[int, int | None],
        clues: tuple[int, int] | None,
        symmetry: str,
        level: str | None,
        se: tuple[float, float] | None,
        techniques: list[str] | None,
    ) -> Self: ...
    def fill(self, start: int, puzzles: _Bytes, solutions: _Bytes, threads: int | None) -> None: ...

@final
class Reader:
    def __new__(cls, path: str, column: str | None, each_line: bool, size: int | None, rules: str | None) -> Self: ...
    @property
    def has_solutions(self) -> bool: ...
    @property
    def has_marks(self) -> bool: ...
    @property
    def side(self) -> int: ...
    @property
    def warnings(self) -> list[str]: ...
    def read(
        self,
    ) -> tuple[_Bytes, _Bytes, NDArray[np.bool_], list[tuple[str, int]], tuple[int, str] | None] | None: ...

@final
class Writer:
    def __new__(
        cls, path: str, format: str | None, rules: Rules | None, with_solutions: bool, zeros: bool | None, crlf: bool
    ) -> Self: ...
    def write(self, puzzles: _Bytes, rules: Rules, solutions: _Bytes | None) -> None: ...
    def finish(self) -> None: ...
    def close(self) -> None: ...
