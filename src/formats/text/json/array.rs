//! The fast path for a board that is a JSON array, flat or nested: it is spaced like the first, with any cells.

use std::hint::select_unpredictable;

use super::board::{self, cell_spans};
use crate::Board;
use crate::formats::text::stencil::Stencil;

/// The brackets, commas and spaces of an array of 81 cells.
#[derive(Clone, Debug)]
pub(super) struct Array {
    /// For arrays in which every cell is a bare digit.
    digits: Stencil,
    /// What stands before each cell, and after the last.
    joints: [Joint; 82],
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
        Some(Self { digits: Stencil::new(&plain, holes.into_iter())?, joints: joints.try_into().ok()? })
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

    /// Reads cells that are `5`, `"5"`, `"."`, `""`, `-1` or `null`. Which comes next can't be predicted, so there is
    /// no branch. A cell's length is worked out rather than looked up, since the next cell has to wait for it.
    fn read_cells(&self, text: &Window, board: &mut Board) -> Option<usize> {
        let word = |at: usize| text[at % MAX_BYTES..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        let (mut at, mut differences) = (0, 0);
        for (cell, joint) in board.0.iter_mut().zip(&self.joints) {
            differences |= (word(at) ^ joint.bytes) & joint.mask;
            let token = word(at + joint.len) as u32;
            let is_quoted = token as u8 == b'"';
            let key = select_unpredictable(is_quoted, 0x80 | (token >> 8) as u8, token as u8);
            let Spelling { bytes, mask, value } = SPELLINGS[usize::from(key)];
            differences |= u64::from((token ^ bytes) & mask);
            let bare = 1 + 3 * usize::from(token as u8 == b'n') + usize::from(token as u8 == b'-');
            let quoted = 3 - usize::from((token >> 8) as u8 == b'"');
            (*cell, at) = (value, at + joint.len + select_unpredictable(is_quoted, quoted, bare));
        }
        let last = self.joints[81];
        (differences | ((word(at) ^ last.bytes) & last.mask) == 0).then_some(at + last.len)
    }
}

/// One way to write a cell.
#[derive(Clone, Copy)]
struct Spelling {
    bytes: u32,
    mask: u32,
    value: u8,
}

/// By a cell's first byte or, from 128 on, by the second where the first is a quote.
static SPELLINGS: [Spelling; 256] = {
    const fn spelling(bytes: [u8; 4], len: u8, value: u8) -> Spelling {
        Spelling { bytes: u32::from_le_bytes(bytes), mask: u32::MAX >> (32 - 8 * len), value }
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
