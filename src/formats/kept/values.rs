//! The kept fields of some records, sorted into their columns, and as rows of CSV or JSON.

use super::survey::{KeptColumns, board_role};
use crate::formats::batch::{Batch, Status, Value};
use crate::formats::column::{Role, unused};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::fields::{FieldValue, Pick};
use crate::formats::format::Format;
use crate::formats::input::Origin;
use crate::formats::layout::{ColumnNames, Keeping, Layout};
use crate::formats::named;
use crate::formats::style::Style;
use std::fmt::Display;
use std::ops::Range;

/// A value for each picked record in each kept column. Its buffers are used again for each batch.
#[derive(Default)]
pub(in crate::formats) struct KeptValues {
    bytes: Vec<u8>,
    /// Row by row, with `width` in each.
    spans: Vec<Span>,
    width: usize,
    /// The fields that have no column, each with its row and its name. Only JSON has room for them.
    strays: Vec<(usize, String, Span)>,
}

/// Where a value is among the bytes.
#[derive(Clone, Default)]
enum Span {
    #[default]
    Absent,
    Null,
    Text(Range<usize>),
    Json(Range<usize>),
}

impl KeptValues {
    /// Replaces what it holds with the fields of these records.
    pub(in crate::formats) fn collect(
        &mut self,
        kept: &KeptColumns,
        Origin { chunk, records }: Origin<'_>,
        picks: &[Pick<'_>],
        style: &Style,
    ) -> Result<(), Error> {
        let (Self { bytes, spans, strays, .. }, width) = (&mut *self, kept.columns.len());
        bytes.clear();
        strays.clear();
        spans.clear();
        spans.resize(picks.len() * width, Span::Absent);
        // Where the first lines had nothing but their boards, one that is no longer has no room for more.
        let may_have_fields = width > 0 || picks.iter().any(|pick| records.text_len(pick.record) > kept.longest);
        let (mut last_row, mut place) = (usize::MAX, 0);
        chunk.visit(records, if may_have_fields { picks } else { &[] }, style.blank, &mut |row, field| {
            (place, last_row) = (if row == last_row { place + 1 } else { 0 }, row);
            if kept.leaves_out(field.name, field.role) {
                return;
            }
            let (spans, role, start) = (&mut spans[row * width..][..width], board_role(&field), bytes.len());
            let column = kept.find(field.name, place, role, |column| matches!(spans[column], Span::Absent));
            bytes.extend_from_slice(field.value.bytes());
            let span = match field.value {
                FieldValue::Null => Span::Null,
                FieldValue::Text(_) => Span::Text(start..bytes.len()),
                // In a CSV, a board that was a list is written as any other is.
                FieldValue::Json(_)
                    if !style.format.has_types() && picks[row].board(role, records) != Value::Missing =>
                {
                    return;
                }
                FieldValue::Json(_) => Span::Json(start..bytes.len()),
            };
            match (column, field.name.filter(|name| !name.is_empty())) {
                (Some(column), _) => spans[column] = span,
                (None, Some(name)) => strays.push((row, name.into(), span)),
                (None, None) if start < bytes.len() => strays.push((row, format!("column_{}", place + 1), span)),
                (None, None) => {}
            }
        })?;
        for (number, column) in kept.columns.iter().enumerate().filter(|(_, column)| column.role != Role::Unknown) {
            for (pick, span) in picks.iter().zip(spans[number..].iter_mut().step_by(width)) {
                if let (Span::Absent, board) = (&span, pick.board(column.role, records))
                    && board != Value::Missing
                {
                    let start = bytes.len();
                    style.value(board, bytes);
                    *span = Span::Text(start..bytes.len());
                }
            }
        }
        self.width = width;
        // An unreadable record is reported anyway, and keeps what does fit.
        let is_lost = |(row, _, span): &&(usize, String, Span)| {
            !style.format.is_json()
                && !self.value(span).bytes().is_empty()
                && records.damage(picks[*row].record).is_none()
        };
        match self.strays.iter().find(is_lost) {
            Some((row, name, _)) => {
                Err(misfit(Origin { chunk, records }, &picks[*row], format_args!("a field {name:?}")))
            }
            None => Ok(()),
        }
    }

    fn value(&self, span: &Span) -> FieldValue<'_> {
        match span {
            Span::Absent | Span::Null => FieldValue::Null,
            Span::Text(text) => FieldValue::Text(self.bytes[text.clone()].into()),
            Span::Json(json) => FieldValue::Json(str::from_utf8(&self.bytes[json.clone()]).expect("it was a string")),
        }
    }

