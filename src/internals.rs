//! Private parts, opened to the benchmarks and the fuzzer. Nothing here is a stable interface.

use crate::formats::Records;
use crate::formats::text::Form;
use crate::formats::text::transcript::{assert_cuts_change_nothing, assert_fast_paths_change_nothing, form_of};
use crate::{Backend, Board};

/// Reads `bytes` whole, and again in pieces and chunks of these sizes, and without the fast paths.
/// Panics if the results differ.
pub fn check_reading(bytes: &[u8], piece: usize, chunk: usize) {
    assert_cuts_change_nothing(bytes, piece.max(1), chunk.max(1));
    if let Some(form) = form_of(bytes) {
        assert_fast_paths_change_nothing(&form, bytes, Backend::default());
    }
}

/// Parses one text again and again, as a worker parses chunks.
pub struct Parser {
    form: Form,
    records: Records,
}

impl Parser {
    /// A parser for the form of `text`. Panics unless that is lines or grids.
    pub fn new(text: &[u8]) -> Self {
        Self { form: form_of(text).expect("lines or grids"), records: Records::default() }
    }

    /// The puzzles in `text`. Solutions are read too, if `solutions` is set.
    pub fn parse(&mut self, text: &[u8], solutions: bool) -> &[Board] {
        self.form.parse(text, 0, solutions, Some(Backend::default()), &mut self.records);
        self.records.puzzles.boards()
    }
}
