//! The two fast paths. Nearly every record is an earlier one with other cells in it, so each compares the text with a
//! record of the head. They take only what the general parser would read the same, and stop at anything else.

use std::ops::Range;

use super::array::Array;
use super::json::{self, JsonLines};
use super::lines::line_end_len;
use super::notation::{FOREIGN, Notation, Spelling};
use super::plan::{Access, Parser, Plan};
use super::table::{Table, content, fields};
use super::variants::{is_rule_word, may_be_rule_word};
use crate::formats::characters::{decode, map};
use crate::formats::records::{Extent, Records};
use crate::simd::first_of;
use crate::{Backend, Rules};

/// A text of fixed length, with a hole of one byte for each cell: a grid, or an array.
#[derive(Clone, Debug)]
pub(super) struct Stencil {
    text: Vec<u8>,
    /// Zero at the holes, and all ones elsewhere.
    mask: Vec<u8>,
    holes: Vec<u16>,
    blank: u8,
    /// Whether one byte follows each cell, so that the cells can be gathered a vector at a time.
    is_spaced: bool,
}

impl Stencil {
    /// `holes` are places in `text`. Only digits and `blank` may fill them.
    pub(super) fn new(text: &[u8], holes: &[usize], blank: u8) -> Option<Self> {
        let mut mask = vec![u8::MAX; text.len()];
        holes.iter().for_each(|&hole| mask[hole] = 0);
        let is_spaced = holes.windows(2).all(|pair| pair[1] - pair[0] == 2);
        let holes = holes.iter().map(|&hole| u16::try_from(hole).ok()).collect::<Option<_>>()?;
        Some(Self { text: text.to_vec(), mask, holes, blank, is_spaced })
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    /// Reads the board that `text` starts with, and says whether it fits.
    #[inline(always)]
    pub(super) fn read(&self, text: &[u8], notation: &Notation, board: &mut [u8]) -> bool {
        let Some(text) = text.get(..self.len()).filter(|text| self.fits(text)) else { return false };
        let Some(holes) = self.holes.as_chunks::<81>().0.first().filter(|_| is_classic(notation)) else {
            return board.iter_mut().zip(&self.holes).all(|(cell, &hole)| {
                let byte = text[usize::from(hole)];
                *cell = notation.class(byte);
                *cell < FOREIGN && (*cell != 0 || byte == self.blank)
            });
        };
        let cells = match text[usize::from(holes[0])..].as_chunks().0.first_chunk() {
            Some(pairs) if self.is_spaced => map(pairs, |pair| u16::from_le_bytes(pair) as u8),
            _ => {
                // Through memory, which is faster than inserting single bytes into vectors.
                let mut cells = [0; 81];
                for (cell, &hole) in cells.iter_mut().zip(holes) {
                    *cell = text[usize::from(hole)];
                }
                cells
            }
        };
        decode(&cells, self.blank).map(|read| board.copy_from_slice(&read.0)).is_some()
    }

    #[inline(always)]
    fn fits(&self, text: &[u8]) -> bool {
        if text.len() < 32 {
            return text.iter().zip(&self.text).zip(&self.mask).all(|((byte, own), mask)| (byte ^ own) & mask == 0);
        }
        let mut differences = [0; 32];
        // The last block overlaps the one before it, so that there is no scalar tail.
        for block in 0..text.len().div_ceil(32) {
            let start = (32 * block).min(text.len() - 32);
            let (text, own, mask) = (&text[start..][..32], &self.text[start..][..32], &self.mask[start..][..32]);
            for lane in 0..32 {
                differences[lane] |= (text[lane] ^ own[lane]) & mask[lane];
            }
        }
        let mut differs = false;
        for difference in differences {
            differs |= difference != 0;
        }
        !differs
    }
}

/// Whether the vectorised [`decode`] reads this notation.
#[inline(always)]
fn is_classic(notation: &Notation) -> bool {
    notation.side == 9 && notation.spelling == Spelling::Digits && notation.class(b'0') == 0
}

/// A line of literal text with holes of varying length. It serves tables and JSON Lines alike.
#[derive(Clone, Debug)]
pub(super) struct Template {
    /// Each hole, with the text before it.
    holes: Vec<(Vec<u8>, Hole)>,
    end: Vec<u8>,
    /// The fields that name rules are literal text, so all lines that fit have the same.
    rules: Rules,
}

#[derive(Clone, Debug)]
enum Hole {
    /// A character for each cell, or else an array.
    Board { is_solution: bool, array: Option<Box<Array>> },
    /// A table's field. Without a header, it must be a number or one of these words, or it may say something.
    Field { delimiter: u8, harmless: Option<Vec<Vec<u8>>> },
    /// A JSON value that has no fields.
    Value,
}

impl Template {
    /// The template of a table's readable `line`, which has these rules. The `others` show what words are usual.
    pub(super) fn of_table(table: &Table, plan: &Plan, line: &[u8], others: &[&[u8]], rules: &Rules) -> Option<Self> {
        let spans: Vec<_> = fields(line, table.delimiter).collect();
        let values = |line| fields(line, table.delimiter).map(move |field| &line[content(line, field)]);
        let is_free = table.header.is_none();
        let has_rule_word = is_free && values(line).any(is_rule_word);
        let words = others.iter().flat_map(|line| values(line)).filter(|it| may_be_rule_word(it) && !is_rule_word(it));
        let mut harmless: Vec<Vec<u8>> = words.map(<[u8]>::to_vec).collect();
        harmless.sort();
        harmless.dedup();
        harmless.truncate(16);
        let mut holes = Vec::new();
        for (column, span) in spans.iter().enumerate() {
            let (value, places) = (content(line, span.clone()), &table.places);
            let is_solution = places.solution.is_some_and(|place| place.column == column);
            let is_packed = value.len() == plan.notation.area() && places.puzzle.access != Access::Cells;
            let names_rules = places.rules.contains(&column)
                || (has_rule_word && (value.is_empty() || is_rule_word(&line[value.clone()])));
            if is_packed && (column == places.puzzle.column || is_solution) {
                holes.push((value, Hole::Board { is_solution, array: None }));
            } else if column == places.puzzle.column || (is_solution && plan.wants_solutions) {
                return None;
            } else if !names_rules && table.struck != Some(column) {
                let harmless = (is_free && !places.is_board(column)).then(|| harmless.clone());
                holes.push((span.clone(), Hole::Field { delimiter: table.delimiter?, harmless }));
            }
        }
        let has_solution = table.places.solution.is_none_or(|place| place.column < spans.len());
        (spans.len() == table.width && has_solution).then(|| Self::new(line, holes, plan, rules))?
    }

