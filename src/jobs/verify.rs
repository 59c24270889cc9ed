//! `verify`: whether boards are finished, keep their puzzles' givens, and differ.

use super::frame::{RecordJob, Results, Work};
use crate::dataset::{Fingerprint, FingerprintSet, Grader};
use crate::formats::{Damage, Error, Field, Kind, Lineage, Present, Status, Values};
use crate::pipeline::lock;
use crate::{Backend, Board, Flaw, Grade, RecordBatch, RecordReader};
use std::borrow::Cow;
use std::fmt;
use std::sync::Mutex;

pub(crate) struct Verify {
    first: Option<u8>,
    /// Whether each record gets a row. Without, the job only reports.
    each: bool,
    /// Whether the user named the column to check. It is read as the solution, but messages don't call it that.
    is_named: bool,
    /// Only for `--distinct`. Like `puzzles`, it is used in the ordered stage, so nobody waits for its lock.
    seen: Option<Mutex<FingerprintSet>>,
    puzzles: Option<Mutex<PuzzleFile>>,
}

/// Why a record fails the check.
#[derive(Clone, Copy)]
enum Reason {
    Unreadable(Damage),
    UnreadableSolution(Damage),
    Flaw(Flaw),
    First { found: u8, wanted: u8 },
    UnreadablePuzzle { line: u64, damage: Damage },
    NoPuzzle,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(damage) => damage.fmt(f),
            Self::UnreadableSolution(damage) => write!(f, "in the solution: {damage}"),
            Self::Flaw(flaw) => flaw.fmt(f),
            Self::First { found, wanted } => write!(f, "the first cell is {found}, not {wanted}"),
            Self::UnreadablePuzzle { line, damage } => {
                write!(f, "in its puzzle, on line {line} of --puzzles: {damage}")
            }
            Self::NoPuzzle => write!(f, "--puzzles has no puzzle left for this board"),
        }
    }
}

/// A record's board, and the puzzle beside it if there is one.
struct Answer<'a> {
    board: Result<Cow<'a, Board>, Reason>,
    puzzle: Option<&'a Board>,
}

impl<'a> Answer<'a> {
    /// Where a record is a puzzle and a solution, the solution is the board to check.
    #[inline]
    fn of(work: &Work<'a>, record: usize) -> Self {
        let first = &work.puzzles()[record];
        let (board, puzzle) = match work.records.damage(record) {
            Some(damage) => (Err(Reason::Unreadable(damage)), None),
            None if work.chunk().has_solutions() => (
                work.records.solution(record).map(Board::view).map(Cow::Borrowed).map_err(Reason::UnreadableSolution),
                Some(first),
            ),
            None => (Ok(Cow::Borrowed(first)), None),
        };
        Self { board, puzzle }
    }
}

/// What the ordered stage finds out about each record. Either list is empty where its option is not given.
#[derive(Default)]
struct LookedUp {
    is_repeat: Vec<bool>,
    puzzles: Vec<Result<Board, Reason>>,
}

impl Verify {
    pub(crate) fn new(
        first: Option<u8>,
        each: bool,
        distinct: bool,
        is_named: bool,
        puzzles: Option<RecordReader>,
    ) -> Self {
        let puzzles = puzzles.map(|reader| PuzzleFile { reader, batch: RecordBatch::new(), next: 0, taken: 0 });
        Self { first, each, is_named, seen: distinct.then(Mutex::default), puzzles: puzzles.map(Mutex::new) }
    }

    /// After the run: how many records `--puzzles` has in all, and the warnings about it.
    pub(crate) fn finish_puzzles(&self) -> Result<Option<(u64, Vec<String>)>, Error> {
        let Some(mut puzzles) = self.puzzles.as_ref().map(lock) else { return Ok(None) };
        while puzzles.next()?.is_some() {}
        Ok(Some((puzzles.taken, puzzles.reader.warnings())))
    }

    fn look_up(&self, work: &Work<'_>, out: &mut Results<'_>) -> Result<LookedUp, Error> {
        let (records, mut found) = (0..work.records.len(), LookedUp::default());
        if self.seen.is_none() && self.puzzles.is_none() {
            return Ok(found);
        }
        let fingerprint = |record| Answer::of(work, record).board.ok().map(|board| Fingerprint::of(&board));
        let fingerprints: Vec<_> = records.clone().filter(|_| self.seen.is_some()).map(fingerprint).collect();
        out.in_order(|| {
            if let Some(mut seen) = self.seen.as_ref().map(lock) {
                found.is_repeat.extend(fingerprints.iter().map(|it| it.is_some_and(|it| !seen.insert(it))));
            }
            if let Some(mut puzzles) = self.puzzles.as_ref().map(lock) {
                for _ in records {
                    found.puzzles.push(puzzles.next()?.unwrap_or(Err(Reason::NoPuzzle)));
                }
            }
            Ok(found)
        })?
    }

