//! The records of one chunk, and the lines that are no records.

use super::board_type::BoardType;
use super::damage::Damage;
use crate::board::Cells;
use crate::{Marks, Rules};
use std::ops::Range;

/// The warning for an input that has [both kinds](Records::first_unlike) of boards.
pub(crate) const MIXED_BOARDS: &str = "completed boards stand among the puzzles, and each is read as a record of its own: \
                                       if they are solutions, put each beside its puzzle, as in `puzzle,solution`";

/// The records of one chunk. Parsing reuses the buffers, so keep one for each chunk in flight.
#[derive(Debug, Default)]
pub(crate) struct Records {
    /// One board for each record; where that is damaged, a board full of 1s, which a solver is done with at once.
    /// Of pencil marks, it has the cells with one candidate. May be swapped out.
    pub(crate) puzzles: Cells,
    /// One board for each record if solutions were asked for and the form has them, else empty. An unreadable
    /// solution, and that of an unreadable puzzle, is all blanks.
    pub(crate) solutions: Cells,
    /// One for each record if the puzzles are pencil marks, else empty.
    pub(crate) marks: Vec<Marks>,
    /// Each change of the rules, with the first record that has the new ones.
    rules: Vec<(usize, Rules)>,
    has_marks: bool,
    /// The unreadable records, in order.
    pub(crate) damaged: Vec<(usize, Damage)>,
    /// The records whose puzzle can be read but whose solution is missing or damaged, in order.
    pub(crate) damaged_solutions: Vec<(usize, Damage)>,
    /// How many lines the chunk has: the next chunk's lines are numbered on from these.
    pub(crate) lines: u64,
    /// The lines that are no records.
    pub(crate) skipped: Skipped,
    /// The first completed board in an input that starts with a puzzle, or the other way round.
    pub(crate) first_unlike: Option<usize>,
    /// So many of the first puzzles are known to have a blank, which spares looking at them again.
    pub(super) known_open: usize,
    pub(super) extents: Extents,
    pub(super) wants_solutions: bool,
    offset: u64,
}

/// Where in its chunk a record stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Extent {
    line: u32,
    start: u32,
    end: u32,
}

impl Extent {
    /// Chunks are a few MiB at most, so the numbers fit.
    #[inline(always)]
    pub(super) fn new(line: u64, span: Range<usize>) -> Self {
        Self { line: line as u32, start: span.start as u32, end: span.end as u32 }
    }

