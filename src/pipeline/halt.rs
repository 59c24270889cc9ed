//! How a run can end through no fault of its job.

use std::io;

/// The pipeline's own reasons to end early. A job's error type must be able to hold them.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The run has ended already, and this thread is to unwind.
    Stopped,
    NoThread(io::Error),
    Panicked,
}
