//! A file for each command: its arguments, and how they set up its job.

mod all;
mod augment;
mod bench;
mod bench_report;
mod boards;
mod canon;
mod classic;
mod convert;
mod count;
mod dedup;
mod evolve;
mod explain;
mod filter;
mod generate;
mod help;
mod inspect;
mod inspect_report;
mod manual;
mod minimize;
mod neighbors;
mod puzzles;
mod rate;
mod solve;
mod split;
mod verify;

pub use all::{run_command_line, run_with_arguments};
