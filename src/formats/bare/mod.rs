//! Writing the formats that have no named fields: `line`, `grid` and `pretty`.

pub(crate) mod boards;
mod rows;

pub(super) use rows::Bare;
