//! The Sudoku Explainer scale, after version 1.2.1 of Nicolas Juillerat's program. Each file uses only those above it:
//!
//! | file | job |
//! |---|---|
//! | `technique`, `rating` | The techniques and their values |
//! | `geometry`, `position` | Houses, candidates and units, and a puzzle on its way to being solved |
//! | `finds` | The instances that a round finds |
//! | `patterns/`, `chains/` | The techniques, a file for each family, with its rule at the top |
//! | `rounds` | Tries the techniques in order until the puzzle is solved |
//! | `lanes` | The easiest steps, on hundreds of puzzles at once |
//! | `finisher` | Takes one puzzle through the rounds, in its minlex form where that matters |
//! | `rater` | One thread's rater for batches |
//! | `explain/` | The rounds as steps and sentences |
//! | `api` | The public methods |

mod api;
mod chains;
mod explain;
mod finds;
mod finisher;
mod geometry;
mod lanes;
mod patterns;
mod position;
mod rater;
mod rating;
mod rounds;
mod technique;

pub use explain::{Candidate, Explanation, Step, Trace};
pub(crate) use explain::{Explainer, Extent};
pub(super) use finisher::{Finisher, Stall};
pub(crate) use rater::SeRater;
pub use rating::{SeRating, Serate};
pub use technique::{ParseTechniqueError, Technique};
