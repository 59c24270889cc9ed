//! What no command can show at will: chunks that finish out of order, fail or panic.

use super::*;
use crate::random::Random;
use std::io::Write;
use std::ops::Range;
use std::sync::{Arc, Mutex};

struct Unwatched;

impl Observer for Unwatched {
    fn note(&self, _: &str) {}
    fn advance(&self, _: u64, _: u64) {}
    fn tick(&self, _: Option<u64>) {}
    fn end(&self) {}
}

const INDICES: u128 = 2000;

/// Runs `fill` on chunks that are held up at random, and gives how the run ended and all that it wrote.
fn run_unevenly(
    threads: usize,
    fill: impl Fn(Range<u128>, &mut Output<'_>) -> Result<(), Error> + Send + Sync + 'static,
) -> (Result<Totals, Error>, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    let sink = Sink::open(Some(&path), &[]).unwrap();
    let plan = Plan { threads, sink: Some(&sink), observer: Arc::new(Unwatched), continues: false };
    let result = run(plan, Indices(0..INDICES), 7, move |worker| {
        while let Some(Task { chunk, ticket }) = worker.take() {
            if Random::keyed(&[chunk.start as u64]).below(20) == 0 {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            worker.finish(ticket, |out| fill(chunk, out))?;
        }
        Ok(())
    });
    sink.commit().unwrap();
    (result, std::fs::read_to_string(path).unwrap())
}

fn list(indices: impl Iterator<Item = u128>, out: &mut Output<'_>) {
    for index in indices {
        out.separate(b",");
        write!(out.bytes, "{index}").unwrap();
    }
}

fn listed(indices: impl Iterator<Item = u128>) -> String {
    indices.map(|index| index.to_string()).collect::<Vec<_>>().join(",")
}

#[test]
fn items_come_in_order_with_gaps_only_between_them() {
    let is_kept = |index: &u128| index % 100 > 60;
    for threads in [1, 2, 3, 9] {
        let (result, text) = run_unevenly(threads, move |chunk, out| {
            list(chunk.filter(is_kept), out);
            Ok(())
        });
        result.unwrap();
        assert_eq!(text, listed((0..INDICES).filter(is_kept)));
    }
}

#[test]
fn the_ordered_stage_runs_in_order_even_if_chunks_skip_it() {
    let is_wanted = |index: &u128| index % 50 < 10;
    for threads in [1, 2, 3, 9] {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&seen);
        let (result, _) = run_unevenly(threads, move |chunk, out| {
            let wanted: Vec<u128> = chunk.filter(is_wanted).collect();
            if wanted.is_empty() { Ok(()) } else { out.in_order(|| shared.lock().unwrap().extend(wanted)) }
        });
        result.unwrap();
        assert_eq!(*seen.lock().unwrap(), (0..INDICES).filter(is_wanted).collect::<Vec<_>>());
    }
}

#[test]
fn the_first_failure_ends_the_run_after_all_that_came_before_it() {
    for threads in [1, 2, 3, 9] {
        let (result, text) = run_unevenly(threads, |chunk, out| {
            list(chunk.clone().filter(|&index| index < 1000), out);
            if chunk.end > 1000 { Err(Error::new(chunk.start.max(1000))) } else { Ok(()) }
        });
        assert_eq!((result.unwrap_err().to_string(), text), ("1000".into(), listed(0..1000)));
    }
}

#[test]
fn a_panic_ends_the_run_with_an_error() {
    for threads in [1, 2, 9] {
        let (result, _) = run_unevenly(threads, |chunk, out| out.in_order(|| assert!(!chunk.contains(&500))));
        assert!(result.unwrap_err().to_string().contains("bug"));
    }
}
