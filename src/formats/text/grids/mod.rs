//! Grids: nine rows of nine cells.
//!
//! Rows that follow each other directly are a *piece*. A piece of nine is a grid whatever surrounds it. Shorter pieces
//! are joined across the gaps that a grid may have in it, such as the rules of a frame. So damage stops at the next gap.
//! Where nothing parts the grids, rows can only be counted off in nines.

mod assemble;
mod layout;
mod row;
mod stencil;

use self::assemble::Gap;
use self::row::{Kind, Row, classify};
use self::stencil::Stencil;
use super::lines::{count_line_ends, line_at, line_end_len, lines_backward};
use super::{Damage, Records};
use crate::formats::records::Extent;
use crate::{Backend, Board};

/// The layout of a file of grids.
#[derive(Clone, Debug)]
pub(super) struct Grids {
    blank: Option<u8>,
    /// Whether blanks are empty fields, so that a spreadsheet's empty row may be part of a grid.
    empty_cells: bool,
    /// Whether empty lines part the bands but not the grids, so that they are rules.
    spaced_bands: bool,
    parting: Parting,
    stencil: Option<Box<Stencil>>,
}

#[derive(Clone, Copy, Debug)]
enum Parting {
    /// Something stands between grids. This is the widest gap inside one.
    Gaps(Gap),
    /// Only a spreadsheet's empty rows, if any: `lead` of them after a title, and `spacers` after a grid.
    Counted { lead: usize, spacers: usize },
}

/// A stretch of text after which a chunk may end.
struct Step {
    /// Where the first of its records starts.
    start: usize,
    next: usize,
    /// `count` times this record.
    board: Result<Board, Damage>,
    count: usize,
    widest_gap: Gap,
}

impl Step {
    fn skip(next: usize) -> Self {
        Self { count: 0, ..Self::record(next, next, Err(Damage::Missing)) }
    }

    fn record(start: usize, next: usize, board: Result<Board, Damage>) -> Self {
        Self { start, next, board, count: 1, widest_gap: Gap::default() }
    }
}

/// Whole lines, and what is known of their surroundings.
#[derive(Clone, Copy)]
struct Text<'a> {
    bytes: &'a [u8],
    /// Whether they start the input.
    at_start: bool,
    /// Whether a record ends with them.
    at_end: bool,
}

/// Whether a line is a grid's row.
pub(super) fn is_row(line: &[u8]) -> bool {
    matches!(classify(line, None), Kind::Row(row) if row.is_exact() && !row.is_void())
}

impl Grids {
    /// The last place in `bytes`, which is whole lines, where a grid is sure to end.
    pub(super) fn cut(&self, bytes: &[u8], at_start: bool) -> usize {
        if let Some(start) = self.last_sure_start(bytes) {
            return start;
        }
        let (text, mut at) = (Text { bytes, at_start, at_end: false }, 0);
        while at < bytes.len() {
            match self.regular(text, at) {
                Some((_, next, _)) => at = next,
                None => match self.step(text, at) {
                    Some(step) => at = step.next,
                    None => break,
                },
            }
        }
        at
    }

    /// Looks near the end for the start of a grid that can be told without reading from the beginning.
    fn last_sure_start(&self, bytes: &[u8]) -> Option<usize> {
        let Parting::Gaps(inner) = self.parting else { return None };
        let (mut rows, mut start, mut gap) = (0, None, Gap::default());
        for line in lines_backward(bytes).take(48) {
            match self.classify(line.text) {
                Kind::Row(_) => (rows, start, gap) = (rows + 1, None, Gap::default()),
                kind => {
                    start = start.or((rows > 0).then_some(line.next));
                    if (std::mem::take(&mut rows) >= 9 || gap.add(kind).parts(inner)) && start.is_some() {
                        return start;
                    }
                }
            }
        }
        None
    }

    pub(super) fn parse(&self, bytes: &[u8], at_start: bool, backend: Backend, records: &mut Records) {
        let (text, mut at) = (Text { bytes, at_start, at_end: true }, 0);
        loop {
            at = backend.vectorised(
                #[inline(always)]
                || self.parse_regular(text, at, records),
            );
            let Some(step) = self.step(text, at).filter(|_| at < bytes.len()) else { return };
            for _ in 0..step.count {
                let line = records.lines + count_line_ends(&bytes[at..step.start]);
                records.push(Extent::new(line, step.start..step.next), step.board.into());
            }
            records.lines += count_line_ends(&bytes[at..step.next]);
            at = step.next;
        }
    }

