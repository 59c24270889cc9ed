//! Ordered parallel work in bounded memory. It knows neither what the chunks hold nor what the blocks do.
//!
//! ```text
//! source -> dealer -> chunks -> rayon workers -> blocks -> a channel for each chunk -> the writer
//!             ^                                                                            |
//!             +------------------ the window: bytes dealt but not written <----------------+
//! ```

mod dealer;
mod flow;
mod halt;
mod indices;
mod outlet;
mod run;
mod source;
#[cfg(test)]
mod tests;
mod turns;
mod window;
mod worker;
mod writer;

pub(crate) use dealer::Task;
pub(crate) use halt::Halt;
pub(crate) use indices::Indices;
pub(crate) use outlet::Outlet;
pub(crate) use run::{Plan, available_cpus, run};
pub(crate) use source::Source;
pub(crate) use window::{Block, lock};
pub(crate) use worker::Worker;
