//! Private parts, opened to the benchmarks and the fuzzer. Nothing here is a stable interface.

use crate::formats::Records;
use crate::formats::text::Plan;
use crate::formats::text::transcript::{assert_cuts_change_nothing, assert_fast_paths_change_nothing, plan_of};
use crate::{Backend, Board};

/// Reads `bytes` whole, and again in pieces and chunks of these sizes, and without the fast paths.
/// Panics if the results differ.
pub fn check_reading(bytes: &[u8], piece: usize, chunk: usize) {
    assert_cuts_change_nothing(bytes, piece.max(1), chunk.max(1));
    if let Some(plan) = plan_of(bytes, true) {
        assert_fast_paths_change_nothing(&plan, bytes, Backend::default());
    }
}

/// Parses one text again and again, as a worker parses chunks.
pub struct Parser {
    plan: Plan,
    records: Records,
}

impl Parser {
    /// A parser for the plan of `text`, which reads any `solutions` too. Panics unless that is lines or grids.
    pub fn new(text: &[u8], solutions: bool) -> Self {
        Self { plan: plan_of(text, solutions).expect("lines or grids"), records: Records::default() }
    }

    /// The puzzles in `text`.
    pub fn parse(&mut self, text: &[u8]) -> &[Board] {
        self.plan.parse(text, 0, &mut self.records);
        self.records.puzzles.boards()
    }
}
