//! Files to typed batches and back.

mod batch;
mod characters;
mod column;
mod damage;
mod description;
mod doubt;
pub(crate) mod error;
mod part;
mod records;
mod skipped;
pub(crate) mod text;
mod write;
