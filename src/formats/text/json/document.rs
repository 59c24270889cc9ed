//! A JSON document, with records at any depth.

use std::ops::Range;

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::walk::{self, Located, span_in};
use crate::formats::column::Choice;
use crate::formats::damage::Damage;
use crate::formats::description::Description;
use crate::formats::records::Record;
use crate::formats::text::refusal::Refusal;

/// Where the records stand in a document, or in several that follow each other.
pub(in crate::formats::text) struct JsonDocument {
    /// Each record's puzzle and solution. An empty span is no solution.
    spans: Vec<[Range<u32>; 2]>,
    pub(in crate::formats::text) description: Description,
}

impl JsonDocument {
    pub(in crate::formats::text) fn new(text: &str, choice: &Choice) -> Result<Self, Refusal> {
        let mut records = locate(text, choice)?;
        let is_pair =
            |it: &Located<'_>| it.solution.is_some() && walk::board_in(it.puzzle).is_ok_and(|it| !it.is_complete());
        if choice.is_board && !records.iter().any(is_pair) {
            records = locate(text, &Choice { is_board: false, ..choice.clone() })?;
        }
        if records.is_empty() && !text.bytes().all(|byte| b"[]".contains(&byte) || byte.is_ascii_whitespace()) {
            return Err(match (values(text).flatten().find_map(|value| walk::other_size(value, 0)), &choice.column) {
                (Some(Damage::Size(side)), _) => Refusal::OtherSize(side as usize),
                (Some(Damage::Length(cells)), _) => Refusal::OtherSize(cells.isqrt() as usize),
                (_, Some(column)) => Refusal::NoSuchColumn(column.clone(), Vec::new()),
                _ => Refusal::NoRecord,
            });
        }
        const FORM: &str = "a JSON document";
        let describe = |&record: &Located<'_>| {
            let value = values(text)
                .flatten()
                .find(|value| value.as_bytes().as_ptr_range().contains(&record.puzzle.as_ptr()))?;
            Some(walk::describe(FORM, value, record, &[]))
        };
        let first = records.iter().find(|it| it.solution.is_some()).or(records.first());
        let description = first.and_then(describe).unwrap_or(Description { form: FORM, ..Description::default() });
        let span = |part| {
            let span = span_in(text.as_bytes(), part);
            span.start as u32..span.end as u32
        };
        let spans = records.into_iter().map(|it| [span(it.puzzle), it.solution.map_or(0..0, span)]).collect();
        Ok(Self { spans, description })
    }

    pub(in crate::formats::text) fn has_solutions(&self) -> bool {
        self.spans.iter().any(|spans| !spans[1].is_empty())
    }

    /// A record of `text`, and where it starts.
    pub(in crate::formats::text) fn record(&self, text: &str, index: usize) -> Option<(usize, Record)> {
        let board = |span: &Range<u32>| match &text[span.start as usize..span.end as usize] {
            "" => Err(Damage::Missing),
            value => walk::board_in(value),
        };
        let [puzzle, solution] = self.spans.get(index)?;
        Some((puzzle.start as usize, Record { puzzle: board(puzzle), solution: board(solution) }))
    }
}

fn values(text: &str) -> impl Iterator<Item = serde_json::Result<&str>> {
    Deserializer::from_str(text).into_iter::<&RawValue>().map(|value| value.map(RawValue::get))
}

fn locate<'a>(text: &'a str, choice: &Choice) -> Result<Vec<Located<'a>>, Refusal> {
    let mut records = Vec::new();
    for value in values(text) {
        let (value, before) = (value.map_err(malformed)?, records.len());
        // The value is valid, so only its depth can be at fault.
        walk::records(value, 0, choice, &mut records).map_err(|_| malformed(walk::TooDeep))?;
        if records.len() == before && before > 0 {
            records.push(Located { puzzle: value, solution: None });
        }
    }
    Ok(records)
}

fn malformed(detail: impl ToString) -> Refusal {
    Refusal::Malformed { kind: "JSON", detail: detail.to_string() }
}
