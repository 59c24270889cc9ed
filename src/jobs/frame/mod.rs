//! What all jobs stand on: it joins the formats to the pipeline, and keeps account of the records.

mod files;
mod index_job;
mod location;
mod record_job;
mod results;
mod run;
mod shards;
mod tally;
mod work;

pub(crate) use files::Files;
pub(crate) use index_job::{IndexJob, run_indices};
pub(crate) use location::Location;
pub(crate) use record_job::{CHUNK_BYTES, RecordJob, run_records};
pub(crate) use results::Results;
pub(crate) use run::{Setting, Share, Writing};
pub(crate) use shards::run_shards;
pub(crate) use tally::{MAX_NOTES, Observer, Spot, Totals, Warning};
pub(crate) use work::Work;