    pub(super) fn get(&self, row: usize, column: usize) -> FieldValue<'_> {
        self.value(&self.spans[row * self.width + column])
    }

    /// Adds a line for each row of the batch: its kept fields, and its results before or after them.
    pub(in crate::formats) fn write(
        &self,
        (layout, header): (&Layout, &ColumnNames),
        (origin, picks): (Origin<'_>, &[Pick<'_>]),
        batch: &Batch<'_>,
        out: &mut Vec<u8>,
    ) -> Result<(), Error> {
        let (style, is_json) = (&layout.style, layout.format().is_json());
        // Appended results have no status, so a word takes the place of the first.
        let needs_word = layout.keeping == Keeping::Appending && !batch.has_status_among(&header.results);
        // Only a CSV can't tell an empty string from a null.
        let quotes_empty = origin.chunk.as_text().is_none();
        for (row, pick) in picks.iter().enumerate() {
            let write_results = |out: &mut Vec<u8>| {
                for (index, (&field, name)) in header.results.iter().zip(&header.result_names).enumerate() {
                    let word = batch.statuses[row].word().filter(|_| needs_word && index == 0);
                    let value = word.map_or_else(|| batch.value(field, row), Value::Word);
                    if is_json {
                        style.json_member(name, value, out)
                    } else {
                        style.value(value, out)
                    }
                    out.push(style.delimiter());
                }
            };
            out.extend(is_json.then_some(b'{'));
            if header.has_results_first {
                write_results(out);
            }
            let spans = &self.spans[row * self.width..][..self.width];
            if is_json {
                for (name, span) in
                    header.kept_names.iter().zip(spans).filter(|(_, span)| !matches!(span, Span::Absent))
                {
                    write_member(name, &self.value(span), (origin, pick), out)?;
                }
                let strays = &self.strays[self.strays.partition_point(|stray| stray.0 < row)..];
                for (_, name, span) in strays.iter().take_while(|stray| stray.0 == row) {
                    write_member(
                        &unused(&unused(name, &header.result_names), &header.kept_names),
                        &self.value(span),
                        (origin, pick),
                        out,
                    )?;
                }
            } else {
                for span in spans {
                    if let Span::Text(text) | Span::Json(text) = span
                        && (quotes_empty || !text.is_empty())
                    {
                        named::text_field(style, &self.bytes[text.clone()], out);
                    }
                    out.push(style.delimiter());
                }
            }
            if !header.has_results_first {
                write_results(out);
            }
            out.pop_if(|last| *last == style.delimiter());
            out.extend(is_json.then_some(b'}'));
            style.end_line(out);
        }
        Ok(())
    }
}

/// Adds a member of a JSON object, and a comma.
fn write_member(
    name: &str,
    value: &FieldValue<'_>,
    record: (Origin<'_>, &Pick<'_>),
    out: &mut Vec<u8>,
) -> Result<(), Error> {
    serde_json::to_writer(&mut *out, name).expect("a Vec takes every write");
    out.push(b':');
    match value {
        FieldValue::Null => out.extend_from_slice(b"null"),
        FieldValue::Text(text) => {
            serde_json::to_writer(&mut *out, &utf8(text, record)?).expect("a Vec takes every write")
        }
        FieldValue::Json(json) => json.split(['\n', '\r']).for_each(|line| out.extend_from_slice(line.as_bytes())),
    }
    out.push(b',');
    Ok(())
}

/// A field's text, for a format that holds only UTF-8. An unreadable record is reported anyway, and keeps what it can.
pub(super) fn utf8<'a>(
    text: &'a [u8],
    (origin, pick): (Origin<'_>, &Pick<'_>),
) -> Result<std::borrow::Cow<'a, str>, Error> {
    match str::from_utf8(text) {
        Ok(text) => Ok(text.into()),
        Err(_) if origin.records.damage(pick.record).is_some() => Ok(String::from_utf8_lossy(text)),
        Err(_) => {
            Err(refusal(origin, pick, "is not UTF-8, as text in JSON and Parquet must be: save the input as UTF-8"))
        }
    }
}

/// The error for a record that has `what`, which doesn't fit the columns.
pub(super) fn misfit(origin: Origin<'_>, pick: &Pick<'_>, what: impl Display) -> Error {
    let cause = format_args!("has {what}, unlike the first records, which settle the columns: make the records alike");
    refusal(origin, pick, cause)
}

/// A worker doesn't know the number of a line, so the record is named by its puzzle.
fn refusal(origin: Origin<'_>, pick: &Pick<'_>, cause: impl Display) -> Error {
    let (mut puzzle, style) = (Vec::new(), Style::new(Format::Line, None, false, crate::Backend::default()));
    style.value(Value::Board(origin.records.puzzle(pick.record)), &mut puzzle);
    let puzzle = String::from_utf8_lossy(&puzzle);
    Error::new(ErrorKind::Request, format!("the record of {puzzle} {cause}, or write the boards alone with --format"))
}

impl KeptColumns {
    /// The status of each row, where the inputs have one of their own: theirs, unless ours is not `ok`.
    pub(in crate::formats) fn statuses(
        &self,
        (origin, picks): (Origin<'_>, &[Pick<'_>]),
        ours: &[Status],
    ) -> Result<Option<Vec<&'static str>>, Error> {
        let Some(column) = &self.status else { return Ok(None) };
        let word = |(pick, &ours): (&Pick<'_>, &Status)| {
            let theirs = origin.chunk.field(origin.records, pick.record, column);
            let Some(theirs) = theirs.filter(|it| ours == Status::Ok && !it.is_empty()) else { return Ok(ours.name()) };
            Status::named(&theirs)
                .map(Status::name)
                .ok_or_else(|| misfit(origin, pick, format_args!("the status {theirs:?}")))
        };
        picks.iter().zip(ours).map(word).collect::<Result<_, _>>().map(Some)
    }
}
