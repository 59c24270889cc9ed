//! `verify`: whether boards are finished, keep their puzzles' givens, and differ.

use super::frame::{RecordJob, Results, Work};
use crate::board::Cells;
use crate::dataset::{Fingerprint, FingerprintSet};
use crate::formats::text::has_clues_of;
use crate::formats::{Damage, Error, ErrorKind, Field, Kind, Lineage, Present, Status, Values};
use crate::general::{Grader, check};
use crate::pipeline::lock;
use crate::{Answer, Backend, Cancel, Flaw, Grade, RecordBatch, RecordReader, Rules};
use std::fmt;
use std::sync::Mutex;

/// The most cells that a message names. A player has fewer wrong, and a model's hundreds would fill the screen.
const MOST_NAMED: usize = 30;

pub(crate) struct Verify {
    pub(crate) first: Option<u8>,
    pub(crate) rows: Rows,
    /// Whether the user named the column to check. It is read as the solution, but messages don't call it that.
    pub(crate) is_named: bool,
    /// Whether the boards come as an array, which may hold a model's tokens in place of digits.
    pub(crate) is_array: bool,
    /// Only for `--distinct`. Like `puzzles`, it is used in the ordered stage, so nobody waits for its lock.
    pub(crate) seen: Option<Mutex<FingerprintSet>>,
    pub(crate) puzzles: Option<Mutex<PuzzleFile>>,
}

/// What is written for each record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rows {
    None,
    Statuses,
    /// These take the solution of every puzzle.
    Grades,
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
    OtherRules,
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
            Self::OtherRules => write!(f, "it names other rules than its puzzle in --puzzles does"),
        }
    }
}

/// A record's board, and the puzzle beside it if there is one. Of a puzzle and a solution, the solution is the board.
#[inline]
fn boards_of<'a>(work: &Work<'a>, record: usize) -> (Result<&'a [u8], Reason>, Option<&'a [u8]>) {
    let first = work.records.puzzle(record);
    match work.records.damage(record) {
        Some(damage) => (Err(Reason::Unreadable(damage)), None),
        None if work.records.solutions.is_empty() => (Ok(first), None),
        None => (work.records.solution(record).map_err(Reason::UnreadableSolution), Some(first)),
    }
}

/// What the ordered stage finds out about each record. A list is empty where its option is not given.
struct LookedUp {
    is_repeat: Vec<bool>,
    /// The puzzles of `--puzzles`, and for each its rules, or why its cells mean nothing.
    puzzles: Cells,
    rules: Vec<Result<Rules, Reason>>,
}

impl LookedUp {
    /// A puzzle of `--puzzles` comes before one beside the board. It gives its rules to a board that names none.
    #[inline]
    fn answer<'a>(&'a self, work: &Work<'a>, record: usize) -> Answer<'a> {
        let ((board, beside), own) = (boards_of(work, record), work.records.rules(record));
        let (rules, puzzle) = match self.rules.get(record) {
            Some(Ok(rules)) => (if own.is_default() { rules } else { own }, self.puzzles.get(record)),
            Some(Err(_)) => (own, None),
            None => (own, beside),
        };
        Answer { rules, board: board.ok(), puzzle }
    }
}

impl Verify {
    /// After the run: how many records `--puzzles` has in all, and the warnings about it.
    pub(crate) fn finish_puzzles(&self) -> Result<Option<(u64, Vec<String>)>, Error> {
        let Some(mut puzzles) = self.puzzles.as_ref().map(lock) else { return Ok(None) };
        while puzzles.advance()?.is_some() {}
        Ok(Some((puzzles.taken, puzzles.reader.warnings())))
    }

