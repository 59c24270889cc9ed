//! A book to print: numbered puzzles, and their answers at the back.
//!
//! The workers turn rows into [`Entry`]s and solve them. The [`Book`] holds them all, and draws its pages at the end.

mod book;
mod entry;

pub(super) use book::Book;
pub(crate) use book::{PageSetup, Paper};
pub(super) use entry::Entry;
