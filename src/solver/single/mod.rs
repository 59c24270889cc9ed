//! The search for one puzzle at a time: for a lone board, for stragglers from the lanes, and for listing solutions.
//!
//! The first attempt (`quick`) keeps the whole board in nine vectors (`candidates`), infers (`infer`) and guesses in
//! cells (`choose`). Like the lanes, it can be trapped by a sparse board. So after too many dead ends, `solutions`
//! passes its work to an exact cover (`cover`), which is slower but has no such tail.
//!
//! A proof that a solution is unique needs no order, so `abreast` tries that first, on two branches at once.
//!
//! Where many solutions are wanted, it offers its branches to the `overlay`, which combines whole placements of each
//! digit (`templates`) and needs no sweeps.
//!
//! All but the exact cover must inline into `enter_on!`, to be compiled with the back end's features.
#![allow(clippy::needless_range_loop)]

mod abreast;
mod candidates;
mod choose;
mod cover;
mod infer;
mod overlay;
mod quick;
mod solutions;
mod templates;

pub(super) use cover::Cover;
pub(crate) use solutions::Several;
pub use solutions::Solutions;
pub(super) use solutions::{only_solution, straggler_solution};
