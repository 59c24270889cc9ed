//! Everything that reading an input yields, in a form that can be compared: for the tests and the fuzzer.

use std::io::{self, Cursor, Read};

use super::form::Form;
use super::input::{Input, InputOptions};
use super::kept::Keep;
use super::recognise::{Recognised, recognise};
use super::rewrite::Rewrite;
use crate::formats::batch::Value;
use crate::formats::column::Choice;
use crate::formats::damage::Damage;
use crate::formats::doubt::Doubt;
use crate::formats::error::Error;
use crate::formats::format::Format;
use crate::formats::records::Records;
use crate::formats::skipped::Skipped;
use crate::formats::status::Status;
use crate::formats::style::Style;
use crate::random::Random;
use crate::{Backend, Board};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Transcript {
    pub(crate) puzzles: Vec<Result<Board, Damage>>,
    pub(crate) solutions: Vec<Result<Board, Damage>>,
    /// From 1.
    pub(crate) lines: Vec<u64>,
    pub(crate) skipped: Skipped,
    /// The first of each kind.
    pub(crate) doubts: Vec<Doubt>,
    /// The kept lines, with each record's number of clues added.
    pub(crate) appended: Vec<u8>,
    /// The kept lines, with each board turned by half a circle.
    pub(crate) rewritten: Vec<u8>,
}

impl Transcript {
    /// Reads `bytes` as from a pipe that delivers up to `piece` bytes at a time, in chunks of about `target`.
    pub(crate) fn of_pipe(bytes: &[u8], piece: usize, target: usize) -> Result<Self, Error> {
        let pipe = Trickle { bytes: Cursor::new(bytes.to_vec()), piece, random: Random::keyed(&[piece as u64]) };
        let mut transcript = Self::default();
        transcript.read(
            Input::from_reader("<memory>", pipe, &InputOptions { solutions: true, ..Default::default() })?,
            target,
        )?;
        Ok(transcript)
    }

    /// Adds all of `input`.
    pub(crate) fn read(&mut self, mut input: Input, target: usize) -> Result<(), Error> {
        let writer = Style::new(Format::Line, None, false, Backend::default());
        let (mut records, mut line) = (Records::default(), 1);
        self.note(input.doubts().iter().copied());
        while let Some(chunk) = input.next_chunk(target, &|| true)? {
            chunk.parse(&mut records);
            let mut appending = chunk.kept(&records, &writer, Keep::Appending(&["clues"]));
            let mut rewriting = chunk.kept(&records, &writer, Keep::Records);
            for (index, puzzle) in records.puzzles.boards().iter().enumerate() {
                let (fault, solution) = (records.damage(index), records.solution(index).map(crate::Board::view));
                self.puzzles.push(fault.map_or(Ok(*puzzle), Err));
                self.solutions.push(solution.copied());
                self.lines.push(line + records.line(index));
                let status = if fault.is_some() { Status::Invalid } else { Status::Ok };
                appending.append(index, puzzle, &[Value::Number(puzzle.clues() as u64)], status, &mut self.appended);
                if fault.is_none() {
                    let (puzzle, solution) = (&turned(puzzle), solution.ok().map(turned));
                    let new = Rewrite { puzzle, solution: solution.as_ref(), transform: None };
                    rewriting.rewrite(index, new, &mut self.rewritten);
                }
            }
            appending.finish(&mut self.appended);
            rewriting.finish(&mut self.rewritten);
            self.skipped.extend(&records.skipped, line - 1);
            self.note(records.doubts.iter().map(|&(doubt, _)| doubt));
            line += records.lines;
        }
        Ok(())
    }

    fn note(&mut self, doubts: impl Iterator<Item = Doubt>) {
        for doubt in doubts {
            if !self.doubts.iter().any(|known| known.is_same_kind(doubt)) {
                self.doubts.push(doubt);
            }
        }
        // Within a chunk, they come by kind rather than by line.
        self.doubts.sort_by_key(Doubt::to_string);
    }
}

pub(crate) fn turned(board: &Board) -> Board {
    let mut cells = board.0;
    cells.reverse();
    Board(cells)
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

/// Panics unless `bytes` read the same in one chunk as in small ones, or fail for the same cause, and unless the form
/// that a beginning of them settles on is the form of the whole.
pub(crate) fn assert_cuts_change_nothing(bytes: &[u8], piece: usize, target: usize) {
    let read = |piece, target| Transcript::of_pipe(bytes, piece, target).map_err(|it| (it.kind(), it.to_string()));
    let (whole, cut) = (read(1 << 30, 4 * bytes.len()), read(piece, target));
    assert!(whole == cut, "{:?}\nwhole: {whole:?}\ncut: {cut:?}", String::from_utf8_lossy(bytes));

    let form = |head, at_end| recognise(head, at_end, &Choice::default());
    let early = form(&bytes[..(piece * target) % (bytes.len() + 1)], false);
    if !matches!(early, Ok(Recognised::NeedMore)) {
        assert_eq!(format!("{early:?}"), format!("{:?}", form(bytes, true)), "{:?}", String::from_utf8_lossy(bytes));
    }
}

/// The form of `text`, unless that is a document or is refused.
pub(crate) fn form_of(text: &[u8]) -> Option<Form> {
    let Ok(Recognised::Text(form)) = recognise(text, true, &Choice::default()) else { return None };
    Some(*form)
}

/// Panics unless the fast paths of `backend` read `text` as the general parser does, with solutions and without.
pub(crate) fn assert_fast_paths_change_nothing(form: &Form, text: &[u8], backend: Backend) {
    for solutions in [false, true] {
        let [fast, general] = [Some(backend), None].map(|backend| {
            let mut records = Records::default();
            form.parse(text, 0, solutions, backend, &mut records);
            // A grid's extent is only a place to start from.
            let extents = if form.is_lines() { records.extents.clone() } else { Vec::new() };
            let places: Vec<_> = (0..records.len()).map(|it| (records.line(it), records.offset(it))).collect();
            let Records { puzzles, solutions, damaged, damaged_solutions, lines, skipped, doubts, .. } = records;
            (puzzles, solutions, damaged, damaged_solutions, lines, skipped, doubts, extents, places)
        });
        assert!(fast == general, "{:?}\nfast: {fast:?}\ngeneral: {general:?}", String::from_utf8_lossy(text));
    }
}
