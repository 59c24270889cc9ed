//! The scale as the library offers it: one board, or a slice in parallel.

use super::explain::{Explainer, Explanation, Extent, Trace};
use super::rater::SeRater;
use super::rating::{SeRating, Serate};
use crate::board::{Board, Marks};
use crate::cancel::{Cancel, Cancelled, to_the_end};
use crate::rate::unique::RateError;
use crate::simd::Backend;
use crate::solver::Solver;
use crate::spread::spread;

/// How many puzzles a thread takes at a time. Large pieces fill the lanes. But one puzzle can take a million times as
/// long as another, so there are many pieces for each thread, and the threads finish together.
fn piece_size(puzzles: usize) -> usize {
    (puzzles / (16 * rayon::current_num_threads())).clamp(1, 4096)
}

impl Board {
    /// The rating on the Sudoku Explainer scale, if the puzzle has exactly one solution. For many puzzles,
    /// [`Solver::rate_se`] is faster.
    ///
    /// ```
    /// use sudoku_batch::{Board, RateError};
    ///
    /// assert_eq!(Board::EMPTY.rate_se(), Err(RateError::Multiple));
    /// ```
    pub fn rate_se(&self) -> Result<SeRating, RateError> {
        let mut rating = [Err(RateError::Unsolvable)];
        to_the_end(|cancel| SeRater::new(Backend::default()).rate(&[*self], &mut rating, cancel));
        rating[0]
    }

    /// The rating with the two further values that the forums quote. [`Serate`] has an example.
    pub fn rate_serate(&self) -> Result<Serate, RateError> {
        let mut serate = [Err(RateError::Unsolvable)];
        to_the_end(|cancel| SeRater::new(Backend::default()).serate(&[*self], &mut serate, cancel));
        serate[0]
    }

    /// The steps that solve the puzzle, if it has exactly one solution. [`Explanation`] has an example.
    pub fn explain(&self) -> Result<Explanation, RateError> {
        let mut explanation = [Err(RateError::Unsolvable)];
        to_the_end(|cancel| Solver::new().explain_into(&[*self], &mut explanation, cancel));
        let [explanation] = explanation;
        explanation
    }
}

impl Solver {
    /// The rating of each puzzle on the Sudoku Explainer scale, in order.
    ///
    /// ```
    /// use sudoku_batch::{Board, RateError, Solver};
    ///
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// assert_eq!(Solver::new().rate_se(&[puzzle, Board::EMPTY]), [puzzle.rate_se(), Err(RateError::Multiple)]);
    /// # Ok::<(), sudoku_batch::ParseBoardError>(())
    /// ```
    pub fn rate_se(&self, puzzles: &[Board]) -> Vec<Result<SeRating, RateError>> {
        let mut ratings = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.rate_se_into(puzzles, &mut ratings, cancel));
        ratings
    }

    /// [`rate_se`](Self::rate_se) into the caller's buffer. Panics unless that is as long as `puzzles`.
    pub fn rate_se_into(
        &self,
        puzzles: &[Board],
        ratings: &mut [Result<SeRating, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let rater = || SeRater::new(self.backend);
        spread(puzzles, ratings, piece_size(puzzles.len()), cancel, rater, |rater, puzzles, ratings| {
            rater.rate(puzzles, ratings, cancel)
        })
    }

    /// The [three values](Serate) of each puzzle, in order.
    pub fn rate_serate(&self, puzzles: &[Board]) -> Vec<Result<Serate, RateError>> {
        let mut serates = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.rate_serate_into(puzzles, &mut serates, cancel));
        serates
    }

    /// [`rate_serate`](Self::rate_serate) into the caller's buffer. Panics unless that is as long as `puzzles`.
    pub fn rate_serate_into(
        &self,
        puzzles: &[Board],
        serates: &mut [Result<Serate, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let rater = || SeRater::new(self.backend);
        spread(puzzles, serates, piece_size(puzzles.len()), cancel, rater, |rater, puzzles, serates| {
            rater.serate(puzzles, serates, cancel)
        })
    }

    /// The [three values](Serate) of each set of pencil marks, in order. Marks that allow every digit in the blank cells
    /// of a puzzle rate as that puzzle does.
    pub fn rate_marks(&self, puzzles: &[Marks], cancel: &Cancel) -> Result<Vec<Result<Serate, RateError>>, Cancelled> {
        let (rater, mut serates) = (|| SeRater::new(self.backend), vec![Err(RateError::Unsolvable); puzzles.len()]);
        spread(puzzles, &mut serates, piece_size(puzzles.len()), cancel, rater, |rater, puzzles, serates| {
            rater.serate_marks(puzzles, serates, cancel)
        })?;
        Ok(serates)
    }

    /// The explanation of each puzzle, in order. A typical one takes about 10 KB, and the hardest far more.
    pub fn explain(&self, puzzles: &[Board]) -> Vec<Result<Explanation, RateError>> {
        let mut explanations = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.explain_into(puzzles, &mut explanations, cancel));
        explanations
    }

    /// [`explain`](Self::explain) into the caller's buffer. Panics unless that is as long as `puzzles`.
    pub fn explain_into(
        &self,
        puzzles: &[Board],
        explanations: &mut [Result<Explanation, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let explainer = || Explainer::new(self.backend);
        spread(puzzles, explanations, piece_size(puzzles.len()), cancel, explainer, |explainer, puzzles, results| {
            explainer.explain(puzzles, Extent::Whole, cancel, |index, explanation| {
                results[index] = explanation;
                Ok(())
            })
        })
    }

    /// The explanation of each set of pencil marks, in order. The steps start from the marks.
    pub fn explain_marks(
        &self,
        puzzles: &[Marks],
        cancel: &Cancel,
    ) -> Result<Vec<Result<Explanation, RateError>>, Cancelled> {
        let (explainer, mut results) =
            (|| Explainer::new(self.backend), vec![Err(RateError::Unsolvable); puzzles.len()]);
        spread(puzzles, &mut results, piece_size(puzzles.len()), cancel, explainer, |explainer, puzzles, results| {
            explainer.explain_marks(puzzles, Extent::Whole, cancel, |index, explanation| {
                results[index] = explanation;
                Ok(())
            })
        })?;
        Ok(results)
    }

    /// The order in which each puzzle's [explanation](Self::explain) fills its cells. It is faster, as it needs no words.
    ///
    /// ```
    /// use sudoku_batch::{Board, Solver, Technique};
    ///
    /// let puzzle: Board = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..".parse()?;
    /// let trace = Solver::new().trace(&[puzzle])[0]?;
    /// assert_eq!(trace[0], [1, 3, 3, 0]);
    /// assert_eq!(trace[puzzle.clues()], [1, 6, 1, Technique::HiddenSingle.number()]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn trace(&self, puzzles: &[Board]) -> Vec<Result<Trace, RateError>> {
        let mut traces = vec![Err(RateError::Unsolvable); puzzles.len()];
        to_the_end(|cancel| self.trace_into(puzzles, &mut traces, cancel));
        traces
    }

    /// [`trace`](Self::trace) into the caller's buffer. Panics unless that is as long as `puzzles`.
    pub fn trace_into(
        &self,
        puzzles: &[Board],
        traces: &mut [Result<Trace, RateError>],
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        let explainer = || Explainer::new(self.backend);
        spread(puzzles, traces, piece_size(puzzles.len()), cancel, explainer, |explainer, puzzles, traces| {
            explainer.trace(puzzles, traces, cancel)
        })
    }
}
