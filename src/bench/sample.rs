//! A fair sample of a file's puzzles, in bounded memory.

use crate::Board;
use crate::jobs::{RecordJob, Work};
use crate::pipeline::{Error, Output};
use crate::random::Random;
use std::sync::{Mutex, PoisonError};

const CAPACITY: usize = 1 << 17;

/// A job that keeps a reservoir sample of the readable records. It is the same on every run.
pub(crate) struct Sample(Mutex<Reservoir>);

struct Reservoir {
    puzzles: Vec<Board>,
    seen: usize,
    random: Random,
}

impl Sample {
    pub(crate) fn new() -> Self {
        Self(Mutex::new(Reservoir { puzzles: Vec::new(), seen: 0, random: Random::keyed(&[]) }))
    }

    pub(crate) fn take(&self) -> Vec<Board> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner).puzzles)
    }
}

impl Reservoir {
    fn offer(&mut self, puzzle: &Board) {
        self.seen += 1;
        if self.puzzles.len() < CAPACITY {
            self.puzzles.push(*puzzle);
        } else if let Some(place) = self.puzzles.get_mut(self.random.below(self.seen)) {
            *place = *puzzle;
        }
    }
}

impl RecordJob for Sample {
    type Scratch = Vec<usize>;

    fn work(&self, readable: &mut Vec<usize>, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        readable.clear();
        readable.extend((0..work.records.len()).filter(|&record| !work.flag_if_invalid(record, out)));
        out.in_order(|| {
            let mut reservoir = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            readable.iter().for_each(|&record| reservoir.offer(&work.records.puzzles[record]));
        })
    }
}
