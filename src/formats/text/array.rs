//! The hole of a [template](super::fast::Template) for a board that is a JSON array, flat or nested: it is spaced like
//! the first, with any cells.

use std::hint::select_unpredictable;

use super::fast::Stencil;
use super::notation::{Notation, Spelling};
use crate::simd::first_of;

/// The brackets, commas and spaces of an array of cells.
#[derive(Clone, Debug)]
pub(super) struct Array {
    /// For arrays in which every cell is a bare digit.
    digits: Stencil,
    /// For the others, if they are 9×9 and all cells of a row are parted alike.
    rows: Option<Rows>,
}

impl Array {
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
        Some(Self { digits: Stencil::new(&plain, &holes, b'0')?, rows: joints.try_into().ok().and_then(Rows::new) })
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
struct Rows {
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

impl Rows {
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
