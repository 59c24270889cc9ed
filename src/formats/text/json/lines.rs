//! A file with a JSON value on each line.

use serde_json::value::RawValue;

use super::template::Template;
use super::walk::{self, Found};
use crate::Backend;
use crate::formats::column::{Choice, Column, Role};
use crate::formats::damage::Damage;
use crate::formats::description::Description;
use crate::formats::records::{Extent, Record, Records};
use crate::formats::skipped::Skip;
use crate::formats::text::likeness::holds_half_board;
use crate::formats::text::lines::{line_at, trim};
use crate::formats::text::words::{Titles, empty_or_rule, is_comment, is_count, our_word, says_none};

/// What the first complete record of JSON Lines says about all of them.
#[derive(Clone, Debug, Default)]
pub(in crate::formats::text) struct JsonLines {
    pub(super) choice: Choice,
    pub(in crate::formats::text) has_solutions: bool,
    /// Whether a key says that the boards are puzzles, whatever their cells.
    pub(in crate::formats::text) names_puzzle: bool,
    /// Whether the first record has several puzzles, and no key says which is meant.
    pub(in crate::formats::text) has_several_puzzles: bool,
    /// The keys of the first record, if it is an object.
    pub(in crate::formats::text) names: Vec<String>,
    pub(in crate::formats::text) description: Description,
    pub(super) titles: Titles,
    pub(super) template: Option<Template>,
}

impl JsonLines {
    pub(super) const FORM: &str = "JSON Lines";

    /// The layout of an input that has no complete record.
    pub(in crate::formats::text) fn without_records() -> Self {
        Self { description: Description { form: Self::FORM, ..Description::default() }, ..Self::default() }
    }

    /// Reads a chunk, of which the first `head` bytes lie above the first complete record. Without a back end, no fast
    /// path is taken.
    pub(in crate::formats::text) fn parse(
        &self,
        text: &[u8],
        head: usize,
        backend: Option<Backend>,
        records: &mut Records,
    ) {
        let (mut found, mut at) = (Vec::new(), 0);
        loop {
            if let (Some(template), Some(backend), true) = (&self.template, backend, at >= head) {
                at = backend.vectorised(
                    #[inline(always)]
                    || template.parse(text, at, records),
                );
            }
            let Some(line) = line_at(text, at) else { return };
            match self.read(line.text, at < head, &mut found) {
                Ok(record) => records.push(Extent::new(records.lines, line.span()), record),
                Err(reason) => records.skipped.add(reason, records.lines, 1),
            }
            (at, records.lines) = (line.next, records.lines + 1);
        }
    }

    /// The record on a line, or why it has none.
    fn read<'a>(&self, line: &'a [u8], is_above_body: bool, found: &mut Vec<Found<'a>>) -> Result<Record, Skip> {
        let record = match self.locate(line, found) {
            Ok((puzzle, solution)) => {
                Record { puzzle: puzzle.board, solution: solution.map_or(Err(Damage::Missing), |it| it.board) }
            }
            Err(cause) => Err(cause).into(),
        };
        if record.puzzle.is_ok() {
            Ok(record)
        } else if is_comment(line) {
            Err(Skip::Comment)
        } else if let Some(reason) = empty_or_rule(line, None).filter(|_| !line.contains(&b'"')) {
            Err(reason)
        } else if (is_above_body || self.titles.contains(line)) && !self.is_damaged_record(line) {
            Err(if is_count(trim(line)) { Skip::Count } else { Skip::Title })
        } else {
            Ok(record)
        }
    }

    /// Whether a line that would else be a title, or an object of metadata, is a record. It is where it has only keys
    /// that the first complete record has.
    pub(super) fn is_damaged_record(&self, line: &[u8]) -> bool {
        let has_its_keys = |value: &RawValue| {
            value.get().starts_with('{')
                && !self.names.is_empty()
                && walk::keys(value.get()).iter().all(|key| self.names.contains(key))
        };
        is_never_a_title(line) || serde_json::from_slice(trim(line)).is_ok_and(has_its_keys)
    }

    /// The members of a line that hold a readable board each.
    pub(in crate::formats::text) fn boards_in(&self, line: &[u8]) -> Vec<Column> {
        let mut found = Vec::new();
        let (Ok(_), Ok(value)) = (self.locate(line, &mut found), str::from_utf8(trim(line))) else { return Vec::new() };
        found.iter().filter(|it| it.board.is_ok()).filter_map(|it| walk::column_of(value, it.value)).collect()
    }

    /// A line's puzzle and solution. `found` gets all its boards, in order.
    pub(super) fn locate<'a>(
        &self,
        line: &'a [u8],
        found: &mut Vec<Found<'a>>,
    ) -> Result<(Found<'a>, Option<Found<'a>>), Damage> {
        let line = trim(line);
        let value: &RawValue =
            serde_json::from_slice(line).map_err(|_| our_word(line).map_or(Damage::Json, Damage::Word))?;
        found.clear();
        walk::boards(value.get(), 0, &self.choice, found).map_err(|_| Damage::Json)?;
        if line.starts_with(b"[") && self.choice.puzzle().is_none() && count_puzzles(found) > 1 {
            return Err(Damage::SeveralPuzzles);
        }
        let missing = || walk::other_size(value.get(), 0).unwrap_or(Damage::Missing);
        let (puzzle, solution) = walk::choose(found, &self.choice).ok_or_else(missing)?;
        // Where records are pairs, a lone completed board is a solution whose puzzle is lost.
        let is_lone = solution.is_none() && puzzle.candidate.role != Role::Puzzle && puzzle.candidate.blanks == 0;
        if self.has_solutions && is_lone { Err(Damage::Missing) } else { Ok((puzzle, solution)) }
    }
}

pub(super) fn count_puzzles(found: &[Found<'_>]) -> usize {
    found
        .iter()
        .filter(|it| it.candidate.is_open() && matches!(it.candidate.role, Role::Puzzle | Role::Unknown))
        .count()
}

/// Whether a line is a record in any file of JSON Lines: it holds a board or a gap for one, or is a piece of JSON.
pub(in crate::formats::text) fn is_never_a_title(line: &[u8]) -> bool {
    let line = trim(line);
    if holds_half_board(line) || says_none(line) {
        return true;
    }
    let Ok(value) = serde_json::from_slice::<&RawValue>(line).map(RawValue::get) else {
        // A title may be `[easy]`, but has no comma or quote in its brackets.
        let is_list = (line.starts_with(b"[") || line.ends_with(b"]")) && line.iter().any(|it| b",\"".contains(it));
        return is_list || line.starts_with(b"{") || line.ends_with(b"}");
    };
    // `{"puzzles": 100}` is metadata.
    let (mut found, is_number) = (Vec::new(), |it: &Found<'_>| is_count(it.value.as_bytes()));
    let walked = walk::boards(value, 0, &Choice::default(), &mut found);
    walked.is_err() || !found.iter().all(is_number) || walk::other_size(value, 0).is_some()
}
