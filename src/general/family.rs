//! From an index to a finished board of any side and rules.

use super::fill::{Filler, all_boards};
use crate::board::Board;
use crate::cancel::Cancel;
use crate::generate::puzzles::PUZZLES;
use crate::generate::{BoardFamily, Permutation, PuzzleError};
use crate::random::Random;
use crate::rules::{Found, Rules, Search};
use crate::simd::Backend;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::Arc;

/// Keeps this use of a seed apart from all others.
const PURPOSE: u64 = u64::from_le_bytes(*b"any side");
/// Up to this side, all boards can be listed.
const LISTED: usize = 6;
/// What the search may spend on a proof that the rules allow no board.
const DEAD_ENDS_OF_A_PROOF: u64 = 5000;

/// A numbered sequence of finished boards under any rules. Board `i` is the same on every platform and in every release.
///
/// | rules | boards |
/// |---|---|
/// | classic 9×9 | Those of [`BoardFamily::uniform`] |
/// | sides 4 and 6 | Every board there is, once each, in an order shuffled by the seed |
/// | all others | Each is drawn on its own. Any board can come up, but not each as often, and one may come up twice. |
///
/// ```
/// use sudoku_batch::{GridFamily, Rules};
///
/// let rules = Rules::classic(4)?;
/// let family = GridFamily::new(&rules, 1)?;
/// assert_eq!(family.total(), 288);
/// assert!(family.generate(0..288)?.chunks(16).all(|board| rules.verify(board).is_ok()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridFamily {
    rules: Rules,
    pub(super) backend: Backend,
    /// Made of the seed and the rules.
    key: u64,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Classic(BoardFamily),
    /// The boards whose first row is in order. Each stands for all its relabellings.
    Listed(Arc<[u8]>),
    Drawn,
}

impl GridFamily {
    /// # Errors
    /// If the rules are found to allow no board.
    pub fn new(rules: &Rules, seed: u64) -> Result<Self, PuzzleError> {
        let (backend, side) = (Backend::default(), rules.side());
        let kind = match side {
            _ if rules.is_classic_9x9() => Kind::Classic(BoardFamily::uniform(seed)),
            ..=LISTED => Kind::Listed(all_boards(rules).into()),
            _ => Kind::Drawn,
        };
        let is_empty = match &kind {
            Kind::Listed(boards) => boards.is_empty(),
            _ if rules.is_default() => false,
            _ => {
                let mut search = Search::new(backend, rules);
                search.start_from_candidates(rules, |cell| if cell < side { 1 << cell } else { u32::MAX });
                search.advance(DEAD_ENDS_OF_A_PROOF) == Found::End
            }
        };
        let key = Random::keyed_with_bytes(&[PURPOSE, seed, side as u64], rules.to_string().as_bytes()).next_u64();
        if is_empty { Err(PuzzleError::NoBoard) } else { Ok(Self { rules: rules.clone(), backend, key, kind }) }
    }

    /// The same boards, made with the given back end.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The rules of the boards.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How many boards the family holds: 2^64 where each is drawn on its own.
    pub fn total(&self) -> u128 {
        match &self.kind {
            Kind::Classic(family) => family.total(),
            Kind::Listed(boards) => u128::from(self.relabellings()) * (boards.len() / self.rules.cells()) as u128,
            Kind::Drawn => PUZZLES,
        }
    }

    /// The cells of the boards with these indices, made on all threads of the current rayon pool.
    ///
    /// # Errors
    /// If an index is past the last, or no board was found in a million dead ends.
    pub fn generate(&self, indices: Range<u128>) -> Result<Vec<u8>, PuzzleError> {
        self.check(&indices)?;
        let mut boards = vec![0; indices.end.saturating_sub(indices.start) as usize * self.rules.cells()];
        self.generate_into(indices.start, &mut boards, &Cancel::new())?;
        Ok(boards)
    }

