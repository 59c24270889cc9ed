#!/usr/bin/env python3
"""Compare the CPU time of the writer's thread with that of bare `write` calls for the same bytes. Linux only.

    scripts/bench_writer.py puzzles.txt /dev/shm

It runs `sudoku convert -j 1`, whose writer gets a thread of its own where there are two CPUs or more. That worker
keeps ahead of the writer, as many that solve would. Give it some millions of puzzles. The two sides alternate, and the
medians count.

The bare calls are timed twice: writing the output itself from memory, and writing its first block again and again,
which stays in the cache. The writer's bytes are neither, since they come from the cache of the worker's core.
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


def bare_seconds(source: memoryview, size: int, output: Path) -> float:
    """Writes `size` bytes, going round `source`."""
    output.unlink()
    with output.open("wb", buffering=0) as file:
        start = time.thread_time()
        for offset in range(0, size, BLOCK):
            file.write(source[offset % len(source) :][: min(BLOCK, size - offset)])
        return time.thread_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("puzzles", type=Path)
    parser.add_argument("folder", type=Path, help="where to write")
    parser.add_argument("--sudoku", default="sudoku", help="our binary (default: sudoku, from PATH)")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    runs = []
    with tempfile.TemporaryDirectory(dir=args.folder) as scratch:
        output = Path(scratch) / "output.txt"
        for _ in range(args.runs):
            ours = writer_seconds(args.sudoku, args.puzzles, output)
            written = memoryview(output.read_bytes())
            bare = [bare_seconds(source, len(written), output) for source in (written, written[:BLOCK])]
            runs.append([82e9 * seconds / len(written) for seconds in (ours, *bare)])
            output.unlink()
    writer, *writes = (statistics.median(side) for side in zip(*runs, strict=True))
    print(f"the writer: {writer:.1f} ns a line")
    for name, write in zip(("the same bytes", "one cached block"), writes, strict=True):
        print(f"bare writes of {name}: {write:.1f} ns a line; the writer takes {writer / write:.2f} times that")


if __name__ == "__main__":
    main()
