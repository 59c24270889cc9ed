//! Accounting for each line of a file of grids, and finding where its chunks may end.

use super::classify::Kind;
use super::gap::Gap;
use super::layout::{Grids, Parting, Step, Text};
use crate::Backend;
use crate::formats::records::{Extent, Records};
use crate::formats::skipped::Skip;
use crate::formats::text::lines::{line_at, lines_backward};

/// How far back from a chunk's end a grid's start is looked for: two grids with a rule under each row, and their gaps.
const LOOK_BACK: usize = 64;

impl Grids {
    /// Reads a chunk. Without a back end, no fast path is taken.
    pub(in crate::formats::text) fn parse(
        &self,
        bytes: &[u8],
        at_start: bool,
        backend: Option<Backend>,
        records: &mut Records,
    ) {
        let (text, mut at) = (Text { bytes, at_start, at_end: true }, 0);
        loop {
            if let Some(backend) = backend.filter(|_| self.model.is_some()) {
                at = backend.vectorised(
                    #[inline(always)]
                    || self.parse_regular(text, at, records),
                );
            }
            let Some(step) = self.step(text, at) else { return };
            let (mut found, mut used) = (step.records.iter().peekable(), step.used.iter().peekable());
            while let Some(line) = line_at(&bytes[..step.next], at) {
                if let Some(&(_, board)) = found.next_if(|&&(start, _)| start == at) {
                    records.push(Extent::new(records.lines, at..step.next), board.into());
                }
                if used.next_if_eq(&&at).is_none() {
                    records.skipped.add(self.reason_to_skip(line.text), records.lines, 1);
                }
                (at, records.lines) = (line.next, records.lines + 1);
            }
        }
    }

    /// Why a line that is part of no record is skipped.
    fn reason_to_skip(&self, line: &[u8]) -> Skip {
        match self.classify(line) {
            Kind::Skipped(reason) => reason,
            Kind::Row(row) if row.is_void() => Skip::Empty,
            Kind::Row(row) if row.is_ruler() => Skip::ColumnNumbers,
            Kind::Row(row) if row.is_exact() => Skip::Rule,
            Kind::Row(_) | Kind::Stray(_) => Skip::Label,
        }
    }

    /// What starts at `at`. `None` at the end of the text, or if that takes more of it.
    pub(super) fn step(&self, text: Text<'_>, at: usize) -> Option<Step> {
        let (kind, next) = self.peek(text, at)?;
        match (kind?, self.parting) {
            (Kind::Stray(cause), _) => {
                Some(Step { records: vec![(at, Err(cause))], used: vec![at], ..Step::skip(next) })
            }
            (_, Parting::Counted { lead, spacers }) => self.counted(text, at, lead, spacers),
            (Kind::Skipped(_), _) => Some(Step::skip(next)),
            (Kind::Row(_), Parting::Marked(_)) => self.parted(text, at),
            (Kind::Row(_), Parting::Bands) => self.banded(text, at),
        }
    }

    /// The last place in `bytes`, which is whole lines, where a grid is sure to end.
    pub(in crate::formats::text) fn cut(&self, bytes: &[u8], at_start: bool) -> usize {
        let text = Text { bytes, at_start, at_end: false };
        if let Some(start) = self.last_sure_start(text) {
            return start;
        }
        let (mut at, mut sure) = (0, 0);
        loop {
            let regular = self.regular(text, at).map(|(.., next)| (next, true));
            let general = || self.step(text, at).map(|step| (step.next, step.may_end_chunk));
            let Some((next, may_end_chunk)) = regular.or_else(general) else { return sure };
            (at, sure) = (next, if may_end_chunk { next } else { sure });
        }
    }

    /// Looks near the end for the start of a grid that can be told without reading from the beginning: a gap that
    /// parts, and then a block that is too long to be the rest of another.
    fn last_sure_start(&self, text: Text<'_>) -> Option<usize> {
        let Parting::Marked(_) = self.parting else { return None };
        let (mut start, mut gap) = (None, Gap::NONE);
        for line in lines_backward(text.bytes).take(LOOK_BACK) {
            let above = match self.classify(line.text) {
                Kind::Row(_) => {
                    (start, gap) = (None, Gap::NONE);
                    continue;
                }
                Kind::Skipped(reason) => Gap::of(reason),
                Kind::Stray(_) => Gap::STRAY,
            };
            let (first_row, was_parting) = (*start.get_or_insert(line.next), self.parts(gap));
            gap = gap.plus(above);
            if self.parts(gap) && !was_parting && self.block(text, first_row).is_some_and(|rows| rows.len() >= 9) {
                return Some(first_row);
            }
        }
        None
    }
}
