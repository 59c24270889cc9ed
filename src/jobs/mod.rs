//! A file for each job: what it does to a chunk.
//!
//! A job that reads is a [`RecordJob`], and a generator is an [`IndexJob`]. Most of the former write one result for
//! each record, through [`Layout::results`].

mod copies;
mod index_job;
mod record_job;
mod results;

pub(crate) mod augment;
pub(crate) mod boards;
pub(crate) mod canon;
pub(crate) mod convert;
pub(crate) mod count;
pub(crate) mod dedup;
pub(crate) mod filter;
pub(crate) mod puzzles;
pub(crate) mod rate;
pub(crate) mod solve;
pub(crate) mod verify;

pub(crate) use copies::CopyLayout;
pub(crate) use index_job::{IndexJob, run_indices};
pub(crate) use record_job::{CHUNK_BYTES, RecordJob, Work, run_records};
pub(crate) use results::Layout;
