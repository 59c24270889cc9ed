//! Ordered parallel work in bounded memory. It knows no job.
//!
//! ```text
//! source -> dealer -> rayon workers: parse, work, format, compress -> a channel for each chunk -> writer -> sink
//!             ^                                                                                     |
//!             +------------------------ the window: bytes dealt but not written <-------------------+
//! ```

mod compress;
mod dealer;
mod error;
mod files;
mod indices;
mod output;
mod run;
mod sink;
mod system;
mod tally;
#[cfg(test)]
mod tests;
mod turns;
mod window;
mod writer;

pub(crate) use compress::Compression;
pub(crate) use dealer::{Source, Task};
pub(crate) use error::Error;
pub(crate) use files::{FileChunk, Files};
pub(crate) use indices::Indices;
pub(crate) use output::{Output, Ticket};
pub(crate) use run::{Plan, Worker, available_cpus, run};
pub(crate) use sink::Sink;
pub(crate) use system::prepare_process;
pub(crate) use tally::{Flag, MAX_NOTES, Observer, Place, Tally, Totals};
pub(crate) use window::lock;