    /// The template of a readable `line` of JSON Lines, which has these rules.
    pub(super) fn of_json(lines: &JsonLines, plan: &Plan, line: &[u8], rules: &Rules) -> Option<Self> {
        let (mut holes, mut boards, places) = (Vec::new(), 0, &lines.places);
        let walked = json::for_each_field(line, &mut Vec::new(), &mut |field| {
            let is_solution = places.solution.is_some_and(|place| lines.paths[place.column] == field.path);
            let is_puzzle = lines.paths[places.puzzle.column] == field.path;
            let (span, is_read) = (field.value.clone(), is_puzzle || (is_solution && plan.wants_solutions));
            let array = || Array::new(&line[span.clone()], &plan.notation).map(Box::new);
            let board = match line[span.start] {
                _ if field.has_fields || !(is_puzzle || is_solution) => None,
                b'"' if span.len() == plan.notation.area() + 2 => Some((span.start + 1..span.end - 1, None)),
                b'[' if plan.notation.try_read(&line[span.clone()], &mut plan.notation.new_board()) => {
                    array().map(|array| (span.clone(), Some(array)))
                }
                _ => None,
            };
            match board {
                Some((span, array)) => {
                    boards += usize::from(is_read);
                    holes.push((span, Hole::Board { is_solution, array }));
                }
                None if field.has_fields || lines.may_name_rules(&field) => {}
                None => holes.push((span, Hole::Value)),
            }
        });
        let has_nested_rules = places.rules.iter().any(|&column| {
            let prefix = [&lines.paths[column][..], b"."].concat();
            lines.paths.iter().any(|path| path.starts_with(&prefix))
        });
        let needed = 1 + usize::from(plan.wants_solutions && places.solution.is_some());
        (walked.is_ok() && boards == needed && !has_nested_rules).then(|| Self::new(line, holes, plan, rules))?
    }

    fn new(line: &[u8], places: Vec<(Range<usize>, Hole)>, plan: &Plan, rules: &Rules) -> Option<Self> {
        let mut at = 0;
        let with_text =
            |(span, hole): (Range<usize>, _)| (line[std::mem::replace(&mut at, span.end)..span.start].to_vec(), hole);
        let holes = places.into_iter().map(with_text).collect();
        let template = Self { holes, end: line[at..].to_vec(), rules: rules.clone() };
        let has_line_end = |text: &[u8]| memchr::memchr2(b'\n', b'\r', text).is_some();
        let is_plain = !has_line_end(line) && !line.starts_with(b"#") && plan.notation.spelling != Spelling::Marks;
        is_plain.then_some(template)
    }

    /// Reads the lines that fit from `at` on, and returns where the first other one starts.
    pub(super) fn parse(&self, text: &[u8], at: usize, backend: Backend, parser: &mut Parser<'_>) -> usize {
        let notation = &parser.plan.notation;
        let is_bare = matches!(&self.holes[..], [(before, Hole::Board { array: None, .. })] if before.is_empty());
        let has_crlf = line_end_len(text.get(at + 81..).unwrap_or_default()) == 2;
        parser.records.set_rules(&self.rules);
        backend.vectorised(
            #[inline(always)]
            || match is_classic(notation) && matches!(notation.blank, b'.' | b'0') {
                true if is_bare && self.end.is_empty() && has_crlf => bare::<83>(text, at, b"\r\n", parser.records),
                true if is_bare && self.end.is_empty() => bare::<82>(text, at, b"\n", parser.records),
                true => self.parse_lines::<true>(text, at, parser),
                false => self.parse_lines::<false>(text, at, parser),
            },
        )
    }

