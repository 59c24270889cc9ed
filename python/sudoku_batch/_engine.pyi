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
    "PuzzleGenerator",
    "Reader",
    "Writer",
    "augment",
    "augment_pairs",
    "canon",
    "count",
    "explain",
    "from_strings",
    "levels",
    "minimize",
    "rate",
    "rate_se",
    "run_command",
    "solve",
    "solve_all",
    "solve_string",
    "split",
    "techniques",
    "to_strings",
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

def run_command(arguments: list[str]) -> int: ...
def from_strings(items: list[object], cells: _Bytes) -> list[tuple[int, str | None]]: ...
def to_strings(cells: _Bytes, are_results: bool) -> list[str]: ...
def solve(puzzles: _Bytes, solutions: _Bytes, meanwhile: _Meanwhile, threads: int | None) -> None: ...
def solve_string(puzzle: str) -> str | None: ...
def solve_all(puzzle: _Bytes, limit: int) -> _Bytes: ...
def count(puzzles: _Bytes, limit: int, counts: NDArray[np.uint64], threads: int | None) -> None: ...
def verify(boards: _Bytes, puzzles: _Bytes | None, threads: int | None) -> NDArray[np.int8]: ...
def levels() -> list[str]: ...
def techniques() -> list[str]: ...
def rate(puzzles: _Bytes, scale: str, threads: int | None) -> _Columns: ...
def explain(puzzles: _Bytes, only_hint: bool, threads: int | None) -> list[tuple[list[_Step], str]]: ...
def trace(puzzles: _Bytes, traces: _Bytes, threads: int | None) -> None: ...
def canon(boards: _Bytes, forms: _Bytes, meanwhile: _Meanwhile, threads: int | None) -> None: ...
def minimize(
    puzzles: _Bytes, seed: int, symmetry: str, minimal: _Bytes, meanwhile: _Meanwhile, threads: int | None
) -> None: ...
def augment(puzzles: _Bytes, seed: int, copies: int, disguises: _Bytes, threads: int | None) -> None: ...
def augment_pairs(
    pairs: tuple[_Bytes, _Bytes], seed: int, copies: int, disguises: tuple[_Bytes, _Bytes], threads: int | None
) -> None: ...
def split(
    puzzles: _Bytes,
    size: float,
    seed: int,
    groups: list[str] | None,
    rule: tuple[bool, bool],
    masks: tuple[NDArray[np.bool_], NDArray[np.bool_]],
    threads: int | None,
) -> None: ...

@final
class Dedup:
    def __new__(cls, exact: bool, by_solution: bool | None) -> Self: ...
    def exclude(self, boards: _Bytes, threads: int | None) -> None: ...
    def insert(self, boards: _Bytes, is_new: NDArray[np.bool_], threads: int | None) -> list[int]: ...

@final
class BoardFamily:
    def __new__(cls, seed: int | None, first: int | None) -> Self: ...
    def total(self) -> int: ...
    def fill(self, start: int, boards: _Bytes, threads: int | None) -> None: ...

@final
class PuzzleGenerator:
    def __new__(
        cls,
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
    def __new__(cls, path: str, column: str | None, each_line: bool) -> Self: ...
    @property
    def has_solutions(self) -> bool: ...
    @property
    def warnings(self) -> list[str]: ...
    def read(self) -> tuple[_Bytes, _Bytes, NDArray[np.bool_], tuple[int, str] | None] | None: ...

@final
class Writer:
    def __new__(cls, path: str, format: str | None, with_solutions: bool, zeros: bool | None, crlf: bool) -> Self: ...
    def write(self, puzzles: _Bytes, solutions: _Bytes | None) -> None: ...
    def finish(self) -> None: ...
    def close(self) -> None: ...
