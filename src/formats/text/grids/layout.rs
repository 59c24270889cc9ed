//! The layout of a file of grids, and the walk down its lines that every way of reading them shares.

use super::classify::{Kind, classify};
use super::gap::{Frame, Gap, Mark};
use super::row::Row;
use crate::Board;
use crate::formats::damage::Damage;
use crate::formats::skipped::{Skip, Skipped};
use crate::formats::text::lines::line_at;
use crate::formats::text::stencil::Stencil;

/// What a file's first intact grids say about all of it.
#[derive(Clone, Debug)]
pub(in crate::formats::text) struct Grids {
    pub(super) blank: Option<u8>,
    /// Whether blanks are empty fields, so that a spreadsheet's empty row may be part of a grid.
    pub(super) empty_cells: bool,
    /// Whether a row of the columns' numbers stands on each grid.
    pub(super) has_rulers: bool,
    pub(super) frame: Frame,
    pub(super) parting: Parting,
    /// Whether a spreadsheet's empty rows fit another spacing too.
    pub(in crate::formats::text) is_spacing_in_doubt: bool,
    pub(super) model: Option<Box<Model>>,
}

/// What tells where one grid ends and the next starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parting {
    /// More lines of this kind than a grid has inside it. `None` where the file has shown nothing between two grids.
    Marked(Option<Mark>),
    /// Nothing that doesn't part bands too, so bands are counted off in threes.
    Bands,
    /// Nothing but a spreadsheet's empty rows, if any: `lead` of them after a title, and `spacers` after a grid.
    Counted { lead: usize, spacers: usize },
}

/// An intact grid, for the fast path.
#[derive(Clone, Debug)]
pub(super) struct Model {
    pub(super) stencil: Stencil,
    pub(super) lines: u64,
    /// The lines of its frame.
    pub(super) skipped: Skipped,
    /// One of its rules. Those around a grid are often the same.
    pub(super) rule: Option<Vec<u8>>,
}

/// Whole lines, and what is known of their surroundings.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub(super) bytes: &'a [u8],
    /// Whether they start the input.
    pub(super) at_start: bool,
    /// Whether a record ends with them.
    pub(super) at_end: bool,
}

/// A row in its text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    /// What stands between it and the row above.
    pub(super) gap: Gap,
    pub(super) row: Row,
    pub(super) start: usize,
    pub(super) next: usize,
}

/// A stretch of text that is read in one go.
pub(super) struct Step {
    /// Each with the place where it starts.
    pub(super) records: Vec<(usize, Result<Board, Damage>)>,
    /// Where the lines start that are part of a record. The others are skipped.
    pub(super) used: Vec<usize>,
    pub(super) next: usize,
    /// Whether it would be read the same if the text ended after it.
    pub(super) may_end_chunk: bool,
}

impl Step {
    pub(super) fn skip(next: usize) -> Self {
        Self { records: Vec::new(), used: Vec::new(), next, may_end_chunk: true }
    }

    /// Adds a record that is made of these rows.
    pub(super) fn with(mut self, rows: &[Placed], board: Result<Board, Damage>) -> Self {
        self.records.push((rows[0].start, board));
        self.used.extend(rows.iter().map(|it| it.start));
        self
    }
}

/// Here and in every way of reading, `None` asks for more text.
impl Grids {
    pub(super) fn classify(&self, line: &[u8]) -> Kind {
        if self.model.as_ref().is_some_and(|model| model.rule.as_deref() == Some(line)) {
            return Kind::Skipped(Skip::Rule);
        }
        match classify(line, self.blank) {
            Kind::Row(row) if row.is_void() && !self.empty_cells => Kind::Skipped(Skip::Empty),
            kind => kind,
        }
    }

    /// The line at `at` (none at the end), and where the next starts.
    pub(super) fn peek(&self, text: Text<'_>, at: usize) -> Option<(Option<Kind>, usize)> {
        match line_at(text.bytes, at) {
            Some(line) => Some((Some(self.classify(line.text)), line.next)),
            None => text.at_end.then_some((None, at)),
        }
    }

    /// Adds up to `limit` rows that follow each other from `at` on. The first has `gap` above it.
    pub(super) fn piece(
        &self,
        text: Text<'_>,
        (mut gap, mut at): (Gap, usize),
        limit: usize,
        rows: &mut Vec<Placed>,
    ) -> Option<()> {
        for _ in 0..limit {
            let (Some(Kind::Row(row)), next) = self.peek(text, at)? else { break };
            rows.push(Placed { gap: std::mem::take(&mut gap), row, start: at, next });
            at = next;
        }
        Some(())
    }

    /// The gap that starts at `at` and where the row after it starts, unless the text ends or the gap `is_too_wide`.
    pub(super) fn gap_to_row(
        &self,
        text: Text<'_>,
        mut at: usize,
        is_too_wide: impl Fn(Gap) -> bool,
    ) -> Option<Option<(Gap, usize)>> {
        let mut gap = Gap::NONE;
        while !is_too_wide(gap) {
            match self.peek(text, at)? {
                (Some(Kind::Row(_)), _) => return Some(Some((gap, at))),
                (Some(Kind::Skipped(reason)), next) => (gap, at) = (gap.plus(Gap::of(reason)), next),
                (Some(Kind::Stray(_)) | None, _) => break,
            }
        }
        Some(None)
    }
}

/// Where the last of these rows ends.
pub(super) fn end(rows: &[Placed]) -> usize {
    rows[rows.len() - 1].next
}
