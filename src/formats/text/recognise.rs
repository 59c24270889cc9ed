//! Recognising an input's form by its first complete record.

use super::document::is_puzzle_section;
use super::form::Shape;
use super::grids::{self, Grids};
use super::json::{self, JsonLines};
use super::lines::{is_comment, line_at, lines, symbols, trim, whole_lines};
use super::refusal::{diagnose, foreign_format};
use super::table::{self, Table};
use super::{Column, DocumentKind, Form, MAX_LINE, Records, Refusal};
use crate::board::cell_of;
use crate::{Backend, Board};

/// What the head of an input says.
#[derive(Debug)]
pub(crate) enum Recognised {
    Text(Form),
    Document(DocumentKind),
    /// Never the answer at the end of the input, or for more than a MiB of it.
    NeedMore,
}

/// Recognises an input by its first bytes, which are all of it if `at_end`. More bytes never change an answer.
pub(crate) fn recognise(head: &[u8], at_end: bool, column: Option<&Column>) -> Result<Recognised, Refusal> {
    let (is_full, at_end) = (head.len() > MAX_LINE, at_end && head.len() <= MAX_LINE);
    let head = &head[..head.len().min(MAX_LINE + 1)];
    let text = if at_end { head } else { whole_lines(head) };
    if let Some(refusal) = line_at(text, 0).and_then(|line| foreign_format(line.text)) {
        return Err(refusal);
    }
    let mut scan = Scan { text, at_end, column, titles: Vec::new(), wrong_column: None, at: 0 };
    let found = scan.first_record();

    // A grid that is complete before that record comes first.
    let is_settled = found.is_some() || (at_end && scan.at == text.len());
    if let Some(grids) = Grids::recognise(&text[..scan.at], is_settled)? {
        let form = Form { shape: Shape::Grids(grids), first_record: 0, body: 0 };
        return if column.is_some() { Err(Refusal::ColumnWithoutFields) } else { Ok(Recognised::Text(form)) };
    }
    if let Some(found) = found {
        return found;
    } else if !is_full && !at_end {
        return Ok(Recognised::NeedMore);
    } else if let (Some(column), Some(names)) = (column, scan.wrong_column.take()) {
        return Err(Refusal::NoSuchColumn(column.clone(), names));
    } else if is_binary(head) {
        return Err(Refusal::Foreign { kind: "binary data", way_out: "give the puzzles as text, 81 cells on a line" });
    } else if at_end {
        return scan.without_records();
    }
    // A document may be one long line.
    let line = line_at(head, scan.at).ok_or(Refusal::NoRecordInHead)?;
    match trim(line.text) {
        [b'[' | b'{', ..] => Ok(Recognised::Document(DocumentKind::Json(line.start))),
        text if is_xml(text) => Ok(Recognised::Document(DocumentKind::Xml(line.start))),
        _ if scan.at == 0 => Err(Refusal::LongLine(0)),
        _ => Err(diagnose(text).unwrap_or(Refusal::NoRecordInHead)),
    }
}

/// A walk down the lines of an input's head.
struct Scan<'a> {
    text: &'a [u8],
    at_end: bool,
    column: Option<&'a Column>,
    /// The lines passed that are no records, comments included.
    titles: Vec<&'a [u8]>,
    /// The names of the fields, if a record was passed over for not having the user's.
    wrong_column: Option<Vec<String>>,
    /// Where the walk has stopped.
    at: usize,
}

