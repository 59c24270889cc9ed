//! Sources, chunks, ordered parallel work and the sink. Knows no job.

pub(crate) mod input;