    /// The same place so many lines later, where each takes `stride` bytes.
    #[inline]
    fn after(self, lines: u32, stride: u32) -> Self {
        Self { line: self.line + lines, start: self.start + lines * stride, end: self.end + lines * stride }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The extents of a chunk's records. In a big file, most chunks are lines of one length, which needn't be listed.
#[derive(Debug, Default)]
pub(super) struct Extents {
    /// The first `even` records are lines that start `stride` bytes apart.
    first: Extent,
    stride: u32,
    even: usize,
    /// The others.
    listed: Vec<Extent>,
}

impl Extents {
    #[inline]
    pub(super) fn get(&self, record: usize) -> Option<Extent> {
        match record.checked_sub(self.even) {
            Some(index) => self.listed.get(index).copied(),
            None => Some(self.first.after(record as u32, self.stride)),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, extent: Extent) {
        self.listed.push(extent);
    }

    /// Adds `count` lines that start `stride` bytes apart.
    pub(super) fn push_even(&mut self, first: Extent, stride: u32, count: usize) {
        if self.even == 0 && self.listed.is_empty() {
            (self.first, self.stride, self.even) = (first, stride, count);
        } else {
            self.listed.extend((0..count as u32).map(|lines| first.after(lines, stride)));
        }
    }
}

impl Records {
    #[inline]
    fn extent(&self, record: usize) -> Extent {
        self.extents.get(record).expect("there is such a record")
    }

    /// Where in the chunk's text a record stands.
    #[inline]
    pub(super) fn span(&self, record: usize) -> Range<usize> {
        self.extent(record).span()
    }

    /// How many records there are, unreadable ones included. Still right once `puzzles` has been swapped out.
    pub(crate) fn len(&self) -> usize {
        self.extents.even + self.extents.listed.len()
    }

    /// How many lines of the chunk come before a record.
    pub(crate) fn line(&self, record: usize) -> u64 {
        self.extent(record).line.into()
    }

    /// How many bytes of the input come before a record.
    pub(crate) fn offset(&self, record: usize) -> u64 {
        self.offset + u64::from(self.extent(record).start)
    }

    /// How many bytes of text a record takes: none if it is a row of Parquet or of an array.
    #[inline]
    pub(crate) fn text_len(&self, record: usize) -> usize {
        self.span(record).len()
    }

    /// Why a record can't be read, if it can't.
    #[inline]
    pub(crate) fn damage(&self, record: usize) -> Option<Damage> {
        find(&self.damaged, record)
    }

    pub(crate) fn side(&self) -> usize {
        self.puzzles.side()
    }

    /// A record's rules.
    pub(crate) fn rules(&self, record: usize) -> &Rules {
        &self.rules[self.rules.partition_point(|&(first, _)| first <= record) - 1].1
    }

    /// One value for all the records if they have the same rules, else one for each.
    pub(crate) fn all_rules(&self) -> Vec<Rules> {
        let count = if self.runs().nth(1).is_none() { 1 } else { self.len() };
        (0..count).map(|record| self.rules(record).clone()).collect()
    }

    /// The runs of records that have the same rules.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Range<usize>, &Rules)> {
        let ends = self.rules.iter().skip(1).map(|&(first, _)| first).chain([self.len()]);
        self.rules.iter().zip(ends).map(|((first, rules), end)| (*first..end, rules)).filter(|(run, _)| !run.is_empty())
    }

    /// The cells of a record's puzzle.
    #[inline]
    pub(crate) fn puzzle(&self, record: usize) -> &[u8] {
        self.puzzles.get(record).expect("each record has a puzzle")
    }

    /// The solution beside a record's puzzle, or why there is none.
    #[inline]
    pub(crate) fn solution(&self, record: usize) -> Result<&[u8], Damage> {
        match self.damage(record).or_else(|| find(&self.damaged_solutions, record)) {
            Some(damage) => Err(damage),
            None => self.solutions.get(record).ok_or(Damage::Missing),
        }
    }

    pub(super) fn reset(&mut self, boards: &BoardType, offset: u64, wants_solutions: bool) {
        self.puzzles.reset(boards.side());
        self.solutions.reset(boards.side());
        self.marks.clear();
        self.rules.clear();
        self.rules.push((0, boards.rules.clone()));
        self.has_marks = boards.has_marks;
        self.damaged.clear();
        self.damaged_solutions.clear();
        self.extents.listed.clear();
        self.extents.even = 0;
        (self.skipped, self.known_open) = (Skipped::default(), 0);
        (self.lines, self.first_unlike, self.offset, self.wants_solutions) = (0, None, offset, wants_solutions);
    }

    /// Gives the records other line numbers, one each: those that they have in a document.
    pub(super) fn renumber(&mut self, lines: &[u64]) {
        assert_eq!(self.extents.even, 0, "a document's records are read as JSON, and so they are listed");
        self.extents.listed.iter_mut().zip(lines).for_each(|(extent, &line)| extent.line = line as u32);
        self.lines = lines.last().copied().unwrap_or(0);
    }

    /// Gives these rules, which must be of the same side, to the records that are added from now on.
    #[inline(always)]
    pub(super) fn set_rules(&mut self, rules: &Rules) {
        if self.rules.last().is_none_or(|(_, last)| last != rules) {
            self.rules.push((self.len(), rules.clone()));
        }
    }

    /// Adds a readable record of pencil marks.
    pub(super) fn push_marks(&mut self, extent: Extent, marks: &Marks, solution: Result<&[u8], Damage>) {
        let record = self.len();
        self.push_cells(extent, Ok(&marks.givens().0), solution);
        self.marks[record] = *marks;
    }

    #[inline(always)]
    pub(super) fn push_cells(
        &mut self,
        extent: Extent,
        puzzle: Result<&[u8], Damage>,
        solution: Result<&[u8], Damage>,
    ) {
        let push = |cells: &mut Cells, board: Result<&[u8], Damage>, filler| match board {
            Ok(board) => cells.extend(board),
            Err(_) => cells.push_filled(filler),
        };
        let record = self.len();
        self.extents.push(extent);
        push(&mut self.puzzles, puzzle, 1);
        if self.has_marks {
            self.marks.push(self.puzzles.boards()[record].into());
        }
        if self.wants_solutions {
            push(&mut self.solutions, puzzle.and(solution), 0);
        }
        match (puzzle, solution) {
            (Err(damage), _) => self.damaged.push((record, damage)),
            (_, Err(damage)) if self.wants_solutions => self.damaged_solutions.push((record, damage)),
            _ => {}
        }
    }
}

#[inline]
fn find(damaged: &[(usize, Damage)], record: usize) -> Option<Damage> {
    damaged.binary_search_by_key(&record, |&(record, _)| record).ok().map(|index| damaged[index].1)
}

/// Why a line is no record. The manual has the same list, and a line is skipped for no other reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Skip {
    /// Nothing but white space, or a spreadsheet's row of empty fields.
    Empty,
    /// A line that is drawn, such as part of a frame.
    Rule,
    Comment,
    /// The names of the fields, for the first time or again.
    Header,
    /// The number of records, above the first.
    Count,
    /// Words above the first record, or the same words again.
    Title,
    /// A label, prose or a bracket around grids.
    Label,
    /// The numbers of a grid's columns.
    ColumnNumbers,
    /// A section of an `.sdk` file other than the puzzle.
    Section,
    /// A closing `end`, or NULs at the end of the file.
    End,
}

impl Skip {
    pub(crate) const ALL: [Self; 10] = [
        Self::Empty,
        Self::Rule,
        Self::Comment,
        Self::Header,
        Self::Count,
        Self::Title,
        Self::Label,
        Self::ColumnNumbers,
        Self::Section,
        Self::End,
    ];

