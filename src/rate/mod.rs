//! How hard a puzzle is. Each part uses only those above it:
//!
//! | part | job |
//! |---|---|
//! | `cells`, `unique` | Sets of cells, and the one solution that every rating needs |
//! | `level`, `progress` | The four levels, and the techniques that define them |
//! | `te/` | The depth of trial and error |
//! | `se/` | The Sudoku Explainer scale, and the steps that explain a puzzle |
//! | `score/` | The project's own score |

mod cells;
mod level;
mod progress;
mod score;
mod se;
mod te;
mod unique;

pub use level::{Level, ParseLevelError};
pub use score::Rating;
pub(crate) use score::{BatchRater, level_of};
pub use se::{Candidate, Explanation, ParseTechniqueError, SeRating, Serate, Step, Technique, Trace};
pub(crate) use se::{Explainer, Extent, SeRater};
pub(crate) use te::{DepthRater, Means, deep_survivors, resistance};
pub use unique::RateError;
pub(crate) use unique::UniqueSolver;
