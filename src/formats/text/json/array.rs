//! The fast path for a board that is a JSON array, flat or nested: it is spaced like the first, with any cells.

use std::hint::select_unpredictable;

use super::board::{self, cell_spans};
use crate::Board;
use crate::formats::text::stencil::Stencil;
use crate::simd::first_of;

/// The brackets, commas and spaces of an array of 81 cells.
#[derive(Clone, Debug)]
pub(super) struct Array {
    /// For arrays in which every cell is a bare digit.
    digits: Stencil,
    /// What stands before each cell, and after the last.
    joints: [Joint; 82],
    /// Whether a bracket follows the last cell of each row at once.
    has_rows: bool,
}

/// Up to eight bytes, held in a word so that comparing them takes no loop.
#[derive(Clone, Copy, Debug)]
struct Joint {
    bytes: u64,
    mask: u64,
    len: usize,
}

impl Joint {
    fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; 8];
        bytes.get_mut(..text.len())?.copy_from_slice(text);
        Some(Self { bytes: u64::from_le_bytes(bytes), mask: u64::MAX >> (64 - 8 * text.len()), len: text.len() })
    }
}

/// More than an array takes: each cell has four bytes at most, and each joint eight.
const MAX_BYTES: usize = 1 << 10;

/// The text that an array is looked for in, with room to load a word at its very end.
type Window = [u8; MAX_BYTES + 8];

impl Array {
    /// `value` is an array that holds a board.
    pub(super) fn new(value: &str) -> Option<Self> {
        let (mut joints, mut plain, mut holes, mut at) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for span in cell_spans(value).chain(std::iter::once(value.len()..value.len())) {
            let joint = &value.as_bytes()[at..span.start];
            joints.push(Joint::new(joint)?);
            plain.extend_from_slice(joint);
            if !span.is_empty() {
                holes.push(plain.len());
                plain.push(b'0');
            }
            at = span.end;
        }
        board::read(value)?.0.ok()?;
        let joints: [Joint; 82] = joints.try_into().ok()?;
        let has_rows = (1..9).all(|row| joints[9 * row].bytes as u8 == b']');
        Some(Self { digits: Stencil::new(&plain, holes.into_iter())?, joints, has_rows })
    }

    /// Reads the array that `text` starts with, if it fits, and returns its length.
    #[inline(always)]
    pub(super) fn read(&self, text: &[u8], board: &mut Board) -> Option<usize> {
        if let Some(read) = self.digits.read(text, b'0') {
            *board = read;
            return Some(self.digits.len());
        }
        match text.first_chunk() {
            Some(text) => self.read_cells(text, board),
            None => {
                let mut padded = [0; size_of::<Window>()];
                padded[..text.len()].copy_from_slice(text);
                self.read_cells(&padded, board)
            }
        }
    }

    /// Reads cells of any spelling. Each cell has to wait for the length of the one before it, so where brackets show
    /// the starts of the rows, the nine rows are read side by side.
    fn read_cells(&self, text: &Window, board: &mut Board) -> Option<usize> {
        if !self.has_rows {
            return self.read_runs(text, [0], board);
        }
        let (mut starts, mut from) = ([0; 9], 0);
        for start in &mut starts[1..] {
            *start = from + first_of([b']'], &text[from..MAX_BYTES])?;
            from = *start + 1;
        }
        self.read_runs(text, starts, board)
    }

    /// Reads `N` equal runs of cells that are `5`, `"5"`, `"."`, `""`, `-1` or `null`. Each run must end where the next
    /// starts. Which spelling comes next can't be predicted, so there is no branch.
    fn read_runs<const N: usize>(&self, text: &Window, starts: [usize; N], board: &mut Board) -> Option<usize> {
        let word = |at: usize| text[at % MAX_BYTES..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        let (mut ends, mut differences) = (starts, 0);
        for step in 0..81 / N {
            for (run, at) in ends.iter_mut().enumerate() {
                let cell = run * (81 / N) + step;
                let joint = &self.joints[cell];
                differences |= (word(*at) ^ joint.bytes) & joint.mask;
                let token = word(*at + joint.len) as u32;
                let key = select_unpredictable(token as u8 == b'"', 0x80 | (token >> 8) as u8, token as u8);
                let Spelling { bytes, mask, value, len } = SPELLINGS[usize::from(key)];
                differences |= u64::from((token ^ bytes) & mask);
                (board.0[cell], *at) = (value, *at + joint.len + usize::from(len));
            }
        }
        let (end, last) = (ends[N - 1], self.joints[81]);
        differences |= (word(end) ^ last.bytes) & last.mask;
        (differences == 0 && ends[..N - 1] == starts[1..]).then_some(end + last.len)
    }
}

/// One way to write a cell.
#[derive(Clone, Copy)]
struct Spelling {
    bytes: u32,
    mask: u32,
    value: u8,
    len: u8,
}

/// By a cell's first byte or, from 128 on, by the second where the first is a quote.
static SPELLINGS: [Spelling; 256] = {
    const fn spelling(bytes: [u8; 4], len: u8, value: u8) -> Spelling {
        Spelling { bytes: u32::from_le_bytes(bytes), mask: u32::MAX >> (32 - 8 * len), value, len }
    }
    // No cell that starts with another byte can equal this one.
    let mut spellings = [spelling(*b"null", 4, 0); 256];
    let mut digit = 0;
    while digit <= 9 {
        let byte = b'0' + digit;
        spellings[byte as usize] = spelling([byte, 0, 0, 0], 1, digit);
        spellings[0x80 | byte as usize] = spelling([b'"', byte, b'"', 0], 3, digit);
        digit += 1;
    }
    spellings[b'-' as usize] = spelling(*b"-1\0\0", 2, 0);
    spellings[0x80 | b'.' as usize] = spelling(*b"\".\"\0", 3, 0);
    spellings[0x80 | b'"' as usize] = spelling(*b"\"\"\0\0", 2, 0);
    spellings
};
