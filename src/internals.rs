//! Private parts, opened to the benchmarks and the fuzzer. Nothing here is a stable interface.

use crate::formats::text::input::transcript::assert_cuts_change_nothing;
use crate::formats::text::{Form, Recognised, Records, recognise};
use crate::{Backend, Board};

/// Reads `bytes` whole, and again in pieces and chunks of these sizes. Panics if the results differ.
pub fn check_reading(bytes: &[u8], piece: usize, chunk: usize) {
    assert_cuts_change_nothing(bytes, piece.max(1), chunk.max(1));
}

/// Parses one text again and again, as a worker parses chunks.
pub struct Parser {
    form: Form,
    records: Records,
}

impl Parser {
    /// A parser for the form of `text`. Panics unless that is lines or grids.
    pub fn new(text: &[u8]) -> Self {
        match recognise(text, true, None) {
            Ok(Recognised::Text(form)) => Self { form, records: Records::default() },
            other => panic!("neither lines nor grids: {other:?}"),
        }
    }

    /// The puzzles in `text`. Solutions are read too, if `solutions` is set.
    pub fn parse(&mut self, text: &[u8], solutions: bool) -> &[Board] {
        self.form.parse(text, 0, solutions, Backend::default(), &mut self.records);
        &self.records.puzzles
    }
}
