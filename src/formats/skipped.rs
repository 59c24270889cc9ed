//! The lines that are no records, by reason.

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
