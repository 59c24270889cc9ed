//! Many solutions for little more than the price of one: a solution is a template for each digit, no two of which
//! share a cell.
//!
//! Each template knows the sets of the other digits' templates that it leaves room for. So choosing one is a single
//! AND, where a guess in a cell takes several sweeps.
//!
//! ```text
//!   rank          0     1      2        ...  7
//!   a choice    0100  0010  01101001  ...  0110...1     two digits are chosen; the others have some templates left
//!   template    1101  0111  00100000  ...  1100...1     what the third digit's template leaves room for
//!   AND         0100  0010  00100000  ...  0100...1     three are chosen. An empty set would be a dead end.
//! ```
//!
//! The search is depth first, but takes a block of choices at a time to the next rank, which needs few branches.

use super::candidates::Candidates;
use super::templates::{LISTED, MAX_TEMPLATES, Templates};
use crate::board::Board;
use crate::simd::{Backend, enter_on};
use std::ops::Range;

/// A rank's block is full with this many choices. More make longer loops; fewer stay in the cache.
const BLOCK: usize = 64;
/// Templates that are tried on a choice before asking whether it has that many.
const AT_ONCE: usize = 2;

/// For each rank, a set of its templates.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Sets([u64; LISTED]);

/// A board in one cache line. The first 64 cells are the low halves of the bytes, and the others are high halves.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Packed([u8; 64]);

#[derive(Clone, Debug, Default)]
pub(super) struct Overlay {
    templates: Templates,
    /// For each template, those that it leaves room for. Of its own digit's, that is itself.
    room: Vec<Sets>,
    /// For each template, its cells hold its digit XOR the ninth. Empty until a board is wanted.
    marks: Vec<Packed>,
    /// The blocks, one behind the other.
    choices: Vec<Sets>,
    /// For each number of chosen digits, the part of its block that is still to be explored.
    pending: [Range<usize>; LISTED + 1],
}

impl Overlay {
    /// Takes over all solutions of a stuck board. Returns false, and takes none, if it has too many templates.
    #[inline(always)]
    pub(super) fn start(&mut self, board: &Candidates) -> bool {
        self.clear();
        if !self.templates.find(board) {
            return false;
        }
        let (all, starts) = (self.templates.all(), &self.templates.starts);
        let (mut covering, mut every) = ([[Sets::default(); 16]; 9], Sets::default());
        for (index, template) in all.iter().enumerate() {
            let (rank, bit) = (template.rank(), 1 << (index - starts[template.rank()]));
            every.0[rank] |= bit;
            for row in 0..9 {
                covering[row][template.column(row)].0[rank] |= bit;
            }
        }
        self.room.resize(self.room.len().max(all.len()), Sets::default());
        for (index, (template, room)) in all.iter().zip(&mut self.room).enumerate() {
            let mut free = every;
            for row in 0..9 {
                for rank in 0..LISTED {
                    free.0[rank] &= !covering[row][template.column(row)].0[rank];
                }
            }
            *room = free;
            room.0[template.rank()] = 1 << (index - starts[template.rank()]);
        }
        self.marks.clear();
        self.choices.resize(self.choices.len().max(1), every);
        self.choices[0] = every;
        self.pending[0] = 0..usize::from(every.has_each());
        true
    }

    /// Drops the solutions that are left.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.pending = Default::default();
    }

    /// Adds the next block of solutions to `boards`. Returns false if there are none left.
    #[inline]
    pub(super) fn list_on(&mut self, backend: Backend, boards: &mut Vec<Board>) -> bool {
        enter_on!(backend, self, list(boards))
    }

    #[inline(always)]
    fn list(&mut self, boards: &mut Vec<Board>) -> bool {
        let Some(block) = self.next_block(LISTED) else { return false };
        let (ninth, starts) = (self.templates.digits[LISTED], self.templates.starts);
        if self.marks.is_empty() {
            self.marks.resize(starts[LISTED], Packed([0; 64]));
            for (template, marks) in self.templates.all().iter().zip(&mut self.marks) {
                let mark = self.templates.digits[template.rank()] ^ ninth;
                for row in 0..9 {
                    let cell = 9 * row + template.column(row);
                    marks.0[cell % 64] |= mark << (cell / 64 * 4);
                }
            }
        }
        let (marks, first) = (&self.marks[..], boards.len());
        boards.resize(first + block.len(), Board::EMPTY);
        for (choice, board) in self.choices[block].iter().zip(&mut boards[first..]) {
            let mut packed = [ninth << 4 | ninth; 64];
            for rank in 0..LISTED {
                let marks = &marks[starts[rank] + choice.0[rank].trailing_zeros() as usize];
                for i in 0..64 {
                    packed[i] ^= marks.0[i];
                }
            }
            for i in 0..64 {
                board.0[i] = packed[i] & 15;
            }
            for i in 0..17 {
                board.0[64 + i] = packed[i] >> 4;
            }
        }
        true
    }

    /// Passes over the next solutions, and says how many they were. `None` if there are none left.
    #[inline(always)]
    pub(super) fn count(&mut self) -> Option<u64> {
        let (block, mut count) = (self.next_block(LISTED - 1)?, 0);
        for choice in &self.choices[block] {
            count += u64::from(choice.0[LISTED - 1].count_ones());
        }
        Some(count)
    }

    /// Takes the next choices of `wanted` digits.
    #[inline(always)]
    fn next_block(&mut self, wanted: usize) -> Option<Range<usize>> {
        let mut chosen = wanted;
        while self.pending[wanted].is_empty() {
            while self.pending[chosen].is_empty() {
                chosen = chosen.checked_sub(1)?;
            }
            self.choose(chosen);
            chosen += 1;
        }
        let Range { start, end } = self.pending[wanted];
        self.pending[wanted].start = end;
        Some(start..end)
    }

    /// Fills the next block with the ways to give pending choices a template of `rank`.
    #[inline(always)]
    fn choose(&mut self, rank: usize) {
        let Range { start, end } = self.pending[rank];
        self.choices.resize(self.choices.len().max(end + BLOCK + MAX_TEMPLATES + AT_ONCE), Sets::default());
        let (before, block) = self.choices.split_at_mut(end);
        let (mut rest, room, mut len) = (before[start..].iter(), &self.room[self.templates.starts[rank]..], 0);
        while len < BLOCK
            && let Some(choice) = rest.next()
        {
            let mut set = choice.0[rank % LISTED];
            while set != 0 {
                for _ in 0..AT_ONCE {
                    // Once the set is used up this takes the first template, which makes no choice that is kept.
                    let both = choice.and(&room[set.trailing_zeros() as usize % MAX_TEMPLATES]);
                    block[len] = both;
                    len += usize::from((set != 0) & both.has_each());
                    set &= set.wrapping_sub(1);
                }
            }
        }
        self.pending[rank].start = end - rest.len();
        self.pending[rank + 1] = end..end + len;
    }
}

impl Sets {
    #[inline(always)]
    fn and(&self, other: &Self) -> Self {
        let mut both = *self;
        for rank in 0..LISTED {
            both.0[rank] &= other.0[rank];
        }
        both
    }

    /// Whether no set is empty.
    #[inline(always)]
    fn has_each(&self) -> bool {
        // In this form the compiler compares all at once.
        let mut empty = 0u8;
        for rank in 0..LISTED {
            empty |= u8::from(self.0[rank] == 0) << rank;
        }
        empty == 0
    }
}
