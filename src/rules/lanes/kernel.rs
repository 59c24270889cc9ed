//! The state of all lanes, and which code is compiled for which side.
//!
//! Boards have a byte for each cell, and 0 for a blank.

use super::bits::{Byte, any, equals, increment, replace, set_value};
use super::cells::Cells;
use super::guess::{Guesses, Stepped};
use super::infer::{Region, Swept, keep_apart, lock_crossings, lock_region, singles};
use crate::rules::Rules;
use crate::rules::tables::Tables;
use crate::simd::Word;

/// Runs a block on a kernel and its [`Cells`], with the word's CPU features. It is compiled once for each of the sides
/// that are listed, which makes it faster there, and once for all others.
macro_rules! on_cells {
    ($self:ident, [$($side:literal),*], |$kernel:ident, $cells:ident| $body:expr) => {
        match $self.tables.side {
            $($side => on_cells!($self, $side, |$kernel, $cells| $body),)*
            side => on_cells!($self, side, |$kernel, $cells| $body),
        }
    };
    ($self:ident, $side:tt, |$kernel:ident, $cells:ident| $body:expr) => {
        W::enter(
            $self,
            #[inline(always)]
            |$kernel| {
                let $cells = &mut Cells { words: &mut $kernel.words, side: $side };
                $body
            },
        )
    };
}

pub(super) struct Kernel<W> {
    tables: Tables,
    /// Empty unless each lane has its own.
    regions: Vec<Region<W>>,
    /// See [`Cells`].
    words: Vec<W>,
    guesses: Guesses<W>,
    /// The lanes that have taken a step since they were started.
    stepped: W,
    /// For each of `regions` and then each house, the lanes in which it was the first to fail since the last step.
    blame: Vec<W>,
    /// Two words for each cell.
    scratch: Vec<W>,
}

impl<W: Word> Kernel<W> {
    /// If each lane `has_own_regions`, those of `rules` don't count.
    pub(super) fn new(rules: &Rules, has_own_regions: bool) -> Self {
        let tables = if has_own_regions { Tables::without_regions(rules) } else { Tables::complete(rules) };
        let (side, regions) = (rules.side(), if has_own_regions { rules.side() } else { 0 });
        Self {
            regions: (0..regions).map(|_| Region { cells: Vec::new(), members: zeros(rules.cells()) }).collect(),
            words: zeros(rules.cells() * (side + 1)),
            guesses: Guesses::new(side),
            stepped: W::ZERO,
            blame: zeros(regions + tables.houses.len() / side),
            scratch: zeros(2 * rules.cells()),
            tables,
        }
    }

    /// Starts `lanes` on new puzzles.
    pub(super) fn start(&mut self, lanes: W, puzzles: &[Byte<W>]) {
        on_cells!(self, [4, 6, 9], |kernel, cells| {
            for index in 0..cells.len() {
                let (cell, byte) = (cells.get(index), puzzles[index]);
                let given = any(&byte);
                for (digit, word) in cell.digits.iter_mut().enumerate() {
                    *word = lanes.pick(equals(&byte, digit + 1) | !given, *word);
                }
                *cell.settled = lanes.pick(given, *cell.settled);
            }
            if (kernel.stepped & lanes).any() {
                kernel.guesses.clear(lanes);
                kernel.stepped &= !lanes;
            }
        });
    }

    /// Gives `lanes` their own regions, which are labelled from 0.
    #[inline(always)]
    pub(super) fn set_regions(&mut self, lanes: W, labels: &[Byte<W>]) {
        for (number, region) in self.regions.iter_mut().enumerate() {
            region.cells.clear();
            for (cell, (member, label)) in region.members.iter_mut().zip(labels).enumerate() {
                *member = lanes.pick(equals(label, number), *member);
                if member.any() {
                    region.cells.push(cell as u16);
                }
            }
        }
    }

    /// Strikes a digit, counted from 0, in one lane. Backtracking may bring it back.
    #[inline(always)]
    pub(super) fn strike(&mut self, lane: usize, cell: usize, digit: usize) {
        Cells { words: &mut self.words, side: self.tables.side }.get(cell).digits[digit].clear(lane);
    }

    /// Applies the singles of each house once. The lanes that have `failed` already put no blame on a house.
    #[inline(always)]
    pub(super) fn sweep(&mut self, failed: W) -> Swept<W> {
        let mut swept = Swept { failed, progress: W::ZERO };
        if !self.regions.is_empty() {
            swept = self.sweep_regions(swept);
        }
        self.sweep_houses(swept)
    }

