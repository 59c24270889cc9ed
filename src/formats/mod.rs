//! Files to typed batches and back.

mod batch;
mod characters;
mod column;
mod damage;
mod error;
mod records;
pub(crate) mod text;
mod write;
