//! The searches that start from a puzzle: minimising it, testing whether it is minimal, and listing its neighbours.

mod additions;
mod api;
mod minimize;
mod neighbors;
mod searcher;

pub use minimize::MinimizeOptions;
pub use neighbors::NeighborOptions;
pub(crate) use searcher::Searcher;
