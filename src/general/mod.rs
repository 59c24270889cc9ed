//! The operations on boards of any side and rules. Classic 9×9 goes to its own kernel from here, so a puzzle gets the
//! same answer whichever way it comes in.
//!
//! | file | job |
//! |---|---|
//! | `dig` | Clues leave a puzzle as long as its solution stays unique |
//! | `engine` | One thread's solving, counting, listing and minimizing |
//! | `grade`, `candidates` | How well a board answers its puzzle, and which digits the givens allow |
//! | `api` | The same as the library offers them, on all threads |
//! | `fill` | Finished boards |
//! | `family` | From an index to a board |
//! | `generator` | From an index to a puzzle |

mod api;
mod candidates;
mod dig;
mod engine;
mod family;
mod fill;
mod generator;
mod grade;

pub(crate) use engine::GeneralEngine;
pub use family::GridFamily;
pub use generator::{GeneratedGrids, GridGenerator};
pub use grade::{Answer, Grade};
pub(crate) use grade::{Grader, check};
