"""The package's `sudoku` behaves as the native one. This file needs only pytest, so it can check any installation."""

import os
import signal
import subprocess
import sysconfig
import time
from pathlib import Path

import pytest

import sudoku_batch as sb
from support import CLASH, NATIVE, PUZZLE, SOLUTION, command, python

INSTALLED = str(Path(sysconfig.get_path("scripts")) / "sudoku")
ENDLESS = "generate", "boards", "-n", "1T", "--seed", "1"

both = pytest.mark.parametrize("sudoku", [NATIVE, INSTALLED], ids=["native", "installed"])


def test_the_package_solves_and_has_the_command_s_version() -> None:
    assert sb.solve([PUZZLE] * 2) == [SOLUTION] * 2
    assert command("--version").split() == ["sudoku", sb.__version__]


def test_the_command_does_not_import_numpy() -> None:
    assert python("import sys, sudoku_batch.__main__; print('numpy' in sys.modules)") == "False\n"


@pytest.mark.parametrize(
    "line",
    [
        "",
        "--help",
        "solve --help",
        "solve --no-such-option",
        "solve --format grid",
        "count missing.txt",
        "rate caf\udce9.txt",
        "generate puzzles -n 3 --seed 1 --format jsonl",
        "completions bash",
        "solve <&-",
        "solve >&-",
        "solve caf\udce9.txt -o out.txt 2>&- && exit 7; cat out.txt",
        "solve >/dev/full",
    ],
)
def test_output_messages_and_status_are_the_same(line: str) -> None:
    text = f"{PUZZLE}\n{CLASH}\n".encode()
    Path("caf\udce9.txt").write_bytes(text)
    native, installed = (
        subprocess.run(["sh", "-c", f'"$0" {line}', sudoku], input=text, capture_output=True, timeout=60, check=False)
        for sudoku in (NATIVE, INSTALLED)
    )
    assert (installed.returncode, installed.stdout, installed.stderr) == (
        native.returncode,
        native.stdout,
        native.stderr,
    )


@both
def test_a_closed_pipe_ends_the_run_silently(sudoku: str) -> None:
    with subprocess.Popen([sudoku, *ENDLESS], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdout is not None and run.stderr is not None
        assert len(run.stdout.readline()) == 82
        run.stdout.close()
        assert (run.wait(timeout=60), run.stderr.read()) == (0, b"")


@both
def test_a_waiting_pipe_gets_its_answer_and_ctrl_c_ends_the_wait(sudoku: str) -> None:
    with start(sudoku, "solve") as run:
        assert run.stdin is not None and run.stdout is not None and run.stderr is not None
        print(PUZZLE, file=run.stdin, flush=True)
        assert run.stdout.readline() == SOLUTION + "\n"
        run.send_signal(signal.SIGINT)
        assert (run.wait(timeout=60), run.stderr.read()) == (-signal.SIGINT, "")


@both
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_run_and_removes_the_unfinished_file(sudoku: str, number: int) -> None:
    with start(sudoku, *ENDLESS, "-o", "boards.gz") as run:
        while run.poll() is None and not any(path.stat().st_size for path in Path().iterdir()):
            time.sleep(0.01)
        run.send_signal(number)
        assert (run.communicate(timeout=60), run.returncode) == (("", ""), -number)
    assert os.listdir() == []


def start(*arguments: str) -> "subprocess.Popen[str]":
    """A shell has its background jobs ignore Ctrl-C, and the command would inherit that from pytest."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    run = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, previous)
    return run