    /// One word, fit for a JSON key.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::Rule => "rule",
            Self::Comment => "comment",
            Self::Header => "header",
            Self::Count => "count",
            Self::Title => "title",
            Self::Label => "label",
            Self::ColumnNumbers => "column_numbers",
            Self::Section => "section",
            Self::End => "end",
        }
    }
}

/// The lines that were skipped for one reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SkippedLines {
    pub(crate) count: u64,
    /// How many lines come before the first of them.
    pub(crate) first: u64,
}

/// The lines that were skipped in a chunk, or in several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Skipped([SkippedLines; Skip::ALL.len()]);

impl Skipped {
    /// The reasons for which a line was skipped, in the order of [`Skip::ALL`].
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Skip, SkippedLines)> {
        Skip::ALL.into_iter().zip(self.0).filter(|(_, lines)| lines.count > 0)
    }

    /// Adds the lines that were skipped in a later chunk, which has `lines_before` lines before it.
    pub(crate) fn extend(&mut self, later: &Self, lines_before: u64) {
        for (reason, lines) in later.iter() {
            self.add(reason, lines_before + lines.first, lines.count);
        }
    }

    /// Adds `count` lines, the first of which has `line` lines before it.
    #[inline]
    pub(super) fn add(&mut self, reason: Skip, line: u64, count: u64) {
        let lines = &mut self.0[reason as usize];
        lines.first = if lines.count == 0 { line } else { lines.first.min(line) };
        lines.count += count;
    }
}
