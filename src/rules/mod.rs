//! Every side and every variant: the rules, a checker, the disguises that keep them, and two ways to search.
//!
//! Boards are flat cells here: a byte for each, row by row, with 0 for a blank. Classic 9×9 has a faster kernel of its
//! own in `solver/`. Each file uses only those above it:
//!
//! | file | job |
//! |---|---|
//! | `definition`, `words` | The rules as a value, and as text |
//! | `grids` | Many boards with their rules |
//! | `check` | A checker that shares no logic with the searches |
//! | `disguise` | The symmetries that keep the rules |
//! | `tables` | The rules as the searches look them up |
//! | `lanes/` | Hundreds of searches at once, one in each bit of a word |
//! | `search/` | The search for one puzzle at a time, which learns from its dead ends |
//! | `counter` | Many puzzles, each by the better of those two |

mod check;
mod counter;
mod definition;
mod disguise;
mod grids;
mod lanes;
mod search;
mod tables;
mod words;

pub(crate) use counter::{Counter, Wanted};
pub use definition::Rules;
pub(crate) use disguise::random_transform;
pub use grids::{Grids, GridsError};
pub(crate) use search::{Candidate, Found, Inference, Position, Search};
pub(crate) use tables::bits;
pub use words::RulesError;

/// A digit that a blank cell must not hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ban {
    pub(crate) cell: u16,
    pub(crate) digit: u8,
}
