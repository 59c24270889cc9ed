//! Results as typed columns: all that passes from a job to an encoder.

use crate::board::Transform;
use crate::{Board, Explanation, Marks, Rules};
use std::ops::Range;

/// A field of the output. An output's fields are known before its first row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    pub(crate) rank: Rank,
}

impl Field {
    /// The record's own puzzle, as the first field of a result.
    pub(crate) const PUZZLE: Self = Self::context("puzzle", Kind::Board);
    /// The row's [`Status`], as the last.
    pub(crate) const STATUS: Self = Self::context("status", Kind::Word);

    /// The fields of records that are written anew, with or without a solution beside each puzzle.
    pub(crate) fn of_records(with_solutions: bool) -> Vec<Self> {
        let solution = with_solutions.then_some(Self::answer("solution", Kind::Board));
        [Self::answer("puzzle", Kind::Board)].into_iter().chain(solution).chain([Self::STATUS]).collect()
    }

    pub(crate) const fn context(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, rank: Rank::Context }
    }

    pub(crate) const fn detail(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, rank: Rank::Detail }
    }

    pub(crate) const fn answer(name: &'static str, kind: Kind) -> Self {
        Self { name, kind, rank: Rank::Answer }
    }
}

/// The type of a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A board's cells, or a puzzle's pencil marks.
    Board,
    Rules,
    Number,
    /// A finite number, which text has with this many decimals.
    Decimal(usize),
    /// One of the program's own words. It is not escaped, so it must never be a user's text.
    Word,
    /// An explanation. Only `line` and `jsonl` can hold one.
    Steps,
}

/// What a field is to its row, which decides the layouts that show it. Formats with named fields show them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    /// What the record itself holds, or its status. A kept record has no need of it.
    Context,
    /// A lesser result, which is added to a kept record too.
    Detail,
    /// What was asked for. Formats without named fields show these alone.
    Answer,
}

