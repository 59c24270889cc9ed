#!/usr/bin/env python3
"""Time `sudoku solve` on .npy and Parquet, or measure its memory on Parquet. It needs Linux and pyarrow.

    scripts/bench_formats.py speed
    scripts/bench_formats.py memory

speed: a million puzzles of 38 clues, on one pinned core. .npy to .npy must be no slower than text to text, and
Parquet to Parquet must be faster than pyarrow's reading of the same input and writing of the same result.

memory: 100 million records to and from Parquet, on two threads, must stay under 300 MiB. It needs 10 GB of disk.

Exit status: 0, the goals are met. 1, one is missed.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq  # type: ignore[import-untyped]

MILLION = 1_000_000
MEMORY_GOAL_MIB = 300


def run(sudoku: str, arguments: str) -> None:
    subprocess.run([sudoku, *arguments.split()], check=True)


def write_easy_puzzles(sudoku: str) -> pa.Table:
    """Writes a million puzzles to in.txt, and returns them as a table."""
    run(sudoku, "generate puzzles -n 20k --clues 38 --seed 1 -o few.txt")
    run(sudoku, "augment few.txt -n 50 --seed 1 -o in.txt")
    return pa.table({"puzzle": Path("in.txt").read_text().split()})


def speed(sudoku: str, runs: int) -> bool:
    pa.set_cpu_count(1)
    pa.set_io_thread_count(1)
    pq.write_table(write_easy_puzzles(sudoku), "in.parquet")
    run(sudoku, "convert in.txt -o in.npy")
    run(sudoku, "solve in.parquet -o solved.parquet")
    solved = pq.read_table("solved.parquet")

    def by_pyarrow() -> None:
        pq.read_table("in.parquet", use_threads=False)
        pq.write_table(solved, "out.pyarrow")

    jobs: dict[str, Callable[[], None]] = {
        "txt": lambda: run(sudoku, "solve in.txt -j 1 -o out.txt"),
        "npy": lambda: run(sudoku, "solve in.npy -j 1 -o out.npy"),
        "parquet": lambda: run(sudoku, "solve in.parquet -j 1 -o out.parquet"),
        "pyarrow": by_pyarrow,
    }
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(runs):
        for name, job in jobs.items():
            Path(f"out.{name}").unlink(missing_ok=True)
            start = time.perf_counter()
            job()
            times[name].append(1000 * (time.perf_counter() - start))

    solutions = Path("out.txt").read_text().split()
    run(sudoku, "convert out.npy -o from-npy.txt")
    from_parquet = pq.read_table("out.parquet")["solution"].to_pylist()
    if not solutions == Path("from-npy.txt").read_text().split() == from_parquet:
        sys.exit("the formats' solutions differ")

    median = {name: statistics.median(times[name]) for name in jobs}
    print(f"{'':8} median   least    most   output   ({runs} alternating runs, pyarrow {pa.__version__})")
    for name in jobs:
        spread = "".join(f"{figure:5.0f} ms" for figure in (median[name], min(times[name]), max(times[name])))
        print(f"{name:7}{spread}{Path(f'out.{name}').stat().st_size / MILLION:6.0f} MB")
    print(f"npy / txt: {median['npy'] / median['txt']:.2f}")
    print(f"parquet / pyarrow: {median['parquet'] / median['pyarrow']:.2f}")
    return median["npy"] <= median["txt"] and median["parquet"] < median["pyarrow"]


def peak_mib(sudoku: str, arguments: str) -> float:
    """The run's peak resident memory. What `wait4` reports would include that of this process, from before `exec`."""
    process, peak = subprocess.Popen([sudoku, *arguments.split(), "-j", "2"]), 0
    while process.poll() is None:
        status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
        peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("VmHWM"))])
        time.sleep(0.002)
    if process.returncode != 0:
        sys.exit(f"sudoku {arguments} ended with status {process.returncode}")
    print(f"{peak / 1024:5.0f} MiB  sudoku {arguments}", flush=True)
    return peak / 1024


def memory(sudoku: str, millions: int) -> bool:
    peaks = [
        peak_mib(sudoku, f"generate boards -n {millions}M --seed 1 -o boards.parquet"),
        peak_mib(sudoku, "verify boards.parquet"),
    ]
    Path("boards.parquet").unlink()
    puzzles = pa.concat_tables([write_easy_puzzles(sudoku)] * millions)
    pq.write_table(puzzles, "in.parquet", row_group_size=len(puzzles))
    print(
        f"in.parquet has {len(puzzles):,} rows, {pq.read_metadata('in.parquet').row_group(0).num_rows:,} in one group"
    )
    peaks.append(peak_mib(sudoku, "solve in.parquet -f parquet -o /dev/null"))
    return max(peaks) < MEMORY_GOAL_MIB


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["speed", "memory"])
    parser.add_argument("--sudoku", type=Path, default=Path("target/release/sudoku"), help="the binary")
    parser.add_argument("--folder", help="where the files go (default: /dev/shm for speed, else the temporary folder)")
    parser.add_argument("--runs", type=int, default=9, help="for speed (default: 9)")
    parser.add_argument("--millions", type=int, default=100, help="of records, for memory (default: 100)")
    options = parser.parse_args()
    sudoku, is_speed = str(options.sudoku.resolve()), options.benchmark == "speed"
    with tempfile.TemporaryDirectory(dir=options.folder or ("/dev/shm" if is_speed else None)) as folder:
        os.chdir(folder)
        is_met = speed(sudoku, options.runs) if is_speed else memory(sudoku, options.millions)
    print("The goals are met." if is_met else "A goal is missed.")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
