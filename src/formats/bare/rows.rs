//! A row's answers alone, or the word that stands in their place.

use super::boards;
use crate::Rules;
use crate::formats::batch::{Batch, Lineage, Present, Value, Values};
use crate::formats::block::Block;
use crate::formats::format::Format;
use crate::formats::layout::Layout;
use crate::formats::status::Status;
use crate::formats::steps;
use crate::formats::style::Style;

/// Writes the rows of one chunk.
pub(in crate::formats) struct Bare<'a> {
    style: &'a Style,
    answers: &'a [usize],
    /// The rules of the rows that name none.
    rules: &'a Rules,
    has_lists: bool,
    /// The record that the last row was from.
    record: Option<usize>,
}

impl<'a> Bare<'a> {
    /// `answers` are the layout's [shown](Layout::shown) fields.
    pub(in crate::formats) fn new(layout: &'a Layout, answers: &'a [usize]) -> Self {
        Self { style: &layout.style, answers, rules: &layout.boards.rules, has_lists: layout.has_lists, record: None }
    }

    pub(in crate::formats) fn encode(&mut self, batch: &Batch<'_>, lineage: Lineage<'_>, block: &mut Block) {
        let (style, mut row) = (self.style, 0);
        let only_answer = match *self.answers {
            [field] if !matches!(batch.columns[field].1, Present::Where(_)) => Some(batch.columns[field].0),
            _ => None,
        };
        while row < batch.len() {
            let record = lineage.record(row);
            let starts_list = self.has_lists && self.record.replace(record) != Some(record);
            block.separate(style.empty_lines(usize::from(style.format.is_parted()) + usize::from(starts_list)));
            let out = &mut block.bytes;
            if let Some(word) = batch.statuses[row].word() {
                style.line(word, out);
                row += 1;
                continue;
            }
            let rows = match only_answer {
                Some(Values::Cells(all)) if style.format != Format::Pretty => {
                    let (rows, area) = (self.run_from(row, batch, lineage), batch.side * batch.side);
                    boards::write(style, &all[row * area..][..rows * area], self.rules, out);
                    rows
                }
                Some(Values::Numbers(all)) if !style.format.is_parted() => {
                    let rows = self.run_from(row, batch, lineage);
                    for &number in &all[row..][..rows] {
                        style.value(Value::Number(number), out);
                        style.end_line(out);
                    }
                    rows
                }
                Some(Values::Steps(all)) => {
                    steps::sentences(&all[row], style.format == Format::Pretty, |line| style.line(line, out));
                    1
                }
                _ => {
                    self.write_answers(batch, row, out);
                    1
                }
            };
            row += rows;
        }
    }

    /// How many rows from `first` on have an answer and belong to one list. They can be written in one go.
    fn run_from(&self, first: usize, batch: &Batch<'_>, lineage: Lineage<'_>) -> usize {
        let statuses = &batch.statuses[first..];
        if self.has_lists {
            let record = lineage.record(first);
            let is_in_list =
                |&(row, status): &(usize, &Status)| status.word().is_none() && lineage.record(row) == record;
            return (first..).zip(statuses).take_while(is_in_list).count();
        }
        // A whole group is looked at with no early way out, which the compiler can vectorise.
        let is_ok = |group: &&[Status; 32]| group.iter().fold(true, |all, &status| all & (status == Status::Ok));
        let known = 32 * statuses.as_chunks().0.iter().take_while(is_ok).count();
        known + statuses[known..].iter().take_while(|status| status.word().is_none()).count()
    }

    /// Answers share a line, joined by commas if one is a board, and by slashes if all are decimals, as in
    /// `11.9/11.9/11.8`. A grid has its rules as a label above it, and the
    /// other answers as a comment below. Both read back.
    fn write_answers(&self, batch: &Batch<'_>, row: usize, out: &mut Vec<u8>) {
        let style = self.style;
        let values = self.answers.iter().map(|&field| batch.value(field, row)).filter(|value| *value != Value::Missing);
        let is_board = |value: &Value<'_>| matches!(value, Value::Board(_) | Value::Marks(_));
        let is_rules = |value: &Value<'_>| matches!(value, Value::Rules(_));
        let has_board = values.clone().any(|value| is_board(&value));
        if !(has_board && style.format.is_parted()) {
            let are_decimals = values.clone().all(|value| matches!(value, Value::Decimal(..)));
            let gap = if are_decimals { b'/' } else { b' ' };
            style.joined(values, if has_board { b',' } else { gap }, out);
            return style.end_line(out);
        }
        let mut gap: &[u8] = b"";
        for board in values.clone().filter(is_board) {
            out.extend_from_slice(std::mem::replace(&mut gap, style.separator()));
            if let Some(rules) = values.clone().find(is_rules) {
                out.extend_from_slice(b"rules: ");
                style.value(rules, out);
                style.end_line(out);
            }
            if let Value::Board(cells) = board {
                boards::write(style, cells, batch.rules(row).unwrap_or(self.rules), out);
            } else {
                style.value(board, out);
                style.end_line(out);
            }
        }
        let mut others = values.filter(|value| !is_board(value) && !is_rules(value)).peekable();
        if others.peek().is_some() {
            out.extend_from_slice(b"# ");
            style.joined(others, b' ', out);
            style.end_line(out);
        }
    }
}
