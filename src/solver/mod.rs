//! The lane kernel and the one-puzzle search. Each file uses only those above it here:
//!
//! | file | job |
//! |---|---|
//! | `lanes/` | Hundreds of searches at once, one in each bit of a word |
//! | `single/` | The search for one puzzle at a time |
//! | `batch` | Puzzles in, results out |
//! | `driver` | Keeps the lanes full from a queue of batches |
//! | `marks` | Searches pencil marks, many lanes to a puzzle |
//! | `engine` | One thread's solver: a driver, and an answer for its stragglers |
//! | `list` | Every solution of each puzzle in a slice |
//! | `api` | The public methods |

mod api;
mod batch;
mod driver;
mod engine;
pub(crate) mod lanes;
mod list;
mod marks;
mod single;

pub use api::Solver;
pub(crate) use batch::{Batch, Goal};
pub(crate) use engine::Engine;
pub(crate) use lanes::Effort;
pub(crate) use list::{Listed, Lister, Listing};
pub(crate) use marks::MarksEngine;
pub use single::Solutions;
