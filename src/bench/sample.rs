//! A fair sample of a file's puzzles, in bounded memory.

use crate::formats::Error;
use crate::jobs::{RecordJob, Results, Work};
use crate::pipeline::lock;
use crate::random::Random;
use crate::{Backend, Board};
use std::sync::Mutex;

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
        std::mem::take(&mut lock(&self.0).puzzles)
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
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        out.report_unreadable(work);
        out.in_order(|| {
            let mut reservoir = lock(&self.0);
            work.readable().for_each(|record| reservoir.offer(&work.puzzles()[record]));
        })
    }
}