    /// Reads grids that are like the first from `at` on, and returns where something else starts.
    #[inline(always)]
    fn parse_regular(&self, text: Text<'_>, mut at: usize, records: &mut Records) -> usize {
        while let Some((board, next, lines)) = self.regular(text, at) {
            records.puzzles.push(board);
            records.extents.push(Extent::new(records.lines, at..next));
            (at, records.lines) = (next, records.lines + lines);
        }
        at
    }

    /// The grid at `at` if it fits the stencil, where the line after it ends if that parts it from the next, and how
    /// many lines that makes.
    #[inline(always)]
    fn regular(&self, text: Text<'_>, at: usize) -> Option<(Board, usize, u64)> {
        let stencil = self.stencil.as_deref().filter(|_| at > 0 || !text.at_start)?;
        let board = stencil.read(&text.bytes[at..])?;
        let end = at + stencil.len();
        let next = match (line_end_len(&text.bytes[end..]), self.parting) {
            (len @ 1.., _) | (len, Parting::Counted { .. }) => end + len,
            _ => match self.peek(text, end)? {
                (Some(Kind::Row(_)), _) => return None,
                (Some(Kind::Stray(_)), _) => end,
                (_, next) => next,
            },
        };
        Some((board, next, stencil.lines + u64::from(next > end)))
    }

    fn classify(&self, line: &[u8]) -> Kind {
        let empty = if self.spaced_bands { Kind::Rule } else { Kind::Empty };
        match classify(line, self.blank) {
            Kind::Row(row) if row.is_void() && !self.empty_cells => empty,
            Kind::Empty => empty,
            kind => kind,
        }
    }

    /// The line at `at` (none at the end), and where the next starts. Here and below, `None` asks for more text.
    fn peek(&self, text: Text<'_>, at: usize) -> Option<(Option<Kind>, usize)> {
        match line_at(text.bytes, at) {
            Some(line) => Some((Some(self.classify(line.text)), line.next)),
            None => text.at_end.then_some((None, at)),
        }
    }

    /// Adds up to `limit` rows from `at` on to `rows`, and returns where they end.
    fn piece(&self, text: Text<'_>, mut at: usize, limit: usize, rows: &mut Vec<(Gap, Row)>) -> Option<usize> {
        for _ in 0..limit {
            let (Some(Kind::Row(row)), next) = self.peek(text, at)? else { break };
            rows.push((Gap::default(), row));
            at = next;
        }
        Some(at)
    }

    fn step(&self, text: Text<'_>, at: usize) -> Option<Step> {
        match (self.peek(text, at)?, self.parting) {
            ((None, _), _) => None,
            ((Some(Kind::Stray(cause)), next), _) => Some(Step::record(at, next, Err(cause))),
            (_, Parting::Counted { lead, spacers }) => self.counted(text, at, lead, spacers),
            ((Some(Kind::Row(_)), _), Parting::Gaps(inner)) => self.parted(text, at, inner),
            ((_, next), _) => Some(Step::skip(next)),
        }
    }

    /// The grid whose first row is at `start`.
    fn parted(&self, text: Text<'_>, start: usize, inner: Gap) -> Option<Step> {
        let mut rows = Vec::with_capacity(18);
        let mut end = self.piece(text, start, 18, &mut rows)?;
        match rows.len() {
            // The gap between two grids is lost.
            18 => {
                rows.clear();
                end = self.piece(text, start, 9, &mut rows)?;
            }
            len @ 14.. => return Some(Step { count: 2, ..Step::record(start, end, Err(Damage::Rows(len as u32))) }),
            _ => {}
        }
        let mut widest_gap = Gap::default();
        // Where every row has a gap above it, one without is a row too many, and a tenth belongs to the same grid.
        let mut gaps = 0;
        while rows.len() < 9 || (rows.len() == 9 && gaps == 7) {
            let (mut gap, mut at) = (Gap::default(), end);
            while !gap.parts(inner) {
                match self.peek(text, at)? {
                    (None | Some(Kind::Row(_)), _) => break,
                    (Some(kind), next) => (gap, at) = (gap.add(kind), next),
                }
            }
            let held = rows.len();
            // In a frame, a band that no rule follows was the last.
            let ends_frame = inner.rules > 0 && gap.rules == 0 && gap.empties > inner.empties && held % 3 == 0;
            if gap.parts(inner) || ends_frame {
                break;
            }
            let next = self.piece(text, at, 9, &mut rows)?;
            // A row too many or too few is damage. More than that is the start of the next grid.
            let most = if gap.labels > 0 {
                8
            } else if held == 8 && gaps < 7 {
                9
            } else {
                10
            };
            let is_ruler =
                held == 1 && rows[0].1.is_ruler() && rows.get(1).is_some_and(|(_, row)| row.len != rows[0].1.len);
            if rows.len() == held || rows.len() - held == 9 || rows.len() > most || is_ruler {
                rows.truncate(held);
                break;
            }
            (rows[held].0, end, gaps) = (gap, next, gaps + 1);
            widest_gap =
                Gap { empties: widest_gap.empties.max(gap.empties), rules: widest_gap.rules.max(gap.rules), labels: 0 };
        }
        let is_title = |(_, row): &(Gap, Row)| !row.is_exact() || row.is_ruler() || row.is_void();
        if rows.len() < 3 && rows.iter().all(is_title) {
            return Some(Step::skip(end));
        }
        Some(Step { widest_gap, ..Step::record(start, end, assemble::board(&rows)) })
    }

