//! `verify`: whether boards are finished, keep their puzzles' givens, and differ.

use super::{CHUNK_BYTES, RecordJob, Work};
use crate::dataset::{Fingerprint, FingerprintSet};
use crate::formats::text::input::Input;
use crate::formats::text::{Damage, Records};
use crate::pipeline::{Error, Flag, Output};
use crate::{Board, Flaw};
use std::borrow::Cow;
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) struct Verify {
    first: Option<u8>,
    /// Only for `--distinct`. Like `puzzles`, it is used in the ordered stage, so nobody waits for its lock.
    seen: Option<Mutex<FingerprintSet>>,
    puzzles: Option<Mutex<PuzzleFile>>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    /// Of each record's board, if it can be read.
    fingerprints: Vec<Option<Fingerprint>>,
    is_repeat: Vec<bool>,
    /// Each record's puzzle in the file of puzzles, as far as that goes.
    puzzles: Vec<Result<Board, Problem>>,
}

/// Why a record is wrong.
#[derive(Clone, Copy)]
enum Problem {
    Unreadable(Damage),
    UnreadableSolution(Damage),
    Flaw(Flaw),
    First { found: u8, wanted: u8 },
    UnreadablePuzzle { line: u64, cause: Damage },
    NoPuzzle,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => cause.fmt(f),
            Self::UnreadableSolution(cause) => write!(f, "in the solution: {cause}"),
            Self::Flaw(flaw) => flaw.fmt(f),
            Self::First { found, wanted } => write!(f, "the first cell is {found}, not {wanted}"),
            Self::UnreadablePuzzle { line, cause } => write!(f, "in its puzzle, on line {line} of --puzzles: {cause}"),
            Self::NoPuzzle => write!(f, "--puzzles has no puzzle left for this board"),
        }
    }
}

impl Verify {
    pub(crate) fn new(first: Option<u8>, distinct: bool, puzzles: Option<Input>) -> Self {
        let puzzles = puzzles.map(|input| PuzzleFile { input, records: Records::default(), next: 0, lines_before: 0 });
        Self { first, seen: distinct.then(Mutex::default), puzzles: puzzles.map(Mutex::new) }
    }

    /// After the run: how many puzzles got no board.
    pub(crate) fn count_puzzles_left(&self) -> Result<u64, Error> {
        let Some(mut puzzles) = self.puzzles.as_ref().map(lock) else { return Ok(0) };
        let mut count = 0;
        while puzzles.next()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The part of the work that must see the records in order.
    fn look_up(&self, count: usize, scratch: &mut Scratch) -> Result<(), Error> {
        if let Some(mut seen) = self.seen.as_ref().map(lock) {
            let is_repeat = |fingerprint: &Option<_>| fingerprint.is_some_and(|fingerprint| !seen.insert(fingerprint));
            scratch.is_repeat.clear();
            scratch.is_repeat.extend(scratch.fingerprints.iter().map(is_repeat));
        }
        if let Some(mut puzzles) = self.puzzles.as_ref().map(lock) {
            scratch.puzzles.clear();
            for _ in 0..count {
                scratch.puzzles.push(puzzles.next()?.unwrap_or(Err(Problem::NoPuzzle)));
            }
        }
        Ok(())
    }

    #[inline]
    fn judge(&self, work: &Work<'_>, record: usize, scratch: &Scratch) -> Result<(), Problem> {
        let (board, own_puzzle) = board_and_puzzle(work, record)?;
        own_puzzle.map_or_else(|| board.verify(), |puzzle| board.verify_solution_of(puzzle)).map_err(Problem::Flaw)?;
        if let Some(&puzzle) = scratch.puzzles.get(record) {
            board.verify_solution_of(&puzzle?).map_err(Problem::Flaw)?;
        }
        match (board.cells()[0], self.first) {
            (found, Some(wanted)) if found != wanted => Err(Problem::First { found, wanted }),
            _ => Ok(()),
        }
    }
}

impl RecordJob for Verify {
    type Scratch = Scratch;

    fn work(&self, scratch: &mut Scratch, work: &Work<'_>, out: &mut Output<'_>) -> Result<(), Error> {
        let count = work.records.len();
        if self.seen.is_some() {
            let fingerprint = |record| board_and_puzzle(work, record).ok().map(|(board, _)| Fingerprint::of(&board));
            scratch.fingerprints.clear();
            scratch.fingerprints.extend((0..count).map(fingerprint));
        }
        if self.seen.is_some() || self.puzzles.is_some() {
            out.in_order(|| self.look_up(count, scratch))??;
        }
        for record in 0..count {
            if let Err(problem) = self.judge(work, record, scratch) {
                work.flag(record, Flag::Wrong, || problem, out);
            }
            if scratch.is_repeat.get(record) == Some(&true) {
                work.flag(record, Flag::Repeated, || "repeats an earlier board", out);
            }
        }
        Ok(())
    }
}

/// Where a record is a puzzle and a solution, the solution is the board to check.
#[inline]
fn board_and_puzzle<'a>(work: &Work<'a>, record: usize) -> Result<(Cow<'a, Board>, Option<&'a Board>), Problem> {
    let first = &work.records.puzzles[record];
    match work.records.damage(record) {
        Some(cause) => Err(Problem::Unreadable(cause)),
        None if work.chunk().form().has_solutions() => {
            Ok((Cow::Borrowed(work.records.solution(record).map_err(Problem::UnreadableSolution)?), Some(first)))
        }
        None if first.is_complete() => Ok((Cow::Borrowed(first), None)),
        // A first record that has lost its solution must not make all the others wrong.
        None => Ok(match work.chunk().late_solution(work.records, record) {
            Some(solution) => (Cow::Owned(solution), Some(first)),
            None => (Cow::Borrowed(first), None),
        }),
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The file of `--puzzles`, read a record at a time: its chunks end elsewhere than those of the boards.
struct PuzzleFile {
    input: Input,
    records: Records,
    next: usize,
    lines_before: u64,
}

impl PuzzleFile {
    fn next(&mut self) -> Result<Option<Result<Board, Problem>>, Error> {
        while self.next == self.records.len() {
            let Some(chunk) = self.input.next_chunk(CHUNK_BYTES as usize, &|| true)? else { return Ok(None) };
            self.lines_before += self.records.lines;
            chunk.parse(&mut self.records);
            self.next = 0;
        }
        let record = self.next;
        self.next += 1;
        Ok(Some(match self.records.damage(record) {
            Some(cause) => {
                Err(Problem::UnreadablePuzzle { line: self.lines_before + self.records.line(record) + 1, cause })
            }
            None => Ok(self.records.puzzles[record]),
        }))
    }
}
