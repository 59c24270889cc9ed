//! The rater's rounds, as steps with a sentence each.
//!
//! | file | job |
//! |---|---|
//! | `step` | The public types |
//! | `names` | The words for cells, houses and digits, in the user's disguise of the puzzle |
//! | `patterns`, `paths`, `proofs` | Why a step holds: by a pattern, by static chains, by trials |
//! | `sentence` | A whole step's text |
//! | `explainer` | Goes through the rounds |

mod explainer;
mod names;
mod paths;
mod patterns;
mod proofs;
mod sentence;
mod step;

pub(crate) use explainer::{Explainer, Extent};
pub use step::{Candidate, Explanation, Step, Trace};
