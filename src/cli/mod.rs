//! Arguments, progress, messages, signals and the exit status.
//!
//! A command is a file in `commands/` with its arguments, a line in `commands/all.rs`, and a job in [`crate::jobs`].

mod commands;
mod console;
mod duration;
mod launch;
mod number;
mod options;
mod outputs;
mod progress;
mod range;
mod signals;
mod verdict;

pub use commands::{run_command_line, run_with_arguments};
