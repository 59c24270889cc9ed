//! A table's lines on their way to the output: with other boards in them, with fields added, or as values.

use std::borrow::Cow;
use std::ops::Range;

use super::fields::{contents, fields};
use super::layout::{Spelling, Table};
use crate::Board;
use crate::formats::characters::character;
use crate::formats::column::Role;
use crate::formats::text::cells;
use crate::formats::text::lines::{DELIMITERS, trim_span};
use crate::formats::text::rewrite::Rewrite;

impl Table {
    /// Copies a record's line, with other boards in place of its own.
    pub(in crate::formats::text) fn rewrite(
        &self,
        line: &[u8],
        new: Rewrite<'_>,
        blank: Option<u8>,
        out: &mut Vec<u8>,
    ) {
        let Ok((old, spans)) = self.locate(line) else { return out.extend_from_slice(line) };
        let blank = blank.or_else(|| cells::blank_in(&line[spans.puzzle.clone()]));
        let mut edits = Vec::with_capacity(2);
        edits.push((spans.puzzle, *new.puzzle));
        edits.extend(spans.solution.zip(new.solution.copied()));
        if new.may_reach(line.len() - edits.iter().map(|(span, _)| span.len()).sum::<usize>()) {
            for (span, board) in self.one_field_boards(line) {
                if edits.iter().all(|(taken, _)| span.end <= taken.start || taken.end <= span.start) {
                    edits.extend(new.further(&old, &board).map(|board| (span, board)));
                }
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        let mut copied = 0;
        for (span, board) in edits {
            out.extend_from_slice(&line[copied..span.start]);
            copied = span.end;
            let is_separate = self.spelling == Spelling::Separate;
            let Some(delimiter) = self.delimiter.filter(|it| is_separate && line[span.clone()].contains(it)) else {
                let blank = blank.or_else(|| cells::blank_in(&line[span.clone()]));
                cells::replace(&line[span], &board, blank.unwrap_or(b'.'), out);
                continue;
            };
            for (index, &cell) in board.0.iter().enumerate() {
                out.extend((index > 0).then_some(delimiter));
                out.extend(if cell == 0 { blank } else { Some(character(cell, 0)) });
            }
        }
        out.extend_from_slice(&line[copied..]);
    }

    /// The first completed board on a line.
    pub(in crate::formats::text) fn solution_on(&self, line: &[u8]) -> Option<Board> {
        self.one_field_boards(line).map(|(_, board)| board).find(Board::is_complete)
    }

    /// The fields of a line that are a board each, but for a minlex form.
    fn one_field_boards(&self, line: &[u8]) -> impl Iterator<Item = (Range<usize>, Board)> {
        let delimiter = self.delimiter.or_else(|| DELIMITERS.into_iter().find(|delimiter| line.contains(delimiter)));
        contents(line, delimiter)
            .enumerate()
            .filter(|&(index, _)| self.role(index) != Role::Canonical)
            .filter_map(move |(_, span)| cells::spread(&line[span.clone()]).ok().map(|board| (span, board)))
    }

    /// The text of each of a line's fields.
    pub(in crate::formats::text) fn texts<'a>(&self, line: &'a [u8]) -> impl Iterator<Item = Cow<'a, str>> {
        contents(line, self.delimiter).map(|span| match String::from_utf8_lossy(&line[span]) {
            text if text.contains("\"\"") => text.replace("\"\"", "\"").into(),
            text => text,
        })
    }

    pub(in crate::formats::text) fn own_format(&self) -> Option<crate::Format> {
        match self.delimiter {
            Some(b',' | b';') => Some(crate::Format::Csv),
            Some(b'\t') => Some(crate::Format::Tsv),
            None => self.header.as_ref().map(|_| crate::Format::Csv),
            _ => None,
        }
    }

    /// The delimiter that added fields are joined with.
    pub(in crate::formats::text) fn joiner(&self) -> u8 {
        self.delimiter.unwrap_or(b',')
    }

    /// Copies a line, ready for a field to be added: padded to the header's width, and ending with a delimiter.
    pub(in crate::formats::text) fn open_field(&self, line: &[u8], out: &mut Vec<u8>) {
        let joiner = self.joiner();
        let line = if self.delimiter.is_none_or(|delimiter| delimiter == b' ') { trim_end(line) } else { line };
        // The commas of a list would part fields.
        let is_list = self.delimiter.is_none() && self.spelling == Spelling::Spread && line.starts_with(b"[");
        let quote = (is_list && !line.contains(&b'"')).then_some(b'"');
        out.extend(quote);
        out.extend_from_slice(line);
        out.extend(quote);
        let missing = match &self.header {
            // A row may end with an empty field of its own, so only the header can tell what is a trailing delimiter.
            Some(header) => {
                let width = header.names.len() - usize::from(self.trailing);
                let found = fields(line, self.delimiter).count();
                if found > width { usize::from(line.last() != Some(&joiner)) } else { width + 1 - found }
            }
            None => usize::from(!(self.trailing && line.last() == Some(&joiner))),
        };
        out.extend(std::iter::repeat_n(joiner, missing));
    }
}

fn trim_end(line: &[u8]) -> &[u8] {
    &line[..trim_span(line, 0..line.len()).end]
}