    /// [`generate`](Self::generate) from index `start` on, for as many whole boards as the caller's buffer holds.
    ///
    /// # Errors
    /// Also if it is cancelled.
    pub fn generate_into(&self, start: u128, boards: &mut [u8], cancel: &Cancel) -> Result<(), PuzzleError> {
        let (area, count) = (self.rules.cells(), boards.len() / self.rules.cells());
        self.check(&(start..start.saturating_add(count as u128)))?;
        let share = count.div_ceil(rayon::current_num_threads()).clamp(1, self.share());
        let shares = boards[..count * area].par_chunks_mut(share * area).enumerate();
        shares.try_for_each(|(number, boards)| self.maker()?.fill(start + (number * share) as u128, boards, cancel))
    }

    fn check(&self, indices: &Range<u128>) -> Result<(), PuzzleError> {
        if indices.end > self.total() { Err(PuzzleError::PastLastBoard { total: self.total() }) } else { Ok(()) }
    }

    /// Boards for one thread to make in one go: some milliseconds' worth.
    pub(crate) fn share(&self) -> usize {
        if matches!(self.kind, Kind::Drawn) { 16_384 / self.rules.cells() } else { 8192 }
    }

    /// One thread's means to make the boards.
    pub(crate) fn maker(&self) -> Result<Maker<'_>, PuzzleError> {
        let filler = matches!(self.kind, Kind::Drawn).then(|| Filler::new(self.backend, &self.rules)).transpose()?;
        Ok(Maker { family: self, filler, round: None })
    }

    fn relabellings(&self) -> u64 {
        (1..=self.rules.side() as u64).product()
    }
}

/// See [`GridFamily::maker`].
pub(crate) struct Maker<'a> {
    family: &'a GridFamily,
    filler: Option<Filler>,
    /// Of listed boards, the latest round: its indices, and the order that it puts the boards in.
    round: Option<(Range<u128>, Permutation)>,
}

impl Maker<'_> {
    /// Writes the boards from index `start` on. Past their total, listed boards come round again in another order.
    pub(crate) fn fill(&mut self, start: u128, boards: &mut [u8], cancel: &Cancel) -> Result<(), PuzzleError> {
        cancel.check()?;
        let GridFamily { rules, backend, key, kind } = self.family;
        if let Kind::Classic(family) = kind {
            boards.fill(0);
            let boards = Board::slice_from_cells_mut(boards.as_chunks_mut().0).expect("they are blank");
            family.with_backend(*backend).fill(start, boards);
            return Ok(());
        }
        for (index, board) in (start..).zip(boards.chunks_exact_mut(rules.cells())) {
            if let Kind::Listed(all) = kind {
                self.pick(all, index, board);
            } else if let Some(filler) = &mut self.filler {
                filler.fill(&mut Random::keyed(&[*key, (index >> 64) as u64, index as u64]), board, cancel)?;
            }
        }
        Ok(())
    }

    fn pick(&mut self, all: &[u8], index: u128, board: &mut [u8]) {
        let (family, side) = (self.family, self.family.rules.side());
        let relabellings = family.relabellings();
        self.round.take_if(|(indices, _)| !indices.contains(&index));
        let (indices, permutation) = self.round.get_or_insert_with(|| {
            let (total, listed) = (family.total(), (all.len() / board.len()) as u64);
            let start = index - index % total;
            let key = [family.key, (start >> 64) as u64, start as u64];
            (start..start + total, Permutation::new(listed, relabellings, &key))
        });
        let number = (index - indices.start) as u64;
        let mut pair = [(number / relabellings, number % relabellings)];
        permutation.apply(&mut pair);
        let (listed, mut relabelling) = (pair[0].0 as usize, pair[0].1 as u32);
        // The digits of the relabelling's number, each in a base one higher, are the draws of a shuffle.
        let mut digits = [0, 1, 2, 3, 4, 5, 6, 7];
        for base in 2..=side as u32 {
            digits.swap(base as usize, 1 + (relabelling % base) as usize);
            relabelling /= base;
        }
        let plain = &all[listed * board.len()..];
        board.iter_mut().zip(plain).for_each(|(cell, &digit)| *cell = digits[usize::from(digit % 8)]);
    }
}
