#!/usr/bin/env python3
"""Time `sudoku solve` beside another solver on your file, and check that their answers agree.

    scripts/compare.py puzzles.csv -- qqwing --solve --one-line
    scripts/compare.py puzzles.txt -- ./solver {input} {output}

Both solvers get the file's solvable puzzles as plain lines of 81 cells. The other solver reads standard input
unless its command has {input}, and writes standard output unless it has {output}. Its output may be in any
form that `sudoku` reads. The finished boards in it are its answers; echoed puzzles and other text are ignored.

Exit status: 0, the answers agree. 1, they don't. 2, the comparison could not be made.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLUTION = re.compile(rb"(?<![0-9])[1-9]{81}(?![0-9])")


class Failure(Exception):
    """The comparison can't be made."""


def timed(command: list[str], puzzles: Path, answers: Path) -> float:
    """Runs a solver as a whole process, and returns its seconds."""
    paths = {"{input}": str(puzzles), "{output}": str(answers)}
    named = {mark for mark in paths if any(mark in word for word in command)}
    words = [re.sub(r"\{(input|output)\}", lambda mark: paths[mark[0]], word) for word in command]
    answers.unlink(missing_ok=True)
    with (
        open(os.devnull if "{input}" in named else puzzles, "rb") as source,
        open(os.devnull if "{output}" in named else answers, "wb") as sink,
    ):
        start = time.perf_counter()
        status = subprocess.run(words, stdin=source, stdout=sink, check=False).returncode
        seconds = time.perf_counter() - start
    if status != 0:
        raise Failure(f"{command[0]} ended with status {status}")
    return seconds


def keep_solvable(sudoku: str, file: Path, blank: str, puzzles: Path) -> int:
    """Writes the file's solvable puzzles as lines, and returns how many there are."""
    command = [sudoku, "filter", "--solvable", "--format", "line", "--blank", blank, "-o", str(puzzles), "--", str(file)]
    if subprocess.run(command, check=False).returncode > 1:
        raise Failure(f"{file} can't be read")
    count = puzzles.stat().st_size // 82
    if count == 0:
        raise Failure(f"{file} has no solvable puzzle")
    return count


def extract_solutions(sudoku: str, solver: str, output: Path, solutions: Path) -> None:
    """Writes the finished board of each record of a solver's output on a line."""
    table = output.with_name("table.csv")
    converted = subprocess.run([sudoku, "convert", "-f", "csv", "-o", table, output], capture_output=True, check=False)
    if converted.returncode > 1:
        raise Failure(f"the output of {solver} can't be read: {converted.stderr.decode(errors='replace').strip()}")
    with table.open("rb") as lines, solutions.open("wb") as sink:
        sink.writelines(found[-1] + b"\n" for found in map(SOLUTION.findall, lines) if found)


def is_right(sudoku: str, solver: str, puzzles: Path, solutions: Path) -> bool:
    """Whether each puzzle has, in its place, a valid board that keeps its givens."""
    command = [sudoku, "verify", str(solutions), "--puzzles", str(puzzles)]
    verdict = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if verdict.returncode != 0:
        print(f"WRONG ANSWERS from {solver}: {verdict.stdout.strip()}")
    return verdict.returncode == 0


def differences(ours: Path, theirs: Path) -> int:
    with ours.open("rb") as left, theirs.open("rb") as right:
        return sum(a != b for a, b in zip(left, right, strict=True))


def compare(args: argparse.Namespace, other: list[str], scratch: Path) -> bool:
    puzzles, ours, output, theirs = (scratch / name for name in ("puzzles", "ours", "output", "theirs"))
    count = keep_solvable(args.sudoku, args.file, args.blank, puzzles)
    own = [args.sudoku, "solve", "-q", "-j", str(args.threads), "{input}", "-o", "{output}"]
    rounds = [(timed(own, puzzles, ours), timed(other, puzzles, output)) for _ in range(args.runs)]
    best = [min(times) for times in zip(*rounds, strict=True)]

    print(f"{count:,} solvable puzzles, best of {args.runs} runs")
    for name, seconds in zip((f"sudoku -j {args.threads}", other[0]), best, strict=True):
        print(f"{seconds:10.3f} s  {1e9 * seconds / count:14,.0f} ns a puzzle  {name}")
    extract_solutions(args.sudoku, other[0], output, theirs)
    if not (is_right(args.sudoku, "sudoku", puzzles, ours) and is_right(args.sudoku, other[0], puzzles, theirs)):
        return False
    several = differences(ours, theirs)
    note = f", but for {several:,} with several solutions, where both are right" if several else ""
    print(f"The answers agree{note}. {other[0]} takes {best[1] / best[0]:.2f} times as long.")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        usage="%(prog)s [options] FILE -- COMMAND...",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", type=Path, help="puzzles, in any form that sudoku reads")
    parser.add_argument("--sudoku", default="sudoku", help="our binary (default: sudoku, from PATH)")
    parser.add_argument("-j", "--threads", type=int, default=1, help="our threads (default: 1)")
    parser.add_argument("--runs", type=int, default=3, help="alternating runs of each; the best counts (default: 3)")
    parser.add_argument("--blank", choices=".0", default=".", help="the blank that the other solver reads")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    args, other = parser.parse_args(words[:split]), words[split + 1 :]
    if not other:
        parser.error("give the other solver's command after --")
    if args.runs < 1:
        parser.error("--runs must be 1 or more")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            return 0 if compare(args, other, Path(scratch)) else 1
    except (Failure, OSError) as error:
        print(f"compare.py: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