    fn look_up(&self, work: &Work<'_>, out: &mut Results<'_>) -> Result<LookedUp, Error> {
        let (records, puzzles) = (0..work.records.len(), Cells::new(work.records.side()));
        let mut found = LookedUp { is_repeat: Vec::new(), puzzles, rules: Vec::new() };
        if !self.takes_turns() {
            return Ok(found);
        }
        let fingerprint = |record| boards_of(work, record).0.ok().map(Fingerprint::of_cells);
        let fingerprints: Vec<_> = records.clone().filter(|_| self.seen.is_some()).map(fingerprint).collect();
        out.in_order(|| {
            if let Some(mut seen) = self.seen.as_ref().map(lock) {
                found.is_repeat.extend(fingerprints.iter().map(|it| it.is_some_and(|it| !seen.insert(it))));
            }
            if let Some(mut puzzles) = self.puzzles.as_ref().map(lock) {
                for _ in records {
                    found.rules.push(puzzles.take(&mut found.puzzles)?);
                }
            }
            Ok(found)
        })?
    }

    #[inline]
    fn judge(&self, work: &Work<'_>, found: &LookedUp, record: usize) -> Result<(), Reason> {
        let ((board, beside), own) = (boards_of(work, record), work.records.rules(record));
        let board = board.map_err(|reason| match reason {
            Reason::UnreadableSolution(damage) if self.is_named => Reason::Unreadable(damage),
            _ => reason,
        })?;
        if let Some(listed) = found.rules.get(record) {
            let listed = listed.as_ref().map_err(|&reason| reason)?;
            if own != listed && !own.is_default() && !listed.is_default() {
                return Err(Reason::OtherRules);
            }
            let Answer { rules, puzzle, .. } = found.answer(work, record);
            check(rules, board, puzzle).map_err(Reason::Flaw)?;
            beside.map_or(Ok(()), |beside| check(rules, board, Some(beside))).map_err(Reason::Flaw)?;
        } else {
            check(own, board, beside).map_err(Reason::Flaw)?;
        }
        match (board[0], self.first) {
            (found, Some(wanted)) if found != wanted => Err(Reason::First { found, wanted }),
            _ => Ok(()),
        }
    }
}

impl RecordJob for Verify {
    type Scratch = Grader;

    fn scratch(&self, backend: Backend) -> Grader {
        Grader::new(backend)
    }

    fn fields(&self) -> Vec<Field> {
        let [blanks, right, changed, clashes] =
            ["blanks", "right", "changed", "clashes"].map(|name| Field::detail(name, Kind::Number));
        vec![Field::context("board", Kind::Board), blanks, right, changed, Field::answer("status", Kind::Word), clashes]
    }

    fn takes_rules(&self) -> bool {
        true
    }

    fn takes_turns(&self) -> bool {
        self.seen.is_some() || self.puzzles.is_some()
    }

    fn work(&self, grader: &mut Grader, work: &Work<'_>, out: &mut Results<'_>) -> Result<(), Error> {
        let (found, cancel) = (self.look_up(work, out)?, out.cancel);
        let answers = (0..work.records.len()).map(|record| found.answer(work, record));
        if self.is_array
            && let Some(shift @ (1 | -1)) = Answer::token_shift(answers.clone())
        {
            let (stored, mend) = if shift > 0 { ("plus", "subtract 1 from") } else { ("minus", "add 1 to") };
            let cause = format!("the tokens are shifted, as the array holds each digit {stored} one: {mend} it first");
            return Err(Error::new(ErrorKind::Request, cause));
        }
        let mut statuses = vec![Status::Ok; work.records.len()];
        for (record, status) in statuses.iter_mut().enumerate() {
            if let Err(reason) = self.judge(work, &found, record) {
                let is_unreadable = matches!(
                    reason,
                    Reason::Unreadable(_) | Reason::UnreadableSolution(_) | Reason::UnreadablePuzzle { .. }
                );
                *status = if self.rows != Rows::None && is_unreadable { Status::Invalid } else { Status::Wrong };
                out.report_as(work, record, *status, || match reason {
                    Reason::Flaw(flaw) => describe(flaw, found.answer(work, record), grader, cancel),
                    _ => reason.to_string(),
                });
            }
            if found.is_repeat.get(record) == Some(&true) {
                out.report_as(work, record, Status::Repeated, || "repeats an earlier board");
            }
        }
        let answers: Vec<_> = if self.rows == Rows::Grades { answers.collect() } else { Vec::new() };
        if self.rows == Rows::None { Ok(()) } else { write_rows(grader, &answers, &statuses, out) }
    }
}

