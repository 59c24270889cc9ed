//! A depth-first search in every bit of a word, for any rules.
//!
//! ```text
//!              digit 1   digit 2   ...   digit N   settled
//!    cell 0   [ word  ] [ word  ]       [ word  ] [ word  ]      bit l of each word belongs to lane l
//!    cell 1   [ word  ] [ word  ]       [ word  ] [ word  ]
//! ```
//!
//! A cell's digits lie side by side, so one look-up in the table of houses serves every digit and every lane.
//!
//! The lanes only count, and keep a solution that means something if it proves to be the only one. So the path that a
//! search takes never shows in a result, and idle lanes are free to take over branches from busy ones.
//!
//! | file | job |
//! |---|---|
//! | `bits` | Numbers and boards with a bit in each of several words |
//! | `cells` | The candidates, as drawn above |
//! | `infer` | Singles and locked candidates |
//! | `guess` | Guessing, backtracking, and giving a branch away |
//! | `kernel` | The state of all lanes, and which code is compiled for which side |
//! | `driver` | Keeps the lanes full, and adds up the solutions |
#![allow(clippy::needless_range_loop, reason = "plain loops are sure to inline; see `Word`")]

mod bits;
mod cells;
mod driver;
mod guess;
mod infer;
mod kernel;

pub(super) use driver::{AnyLanes, GAVE_UP, Job, lanes};
