//! The search for one puzzle at a time: for a lone board, for stragglers from the lanes, and for listing solutions.
//!
//! The first attempt (`quick`) keeps the whole board in nine vectors (`candidates`), infers (`infer`) and guesses in
//! cells (`choose`). Like the lanes, it can be trapped by a sparse board. So after too many dead ends, `solutions`
//! passes its work to an exact cover (`cover`), which is slower but has no such tail.
//!
//! All of the first attempt must inline into `Word::enter`, to be compiled with the back end's features.
#![allow(clippy::needless_range_loop)]

mod candidates;
mod choose;
mod cover;
mod infer;
mod quick;
mod solutions;

pub(crate) use solutions::Several;
pub use solutions::Solutions;
pub(super) use solutions::straggler_solution;
