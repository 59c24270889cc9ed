//! A file for each job: which columns go in, which operation runs, and which columns come out.
//!
//! A job that reads is a [`RecordJob`], and a generator is an [`IndexJob`].

mod copies;
mod frame;

pub(crate) mod augment;
pub(crate) mod boards;
pub(crate) mod canon;
pub(crate) mod contradictions;
pub(crate) mod convert;
pub(crate) mod count;
pub(crate) mod dedup;
pub(crate) mod evolve;
pub(crate) mod explain;
pub(crate) mod filter;
pub(crate) mod grids;
pub(crate) mod inspect;
pub(crate) mod minimize;
pub(crate) mod neighbors;
pub(crate) mod puzzles;
pub(crate) mod rate;
pub(crate) mod solve;
pub(crate) mod split;
pub(crate) mod take;
pub(crate) mod verify;

pub(crate) use copies::Copying;
pub(crate) use frame::{
    Files, IndexJob, Location, MAX_NOTES, Observer, RecordJob, Results, Setting, Share, Spot, Totals, Warning, Work,
    Writing, run_indices, run_records, run_shards,
};
