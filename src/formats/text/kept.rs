//! Output that keeps the input's own lines.

use super::form::{Form, Shape};
use super::json;
use super::lines::{line_end_len, lines, trim, without_nuls};
use super::rewrite::Rewrite;
use crate::Board;
use crate::formats::batch::Value;
use crate::formats::column::unused;
use crate::formats::records::{Extent, Records};
use crate::formats::status::Status;
use crate::formats::style::Style;

/// What is kept of an input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Keep<'a> {
    /// Every line, with fields of these names added to the header and to each record.
    Appending(&'a [&'a str]),
    /// The header, and the records that the caller picks.
    Records,
}

/// Writes the lines of one chunk.
///
/// Call [`append`](Self::append), [`copy`](Self::copy) or [`rewrite`](Self::rewrite) for records in ascending order,
/// skipping or repeating any, and then [`finish`](Self::finish), even if the chunk has no record. The header and
/// whatever else is kept between the records are written on the way.
pub(crate) struct Kept<'a> {
    form: &'a Form,
    text: &'a [u8],
    records: &'a Records,
    style: &'a Style,
    appending: bool,
    /// The names of the added fields, made unlike those that the input has.
    names: Vec<String>,
    /// Where the header starts, if that is in this chunk. Any other line like it is a repeat.
    header: Option<usize>,
    /// Whether an earlier input has written the header.
    follows: bool,
    /// The records before this one have been passed, and the text before `passed`.
    next: usize,
    passed: usize,
}

impl<'a> Kept<'a> {
    /// `text` is the chunk, `offset` bytes into its input, that `records` were read from.
    pub(crate) fn new(
        form: &'a Form,
        (text, offset): (&'a [u8], u64),
        follows: bool,
        records: &'a Records,
        style: &'a Style,
        keep: Keep<'_>,
    ) -> Self {
        let (appending, names) = match keep {
            Keep::Appending(names) => (true, names.iter().map(|name| unused(name, form.names())).collect()),
            Keep::Records => (false, Vec::new()),
        };
        let header = form.header_offset().and_then(|header| usize::try_from(header.checked_sub(offset)?).ok());
        let text = if form.is_each_line() { text } else { without_nuls(text) };
        Self { form, text, records, style, appending, names, header, follows, next: 0, passed: 0 }
    }

    /// The same, but it leaves out the header.
    pub(crate) fn headless(self) -> Self {
        Self { follows: true, ..self }
    }

    /// Writes a record's line with a result added. Any word of `status` takes the place of the first value, and values
    /// that are left out are missing. `puzzle` stands in where the record is no line.
    pub(crate) fn append(
        &mut self,
        record: usize,
        puzzle: &Board,
        values: &[Value<'_>],
        status: Status,
        out: &mut Vec<u8>,
    ) {
        let line = self.pass_to(record, out);
        let value = |index: usize| match status.word() {
            Some(word) if index == 0 => Value::Word(word),
            _ => values.get(index).copied().unwrap_or(Value::Missing),
        };
        let joiner = match &self.form.shape {
            Shape::JsonLines(_) => {
                let mut has_members = json::open_object(line, self.records.damage(record).is_none(), out);
                for (index, name) in self.names.iter().enumerate() {
                    out.extend(std::mem::replace(&mut has_members, true).then_some(b','));
                    // A later object may have a key that the first lacks, and readers keep only one of two.
                    let renamed = json::keys_if_any_is(line, name).map(|keys| unused(name, &keys));
                    self.style.json_member(renamed.as_ref().unwrap_or(name), value(index), out);
                }
                out.push(b'}');
                return self.style.end_line(out);
            }
            Shape::Table(table) => {
                table.open_field(line, out);
                table.joiner()
            }
            _ => {
                if self.records.damage(record).is_none() {
                    self.style.value(Value::Board(&puzzle.0), out);
                }
                out.push(b',');
                b','
            }
        };
        for index in 0..self.names.len() {
            if index > 0 {
                out.push(joiner);
            }
            self.style.value(value(index), out);
        }
        self.style.end_line(out);
    }

    /// Writes a readable record's line as it is, but for a blank that the user chose. `puzzle` is the record's own.
    pub(crate) fn copy(&mut self, record: usize, puzzle: &Board, out: &mut Vec<u8>) {
        if self.form.is_lines() && self.style.blank.is_none() {
            let line = self.pass_to(record, out);
            out.extend_from_slice(line);
            self.style.end_line(out);
        } else {
            self.rewrite(
                record,
                Rewrite {
                    puzzle,
                    solution: self.records.solution(record).map(crate::Board::view).ok(),
                    transform: None,
                },
                out,
            );
        }
    }

    /// Writes a readable record's line with other boards in it.
    pub(crate) fn rewrite(&mut self, record: usize, new: Rewrite<'_>, out: &mut Vec<u8>) {
        let line = self.pass_to(record, out);
        match &self.form.shape {
            Shape::Table(table) => table.rewrite(line, new, self.style.blank, out),
            Shape::JsonLines(lines) => lines.rewrite(line, new, self.style.blank, out),
            _ => {
                self.style.value(Value::Board(&new.puzzle.0), out);
                if let Some(solution) = new.solution {
                    out.push(b',');
                    self.style.value(Value::Board(&solution.0), out);
                }
            }
        }
        self.style.end_line(out);
    }

    /// Writes what is kept after the last record.
    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.pass_to(self.records.len(), out);
    }

    /// Writes what is kept of the lines between records, up to `record`, and returns that record's line.
    #[inline]
    fn pass_to(&mut self, record: usize, out: &mut Vec<u8>) -> &'a [u8] {
        if !self.form.is_lines() {
            return &[];
        }
        let span =
            |index| self.records.extents.get(index).map_or(self.text.len()..self.text.len(), |it: &Extent| it.span());
        while self.next <= record && (self.appending || Some(self.passed) <= self.header) {
            let line = span(self.next);
            if line.start > self.passed {
                self.write_between(line.start, out);
            }
            self.passed = line.end + line_end_len(&self.text[line.end..]);
            self.next += 1;
        }
        &self.text[span(record)]
    }

    #[cold]
    fn write_between(&self, end: usize, out: &mut Vec<u8>) {
        // A byte-order mark before a record is no line of its own.
        for line in lines(&self.text[..end], self.passed).filter(|line| line.next > line.start) {
            match &self.form.shape {
                Shape::Table(table) if table.is_header(line.text) => {
                    if Some(line.start) != self.header || self.follows {
                        continue;
                    } else if self.appending {
                        table.open_field(line.text, out);
                        out.extend_from_slice(self.names.join(&char::from(table.joiner()).to_string()).as_bytes());
                    } else {
                        out.extend_from_slice(line.text);
                    }
                }
                // An empty line would trip up a reader of JSON Lines.
                Shape::JsonLines(_) if trim(line.text).is_empty() => continue,
                _ if self.appending => out.extend_from_slice(line.text),
                _ => continue,
            }
            self.style.end_line(out);
        }
    }
}

/// Writes the header of a table.
pub(super) fn header(form: &Form, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
    let Shape::Table(table) = &form.shape else { return };
    let Some(header) = &table.header else { return };
    match keep {
        Keep::Appending(names) => {
            let names: Vec<_> = names.iter().map(|name| unused(name, form.names())).collect();
            table.open_field(&header.text, out);
            out.extend_from_slice(names.join(&char::from(table.joiner()).to_string()).as_bytes());
        }
        Keep::Records => out.extend_from_slice(&header.text),
    }
    style.end_line(out);
}
