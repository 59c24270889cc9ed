//! A file for each job: what it does to a chunk.
//!
//! A job that reads is a [`RecordJob`], and a generator is an [`IndexJob`]. Most of the former write one result for
//! each record, through [`Layout::results`].

mod index_job;
mod record_job;
mod results;

pub(crate) mod convert;
pub(crate) mod count;
pub(crate) mod solve;

pub(crate) use index_job::{IndexJob, run_indices};
pub(crate) use record_job::{CHUNK_BYTES, RecordJob, Work, run_records};
pub(crate) use results::Layout;
