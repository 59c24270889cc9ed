"""Measures the installed package beside the Rust library and the package py-sudoku, and checks its targets.

    pip install . py-sudoku
    python python/benches/speed.py [--threads N] [--runs N]

The two sides of a ratio run alternately, and each figure is the median of the runs. The status is 1 if a target is
missed. Memory is read from Linux's /proc.
"""

import argparse
import os
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sudoku import Sudoku

import sudoku_batch as sb

PYTHON = Path(__file__).resolve().parents[1]
PUZZLES = 1_000_000
ONE_AT_A_TIME = 20_000
FOR_THE_PEER = 100

Cells = NDArray[np.uint8]
Timer = Callable[[], float]


class Figure(NamedTuple):
    name: str
    value: float
    most: float | None = None


def timer(work: Callable[[], object]) -> Timer:
    def seconds() -> float:
        start = time.perf_counter()
        _freed_after_the_clock_has_stopped = work()
        return time.perf_counter() - start

    return seconds


def medians(runs: int, *timers: Timer) -> list[float]:
    """The first round is a warm-up."""
    rounds = [[each() for each in timers] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def solving(puzzles: Cells, library: "subprocess.Popen[str]", threads: int, runs: int) -> Iterator[Figure]:
    def rust(request: object) -> float:
        assert library.stdin and library.stdout
        print(request, file=library.stdin, flush=True)
        return float(library.stdout.readline())

    def in_batches() -> None:
        for first in range(0, PUZZLES, 1024):
            sb.solve(puzzles[first : first + 1024], threads=threads)

    strings = sb.to_strings(puzzles)
    native, reused, array, texts, batches, native_alone, alone = medians(
        runs,
        lambda: rust("solve"),
        lambda: rust("solve_into_boards"),
        timer(lambda: sb.solve(puzzles, threads=threads)),
        timer(lambda: sb.solve(strings, threads=threads)),
        timer(in_batches),
        lambda: rust(ONE_AT_A_TIME),
        timer(lambda: [sb.solve(text) for text in strings[:ONE_AT_A_TIME]]),
    )
    yield Figure("Rust's Solver::solve, ns a puzzle", 1e9 * native / PUZZLES)
    yield Figure("Rust's solve_into_boards, in a buffer used before, ns a puzzle", 1e9 * reused / PUZZLES)
    yield Figure("solve, a uint8 array, ns a puzzle", 1e9 * array / PUZZLES)
    yield Figure("solve, a uint8 array, times as long as Solver::solve", array / native, 1.1)
    yield Figure("solve, a list of strings, times as long as Solver::solve", texts / native, 2.5)
    yield Figure("solve, batches of 1,024, times as long as one array", batches / array, 3)
    yield Figure("solve, one string, µs", 1e6 * alone / ONE_AT_A_TIME)
    yield Figure("solve, one string, µs beyond Board::solve", 1e6 * (alone - native_alone) / ONE_AT_A_TIME, 5)


def peer(puzzles: Cells) -> Iterator[Figure]:
    grids, solutions = puzzles[:FOR_THE_PEER].reshape(-1, 9, 9).tolist(), list[Any]()
    seconds = timer(lambda: solutions.extend(Sudoku(3, board=grid).solve().board for grid in grids))()
    assert sb.verify(solutions, grids).ok.all()
    yield Figure("py-sudoku's solve, on one thread, ns a puzzle", 1e9 * seconds / FOR_THE_PEER)


def generating(threads: int, runs: int) -> Iterator[Figure]:
    # A table takes tens of milliseconds to build, and 1,000 boards a fraction of one, so a second build would show.
    def boards(size: int) -> Timer:
        return timer(lambda: [sb.generate_boards(size, seed=seed, threads=threads) for seed in range(20_000 // size)])

    def puzzles(size: int) -> Timer:
        return timer(lambda: [sb.generate_puzzles(size, seed=seed, threads=threads) for seed in range(20_000 // size)])

    few_boards, few, many = medians(runs, boards(1000), puzzles(1000), puzzles(20_000))
    yield Figure("generate_boards, a batch of 1,000 with a new seed, ms", 1e3 * few_boards / 20, 2)
    yield Figure("generate_puzzles, ns a puzzle", 1e9 * many / 20_000)
    yield Figure("generate_puzzles, batches of 1,000, times as long", few / many)


def resident_mib(field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def memory(puzzles: Cells, threads: int) -> Iterator[Figure]:
    """It has to come first, while the process holds no freed memory that a call could use unseen."""

    def beyond(work: Callable[[], Any]) -> float:
        Path("/proc/self/clear_refs").write_text("5")
        before, output = resident_mib("VmRSS"), work()
        parts = output if isinstance(output, (list, tuple)) else [output]
        size = sum(part.nbytes if isinstance(part, np.ndarray) else sys.getsizeof(part) + 8 for part in parts)
        return float(resident_mib("VmHWM") - before - size / 2**20)

    strings, wide = sb.to_strings(puzzles), puzzles.astype(np.int32)
    calls: list[Callable[[], Any]] = [
        lambda: sb.solve(strings, threads=threads),
        lambda: sb.solve(puzzles, threads=threads),
        lambda: sb.solve(wide, threads=threads),
        lambda: sb.verify(strings, wide, threads=threads),
        lambda: sb.augment(wide, wide, seed=1, threads=threads),
        lambda: sb.generate_puzzles(PUZZLES, seed=1, clues=79, threads=threads),
    ]
    yield Figure("memory beyond input and output, the most of six calls, MiB", max(map(beyond, calls)), 100)


def responding(threads: int, runs: int) -> Iterator[Figure]:
    def interrupted() -> float:
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        due = time.perf_counter() + 0.055
        signal.setitimer(signal.ITIMER_REAL, 0.055)
        try:
            sb.count(np.zeros((2048, 81), np.uint8), limit=None, threads=threads)
        except KeyboardInterrupt:
            return time.perf_counter() - due
        raise AssertionError("the count has no end")

    def imported() -> float:
        code = "import numpy, time; t = time.perf_counter(); from sudoku_batch import *; print(time.perf_counter() - t)"
        return float(subprocess.check_output([sys.executable, "-c", code]))

    stopping, importing = medians(runs, interrupted, imported)
    yield Figure("from a signal to KeyboardInterrupt in count, ms", 1e3 * stopping, 100)
    yield Figure("importing every function, ms beyond NumPy", 1e3 * importing, 20)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--library", help="a build of library.rs, which is otherwise built by cargo")
    arguments = parser.parse_args()
    threads, runs = arguments.threads, arguments.runs
    cargo = ["cargo", "run", "--release", f"--manifest-path={PYTHON / 'Cargo.toml'}", "--example=library", "--"]

    # The typical puzzles of `sudoku bench`, in enough disguises.
    puzzles = sb.augment(sb.generate_puzzles(PUZZLES // 50, seed=1, symmetry="rotate180")[0], seed=1, n=50)
    puzzles = puzzles[np.random.default_rng(1).permutation(PUZZLES)]
    figures = list(memory(puzzles, threads))
    with tempfile.NamedTemporaryFile() as file:
        sb.write(file.name, puzzles)
        call = [*([arguments.library] if arguments.library else cargo), file.name, str(threads)]
        with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as library:
            figures += solving(puzzles, library, threads, runs)
    figures += [*peer(puzzles), *generating(threads, runs), *responding(threads, runs)]

    missed = [figure for figure in figures if figure.most is not None and figure.value > figure.most]
    for figure in figures:
        target = "" if figure.most is None else f"at most {figure.most}{', MISSED' * (figure in missed)}"
        print(f"{figure.name:66}{figure.value:16,.2f}  {target}")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
