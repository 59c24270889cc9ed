//! The real binary on real files.
#![cfg(feature = "cli")]

// Shared with the library's tests, which use more of it.
#[allow(dead_code)]
#[path = "../library/oracle.rs"]
mod oracle;
mod support;

mod boards;
mod parts;
mod processes;
mod sink;
mod solve;
mod usage;
mod verify;
