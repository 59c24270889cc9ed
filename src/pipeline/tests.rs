//! What no command can show at will: chunks that finish out of order, fail, panic or never end.

use super::*;
use crate::cancel::Cancel;
use crate::random::Random;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Barrier, Mutex};

impl Block for Vec<u128> {
    fn weight(&self) -> usize {
        16 * self.capacity()
    }

    fn clear(&mut self) {
        self.truncate(0);
    }
}

#[derive(Debug, PartialEq)]
enum Failure {
    At(u128),
    Panicked,
    Other,
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        if matches!(halt, Halt::Panicked) { Self::Panicked } else { Self::Other }
    }
}

type Out<'a> = Outlet<'a, Vec<u128>, Failure>;
type Ending = Result<ControlFlow<()>, Failure>;

const INDICES: u128 = 2000;
const THREADS: [usize; 4] = [1, 2, 3, 9];

/// Runs `fill` on chunks that are held up at random, and gives how the run ended and all that it wrote.
fn run_unevenly(
    threads: usize,
    source: impl Source<Failure, Chunk = Range<u128>>,
    mut tick: impl FnMut() -> Ending,
    fill: impl Fn(Range<u128>, &mut Out<'_>, &Cancel) -> Result<(), Failure> + Sync,
) -> (Result<(), Failure>, Vec<u128>) {
    let mut written = Vec::new();
    let write = &mut |block: &mut Vec<u128>| {
        written.append(block);
        go_on()
    };
    let plan = Plan { threads, has_spare_cpu: threads == 2, sizes: 1..=7, write, tick: &mut tick };
    let result = run(plan, source, &|worker| {
        while let Some(Task { chunk, ticket }) = worker.take() {
            if Random::keyed(&[chunk.start as u64]).below(20) == 0 {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            let mut out = worker.outlet(ticket);
            let result = fill(chunk, &mut out, worker.cancel());
            out.close(result)?;
        }
        Ok(())
    });
    (result, written)
}

fn go_on() -> Ending {
    Ok(ControlFlow::Continue(()))
}

fn list(chunk: Range<u128>, out: &mut Out<'_>, _: &Cancel) -> Result<(), Failure> {
    for index in chunk {
        out.block.push(index);
        out.send()?;
    }
    Ok(())
}

#[test]
fn blocks_come_in_order() {
    for threads in THREADS {
        assert_eq!(run_unevenly(threads, Indices(0..INDICES), go_on, list), (Ok(()), (0..INDICES).collect()));
    }
}

#[test]
fn the_ordered_stage_runs_in_order_even_if_chunks_skip_it() {
    let is_wanted = |index: &u128| index % 50 < 10;
    for threads in THREADS {
        let seen = Mutex::new(Vec::new());
        let (result, _) = run_unevenly(threads, Indices(0..INDICES), go_on, |chunk, out, _| {
            let wanted: Vec<u128> = chunk.filter(is_wanted).collect();
            if wanted.is_empty() { Ok(()) } else { Ok(out.in_order(|| lock(&seen).extend(wanted))?) }
        });
        assert_eq!((result, seen.into_inner().unwrap()), (Ok(()), (0..INDICES).filter(is_wanted).collect()));
    }
}

#[test]
fn the_first_failure_ends_the_run_after_all_that_came_before_it() {
    for threads in THREADS {
        let outcome = run_unevenly(threads, Indices(0..INDICES), go_on, |chunk, out, _| {
            out.block.extend(chunk.clone().filter(|&index| index < 1000));
            if chunk.end > 1000 { Err(Failure::At(chunk.start.max(1000))) } else { Ok(()) }
        });
        assert_eq!(outcome, (Err(Failure::At(1000)), (0..1000).collect()));
    }
}

#[test]
fn a_worker_that_panics_ends_the_run_with_an_error() {
    for threads in THREADS {
        let (result, _) = run_unevenly(threads, Indices(0..INDICES), go_on, |chunk, out, _| {
            Ok(out.in_order(|| assert!(!chunk.contains(&500)))?)
        });
        assert_eq!(result, Err(Failure::Panicked));
    }
}

/// A source with a thread of its own, which dies at its second number unless it has reached [`INDICES`].
struct Decoded(u128, u128);

impl Source<Failure> for Decoded {
    type Chunk = Range<u128>;

    fn next(&mut self, _: u64, _: &dyn Fn() -> bool) -> Result<Option<Self::Chunk>, Failure> {
        self.0 += 1;
        assert!(self.0 < self.1);
        Ok((self.0 <= INDICES).then(|| self.0 - 1..self.0))
    }

    fn size_of(_: &Self::Chunk) -> u64 {
        1
    }

    fn weight_of(_: &Self::Chunk) -> usize {
        0
    }

    fn remaining(&self) -> Option<u64> {
        None
    }

    fn is_instant(&self) -> bool {
        false
    }

    fn may_wait(&self) -> bool {
        false
    }
}

#[test]
fn a_source_that_panics_is_not_taken_for_one_that_has_ended() {
    for threads in THREADS {
        assert_eq!(run_unevenly(threads, Decoded(0, 50), go_on, list), (Err(Failure::Panicked), (0..49).collect()));
    }
}

#[test]
fn the_reserve_joins_in_when_the_other_workers_are_held_up() {
    for threads in THREADS {
        let all_at_work = Barrier::new(threads);
        let outcome = run_unevenly(threads, Decoded(0, u128::MAX), go_on, |chunk, out, cancel| {
            if chunk.start < threads as u128 {
                all_at_work.wait();
            }
            list(chunk, out, cancel)
        });
        assert_eq!(outcome, (Ok(()), (0..INDICES).collect()));
    }
}

#[test]
fn a_run_that_is_ended_from_outside_leaves_no_thread_working() {
    for threads in THREADS {
        let working = AtomicUsize::new(0);
        let tick = || if working.load(SeqCst) == threads { Err(Failure::At(0)) } else { go_on() };
        let (result, _) = run_unevenly(threads, Indices(0..INDICES), tick, |chunk, out, cancel| {
            working.fetch_add(1, SeqCst);
            // The first chunk searches, and the others wait for their turn or for the writer.
            while chunk.start == 0 && !cancel.is_cancelled() {
                std::thread::yield_now();
            }
            let result = if chunk.start % 2 == 0 { out.in_order(|| ()) } else { (0..).try_for_each(|_| out.send()) };
            working.fetch_sub(1, SeqCst);
            Ok(result?)
        });
        assert_eq!((result, working.into_inner()), (Err(Failure::At(0)), 0));
    }
}
