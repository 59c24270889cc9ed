//! The heart of the fast paths for grids and arrays: nearly every board is the first one with other digits in it.

use crate::Board;
use crate::formats::characters::{decode, map};

/// The text of a board, with holes for its cells.
#[derive(Clone, Debug)]
pub(super) struct Stencil {
    template: Vec<u8>,
    /// Zero at the holes, and all ones elsewhere.
    mask: Vec<u8>,
    holes: [u16; 81],
    /// Whether one byte follows each cell, so that the cells can be gathered a vector at a time.
    is_spaced: bool,
}

impl Stencil {
    /// `None` unless there are 81 `holes`, which are places in `text`.
    pub(super) fn new(text: &[u8], holes: impl Iterator<Item = usize>) -> Option<Self> {
        let holes: Vec<u16> = holes.map(u16::try_from).collect::<Result<_, _>>().ok()?;
        let holes: [u16; 81] = holes.try_into().ok()?;
        let mut mask = vec![u8::MAX; text.len()];
        holes.iter().for_each(|&hole| mask[usize::from(hole)] = 0);
        let is_spaced = holes.windows(2).all(|pair| pair[1] - pair[0] == 2);
        Some(Self { template: text.to_vec(), mask, holes, is_spaced })
    }

    pub(super) fn len(&self) -> usize {
        self.template.len()
    }

    /// The board that `text` starts with, if it fits, and its cells are digits or `blank`.
    #[inline(always)]
    pub(super) fn read(&self, text: &[u8], blank: u8) -> Option<Board> {
        let text = text.get(..self.len())?;
        let mut differences = [0; 32];
        // The last block overlaps the one before it, so that there is no scalar tail.
        for block in 0..text.len().div_ceil(32) {
            let start = (32 * block).min(text.len() - 32);
            let (text, template, mask) =
                (&text[start..][..32], &self.template[start..][..32], &self.mask[start..][..32]);
            for lane in 0..32 {
                differences[lane] |= (text[lane] ^ template[lane]) & mask[lane];
            }
        }
        let mut differs = false;
        for difference in differences {
            differs |= difference != 0;
        }
        if differs {
            return None;
        }
        let cells = if self.is_spaced {
            map(text[usize::from(self.holes[0])..].as_chunks().0.first_chunk()?, |pair| u16::from_le_bytes(pair) as u8)
        } else {
            // Through memory, which is faster than inserting single bytes into vectors.
            let mut cells = [0; 81];
            for (cell, &hole) in cells.iter_mut().zip(&self.holes) {
                *cell = text[usize::from(hole)];
            }
            cells
        };
        decode(&cells, blank)
    }
}
