//! Everything that reading an input yields, in a form that can be compared: for the tests and the fuzzer.

use super::vote::{Outcome, vote};
use super::{Keep, Plan, Rewrite, TextInput, Unwrapped};
use crate::Backend;
use crate::board::Transform;
use crate::formats::batch::{Status, Value};
use crate::formats::damage::Damage;
use crate::formats::error::Error;
use crate::formats::format::Format;
use crate::formats::input::{Chunk, InputOptions};
use crate::formats::records::{Records, Skipped};
use crate::formats::style::Style;
use crate::random::Random;
use std::io::{self, Cursor, Read};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Transcript {
    pub(crate) puzzles: Vec<Result<Vec<u8>, Damage>>,
    pub(crate) solutions: Vec<Result<Vec<u8>, Damage>>,
    /// From 1.
    pub(crate) lines: Vec<u64>,
    pub(crate) skipped: Skipped,
    /// The kept lines, with each record's number of clues added.
    pub(crate) appended: Vec<u8>,
    /// The kept lines, with each 9×9 board in the one [`disguise`].
    pub(crate) rewritten: Vec<u8>,
}

impl Transcript {
    /// Reads `bytes` as from a pipe that delivers up to `piece` bytes at a time, in chunks of about `target`.
    pub(crate) fn of_pipe(bytes: &[u8], piece: usize, target: usize) -> Result<Self, Error> {
        let pipe = Trickle { bytes: Cursor::new(bytes.to_vec()), piece, random: Random::keyed(&[piece as u64]) };
        let options = InputOptions { solutions: true, ..Default::default() };
        let mut transcript = Self::default();
        transcript.read(TextInput::new("<memory>", Unwrapped::of_reader(pipe, &options)?, &options)?, target)?;
        Ok(transcript)
    }

    /// Adds all of `input`.
    pub(crate) fn read(&mut self, mut input: TextInput, target: usize) -> Result<(), Error> {
        let (style, transform) = (Style::new(Format::Line, None, false, Backend::default()), disguise());
        let disguised = |board: &[u8]| transform.apply(crate::Board::view(board)).0;
        let (mut records, mut line) = (Records::default(), 1);
        while let Some(chunk) = input.next(target, &|| true)? {
            chunk.parse(&mut records)?;
            let mut appending = chunk.kept(&records, &style, Keep::Appending(&["clues"]));
            let mut rewriting = chunk.kept(&records, &style, Keep::Records { adds_rules: false });
            for record in 0..records.len() {
                let (puzzle, damage, solution) =
                    (records.puzzle(record), records.damage(record), records.solution(record));
                self.puzzles.push(damage.map_or(Ok(puzzle.to_vec()), Err));
                self.solutions.push(solution.map(<[u8]>::to_vec));
                self.lines.push(line + records.line(record));
                let status = if damage.is_some() { Status::Invalid } else { Status::Ok };
                let clues = Value::Number(puzzle.iter().filter(|&&cell| cell != 0).count() as u64);
                appending.append(record, &[clues], status, &mut self.appended);
                chunk.fields(&records, record, &mut |_| {});
                if damage.is_none() && records.side() == 9 {
                    let (puzzle, solution) = (&disguised(puzzle), solution.ok().map(disguised));
                    let new =
                        Rewrite { puzzle, solution: solution.as_ref().map(|it| &it[..]), transform: Some(&transform) };
                    rewriting.copy(record, new, &mut self.rewritten);
                }
            }
            appending.finish(&mut self.appended);
            rewriting.finish(&mut self.rewritten);
            self.skipped.extend(&records.skipped, line - 1);
            line += records.lines;
        }
        Ok(())
    }
}

pub(crate) fn disguise() -> Transform {
    Transform::random(&mut Random::keyed(&[1]))
}

struct Trickle {
    bytes: Cursor<Vec<u8>>,
    piece: usize,
    random: Random,
}

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(1 + self.random.below(self.piece));
        self.bytes.read(&mut buffer[..len])
    }
}

/// Panics unless `bytes` read the same in one chunk as in small ones, or fail for the same cause.
pub(crate) fn assert_cuts_change_nothing(bytes: &[u8], piece: usize, target: usize) {
    let read = |piece, target| Transcript::of_pipe(bytes, piece, target).map_err(|it| (it.kind(), it.to_string()));
    let (whole, cut) = (read(1 << 30, 4 * bytes.len()), read(piece, target));
    assert!(whole == cut, "{:?}\nwhole: {whole:?}\ncut: {cut:?}", String::from_utf8_lossy(bytes));
}

/// The plan for `text`, unless that is a document or is refused.
pub(crate) fn plan_of(text: &[u8], solutions: bool) -> Option<Plan> {
    let Ok(Outcome::Plan(plan)) = vote(text, true, &InputOptions { solutions, ..Default::default() }) else {
        return None;
    };
    Some(*plan)
}

/// Panics unless the fast paths of `backend` read `text` as the general parser does.
pub(crate) fn assert_fast_paths_change_nothing(plan: &Plan, text: &[u8], backend: Backend) {
    let [fast, general] = [Some(backend), None].map(|backend| {
        let mut records = Records::default();
        Plan { backend, ..plan.clone() }.parse(text, 0, &mut records);
        let readable = (0..records.len()).filter(|&record| records.damage(record).is_none());
        let rules: Vec<_> = readable.map(|record| records.rules(record).clone()).collect();
        let extents: Vec<_> = (0..records.len()).map(|record| records.extents.get(record)).collect();
        let Records { puzzles, solutions, damaged, damaged_solutions, lines, skipped, first_unlike, .. } = records;
        (damaged, damaged_solutions, lines, skipped, extents, rules, first_unlike, puzzles, solutions)
    });
    assert!(fast == general, "{:?}\nfast: {fast:?}\ngeneral: {general:?}", String::from_utf8_lossy(text));
}
