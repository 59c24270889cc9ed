#!/usr/bin/env python3
"""Compare the CPU time of the writer's thread with that of bare `write` calls for the same bytes. Linux only.

    scripts/bench_writer.py puzzles.txt /dev/shm

It runs `sudoku convert -j 1`, whose writer gets a thread of its own where there are two CPUs or more. That worker
keeps ahead of the writer, as many that solve would. Give it some millions of puzzles. The two sides alternate, and the
medians count.
"""

import argparse
import contextlib
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BLOCK = 256 << 10


def writer_seconds(sudoku: str, puzzles: Path, output: Path) -> float:
    """A thread's account goes when it ends, so this is the last reading before that."""
    seconds = 0.0
    with subprocess.Popen([sudoku, "convert", "-q", "-j", "1", "-o", output, "--", puzzles]) as process:
        while process.poll() is None:
            with contextlib.suppress(FileNotFoundError, ProcessLookupError):
                for thread in Path(f"/proc/{process.pid}/task").iterdir():
                    if (thread / "comm").read_text() == "writer\n":
                        seconds = int((thread / "schedstat").read_text().split()[0]) / 1e9
            time.sleep(0.004)
    if process.returncode != 0 or seconds == 0:
        sys.exit("bench_writer.py: the run failed, was too short, or had no thread for its writer")
    return seconds


def bare_seconds(block: bytes, size: int, output: Path) -> float:
    with output.open("wb", buffering=0) as file:
        start = time.thread_time()
        for offset in range(0, size, len(block)):
            file.write(memoryview(block)[: size - offset])
        return time.thread_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--sudoku", default="sudoku", help="our binary (default: sudoku, from PATH)")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    ours, bare = [], []
    with tempfile.TemporaryDirectory(dir=args.folder) as scratch:
        output = Path(scratch) / "output.txt"
        for _ in range(args.runs):
            seconds = writer_seconds(args.sudoku, args.puzzles, output)
            with output.open("rb") as file:
                size, block = output.stat().st_size, file.read(BLOCK)
            output.unlink()
            ours.append(82e9 * seconds / size)
            bare.append(82e9 * bare_seconds(block, size, output) / size)
            output.unlink()
    writer, write = statistics.median(ours), statistics.median(bare)
    print(f"ns a line: the writer {writer:.1f}, a bare write {write:.1f}; {writer / write:.2f} times")


if __name__ == "__main__":
    main()