    #[inline]
    fn judge(&self, answer: &Answer<'_>, listed_puzzle: Option<&Result<Board, Reason>>) -> Result<(), Reason> {
        let board = answer.board.as_ref().map_err(|&reason| match reason {
            Reason::UnreadableSolution(damage) if self.is_named => Reason::Unreadable(damage),
            _ => reason,
        })?;
        answer
            .puzzle
            .map_or_else(|| board.verify(), |puzzle| board.verify_solution_of(puzzle))
            .map_err(Reason::Flaw)?;
        if let Some(&puzzle) = listed_puzzle {
            board.verify_solution_of(&puzzle?).map_err(Reason::Flaw)?;
        }
        match (board.cells()[0], self.first) {
            (found, Some(wanted)) if found != wanted => Err(Reason::First { found, wanted }),
            _ => Ok(()),
        }
    }
}

impl RecordJob for Verify {
    type Scratch = Option<Grader>;

    fn scratch(&self, backend: Backend) -> Option<Grader> {
        self.each.then(|| Grader::new(backend))
    }

    fn fields(&self) -> Vec<Field> {
        let [blanks, right, changed] = ["blanks", "right", "changed"].map(|name| Field::detail(name, Kind::Number));
        vec![Field::context("board", Kind::Board), blanks, right, changed, Field::answer("status", Kind::Word)]
    }

    fn takes_turns(&self) -> bool {
        self.seen.is_some() || self.puzzles.is_some()
    }

    fn work(&self, grader: &mut Option<Grader>, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let LookedUp { is_repeat, puzzles } = self.look_up(work, out)?;
        let mut statuses = vec![Status::Ok; work.records.len()];
        for (record, status) in statuses.iter_mut().enumerate() {
            let answer = Answer::of(work, record);
            if let Err(reason) = self.judge(&answer, puzzles.get(record)) {
                let is_unreadable = answer.board.is_err() || matches!(reason, Reason::UnreadablePuzzle { .. });
                *status = if self.each && is_unreadable { Status::Invalid } else { Status::Wrong };
                out.report_as(work, record, *status, || reason);
            }
            if is_repeat.get(record) == Some(&true) {
                out.report_as(work, record, Status::Repeated, || "repeats an earlier board");
            }
        }
        grader.as_mut().map_or(Ok(()), |grader| write_grades(grader, work, &puzzles, &statuses, out))
    }
}

fn write_grades(
    grader: &mut Grader,
    work: &Work<'_>,
    listed: &[Result<Board, Reason>],
    statuses: &[Status],
    out: &mut Results<'_>,
) -> Result<(), Error> {
    let (mut boards, mut has_board, mut puzzles) = (Vec::new(), Vec::new(), Vec::new());
    for record in 0..statuses.len() {
        let Answer { board, puzzle } = Answer::of(work, record);
        has_board.push(board.is_ok());
        boards.push(board.map_or(Board::EMPTY, Cow::into_owned));
        puzzles.push(listed.get(record).map_or(puzzle, |listed| listed.as_ref().ok()));
    }
    let mut grades = vec![Grade::default(); statuses.len()];
    grader.grade(|record| (has_board[record].then_some(&boards[record]), puzzles[record]), &mut grades, out.cancel)?;

    let figures: [fn(&Grade) -> Option<u8>; 3] = [|it| it.blanks, |it| it.right, |it| it.changed];
    let figures: [(Vec<u64>, Vec<bool>); 3] =
        figures.map(|figure| grades.iter().map(figure).map(|it| (it.map_or(0, u64::from), it.is_some())).unzip());
    let mut columns = vec![(Values::boards(&boards), Present::Where(&has_board))];
    columns.extend(figures.iter().map(|(numbers, is_known)| (Values::Numbers(numbers), Present::Where(is_known))));
    columns.push((Values::Statuses, Present::Always));
    out.write(&columns, statuses, Lineage::From(0))
}

/// The file of `--puzzles`, read a record at a time: its batches end elsewhere than the chunks of the boards.
struct PuzzleFile {
    reader: RecordReader,
    batch: RecordBatch,
    next: usize,
    taken: u64,
}

impl PuzzleFile {
    fn next(&mut self) -> Result<Option<Result<Board, Reason>>, Error> {
        if self.next == self.batch.len() {
            self.next = 0;
            if !self.reader.read(&mut self.batch)? {
                return Ok(None);
            }
        }
        let record = self.next;
        (self.next, self.taken) = (record + 1, self.taken + 1);
        Ok(Some(match self.batch.records.damage(record) {
            Some(damage) => Err(Reason::UnreadablePuzzle { line: self.batch.line(record), damage }),
            None => Ok(self.batch.puzzles()[record]),
        }))
    }
}
