//! A step as the library hands it out.

use crate::rate::se::technique::Technique;
use std::fmt;

/// A digit in a cell. All three numbers count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
    /// 1 to 9.
    pub digit: u8,
}

/// The cells of a puzzle in the order of solving, the givens first: for each its row, its column and its digit, counted
/// from 1, and the [number](Technique::number) of the hardest technique used since the cell before, which is 0 for a
/// given.
pub type Trace = [[u8; 4]; 81];

/// One use of a technique, which places a digit or removes candidates. It displays as its [`text`](Self::text).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) tenths: u8,
    pub(super) round: usize,
    pub(super) place: Option<Candidate>,
    pub(super) remove: Vec<Candidate>,
    /// The candidates that its reason speaks of, in reading order.
    pub(super) pattern: Vec<Candidate>,
    /// The index of the first step of its round that has taken one of those. It holds on the board before that one.
    pub(super) looks_back_to: Option<usize>,
    pub(super) text: String,
}

impl Step {
    /// The technique that it uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// Its value on the Sudoku Explainer scale, in tenths.
    pub fn tenths(&self) -> u8 {
        self.tenths
    }

    /// Its value on the Sudoku Explainer scale.
    pub fn value(&self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// Its round, counted from 1. The steps of a round are found together, so each holds on the board as it was before
    /// the first of them.
    pub fn round(&self) -> usize {
        self.round
    }

    /// The digits that it places: today one or none. A digit that is placed also leaves the cells that see it, which
    /// [`remove`](Self::remove) doesn't list.
    pub fn place(&self) -> &[Candidate] {
        self.place.as_slice()
    }

    /// The candidates that it removes, in reading order. No earlier step has removed them.
    pub fn remove(&self) -> &[Candidate] {
        &self.remove
    }

    /// The cells of its pattern, for an app to highlight: each as its row and column, counted from 1, in reading order.
    /// For a single that is its own cell, and for a chain the cells that it runs through.
    pub fn cells(&self) -> Vec<(u8, u8)> {
        let mut cells: Vec<_> = self.pattern.iter().map(|candidate| (candidate.row, candidate.column)).collect();
        cells.dedup();
        cells
    }

    /// The step in words, on one line. A later release may word it better.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it removes a candidate, or places a rival of it.
    pub(super) fn rules_out(&self, candidate: Candidate) -> bool {
        let is_rival = |placed: Candidate| {
            let [one, other] = [placed, candidate].map(|it| (it.row - 1, it.column - 1));
            let sees = one.0 == other.0 || one.1 == other.1 || (one.0 / 3, one.1 / 3) == (other.0 / 3, other.1 / 3);
            if placed.digit == candidate.digit { sees && one != other } else { one == other }
        };
        self.place.is_some_and(is_rival) || self.remove.contains(&candidate)
    }

    /// Whether it takes any candidate of a pattern off the board.
    pub(super) fn spoils(&self, pattern: &[Candidate]) -> bool {
        pattern.iter().any(|&candidate| self.rules_out(candidate) || self.place == Some(candidate))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
