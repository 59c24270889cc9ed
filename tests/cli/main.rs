//! The real binary on real files.
#![cfg(feature = "cli")]

// Shared with the library's tests, which use more of it.
#[allow(dead_code)]
#[path = "../library/oracle.rs"]
mod oracle;
mod support;

mod bench;
mod boards;
mod books;
mod datasets;
mod formats;
mod frames;
mod npy;
mod parquet;
mod parts;
mod processes;
mod puzzles;
mod rules;
mod se;
mod search;
mod shards;
mod sink;
mod solve;
mod split;
mod tables;
#[cfg(unix)]
mod terminal;
mod usage;
mod verify;
