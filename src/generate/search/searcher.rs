//! The searches as one thread runs them.

use super::additions::{Additions, Base, Clues};
use super::minimize::{AreMinimal, Minimize, MinimizeOptions};
use super::neighbors::{self, NeighborOptions, PIECE};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::generate::givens::with;
use crate::generate::questions::{Answerer, Clue};
use crate::rate::RateError;
use crate::simd::Backend;

/// Bases to complete in one go. More keep the lanes fuller, and make the first neighbours wait longer.
pub(super) const GROUP: usize = 2048;

/// One thread's working memory. The lanes run empty once in each call, so give it thousands of puzzles at a time.
pub(crate) struct Searcher {
    pub(in crate::generate) answerer: Answerer,
}

impl Searcher {
    pub(crate) fn new(backend: Backend) -> Self {
        Self { answerer: Answerer::new(backend) }
    }

    /// Removes clues from each puzzle until none can go. Givens that clash are [`RateError::Unsolvable`].
    pub(crate) fn minimize(
        &mut self,
        puzzles: &[Board],
        options: &MinimizeOptions,
        results: &mut [Result<Board, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.answerer.answer_all(&mut Minimize::new(puzzles, options, results), cancel)
    }

    /// Whether each puzzle has exactly one solution, and would have more without any one of its clues.
    pub(crate) fn are_minimal(
        &mut self,
        puzzles: &[Board],
        results: &mut [bool],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.answerer.answer_all(&mut AreMinimal::new(puzzles, results), cancel)
    }

    /// Hands the neighbours of `puzzles` to `take` in order, a piece at a time, with the place of their parent.
    pub(crate) fn neighbors<E: From<Cancelled>>(
        &mut self,
        puzzles: &[Board],
        options: &NeighborOptions,
        cancel: &Cancel,
        take: impl FnMut(usize, &[Board]) -> Result<(), E>,
    ) -> Result<(), E> {
        neighbors::list(
            puzzles,
            options,
            GROUP,
            cancel,
            |bases, clues| self.complete(bases, options, clues, cancel),
            take,
        )
    }

    /// For each base, the choices that make it a neighbour.
    pub(super) fn complete(
        &mut self,
        bases: &[Base],
        options: &NeighborOptions,
        results: &mut [Clues],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        self.answerer.answer_all(&mut Additions::new(bases, results), cancel)?;
        if !options.minimal {
            return Ok(());
        }
        let mut found: Vec<(usize, Clue)> = Vec::new();
        for place in 0..bases.len() {
            found.extend(results[place].iter().map(|clue| (place, clue)));
            if found.len() >= PIECE || place + 1 == bases.len() {
                let puzzles: Vec<Board> = found.iter().map(|&(place, clue)| with(bases[place].board, clue)).collect();
                let mut are_minimal = vec![false; puzzles.len()];
                self.are_minimal(&puzzles, &mut are_minimal, cancel)?;
                for ((place, clue), _) in found.drain(..).zip(are_minimal).filter(|&(_, is_minimal)| !is_minimal) {
                    results[place].remove(clue);
                }
            }
        }
        Ok(())
    }
}
