//! How values are spelt in text.

use super::batch::Value;
use super::board_type::Symbols;
use super::characters::encode;
use super::format::Format;
use super::steps;
use crate::{Backend, Board};
use std::io::Write;

/// The user's choices for an output, and the means to spell a value by them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) format: Format,
    /// As the user chose it.
    pub(super) blank: Option<u8>,
    pub(super) symbols: Symbols,
    pub(super) crlf: bool,
    pub(super) backend: Backend,
}

impl Style {
    /// Without `blank`, a blank is `0` in a grid, the input's own in kept lines, and `.` elsewhere.
    pub(crate) fn new(format: Format, blank: Option<u8>, crlf: bool, backend: Backend) -> Self {
        Self { format, blank, symbols: Symbols::FROM_ONE, crlf, backend }
    }

    #[inline]
    pub(super) fn blank_character(&self) -> u8 {
        self.blank.unwrap_or(if self.format == Format::Grid { b'0' } else { b'.' })
    }

    /// Whether the numbers from 1 to 9 are written as themselves.
    #[inline]
    pub(super) fn has_digits(&self) -> bool {
        self.symbols.0[0] == b'1'
    }

    /// What parts the fields of a row.
    #[inline]
    pub(super) fn delimiter(&self) -> u8 {
        if self.format == Format::Tsv { b'\t' } else { b',' }
    }

    /// What stands between two results: an empty line between grids, otherwise nothing.
    pub(super) fn separator(&self) -> &'static [u8] {
        self.empty_lines(usize::from(self.format.is_parted()))
    }

    /// Up to two empty lines.
    pub(super) fn empty_lines(&self, count: usize) -> &'static [u8] {
        if self.crlf { &b"\r\n\r\n"[..2 * count] } else { &b"\n\n"[..count] }
    }

    #[inline]
    pub(super) fn end_line(&self, out: &mut Vec<u8>) {
        if self.crlf {
            out.push(b'\r');
        }
        out.push(b'\n');
    }

    pub(super) fn line(&self, text: &str, out: &mut Vec<u8>) {
        out.extend_from_slice(text.as_bytes());
        self.end_line(out);
    }

    /// A value alone, with no line end. Only steps need quotes to be a field of CSV.
    #[inline]
    pub(super) fn value(&self, value: Value<'_>, out: &mut Vec<u8>) {
        match value {
            Value::Board(cells) if cells.len() == 81 && self.has_digits() => {
                out.extend_from_slice(&encode(Board::view(cells), self.blank_character()));
            }
            Value::Board(cells) => {
                let blank = self.blank_character();
                out.extend(cells.iter().map(|&cell| self.symbols.character(cell, blank)));
            }
            Value::Marks(marks) => out.extend_from_slice(&marks.characters(self.blank.unwrap_or(b'.'))),
            Value::Rules(rules) => write!(out, "{rules}").expect("a Vec takes every write"),
            Value::Number(digit @ 0..10) => out.push(b'0' + digit as u8),
            Value::Number(number) => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            Value::Decimal(number, decimals) => write!(out, "{number:.decimals$}").expect("a Vec takes every write"),
            Value::Word(word) => out.extend_from_slice(word.as_bytes()),
            Value::Steps(explanation) => steps::quoted_json(explanation, out),
            Value::Missing => {}
        }
    }

    /// Values with `joiner` between them.
    #[inline]
    pub(super) fn joined<'a>(&self, values: impl Iterator<Item = Value<'a>>, joiner: u8, out: &mut Vec<u8>) {
        for (index, value) in values.enumerate() {
            out.extend((index > 0).then_some(joiner));
            self.value(value, out);
        }
    }

    /// A key and its value in a JSON object.
    pub(super) fn json_member(&self, name: &str, value: Value<'_>, out: &mut Vec<u8>) {
        out.push(b'"');
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        match value {
            Value::Board(_) | Value::Marks(_) | Value::Rules(_) | Value::Word(_) => {
                out.push(b'"');
                self.value(value, out);
                out.push(b'"');
            }
            Value::Number(_) | Value::Decimal(..) => self.value(value, out),
            Value::Steps(explanation) => steps::json(explanation, out),
            Value::Missing => out.extend_from_slice(b"null"),
        }
    }
}