impl Scan<'_> {
    /// Walks to the first line that is a complete record or starts a document.
    fn first_record(&mut self) -> Option<Result<Recognised, Refusal>> {
        loop {
            let line = line_at(self.text, self.at)?;
            let solid = trim(line.text);
            if is_puzzle_section(solid) {
                return Some(Ok(Recognised::Document(DocumentKind::Sections)));
            } else if is_xml(solid) {
                return Some(Ok(Recognised::Document(DocumentKind::Xml(line.start))));
            }
            let is_json = matches!(solid, [b'[' | b'{', ..]);
            if is_json {
                match json::recognise(self.text, line, self.at_end, self.column)? {
                    json::Verdict::Lines(layout) => return Some(Ok(self.form(Shape::JsonLines(layout)))),
                    json::Verdict::Document => return Some(Ok(Recognised::Document(DocumentKind::Json(line.start)))),
                    json::Verdict::WrongColumn(names) => self.wrong_column = Some(names),
                    json::Verdict::Incomplete => {}
                }
            }
            // Damaged JSON may still have a board between two delimiters, and must not pass for a table.
            let is_json = is_json || (solid.ends_with(b"}") && !solid.contains(&b'{'));
            let (line, _) = if is_json { (line, 1) } else { table::join(self.text, line, self.at_end)? };
            if could_hold_board(line.text) && !is_comment(solid) && (!is_json || is_bracketed_title(solid)) {
                match Table::recognise(line.text, &self.titles, self.column) {
                    table::Verdict::Complete(layout) => return Some(Ok(self.form(Shape::Table(layout)))),
                    table::Verdict::WrongColumn(names) => self.wrong_column = Some(names),
                    table::Verdict::CellsOutOfOrder => return Some(Err(Refusal::CellsOutOfOrder)),
                    table::Verdict::Incomplete => {}
                }
            }
            if !solid.is_empty() && (is_comment(solid) || Table::default().damaged(line.text).is_none()) {
                self.titles.push(line.text);
            }
            self.at = line.next;
        }
    }

    /// The form whose first complete record is where the walk has stopped.
    fn form(&self, shape: Shape) -> Recognised {
        let mut form = Form { shape, first_record: self.at as u64, body: self.at as u64 };
        if let Some(offset) = first_record(&form, &self.text[..self.at]) {
            form.first_record = offset;
        }
        Recognised::Text(form)
    }

    /// What to make of a whole input without a complete record.
    fn without_records(&self) -> Result<Recognised, Refusal> {
        let content =
            || lines(self.text, 0).map(|line| line.text).filter(|line| !is_comment(line) && !trim(line).is_empty());
        let loose: String = content().flat_map(symbols).map(|(symbol, _)| char::from(symbol)).collect();
        if let (Ok(board), true) =
            (loose.parse::<Board>(), loose.bytes().any(|byte| byte == b'.' || byte.is_ascii_digit()))
        {
            return Ok(Recognised::Document(DocumentKind::Loose(board)));
        } else if let Some(refusal) = diagnose(self.text) {
            return Err(refusal);
        }
        let shape = if content().any(|line| matches!(trim(line), [b'{', b'"', ..] | [b'[', b'{', ..])) {
            Shape::JsonLines(JsonLines::without_records())
        } else if content().filter(|line| grids::is_row(line)).count() >= 3 {
            Shape::Grids(Grids::lenient(self.text))
        } else {
            Shape::Table(Table::without_records(&self.titles))
        };
        let mut form = Form { shape, first_record: u64::MAX, body: u64::MAX };
        let is_count = |line: &[u8]| trim(line).len() < 9 && trim(line).iter().all(u8::is_ascii_digit);
        let is_rule = |line: &[u8]| line.iter().all(|byte| b",;\t -=|".contains(byte));
        match first_record(&form, self.text) {
            Some(offset) => form.first_record = offset,
            None if content().all(is_count) && content().count() < 2 => {}
            None if content().filter(|line| !is_rule(line)).last().is_none_or(table::is_header) => {}
            None => return Err(Refusal::NoRecord),
        }
        Ok(Recognised::Text(form))
    }
}

/// Where the first record in `text`, the start of an input, stands.
fn first_record(form: &Form, text: &[u8]) -> Option<u64> {
    let mut records = Records::default();
    form.parse(text, 0, false, Backend::PORTABLE, &mut records);
    (records.len() > 0).then(|| records.offset(0))
}

/// A quick test that spares prose and binary data from being split in every way.
fn could_hold_board(line: &[u8]) -> bool {
    symbols(line).filter(|&(symbol, _)| cell_of(symbol).is_some() || b",;\t|".contains(&symbol)).count() >= 80
}

/// Text has next to no control characters.
fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count() > 1 + bytes.len() / 32
}

fn is_xml(line: &[u8]) -> bool {
    line.starts_with(b"<?xml") || line.starts_with(b"<opensudoku")
}

/// `[easy] 81 cells` or `[12] 81 cells` is a line with a label, not JSON.
fn is_bracketed_title(line: &[u8]) -> bool {
    line.starts_with(b"[") && line.iter().take(40).take_while(|byte| !b"\",".contains(byte)).any(|&byte| byte == b']')
}
