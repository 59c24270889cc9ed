//! Everything that reading an input yields, in a form that can be compared: for the tests and the fuzzer.

use std::io::{self, Cursor, Read};

use super::{Input, InputOptions};
use crate::formats::error::Error;
use crate::formats::text::{Damage, Keep, Records, Rewrite};
use crate::formats::{Format, Status, Style, Value};
use crate::random::Random;
use crate::{Backend, Board};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Transcript {
    pub(crate) puzzles: Vec<Result<Board, Damage>>,
    pub(crate) solutions: Vec<Result<Board, Damage>>,
    /// From 1.
    pub(crate) lines: Vec<u64>,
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
        while let Some(chunk) = input.next_chunk(target, &|| true)? {
            chunk.parse(&mut records);
            let mut appending = chunk.kept(&records, &writer, Keep::Appending(&["clues"]));
            let mut rewriting = chunk.kept(&records, &writer, Keep::Records);
            for (index, puzzle) in records.puzzles.iter().enumerate() {
                let (fault, solution) = (records.damage(index), records.solution(index));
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
            line += records.lines;
        }
        Ok(())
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

/// Panics unless `bytes` read the same in one chunk as in small ones, and unless the form that each beginning of them
/// settles on is the form of the whole.
pub(crate) fn assert_cuts_change_nothing(bytes: &[u8], piece: usize, target: usize) {
    let whole = Transcript::of_pipe(bytes, 1 << 30, 4 * bytes.len()).ok();
    let cut = Transcript::of_pipe(bytes, piece, target).ok();
    assert!(whole == cut, "{:?}\nwhole: {whole:?}\ncut: {cut:?}", String::from_utf8_lossy(bytes));

    let form = |head, at_end| format!("{:?}", crate::formats::text::recognise(head, at_end, None));
    let early = form(&bytes[..(piece * target) % (bytes.len() + 1)], false);
    if early != "Ok(NeedMore)" {
        assert_eq!(early, form(bytes, true), "{:?}", String::from_utf8_lossy(bytes));
    }
}