    #[inline(always)]
    fn parse_lines<const IS_CLASSIC: bool>(&self, text: &[u8], mut at: usize, parser: &mut Parser<'_>) -> usize {
        let Parser { plan, records, puzzle, solution, .. } = parser;
        // On the stack, the compiler knows their length.
        let (mut classic_puzzle, mut classic_solution) = ([0; 81], [0; 81]);
        let boards =
            if IS_CLASSIC { [&mut classic_puzzle[..], &mut classic_solution] } else { [&mut puzzle[..], solution] };
        let [puzzle, solution] = boards;
        while let Some(rest) = self.read::<IS_CLASSIC>(&text[at..], &plan.notation, puzzle, solution)
            && line_end_len(rest) > 0
        {
            let end = text.len() - rest.len();
            records.puzzles.extend(puzzle);
            if records.wants_solutions {
                records.solutions.extend(solution);
            }
            records.extents.push(Extent::new(records.lines, at..end));
            records.lines += 1;
            at = end + line_end_len(rest);
        }
        at
    }

    /// What follows the record that `text` starts with, if that fits.
    #[inline(always)]
    fn read<'a, const IS_CLASSIC: bool>(
        &self,
        mut text: &'a [u8],
        notation: &Notation,
        puzzle: &mut [u8],
        solution: &mut [u8],
    ) -> Option<&'a [u8]> {
        // These may start a comment, or a byte-order mark.
        if matches!(*text.first()?, b'#' | b'%' | b'/' | b'`' | ..=b' ' | 0x7F..) && self.holes[0].0.is_empty() {
            return None;
        }
        for (before, hole) in &self.holes {
            text = strip(text, before)?;
            let len = match hole {
                Hole::Board { is_solution, array } => {
                    let board = if *is_solution { &mut *solution } else { &mut *puzzle };
                    match array {
                        Some(array) => array.read(text, notation, board)?,
                        None if IS_CLASSIC => {
                            board.copy_from_slice(&decode(text.first_chunk()?, b'.')?.0);
                            81
                        }
                        // A board of nothing but blanks may be a drawn line.
                        None => (notation.read_packed(text.get(..board.len())?, board)
                            && board.iter().any(|&it| it != 0))
                        .then_some(board.len())?,
                    }
                }
                Hole::Field { delimiter, harmless } => field_len(text, *delimiter, harmless.as_deref(), notation)?,
                Hole::Value if json::is_container(text) => json::plain_container_len(text)?,
                Hole::Value => json::scalar_end(text, 0).ok()?,
            };
            text = &text[len..];
        }
        strip(text, &self.end)
    }
}

/// Most literal text is a single delimiter, for which a call to compare memory would be too dear.
#[inline(always)]
fn strip<'a>(text: &'a [u8], literal: &[u8]) -> Option<&'a [u8]> {
    match *literal {
        [] => Some(text),
        [only] => text.strip_prefix(&[only]),
        [first, second] => text.strip_prefix(&[first, second]),
        [first, second, third] => text.strip_prefix(&[first, second, third]),
        _ => text.strip_prefix(literal),
    }
}

/// The length of the field that `text` starts with, unless it has a line break or a quote inside it.
#[inline(always)]
fn field_len(text: &[u8], delimiter: u8, harmless: Option<&[Vec<u8>]>, notation: &Notation) -> Option<usize> {
    let len = match text {
        [b'"', rest @ ..] => 2 + first_of(*b"\"\n\r", rest).filter(|&len| rest[len] == b'"')?,
        _ => first_of([delimiter, b'"', b'\n', b'\r'], text)?,
    };
    let is_harmless = |words: &[Vec<u8>]| {
        let value = &text[content(text, 0..len)];
        len < notation.area() && (!may_be_rule_word(value) || words.iter().any(|word| word == value))
    };
    ((len > 0 || delimiter != b' ') && harmless.is_none_or(is_harmless)).then_some(len)
}

/// The template of nearly all big files, spelt out: lines that are 81 cells and a line end.
#[inline(always)]
fn bare<const LEN: usize>(text: &[u8], at: usize, end: &[u8], records: &mut Records) -> usize {
    let (puzzles, lines) = (records.puzzles.boards_mut(), text[at..].as_chunks::<LEN>().0);
    let before = puzzles.len();
    puzzles.reserve(lines.len());
    for line in lines {
        let Some((cells, rest)) = line.split_first_chunk() else { break };
        match decode(cells, b'.') {
            Some(board) if rest == &end[..LEN - 81] => puzzles.push(board),
            _ => break,
        }
    }
    let (count, first) = (puzzles.len() - before, records.lines);
    let place = |index: usize| Extent::new(first + index as u64, at + index * LEN..at + index * LEN + 81);
    records.extents.extend((0..count).map(place));
    records.lines += count as u64;
    at + count * LEN
}
