//! Checks that no puzzle stalls the solver: under 5 ms on average and never over 50 ms.
//!
//!     cargo bench --bench stragglers [-- FILE]
//!
//! It times a million random sparse boards, and then each trap alone under 1,000 symmetries. The traps are the lines
//! of FILE that start with 81 cells or, without one, the slowest of the random boards. Last, it checks that
//! a cancelled count of the empty board returns within 100 ms.

use std::process::ExitCode;
use std::time::{Duration, Instant};
use sudoku_batch::{Board, Cancel, Solver};

const MEAN_LIMIT: Duration = Duration::from_millis(5);
const WORST_LIMIT: Duration = Duration::from_millis(50);
const CANCEL_LIMIT: Duration = Duration::from_millis(100);
const RANDOM_BOARDS: usize = 1_000_000;
/// Random boards timed together: enough to go through the lanes. A group's time bounds that of each board in it.
const GROUP: usize = 100;
const SYMMETRIES: usize = 1000;
const OWN_TRAPS: usize = 10;

type Task = fn(&[Board]);
const TASKS: [(&str, Task); 3] = [
    ("solve", |boards| drop(std::hint::black_box(Solver::new().solve(boards)))),
    ("count --limit 2", |boards| drop(std::hint::black_box(Solver::new().count(boards, 2)))),
    ("--all --limit 2", |boards| {
        std::hint::black_box(boards.iter().flat_map(|board| board.solutions().take(2)).count());
    }),
];

/// Xorshift.
fn below(state: &mut u64, bound: usize) -> usize {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    (*state >> 32) as usize % bound
}

/// 5 to 25 givens that don't clash.
fn sparse_board(state: &mut u64) -> Board {
    let (mut cells, mut wanted) = ([0; 81], 5 + below(state, 21));
    let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3];
    let mut given = [[false; 9]; 27];
    while wanted > 0 {
        let (cell, digit) = (below(state, 81), below(state, 9));
        if cells[cell] == 0 && units(cell).iter().all(|&unit| !given[unit][digit]) {
            cells[cell] = digit as u8 + 1;
            units(cell).iter().for_each(|&unit| given[unit][digit] = true);
            wanted -= 1;
        }
    }
    Board::from_cells(cells).expect("the digits are 1 to 9")
}

/// A long time is taken again, since the machine may have been busy.
fn time(task: Task, boards: &[Board]) -> Duration {
    let once = || {
        let start = Instant::now();
        task(boards);
        start.elapsed()
    };
    let first = once();
    if first > MEAN_LIMIT { first.min(once()) } else { first }
}

/// Prints a line, and says whether it is within the limits.
fn report(name: &str, task: &str, times: &[Duration], boards: usize) -> bool {
    let mean = times.iter().sum::<Duration>() / boards as u32;
    let worst = times.iter().max().copied().unwrap_or_default();
    let is_within = mean < MEAN_LIMIT && worst <= WORST_LIMIT;
    println!("{name:81}  {task:15}  mean {mean:>9.2?}  worst {worst:>9.2?}{}", verdict(is_within));
    is_within
}

/// How long a count of `boards` empty boards goes on once it is cancelled, after running for `delay`.
fn time_to_cancel(boards: usize, delay: Duration) -> Duration {
    let (cancel, puzzles, mut counts) = (Cancel::new(), vec![Board::EMPTY; boards], vec![0; boards]);
    std::thread::scope(|scope| {
        let count = scope.spawn(|| Solver::new().count_into(&puzzles, u64::MAX, &mut counts, &cancel));
        std::thread::sleep(delay);
        let start = Instant::now();
        cancel.cancel();
        count.join().expect("it doesn't panic").expect_err("it would take millions of years");
        start.elapsed()
    })
}

fn cancels_in_time() -> bool {
    let times = (0..40).map(|i| time_to_cancel([1, 5000][i % 2], Duration::from_millis(i as u64)));
    let worst = times.max().unwrap_or_default();
    println!("cancelling a count of the empty board: worst {worst:.2?}{}", verdict(worst <= CANCEL_LIMIT));
    worst <= CANCEL_LIMIT
}

fn verdict(is_within: bool) -> &'static str {
    if is_within { "" } else { "  TOO SLOW" }
}

fn read_traps(path: &str) -> Result<Vec<Board>, String> {
    let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let traps: Vec<Board> = text.lines().filter_map(|line| line.get(..81)?.parse().ok()).collect();
    if traps.is_empty() { Err(format!("{path}: no line starts with 81 cells")) } else { Ok(traps) }
}

fn run(traps: Option<Vec<Board>>) -> bool {
    let mut state = 1;
    let boards: Vec<Board> = (0..RANDOM_BOARDS).map(|_| sparse_board(&mut state)).collect();
    let (mut is_within, mut groups) = (true, Vec::new());
    for (name, task) in TASKS {
        let times: Vec<Duration> = boards.chunks(GROUP).map(|group| time(task, group)).collect();
        is_within &= report("a million random boards", name, &times, boards.len());
        groups.extend(times.into_iter().zip(boards.chunks(GROUP)).map(|(time, group)| (time, group, task)));
    }
    groups.sort_by_key(|&(time, ..)| std::cmp::Reverse(time));
    let slowest =
        |&(_, group, task): &(_, &[Board], Task)| group.iter().copied().max_by_key(|&board| time(task, &[board]));
    for trap in traps.unwrap_or_else(|| groups[..OWN_TRAPS].iter().filter_map(slowest).collect()) {
        for (name, task) in TASKS {
            let times: Vec<_> = trap.disguises(1).take(SYMMETRIES).map(|board| time(task, &[board])).collect();
            is_within &= report(&trap.to_string(), name, &times, SYMMETRIES);
        }
    }
    is_within & cancels_in_time()
}

fn main() -> ExitCode {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    match path.as_deref().map(read_traps).transpose() {
        Ok(traps) => ExitCode::from(u8::from(!run(traps))),
        Err(message) => {
            eprintln!("{message}");
            ExitCode::from(2)
        }
    }
}