/// A flaw, after the cells that hold a wrong digit where somebody is at work on a puzzle that has one solution.
fn describe(flaw: Flaw, Answer { rules, board, puzzle }: Answer<'_>, grader: &mut Grader, cancel: &Cancel) -> String {
    let is_in_play = |&(board, puzzle): &(&[u8], &[u8])| board.contains(&0) || has_clues_of(board, puzzle);
    let mistakes = board.zip(puzzle).filter(is_in_play).map(|boards| grader.mistakes(rules, boards.into(), cancel));
    let (Some(Ok(Some(mistakes))), side) = (mistakes, rules.side()) else { return flaw.to_string() };
    let name = |cell: &usize| format!("r{}c{}", cell / side + 1, cell % side + 1);
    let mut names: Vec<String> = mistakes.iter().take(MOST_NAMED).map(name).collect();
    names.extend((mistakes.len() > MOST_NAMED).then(|| format!("{} more", mistakes.len() - MOST_NAMED)));
    match &names[..] {
        [] => format!("no digit is wrong, but {flaw}"),
        [name] => format!("{name} holds a wrong digit; {flaw}"),
        [names @ .., last] => format!("{} and {last} hold wrong digits; {flaw}", names.join(", ")),
    }
}

/// `answers` is empty if only the statuses are shown.
fn write_rows(
    grader: &mut Grader,
    answers: &[Answer<'_>],
    statuses: &[Status],
    out: &mut Results<'_>,
) -> Result<(), Error> {
    let mut grades = vec![Grade::default(); answers.len()];
    grader.grade(answers, &mut grades, out.cancel)?;
    let (mut boards, has_board) = (Vec::new(), answers.iter().map(|it| it.board.is_some()).collect::<Vec<_>>());
    for (row, answer) in (1..).zip(answers) {
        boards.extend_from_slice(answer.board.unwrap_or_default());
        boards.resize(row * answer.rules.cells(), 0);
    }
    let figures: [fn(&Grade) -> Option<u16>; 4] = [|it| it.blanks, |it| it.right, |it| it.changed, |it| it.clashes];
    let figures: [(Vec<u64>, Vec<bool>); 4] =
        figures.map(|figure| grades.iter().map(figure).map(|it| (it.map_or(0, u64::from), it.is_some())).unzip());
    let [blanks, right, changed, clashes] =
        figures.each_ref().map(|(numbers, is_known)| (Values::Numbers(numbers), Present::Where(is_known)));
    let (board, status) = ((Values::Cells(&boards), Present::Where(&has_board)), (Values::Statuses, Present::Always));
    out.write(&[board, blanks, right, changed, status, clashes], statuses, Lineage::From(0))
}

/// The file of `--puzzles`, read a record at a time: its batches end elsewhere than the chunks of the boards.
pub(crate) struct PuzzleFile {
    reader: RecordReader,
    batch: RecordBatch,
    next: usize,
    taken: u64,
}

impl PuzzleFile {
    /// Its puzzles must have the side of the boards.
    pub(crate) fn new(reader: RecordReader) -> Self {
        Self { reader, batch: RecordBatch::new(), next: 0, taken: 0 }
    }

    /// The next record's place in the batch.
    fn advance(&mut self) -> Result<Option<usize>, Error> {
        if self.next == self.batch.len() {
            self.next = 0;
            if !self.reader.read(&mut self.batch)? {
                return Ok(None);
            }
        }
        (self.next, self.taken) = (self.next + 1, self.taken + 1);
        Ok(Some(self.next - 1))
    }

    /// Adds the next puzzle to `puzzles`, and returns its rules.
    fn take(&mut self, puzzles: &mut Cells) -> Result<Result<Rules, Reason>, Error> {
        let Some(record) = self.advance()? else {
            puzzles.push_filled(0);
            return Ok(Err(Reason::NoPuzzle));
        };
        puzzles.extend(self.batch.records.puzzle(record));
        Ok(match self.batch.records.damage(record) {
            Some(damage) => Err(Reason::UnreadablePuzzle { line: self.batch.line(record), damage }),
            None => Ok(self.batch.records.rules(record).clone()),
        })
    }
}
