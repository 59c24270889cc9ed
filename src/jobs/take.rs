//! `filter --take`: an exact number of the records that pass.
//!
//! The winners are known only at the end. So a first pass draws their numbers, and a second writes them, with all that
//! any format keeps of a record.

use super::copies::Copying;
use super::frame::{RecordJob, Results, Work};
use crate::dataset::{Judge, Lottery};
use crate::formats::{Error, ErrorKind, Field, Status};
use crate::pipeline::lock;
use crate::{Backend, Filter};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Numbers the records of the whole input.
#[derive(Default)]
struct Numbering(AtomicU64);

impl Numbering {
    /// The number of the chunk's first record. Call it in the ordered stage.
    fn first_of(&self, work: &Work<'_>) -> u64 {
        self.0.fetch_add(work.records.len() as u64, Relaxed)
    }
}

/// The first pass. It reports nothing, since the second will.
pub(crate) struct Draw {
    copying: Copying,
    filter: Filter,
    seed: u64,
    numbering: Numbering,
    lottery: Mutex<Lottery>,
    /// The numbers of the records that are too hard to rate. They take part, and are reported if they win.
    unrated: Mutex<Vec<u64>>,
}

impl Draw {
    pub(crate) fn new(copying: Copying, filter: Filter, count: u64, seed: u64) -> Self {
        Self {
            copying,
            filter,
            seed,
            numbering: Numbering::default(),
            lottery: Mutex::new(Lottery::new(count)),
            unrated: Mutex::default(),
        }
    }

    /// The job that writes the winners.
    pub(crate) fn into_second_pass(self) -> Take {
        let lottery = self.lottery.into_inner().expect("the run ended well, so no thread panicked");
        let (winners, records) = (lottery.into_winners(), self.numbering.0.into_inner());
        let mut unrated = std::mem::take(&mut *lock(&self.unrated));
        unrated.retain(|number| winners.binary_search(number).is_ok());
        Take { copying: self.copying, numbering: Numbering::default(), winners, unrated, records }
    }
}

impl RecordJob for Draw {
    type Scratch = Judge;

    fn scratch(&self, backend: Backend) -> Judge {
        Judge::new(backend)
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, judge: &mut Judge, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let (mut passes, mut lots) = (vec![false; work.records.len()], vec![0; work.records.len()]);
        // Soon few records can still win, and the others need not be rated.
        let filter = match lock(&self.lottery).highest_useful_lot() {
            u64::MAX => self.filter.clone(),
            highest => self.filter.with_lots_up_to(highest, self.seed),
        };
        judge.verdicts(&filter, work.puzzles(), &mut passes, out.cancel)?;
        judge.unrated.iter().for_each(|&record| passes[record] = true);
        passes.iter_mut().zip(self.copying.statuses(work)).for_each(|(passes, status)| *passes &= status == Status::Ok);
        judge.lots(self.seed, work.puzzles(), &passes, &mut lots, out.cancel)?;
        out.in_order(|| {
            let (mut lottery, first) = (lock(&self.lottery), self.numbering.first_of(work));
            lock(&self.unrated).extend(judge.unrated.iter().map(|&record| first + record as u64));
            let entries = (first..).zip(lots).zip(passes).filter(|&(_, passes)| passes);
            entries.for_each(|((number, lot), _)| lottery.enter(lot, number));
        })
    }
}

/// The second pass.
pub(crate) struct Take {
    copying: Copying,
    numbering: Numbering,
    /// Ascending.
    winners: Vec<u64>,
    /// Those of them that are too hard to rate.
    unrated: Vec<u64>,
    /// How many the first pass saw.
    records: u64,
}

impl Take {
    pub(crate) fn winners(&self) -> u64 {
        self.winners.len() as u64
    }

    /// After the run: an error unless both passes saw as many records.
    pub(crate) fn check_unchanged(&self) -> Result<(), Error> {
        let (before, now) = (self.records, self.numbering.0.load(Relaxed));
        if before == now {
            return Ok(());
        }
        let cause = format_args!("the input changed while --take read it: it had {before} records, and then {now}");
        Err(Error::new(ErrorKind::Io, cause))
    }
}

impl RecordJob for Take {
    type Scratch = ();

    fn scratch(&self, _: Backend) {}

    fn fields(&self) -> Vec<Field> {
        self.copying.fields()
    }

    fn takes_turns(&self) -> bool {
        true
    }

    fn work(&self, (): &mut (), work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let first = out.in_order(|| self.numbering.first_of(work))?;
        let (mut keep, mut statuses) = (vec![false; work.records.len()], self.copying.statuses(work));
        let later = &self.winners[self.winners.partition_point(|&number| number < first)..];
        for number in later.iter().take_while(|&number| number - first < work.records.len() as u64) {
            keep[(number - first) as usize] = true;
            if self.unrated.contains(number) {
                statuses[(number - first) as usize] = Status::Unrated;
            }
        }
        self.copying.write_picked(work, &statuses, &keep, out)
    }
}
