"""Forks, threads and signals. Each case has an interpreter of its own, so that a hang ends in a failure."""

from pathlib import Path

import pytest

from support import PROJECT, python

WORKERS = """
import multiprocessing, sys
import sudoku_batch as sb

def work(stream):
    puzzles, solutions = next(iter(stream))
    assert (sb.solve(puzzles) == solutions).all() and (sb.rate(puzzles, threads=2).status == "ok").all()
    name = f"{multiprocessing.current_process().pid}.csv.zst"
    sb.write(name, puzzles)
    return sb.to_strings(sb.read(name).puzzles)

def work_and_send(stream, results):
    results.put(work(stream))

if __name__ == "__main__":
    expected = work(sb.PuzzleStream(4 * 1500, seed=1))
    context = multiprocessing.get_context(sys.argv[1])
    results = context.Queue()
    for rank in range(4):
        stream = sb.PuzzleStream(1500, seed=1, rank=rank, world=4)
        context.Process(target=work_and_send, args=(stream, results), daemon=True).start()
    made = [puzzle for _ in range(4) for puzzle in results.get(timeout=60)]
    print(sorted(made) == sorted(expected) == sorted(work(sb.PuzzleStream(4 * 1500, seed=1))))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_four_workers_solve_and_stream_after_their_parent_has(method: str) -> None:
    Path("workers.py").write_text(WORKERS)
    assert python("import runpy; runpy.run_path('workers.py', run_name='__main__')", method) == "True\n"


def test_threads_solve_and_a_child_is_forked_while_another_thread_is_in_an_endless_call() -> None:
    code = """
import os, threading, time
from concurrent.futures import ThreadPoolExecutor
import sudoku_batch as sb

puzzles, solutions = sb.generate_puzzles(2000, seed=1)
endless = threading.Thread(target=sb.count, args=(["." * 81] * 2000, None), daemon=True)
endless.start()
time.sleep(0.1)
solves = lambda _: (sb.solve(puzzles) == solutions).all()
with ThreadPoolExecutor(2) as pool:
    print(all(pool.map(solves, range(20))))
if os.fork() == 0:
    os._exit(0 if solves(0) else 1)
print(os.wait()[1], endless.is_alive())
"""
    assert python(code) == "True\n0 True\n"


def test_the_interpreter_exits_while_daemon_threads_are_inside_calls() -> None:
    code = """
import threading, time
import sudoku_batch as sb

puzzles = sb.to_strings(sb.generate_puzzles(50, seed=1)[0])
def repeat(function, boards):
    while True:
        function(boards)
for call in (sb.solve, puzzles * 6000), (sb.solve, puzzles), (sb.canon, puzzles), (sb.count, puzzles):
    threading.Thread(target=repeat, args=call, daemon=True).start()
time.sleep(0.1)
"""
    assert [python(code) for _ in range(4)] == [""] * 4


def test_a_forked_child_is_refused_the_batches_of_its_parent() -> None:
    code = """
import os, sys
import sudoku_batch as sb

sb.write("boards.csv", sb.generate_boards(100_000, seed=1))
batches = sb.read_batches("boards.csv")
rows = len(next(batches).valid)
if os.fork() == 0:
    try:
        next(batches)
    except RuntimeError as error:
        print("forked" in str(error), len(sb.read("boards.csv").valid))
    sys.exit()
print(os.wait()[1], rows + sum(len(batch.valid) for batch in batches))
"""
    assert python(code) == "True 100000\n0 100000\n"


# Left alone, each of these calls would outlast the time that `python` allows.
@pytest.mark.parametrize(
    "call",
    [
        "sb.count('.' * 81, limit=None)",
        "sb.rate(hard * 1000, scale='se')",
        "sb.rate(numpy.broadcast_to(sb.to_array(hard[-1]), (50_000_000, 81)))",
        "sb.trace(hard * 1000)",
        "sb.solve_all('.' * 81, limit=None)",
        "sb.generate_puzzles(1000, seed=1, clues=20)",
        "os.mkfifo('pipe'), sb.read('pipe')",
        "sb.write('big.csv.gz', numpy.broadcast_to(sb.to_array(hard[-1]), (10**10, 81)))",
    ],
)
def test_ctrl_c_interrupts_a_long_call_and_leaves_nothing_behind(call: str) -> None:
    code = f"""
import os, signal, sys, threading, numpy
import sudoku_batch as sb

hard = sb.to_strings(sb.read(sys.argv[1]).puzzles)
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted", sb.count(hard[:3]))
"""
    assert python(code, PROJECT / "data" / "hard.txt") == "interrupted [1 1 1]\n"
    assert [path.name for path in Path().iterdir()] in ([], ["pipe"])


def test_a_handler_that_raises_nothing_lets_the_call_finish() -> None:
    code = """
import signal
import sudoku_batch as sb

count, seen = sb.count, []
signal.signal(signal.SIGALRM, lambda *_: seen.append(count("." * 81, limit=2)[0]))
signal.setitimer(signal.ITIMER_REAL, 0.001)
print(count("." * 81, limit=3_000_000), len(seen))
"""
    assert python(code) == "[3000000] 1\n"


def test_a_handler_may_use_the_package_at_any_point_of_the_first_call() -> None:
    code = """
import signal, sys
import sudoku_batch as sb

count, seen = sb.count, set()
signal.signal(signal.SIGALRM, lambda *_: seen.add(int(count("." * 81, limit=2)[0])))
is_worth_a_signal = lambda frame, event: event == "call" and "sudoku_batch" not in frame.f_code.co_filename
sys.setprofile(lambda frame, event, _: is_worth_a_signal(frame, event) and signal.raise_signal(signal.SIGALRM))
counts = count("." * 81, limit=5)
(lambda: sys.setprofile(None))()
print(counts, seen)
"""
    assert python(code) == "[5] {2}\n"
