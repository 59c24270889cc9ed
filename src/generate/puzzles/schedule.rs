//! Which attempts to make, so that hundreds run side by side and the lowest success still wins.

use std::collections::BTreeSet;

/// A puzzle gets one more attempt running at once for this many that failed. That bounds the share of attempts
/// wasted on a puzzle already found, and soon gives a hopeless one every lane.
const FAILURES_A_LANE: u32 = 8;
/// Lanes that would otherwise idle cost little, so then each failure lets this many attempts run at once.
const SPARE_LANES_A_FAILURE: u32 = 2;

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
    /// Likewise, for lanes that have nothing else to do.
    spare_retries: BTreeSet<usize>,
    /// Puzzles before this one have been taken.
    taken: usize,
    /// The first puzzle whose attempts all failed, or the length of the run.
    end: usize,
    /// Attempts at one puzzle before it counts as too rare to find.
    max_attempts: u32,
}

impl<T: Copy> Schedule<T> {
    pub(super) fn new(len: usize, max_attempts: u32) -> Self {
        Self {
            puzzles: vec![Progress { issued: 0, running: 0, best: None }; len],
            untouched: 0,
            retries: BTreeSet::new(),
            spare_retries: BTreeSet::new(),
            taken: 0,
            end: len,
            max_attempts,
        }
    }

    /// The attempt to start now, if any.
    pub(super) fn issue(&mut self) -> Option<Ticket> {
        let choices = [self.retries.first(), Some(&self.untouched), self.spare_retries.first()];
        let place = *choices.into_iter().flatten().find(|&&place| place < self.end)?;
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
        if puzzle.best.is_none() && puzzle.running == 0 && puzzle.issued == self.max_attempts {
            self.end = self.end.min(place);
        }
        self.review(place);
    }

    /// Whether an attempt can no longer matter, since a lower one has succeeded.
    pub(super) fn is_beaten(&self, Ticket { place, number }: Ticket) -> bool {
        self.puzzles[place].best.as_ref().is_some_and(|(best, _)| *best < number)
    }

    fn review(&mut self, place: usize) {
        let Progress { issued, running, best } = &self.puzzles[place];
        let (is_wanted, failures) = (best.is_none() && *issued < self.max_attempts, issued - running);
        for (retries, has_room) in [
            (&mut self.retries, *running <= failures / FAILURES_A_LANE),
            (&mut self.spare_retries, *running < failures * SPARE_LANES_A_FAILURE),
        ] {
            if is_wanted && has_room {
                retries.insert(place);
            } else {
                retries.remove(&place);
            }
        }
    }

    /// The next puzzle in order, if it has been found and no lower attempt can replace it.
    pub(super) fn take(&mut self) -> Option<T> {
        let puzzle = self.puzzles.get(self.taken).filter(|puzzle| puzzle.running == 0)?;
        let (_, found) = puzzle.best?;
        self.taken += 1;
        Some(found)
    }

    /// Once nothing runs and nothing is left to issue or take: the first puzzle that was not found.
    pub(super) fn missing(&self) -> Option<usize> {
        (self.taken < self.puzzles.len()).then_some(self.taken)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_success_wins_in_whatever_order_attempts_end() {
        let (mut schedule, mut running) = (Schedule::new(3, 1000), Vec::new());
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
        assert_eq!(std::iter::from_fn(|| schedule.take()).collect::<Vec<_>>(), first_success);
    }

    #[test]
    fn a_hopeless_puzzle_ends_the_run_after_its_own_attempts() {
        let (mut schedule, mut attempts) = (Schedule::new(1000, 5000), 0);
        while let Some(ticket) = schedule.issue() {
            attempts += 1;
            schedule.finish(ticket, (ticket.place < 2).then_some(()));
        }
        assert_eq!((attempts, std::iter::from_fn(|| schedule.take()).count()), (5002, 2));
        assert_eq!(schedule.missing(), Some(2));
    }
}