/// One field's value in one row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    /// The cells of a board of any side.
    Board(&'a [u8]),
    Marks(&'a Marks),
    Rules(&'a Rules),
    Number(u64),
    /// A finite number, and how many decimals it is written with.
    Decimal(f64, usize),
    Word(&'a str),
    Steps(&'a Explanation),
    /// Empty in CSV, `null` in JSON.
    Missing,
}

/// One field's value in every row.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Values<'a> {
    /// The cells of all the rows' boards, one after another.
    Cells(&'a [u8]),
    Marks(&'a [Marks]),
    /// One for each row, or one for all.
    Rules(&'a [Rules]),
    Numbers(&'a [u64]),
    Decimals(&'a [f64]),
    Words(&'a [&'static str]),
    Steps(&'a [Explanation]),
    /// The words for the batch's own statuses.
    Statuses,
}

impl<'a> Values<'a> {
    pub(crate) fn boards(boards: &'a [Board]) -> Self {
        Self::Cells(Board::slice_as_cells(boards).as_flattened())
    }
}

/// The rows in which a field has a value. In the others, what [`Values`] holds means nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Present<'a> {
    Always,
    /// Unless the status is `invalid`.
    IfReadable,
    /// Unless a status's word stands in place of the result.
    IfAnswered,
    Where(&'a [bool]),
}

/// A field's values, and the rows that have one.
pub(crate) type Series<'a> = (Values<'a>, Present<'a>);

/// The column of [`Field::STATUS`].
pub(crate) const STATUSES: Series<'static> = (Values::Statuses, Present::Always);

/// Rows of results.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch<'a> {
    /// That of all its boards.
    pub(crate) side: usize,
    pub(crate) fields: &'a [Field],
    /// One for each field. That of a field which the layout doesn't show may be empty.
    pub(crate) columns: &'a [Series<'a>],
    /// One for each row.
    pub(crate) statuses: &'a [Status],
}

impl<'a> Batch<'a> {
    pub(crate) fn len(&self) -> usize {
        self.statuses.len()
    }

    /// Some of the rows. Their columns are put in `columns`.
    pub(crate) fn slice<'b>(&self, rows: Range<usize>, columns: &'b mut Vec<Series<'a>>) -> Batch<'b> {
        fn part<'a, T>(all: &'a [T], rows: &Range<usize>) -> &'a [T] {
            all.get(rows.clone()).unwrap_or_default()
        }
        let area = self.side * self.side;
        columns.clear();
        columns.extend(self.columns.iter().map(|&(values, present)| {
            let values = match values {
                Values::Cells(cells) => Values::Cells(part(cells, &(rows.start * area..rows.end * area))),
                Values::Marks(marks) => Values::Marks(part(marks, &rows)),
                Values::Rules([_]) => values,
                Values::Rules(rules) => Values::Rules(part(rules, &rows)),
                Values::Numbers(numbers) => Values::Numbers(part(numbers, &rows)),
                Values::Decimals(numbers) => Values::Decimals(part(numbers, &rows)),
                Values::Words(words) => Values::Words(part(words, &rows)),
                Values::Steps(explanations) => Values::Steps(part(explanations, &rows)),
                Values::Statuses => Values::Statuses,
            };
            match present {
                Present::Where(is_present) => (values, Present::Where(part(is_present, &rows))),
                rule => (values, rule),
            }
        }));
        Batch { side: self.side, fields: self.fields, columns, statuses: &self.statuses[rows] }
    }

    /// Whether the status is one of these fields. If so, its word need not take the place of a value.
    pub(crate) fn has_status_among(&self, fields: &[usize]) -> bool {
        fields.iter().any(|&field| matches!(self.columns[field].0, Values::Statuses))
    }

    /// Whether a field has a value in a row.
    #[inline(always)]
    pub(crate) fn has_value(&self, field: usize, row: usize) -> bool {
        match self.columns[field].1 {
            Present::Always => true,
            Present::IfReadable => self.statuses[row] != Status::Invalid,
            Present::IfAnswered => self.statuses[row].word().is_none(),
            Present::Where(is_present) => is_present[row],
        }
    }

    /// A field's cells in all rows, if it has boards. Those of rows that have no value mean nothing.
    pub(crate) fn cells(&self, field: usize) -> Option<&'a [u8]> {
        let Values::Cells(cells) = self.columns[field].0 else { return None };
        cells.get(..self.len() * self.side * self.side)
    }

    /// A row's rules, whether or not the layout shows them. `None` where all rows have the default ones.
    pub(crate) fn rules(&self, row: usize) -> Option<&'a Rules> {
        self.columns.iter().find_map(|column| match column.0 {
            Values::Rules([rules]) => Some(rules),
            Values::Rules(rules) => Some(&rules[row]),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn value(&self, field: usize, row: usize) -> Value<'a> {
        match (self.columns[field].0, self.fields[field].kind) {
            _ if !self.has_value(field, row) => Value::Missing,
            (Values::Cells(cells), _) => Value::Board(&cells[row * self.side * self.side..][..self.side * self.side]),
            (Values::Marks(marks), _) => Value::Marks(&marks[row]),
            (Values::Rules([rules]), _) => Value::Rules(rules),
            (Values::Rules(rules), _) => Value::Rules(&rules[row]),
            (Values::Numbers(numbers), _) => Value::Number(numbers[row]),
            (Values::Decimals(numbers), Kind::Decimal(decimals)) => Value::Decimal(numbers[row], decimals),
            (Values::Decimals(_), _) => unreachable!("decimals are the values of a decimal field"),
            (Values::Words(words), _) => Value::Word(words[row]),
            (Values::Steps(explanations), _) => Value::Steps(&explanations[row]),
            (Values::Statuses, _) => Value::Word(self.statuses[row].name()),
        }
    }
}

/// Which record of their chunk a batch's rows are from. The records ascend, and any may be skipped or repeated.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Lineage<'a> {
    /// A row for each record, from this one on. A generator's rows count as such.
    From(usize),
    Listed(&'a [usize]),
    /// Beside each record stands what was done to its boards, if anything.
    Disguised(&'a [usize], &'a [Option<Transform>]),
}

impl<'a> Lineage<'a> {
    #[inline]
    pub(crate) fn record(self, row: usize) -> usize {
        match self {
            Self::From(first) => first + row,
            Self::Listed(records) | Self::Disguised(records, _) => records[row],
        }
    }

    pub(crate) fn transform(self, row: usize) -> Option<&'a Transform> {
        match self {
            Self::Disguised(_, transforms) => transforms[row].as_ref(),
            _ => None,
        }
    }

    /// The lineage of the rows from `row` on.
    pub(crate) fn skip(self, row: usize) -> Self {
        match self {
            Self::From(first) => Self::From(first + row),
            Self::Listed(records) => Self::Listed(&records[row..]),
            Self::Disguised(records, transforms) => Self::Disguised(&records[row..], &transforms[row..]),
        }
    }
}

/// The `status` field of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ok,
    /// There is a result, but a limit cut it short.
    Limit,
    Invalid,
    Unsolvable,
    Multiple,
    /// No technique of the Sudoku Explainer scale finishes the puzzle.
    Unrated,
    /// A board fails a check.
    Wrong,
    /// A board has the same cells as an earlier one.
    Repeated,
}

impl Status {
    pub(crate) const ALL: [Self; 8] = [
        Self::Ok,
        Self::Limit,
        Self::Invalid,
        Self::Unsolvable,
        Self::Multiple,
        Self::Unrated,
        Self::Wrong,
        Self::Repeated,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Limit => "limit",
            Self::Invalid => "invalid",
            Self::Unsolvable => "unsolvable",
            Self::Multiple => "multiple",
            Self::Unrated => "unrated",
            Self::Wrong => "wrong",
            Self::Repeated => "repeated",
        }
    }

    /// The status with this [name](Self::name).
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|status| status.name() == name)
    }

    /// The word that stands in place of the result, if there is no result. Such a record is reported to the user.
    #[inline]
    pub(crate) fn word(self) -> Option<&'static str> {
        (!matches!(self, Self::Ok | Self::Limit)).then(|| self.name())
    }
}