    /// The next nine rows, with the title above them and the spacers below.
    fn counted(&self, text: Text<'_>, mut at: usize, lead: usize, spacers: usize) -> Option<Step> {
        match self.peek(text, at)? {
            (Some(Kind::Row(row)), next) if text.at_start && at == 0 => {
                let is_narrower = matches!(self.peek(text, next)?.0, Some(Kind::Row(below)) if below.len != row.len);
                let numbers_columns = row.is_ruler() && (is_narrower || row.tokens[0] == row::Token::Cell(0));
                at = self.skip_voids(text, if numbers_columns { next } else { at }, lead)?;
            }
            (Some(Kind::Row(_)), _) => {}
            (_, next) if lead == 0 || !matches!(self.peek(text, next)?.0, Some(Kind::Row(_))) => {
                return Some(Step::skip(next));
            }
            (_, next) => at = self.skip_voids(text, next, lead)?,
        }
        let (start, mut rows) = (at, Vec::with_capacity(9));
        while rows.len() < 9 {
            let (kind, next) = self.peek(text, at)?;
            match kind {
                Some(Kind::Row(row)) => rows.push((Gap::default(), row)),
                Some(Kind::Rule) => {}
                // Among rows, a label is a row that has been overwritten.
                Some(Kind::Label) if rows.iter().any(|(_, row)| !row.is_void()) => {
                    rows.push((Gap::default(), Row::NONE))
                }
                _ => break,
            }
            at = next;
        }
        if rows.iter().all(|(_, row)| row.is_void()) {
            return Some(Step::skip(at));
        }
        let next = self.skip_voids(text, at, spacers)?;
        if spacers > 0 && next == at && matches!(self.peek(text, at)?.0, Some(Kind::Row(_))) {
            // A row too many: take it along, so that the spacer after it sets the count right again.
            let (_, next) = self.peek(text, at)?;
            return Some(Step::record(start, self.skip_voids(text, next, spacers)?, Err(Damage::Rows(10))));
        }
        Some(Step::record(start, next, assemble::board(&rows)))
    }

    fn skip_voids(&self, text: Text<'_>, mut at: usize, limit: usize) -> Option<usize> {
        for _ in 0..limit {
            match self.peek(text, at)? {
                (Some(Kind::Row(row)), next) if row.is_void() => at = next,
                _ => break,
            }
        }
        Some(at)
    }
}

impl Gap {
    /// Counts one more line that is no row.
    fn add(&mut self, kind: Kind) -> Self {
        match kind {
            Kind::Empty => self.empties += 1,
            Kind::Rule => self.rules += 1,
            Kind::Label => self.labels += 1,
            // A record of its own always parts grids.
            Kind::Stray(_) | Kind::Row(_) => self.labels += 3,
        }
        *self
    }

    /// Whether this is too much to stand inside a grid, in a file whose first grid has gaps up to `inner`. A stray empty
    /// line or an overwritten row is allowed for, so that a damaged grid stays one record.
    fn parts(self, inner: Self) -> bool {
        let empties = if self.labels > 0 { inner.empties } else { inner.empties.max(1) };
        self.empties > empties || self.rules > inner.rules.max(1) || self.labels > 2
    }
}
