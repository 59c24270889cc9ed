//! The rater's rounds, as steps with a sentence each.
//!
//! | file | job |
//! |---|---|
//! | `step`, `drawing`, `explanation` | The public types, and the grid of candidates before a step |
//! | `names` | The words for cells, houses and digits, in the user's disguise of the puzzle |
//! | `grounds` | The candidates that a step rests on |
//! | `cases` | The words for a fact that holds in every case |
//! | `patterns`, `paths`, `proofs` | Why a step holds: by a pattern, by static chains, by trials |
//! | `sentence` | A whole step's text |
//! | `round` | The steps of one round |
//! | `hint` | The steps that the first placement rests on |
//! | `explainer` | Goes through the rounds |

mod cases;
mod drawing;
mod explainer;
mod explanation;
mod grounds;
mod hint;
mod names;
mod paths;
mod patterns;
mod proofs;
mod round;
mod sentence;
mod step;

pub(crate) use explainer::{Explainer, Extent};
pub use explanation::Explanation;
pub use step::{Candidate, Step, Trace};