    fn sweep_regions(&mut self, before: Swept<W>) -> Swept<W> {
        on_cells!(self, [9], |kernel, cells| {
            let mut swept = before;
            for (region, blame) in kernel.regions.iter().zip(&mut kernel.blame) {
                let failed = swept.failed;
                singles(cells, &region.cells, Some(&region.members), &mut swept);
                *blame |= swept.failed & !failed;
            }
            swept
        })
    }

    fn sweep_houses(&mut self, before: Swept<W>) -> Swept<W> {
        on_cells!(self, [4, 6, 8, 9, 12, 16], |kernel, cells| {
            let mut swept = before;
            for (house, blame) in kernel.blame[kernel.regions.len()..].iter_mut().enumerate() {
                let failed = swept.failed;
                singles(cells, &kernel.tables.houses[house * cells.side..][..cells.side], None, &mut swept);
                *blame |= swept.failed & !failed;
            }
            keep_apart(cells, &kernel.tables, &mut swept);
            swept
        })
    }

    /// Applies locked candidates once.
    pub(super) fn lock(&mut self) {
        on_cells!(self, [8, 9, 12, 16], |kernel, cells| lock_crossings(cells, &kernel.tables));
        on_cells!(self, [9], |kernel, cells| {
            for region in &kernel.regions {
                for lines in kernel.tables.houses.chunks(cells.len()).take(2) {
                    lock_region(cells, &region.members, lines, &mut kernel.scratch);
                }
            }
        });
    }

    /// The lanes in which every cell is settled.
    #[inline(always)]
    pub(super) fn full(&mut self) -> W {
        let (mut cells, mut full) = (Cells { words: &mut self.words, side: self.tables.side }, W::ONES);
        for index in 0..cells.len() {
            full &= *cells.get(index).settled;
        }
        full
    }

    /// Writes the digits of `lanes`, which must be full, and leaves the other lanes of `boards` alone.
    pub(super) fn read(&mut self, lanes: W, boards: &mut [Byte<W>]) {
        on_cells!(self, [4, 6, 9], |_kernel, cells| {
            for index in 0..cells.len() {
                let mut byte = [W::ZERO; 8];
                for (digit, &word) in cells.get(index).digits.iter().enumerate() {
                    set_value(&mut byte, word, digit + 1);
                }
                replace(&mut boards[index], lanes, &byte);
            }
        });
    }

    /// Makes a guess in the lanes of `forward`, and takes one back in those of `back`.
    pub(super) fn step(&mut self, forward: W, back: W) -> Stepped<W> {
        W::enter(
            self,
            #[inline(always)]
            |kernel| kernel.add_weights(forward | back),
        );
        on_cells!(self, [9], |kernel, cells| {
            kernel.guesses.choose(cells, forward);
            kernel.guesses.step(cells, forward, back)
        })
    }

    /// Turns the blame of the houses into weight of their cells.
    #[inline(always)]
    fn add_weights(&mut self, lanes: W) {
        let (side, blamed) = (self.tables.side, &mut self.scratch[..self.guesses.histories.len()]);
        blamed.fill(W::ZERO);
        for (region, &blame) in self.regions.iter().zip(&self.blame) {
            for &cell in &region.cells {
                blamed[usize::from(cell)] |= blame & region.members[usize::from(cell)];
            }
        }
        for (house, &blame) in self.tables.houses.chunks(side).zip(&self.blame[self.regions.len()..]) {
            for &cell in house {
                blamed[usize::from(cell)] |= blame;
            }
        }
        self.blame.fill(W::ZERO);
        for (history, &blamed) in self.guesses.histories.iter_mut().zip(&*blamed) {
            // A weight that overflows goes back to half of the most.
            let overflow = increment(&mut history.weight, blamed & lanes);
            history.weight[7] |= overflow;
        }
        self.stepped |= lanes;
    }

    /// See [`Guesses::give_away`].
    pub(super) fn give_away(&mut self, lanes: W, boards: &mut [Byte<W>]) -> W {
        on_cells!(self, [], |kernel, cells| kernel.guesses.give_away(cells, lanes, boards))
    }

    #[inline(always)]
    pub(super) fn read_weights(&mut self, weights: &mut [Byte<W>]) {
        for (history, weight) in self.guesses.histories.iter().zip(weights) {
            *weight = history.weight;
        }
    }

    #[inline(always)]
    pub(super) fn set_weights(&mut self, lanes: W, weights: &[Byte<W>]) {
        for (history, weight) in self.guesses.histories.iter_mut().zip(weights) {
            replace(&mut history.weight, lanes, weight);
        }
        self.stepped |= lanes;
    }
}

#[inline(never)]
fn zeros<W: Word>(len: usize) -> Vec<W> {
    vec![W::ZERO; len]
}
