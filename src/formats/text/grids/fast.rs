//! The fast path for grids. It takes only grids that the general reader would read the same, and stops at any other.

use super::classify::Kind;
use super::gap::Gap;
use super::layout::{Grids, Model, Parting, Placed, Text, end};
use crate::Board;
use crate::formats::records::{Extent, Records};
use crate::formats::skipped::{Skip, Skipped};
use crate::formats::text::lines::{line_end_len, lines};
use crate::formats::text::stencil::Stencil;

impl Grids {
    /// The model for grids like the one that has these `rows` in `text`, if each of its cells is one byte.
    pub(super) fn model_of(&self, text: &[u8], rows: &[Placed]) -> Option<Box<Model>> {
        let text = &text[rows[0].start..end(rows)];
        let (mut holes, mut skipped, mut count) = (Vec::new(), Skipped::default(), 0);
        for line in lines(text, 0) {
            match self.classify(line.text) {
                Kind::Row(row) if row.is_exact() && line.text.is_ascii() => {
                    let cells = line.span().filter(|&at| matches!(text[at], b'.' | b'0'..=b'9'));
                    holes.extend(cells);
                }
                Kind::Skipped(reason @ (Skip::Rule | Skip::Empty)) => skipped.add(reason, count, 1),
                _ => return None,
            }
            count += 1;
        }
        // What stands before a hole must not make another cell of it, as in `-1` and `+5`, or hide it in a comment.
        let is_plain = |&hole: &usize| hole == 0 || !b"-+".contains(&text[hole - 1]);
        if !text.ends_with(b"\n")
            || !holes.iter().all(is_plain)
            || text.iter().any(|it| b"#/".contains(it) || it.is_ascii_alphabetic())
        {
            return None;
        }
        let rule = lines(text, 0).find(|line| self.classify(line.text) == Kind::Skipped(Skip::Rule));
        Some(Box::new(Model {
            stencil: Stencil::new(text, holes.into_iter())?,
            lines: count,
            skipped,
            rule: rule.map(|line| line.text.to_vec()),
        }))
    }

    /// Reads grids that are like the model from `at` on, and returns where something else starts.
    #[inline(always)]
    pub(super) fn parse_regular(&self, text: Text<'_>, mut at: usize, records: &mut Records) -> usize {
        let Some(model) = self.model.as_deref() else { return at };
        let (before, first_line) = (records.len(), records.lines);
        while let Some((board, skipped, next)) = self.regular(text, at) {
            records.puzzles.boards_mut().push(board);
            records.extents.push(Extent::new(records.lines, at..next));
            (at, records.lines) = (next, records.lines + model.lines);
            if let Some(reason) = skipped {
                records.skipped.add(reason, records.lines, 1);
                records.lines += 1;
            }
        }
        let count = (records.len() - before) as u64;
        if count > 0 {
            for (reason, lines) in model.skipped.iter() {
                records.skipped.add(reason, first_line + lines.first, count * lines.count);
            }
        }
        at
    }

    /// The grid at `at`, if it is like the model and surely ends there. With it come the reason to skip the next line,
    /// if that is taken along, and where they end.
    #[inline(always)]
    pub(super) fn regular(&self, text: Text<'_>, at: usize) -> Option<(Board, Option<Skip>, usize)> {
        let model = self.model.as_deref().filter(|_| at > 0 || !text.at_start)?;
        let board = model.stencil.read(&text.bytes[at..], b'.')?;
        let end = at + model.stencil.len();
        let (kind, next) = match (line_end_len(&text.bytes[end..]), self.parting) {
            (0, Parting::Counted { .. }) => return Some((board, None, end)),
            (0, Parting::Bands) if model.stencil.read(&text.bytes[end..], b'.').is_some() => {
                return Some((board, None, end));
            }
            (0, _) => self.peek(text, end)?,
            (len, _) => (Some(Kind::Skipped(Skip::Empty)), end + len),
        };
        let reason = match kind {
            Some(Kind::Row(_)) => return None,
            Some(Kind::Skipped(reason)) => reason,
            Some(Kind::Stray(_)) | None => return Some((board, None, end)),
        };
        // After one of the frame's own gaps, the grid may have a band too many.
        let inner = self.frame.widest();
        if model.lines > 9 && matches!(self.parting, Parting::Marked(_)) && Gap::of(reason).fits_in(inner) {
            self.gap_to_row(text, end, |gap| !gap.fits_in(inner))?.is_none().then_some(())?;
        }
        Some((board, Some(reason), next))
    }
}
