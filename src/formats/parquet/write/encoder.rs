//! From a batch, and what is kept of its records, to pages.

use std::sync::Arc;

use super::fields::push_fields;
use super::pages::{Draft, Pages, Press};
use super::schema::Schema;
use crate::formats::batch::{Batch, Value};
use crate::formats::error::Error;
use crate::formats::parquet::kept::KeptRows;
use crate::formats::parquet::read::Chunk;
use crate::formats::pick::Pick;
use crate::formats::records::Records;
use crate::formats::steps;
use crate::formats::style::Style;
use crate::formats::text::{self, Keep};

/// The records whose own fields an output keeps.
#[derive(Clone, Copy)]
pub(in crate::formats) enum KeptInput<'a> {
    Table(&'a Chunk),
    Lines(&'a text::input::Chunk, &'a Records),
    /// They have no fields but their boards.
    Boards(&'a Records),
}

/// One thread's encoder. The rows that it is given stay with it until a page is full, or the block is sealed.
pub(in crate::formats) struct Encoder {
    schema: Arc<Schema>,
    style: Style,
    /// One for each leaf.
    drafts: Vec<Draft>,
    press: Press,
}

impl Encoder {
    pub(in crate::formats) fn new(schema: Arc<Schema>, style: Style) -> Result<Self, Error> {
        let leaves = schema.columns.columns().iter().enumerate();
        let drafts = leaves.map(|(leaf, column)| Draft::new(leaf, column, schema.boards.contains(&leaf))).collect();
        Ok(Self { schema, style: Style { crlf: false, ..style }, drafts, press: Press::new()? })
    }

    /// Adds the kept columns of some rows. Their results must follow.
    pub(in crate::formats) fn keep(&mut self, input: KeptInput<'_>, picks: &[Pick<'_>]) -> Result<(), Error> {
        let (drafts, columns, style) = (&mut self.drafts, &self.schema.text, &self.style);
        match input {
            KeptInput::Table(chunk) => {
                let kept = KeptRows::new(chunk, picks, style.blank);
                for (draft, leaf) in drafts.iter_mut().zip(&*kept.leaves) {
                    kept.rows.iter().for_each(|&row| draft.push_row(leaf, row));
                }
            }
            KeptInput::Boards(records) => {
                picks.iter().try_for_each(|pick| push_fields(columns, None, pick.boards(records), style, drafts))?;
            }
            KeptInput::Lines(chunk, records) => {
                let (mut kept, mut rewritten) = (chunk.kept(records, style, Keep::Records).headless(), Vec::new());
                for pick in picks {
                    let line = match pick.new.filter(|new| new.transform.is_some() || style.blank.is_some()) {
                        Some(new) => {
                            rewritten.clear();
                            match new.transform {
                                Some(_) => kept.rewrite(pick.record, new, &mut rewritten),
                                None => kept.copy(pick.record, new.puzzle, &mut rewritten),
                            }
                            rewritten.strip_suffix(b"\n").unwrap_or(&rewritten)
                        }
                        None => chunk.line(records, pick.record),
                    };
                    push_fields(columns, Some((chunk.form(), line)), pick.boards(records), style, drafts)?;
                }
            }
        }
        Ok(())
    }

    /// Adds a batch's results, and moves the pages that are full to a block.
    pub(in crate::formats) fn encode(
        &mut self,
        batch: &Batch<'_>,
        out: &mut Vec<u8>,
        pages: &mut Pages,
    ) -> Result<(), Error> {
        let (first, blank) = (self.drafts.len() - self.schema.results.len(), self.style.blank_character());
        for (draft, &field) in self.drafts[first..].iter_mut().zip(&self.schema.results) {
            let Some(boards) = batch.cells(field).map(crate::Board::view_all) else {
                (0..batch.len()).for_each(|row| push_value(batch.value(field, row), blank, draft));
                continue;
            };
            self.style.backend.vectorised(
                #[inline(always)]
                || {
                    for (row, board) in boards.iter().enumerate() {
                        if batch.has_value(field, row) { draft.push_board(board, blank) } else { draft.push(None) }
                    }
                },
            );
        }
        let mut full = self.drafts.iter_mut().filter(|draft| draft.is_full());
        full.try_for_each(|draft| self.press.finish(draft, out, pages))
    }

    /// Moves all that is left to the block.
    pub(in crate::formats) fn seal(&mut self, out: &mut Vec<u8>, pages: &mut Pages) -> Result<(), Error> {
        self.drafts.iter_mut().try_for_each(|draft| self.press.finish(draft, out, pages))
    }
}

fn push_value(value: Value<'_>, blank: u8, draft: &mut Draft) {
    match value {
        Value::Board(board) => draft.push_board(crate::Board::view(board), blank),
        Value::Marks(marks) => draft.push(Some(&marks.characters(blank))),
        Value::Rules(rules) => draft.push(Some(rules.to_string().as_bytes())),
        Value::Number(number) => draft.push(Some(&number.to_le_bytes())),
        Value::Decimal(number, decimals) => draft.push(Some(&as_in_text(number, decimals).to_le_bytes())),
        Value::Word(word) => draft.push(Some(word.as_bytes())),
        Value::Steps(explanation) => {
            let mut json = Vec::new();
            steps::json(explanation, &mut json);
            draft.push(Some(&json));
        }
        Value::Missing => draft.push(None),
    }
}

/// The number that a reader of our CSV would get.
fn as_in_text(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse().expect("a float reads as one")
}
