//! Which attempts to make, so that hundreds run side by side and the lowest success still wins.

use std::collections::BTreeSet;

/// Attempts at one puzzle before it counts as too rare to find: some seconds' worth.
pub(super) const MAX_ATTEMPTS: u32 = 1_000_000;
/// A puzzle gets one more attempt running at once for this many that failed. That bounds the share of attempts
/// wasted on a puzzle already found, and soon gives a hopeless one every lane.
const FAILURES_A_LANE: u32 = 8;

/// Attempt `number` at the puzzle in `place` of the run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ticket {
    pub(super) place: usize,
    pub(super) number: u32,
}

#[derive(Clone)]
struct Progress<T> {
    issued: u32,
    running: u32,
    best: Option<(u32, T)>,
}

pub(super) struct Schedule<T> {
    puzzles: Vec<Progress<T>>,
    /// Puzzles from here on have had no attempt.
    untouched: usize,
    /// Puzzles that may start another attempt. The earliest goes first.
    retries: BTreeSet<usize>,
    /// The first puzzle whose attempts all failed, or the length of the run.
    end: usize,
}

impl<T: Copy> Schedule<T> {
    pub(super) fn new(len: usize) -> Self {
        Self {
            puzzles: vec![Progress { issued: 0, running: 0, best: None }; len],
            untouched: 0,
            retries: BTreeSet::new(),
            end: len,
        }
    }

    /// The attempt to start now, if any.
    pub(super) fn issue(&mut self) -> Option<Ticket> {
        let place = self.retries.first().copied().unwrap_or(self.untouched);
        if place >= self.end {
            return None;
        }
        self.untouched = self.untouched.max(place + 1);
        let puzzle = &mut self.puzzles[place];
        let ticket = Ticket { place, number: puzzle.issued };
        puzzle.issued += 1;
        puzzle.running += 1;
        self.review(place);
        Some(ticket)
    }

    /// Takes the result of an attempt.
    pub(super) fn finish(&mut self, Ticket { place, number }: Ticket, found: Option<T>) {
        let puzzle = &mut self.puzzles[place];
        puzzle.running -= 1;
        if let Some(found) = found
            && puzzle.best.is_none_or(|(best, _)| number < best)
        {
            puzzle.best = Some((number, found));
        }
        if puzzle.best.is_none() && puzzle.running == 0 && puzzle.issued == MAX_ATTEMPTS {
            self.end = self.end.min(place);
        }
        self.review(place);
    }

    fn review(&mut self, place: usize) {
        let Progress { issued, running, best } = &self.puzzles[place];
        if best.is_none() && *issued < MAX_ATTEMPTS && *running <= (issued - running) / FAILURES_A_LANE {
            self.retries.insert(place);
        } else {
            self.retries.remove(&place);
        }
    }

    /// Once nothing runs and nothing is left to issue: the puzzles, up to the first that was not found.
    pub(super) fn into_puzzles(self) -> impl Iterator<Item = T> {
        self.puzzles.into_iter().map_while(|puzzle| puzzle.best.map(|(_, found)| found))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_success_wins_in_whatever_order_attempts_end() {
        let (mut schedule, mut running) = (Schedule::new(3), Vec::new());
        let first_success = [0, 53, 107];
        loop {
            running.extend(std::iter::from_fn(|| schedule.issue()));
            if running.is_empty() {
                break;
            }
            while let Some(ticket) = running.pop() {
                schedule.finish(ticket, (ticket.number >= first_success[ticket.place]).then_some(ticket.number));
            }
        }
        assert_eq!(schedule.into_puzzles().collect::<Vec<_>>(), first_success);
    }

    #[test]
    fn a_hopeless_puzzle_ends_the_run_after_its_own_attempts() {
        let (mut schedule, mut attempts) = (Schedule::new(1000), 0);
        while let Some(ticket) = schedule.issue() {
            attempts += 1;
            schedule.finish(ticket, (ticket.place < 2).then_some(()));
        }
        assert_eq!((attempts, schedule.into_puzzles().count()), (MAX_ATTEMPTS + 2, 2));
    }
}
