//! The two fast paths. Nearly every record is an earlier one with other cells in it, so each compares the text with a
//! record of the head. They take only what the general parser would read the same, and stop at anything else.

use super::json::{self, JsonLines};
use super::lines::line_end_len;
use super::notation::{FOREIGN, Notation, Spelling, any_blank};
use super::plan::{Access, Parser, Plan};
use super::table::{Table, content, fields};
use super::variants::{is_rule_word, may_be_rule_word};
use crate::formats::characters::{decode, map};
use crate::formats::records::{Extent, Records};
use crate::simd::first_of;
use crate::{Backend, Rules};
use std::hint::select_unpredictable;
use std::ops::Range;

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
        let Some(text) = text.get(..self.len()) else { return false };
        if !self.fits(text) {
            return false;
        }
        let Some(holes) = self.holes.as_chunks::<81>().0.first().filter(|_| notation.side == 9 && has_digits(notation))
        else {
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
        decode(&cells, self.blank).map(|read| board.copy_from_slice(&read)).is_some()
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

/// Whether the vectorised [`decode`] reads this notation, up to side 9.
#[inline(always)]
fn has_digits(notation: &Notation) -> bool {
    notation.spelling == Spelling::Digits && notation.class(b'0') == 0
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
    Board { is_solution: bool, array: Option<Box<ArrayHole>> },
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
            let array = || ArrayHole::new(&line[span.clone()], &plan.notation).map(Box::new);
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
        let is_usual = has_digits(notation) && matches!(notation.blank, b'.' | b'0');
        parser.records.set_rules(&self.rules);
        backend.vectorised(
            #[inline(always)]
            || match (is_usual, is_bare && self.end.is_empty(), notation.side) {
                (true, true, 4) => bare::<16>(text, at, parser.records),
                (true, true, 6) => bare::<36>(text, at, parser.records),
                (true, true, 8) => bare::<64>(text, at, parser.records),
                (true, true, 9) => bare::<81>(text, at, parser.records),
                (true, false, 9) => self.parse_lines::<true>(text, at, parser),
                _ => self.parse_lines::<false>(text, at, parser),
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
                            board.copy_from_slice(&decode::<81>(text.first_chunk()?, b'.')?);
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

/// The template of nearly all big files, spelt out: lines that are `N` cells and a line end.
#[inline(always)]
fn bare<const N: usize>(text: &[u8], at: usize, records: &mut Records) -> usize {
    match text.get(at + N) {
        Some(b'\r') => bare_ending_in::<N, 2>(*b"\r\n", text, at, records),
        _ => bare_ending_in::<N, 1>(*b"\n", text, at, records),
    }
}

/// The loop waits for memory, and the less it does, the more lines the CPU can wait for at once.
#[inline(always)]
fn bare_ending_in<const N: usize, const END: usize>(
    end: [u8; END],
    text: &[u8],
    at: usize,
    records: &mut Records,
) -> usize {
    let (len, mut puzzles) = (N + END, std::mem::take(&mut records.puzzles));
    let (mut count, mut are_open) = (0, true);
    puzzles.reserve((text.len() - at) / len);
    for (cells, rest) in text[at..].chunks_exact(len).filter_map(<[u8]>::split_first_chunk::<N>) {
        // A small board of nothing but blanks may be a drawn line.
        let Some(cells) = decode(cells, b'.').filter(|it| rest == end && (N == 81 || *it != [0; N])) else { break };
        (count, are_open) = (count + 1, are_open & any_blank(&cells[..N.min(32)]));
        puzzles.push(cells);
    }
    if are_open && records.known_open == records.len() {
        records.known_open += count;
    }
    records.extents.push_even(Extent::new(records.lines, at..at + N), len as u32, count);
    (records.puzzles, records.lines) = (puzzles, records.lines + count as u64);
    at + count * len
}

/// The brackets, commas and spaces of an array of cells.
#[derive(Clone, Debug)]
pub(super) struct ArrayHole {
    /// For arrays in which every cell is a bare digit.
    digits: Stencil,
    /// For the others, if they are 9×9 and all cells of a row are parted alike.
    rows: Option<UnevenRows>,
}

impl ArrayHole {
    /// `value` is an array that holds a board.
    pub(super) fn new(value: &[u8], notation: &Notation) -> Option<Self> {
        let has_usual_blanks = notation.class(b'0') == 0 && notation.blank != b'-';
        if notation.side > 9 || notation.spelling != Spelling::Digits || !has_usual_blanks || !value.is_ascii() {
            return None;
        }
        let (mut joints, mut plain, mut holes, mut at) = (Vec::new(), Vec::new(), Vec::new(), 0);
        let scan = notation.scan(value, |_, _, cell| {
            let quote = usize::from(value[cell.start - 1] == b'"');
            joints.push(value.get(at..cell.start - quote).unwrap_or_default());
            plain.extend_from_slice(joints[joints.len() - 1]);
            holes.push(plain.len());
            plain.push(b'0');
            at = cell.end + quote;
        });
        joints.push(value.get(at..)?);
        plain.extend_from_slice(&value[at..]);
        if scan.words != notation.area() || plain.contains(&b'"') {
            return None;
        }
        Some(Self {
            digits: Stencil::new(&plain, &holes, b'0')?,
            rows: joints.try_into().ok().and_then(UnevenRows::new),
        })
    }

    /// Reads the array that `text` starts with, if it fits, and returns its length.
    #[inline(always)]
    pub(super) fn read(&self, text: &[u8], notation: &Notation, board: &mut [u8]) -> Option<usize> {
        if self.digits.read(text, notation, board) {
            return Some(self.digits.len());
        }
        let (rows, board) = (self.rows.as_ref()?, board.try_into().ok()?);
        match text.first_chunk() {
            Some(text) => rows.read(text, board),
            None => {
                let mut padded = [0; size_of::<Window>()];
                padded[..text.len()].copy_from_slice(text);
                rows.read(&padded, board)
            }
        }
    }
}

/// What an array is made of where its cells differ in length.
#[derive(Clone, Debug)]
struct UnevenRows {
    /// What stands before each row, and after the last.
    joints: [Piece; 10],
    /// Whether a bracket follows the last cell of each row at once.
    are_bracketed: bool,
    /// By its [`key`], each way to write a cell with the comma and spaces after it, and without.
    inner_cells: [Piece; 256],
    last_cells: [Piece; 256],
}

/// Up to eight bytes, held in a word so that comparing them takes no loop.
#[derive(Clone, Copy, Debug)]
struct Piece {
    bytes: u64,
    mask: u64,
    len: u8,
    /// The cell that it spells, if any.
    value: u8,
}

impl Piece {
    fn new(text: &[u8], value: u8) -> Option<Self> {
        let (mut bytes, len) = ([0; 8], text.len() as u8);
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes: u64::from_le_bytes(bytes), mask: u64::MAX >> (64 - 8 * len), len, value })
    }

    /// Moves `at` past this piece, and returns the bits in which the `word` there differs from it.
    #[inline(always)]
    fn pass(&self, word: u64, at: &mut usize) -> u64 {
        *at += usize::from(self.len);
        (word ^ self.bytes) & self.mask
    }
}

/// More than an array takes: each cell has four bytes at most, and each joint eight.
const MAX_BYTES: usize = 1 << 10;

/// The text that an array is looked for in, with room to load a word at its very end.
type Window = [u8; MAX_BYTES + 8];

impl UnevenRows {
    /// `joints` stand before each cell, and after the last.
    fn new(joints: [&[u8]; 82]) -> Option<Self> {
        let comma = joints[1];
        if (0..81).any(|cell| cell % 9 != 0 && joints[cell] != comma) {
            return None;
        }
        let of_rows: Vec<Piece> = joints.iter().step_by(9).map(|joint| Piece::new(joint, 0)).collect::<Option<_>>()?;
        Some(Self {
            joints: of_rows.try_into().ok()?,
            are_bracketed: (1..9).all(|row| joints[9 * row].starts_with(b"]")),
            inner_cells: spellings(comma)?,
            last_cells: spellings(b"")?,
        })
    }

    /// Each cell has to wait for the length of the one before it, so where brackets show the starts of the rows, the
    /// nine rows are read side by side. Each must then end where the next starts.
    fn read(&self, text: &Window, board: &mut [u8; 81]) -> Option<usize> {
        let mut end = 0;
        if self.are_bracketed {
            let (mut starts, mut from) = ([0; 9], 0);
            for start in &mut starts[1..] {
                *start = from + first_of([b']'], &text[from..MAX_BYTES])?;
                from = *start + 1;
            }
            end = self.read_side_by_side(text, 0, starts, board).filter(|ends| ends[..8] == starts[1..])?[8];
        } else {
            for row in 0..9 {
                [end] = self.read_side_by_side(text, row, [end], board)?;
            }
        }
        (self.joints[9].pass(word_at(text, end), &mut end) == 0).then_some(end)
    }

    /// Reads `N` rows from the `first` on, each at its place, and returns their ends. Which spelling comes next can't be
    /// predicted, so there is no branch.
    #[inline(always)]
    fn read_side_by_side<const N: usize>(
        &self,
        text: &Window,
        first: usize,
        mut places: [usize; N],
        board: &mut [u8; 81],
    ) -> Option<[usize; N]> {
        let mut differences = 0;
        for (row, at) in (first..).zip(&mut places) {
            differences |= self.joints[row].pass(word_at(text, *at), at);
        }
        for column in 0..9 {
            let cells = if column < 8 { &self.inner_cells } else { &self.last_cells };
            for (row, at) in (first..).zip(&mut places) {
                let word = word_at(text, *at);
                let cell = &cells[key(word)];
                differences |= cell.pass(word, at);
                board[9 * row + column] = cell.value;
            }
        }
        (differences == 0).then_some(places)
    }
}

#[inline(always)]
fn word_at(text: &Window, at: usize) -> u64 {
    text[at % MAX_BYTES..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
}

/// The first byte of the cell that starts this word or, from 128 on, the second where the first is a quote.
#[inline(always)]
fn key(word: u64) -> usize {
    select_unpredictable(word as u8 == b'"', 0x80 | (word >> 8) as u8, word as u8).into()
}

/// By their keys, the cells `5`, `"5"`, `"."`, `""`, `-1` and `null`, each with this `ending`.
fn spellings(ending: &[u8]) -> Option<[Piece; 256]> {
    let piece = |cell: &[u8], value| Piece::new(&[cell, ending].concat(), value);
    // No cell that has another key can equal this one.
    let mut pieces = [piece(b"null", 0)?; 256];
    let digits = (0..=9).flat_map(|digit| [piece(&[b'0' + digit], digit), piece(&[b'"', b'0' + digit, b'"'], digit)]);
    for piece in digits.chain([&b"-1"[..], b"\".\"", b"\"\""].map(|blank| piece(blank, 0))) {
        pieces[key(piece?.bytes)] = piece?;
    }
    Some(pieces)
}
