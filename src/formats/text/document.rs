//! Inputs that can't be cut into chunks of text, and are read from start to end instead.

use std::io::Read;

use super::entry::Entry;
use super::form::{Form, Shape};
use super::grids::Grids;
use super::json::JsonDocument;
use super::lines::{MAX_LINE, count_line_ends, lines, trim, without_nuls};
use super::recognise::{DocumentKind, Recognised, is_puzzle_section, recognise};
use super::refusal::Refusal;
use super::table::Table;
use super::words::is_comment;
use super::xml::Games;
use crate::formats::column::Choice;
use crate::formats::description::Description;
use crate::formats::error::Error;
use crate::formats::records::Records;
use crate::formats::skipped::{Skip, Skipped};

/// The most that is held in memory whole.
const MAX_DOCUMENT: u64 = 64 << 20;

/// The records of a document, in order.
pub(super) struct Document {
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send>,
    /// The line of the last entry that was handed out.
    line: u64,
}

impl Document {
    /// `reader` gives the whole input, from its first byte.
    pub(super) fn open(
        kind: DocumentKind,
        mut reader: Box<dyn Read + Send>,
        choice: &Choice,
    ) -> Result<(Form, Self), Error> {
        match kind {
            DocumentKind::Json(start) => Self::json(read_whole(reader)?, start, choice),
            _ if choice.column.is_some() => Err(Refusal::ColumnWithoutFields.into()),
            DocumentKind::Loose(board) => Self::listed("loose cells", vec![Entry::record(0, Ok(board).into())]),
            DocumentKind::Sections => Self::listed("sections", puzzle_sections(&read_whole(reader)?)?),
            DocumentKind::Xml(start) => {
                let mut head = vec![0; start];
                reader.read_exact(&mut head)?;
                let mut games = Games::new(reader, count_line_ends(&head));
                let entries =
                    titles(&head).into_iter().map(Ok).chain(std::iter::from_fn(move || games.next().transpose()));
                Self::new(Description { form: "OpenSudoku XML", ..Description::default() }, false, entries)
            }
        }
    }

    fn new(
        description: Description,
        has_solutions: bool,
        entries: impl Iterator<Item = Result<Entry, Error>> + Send + 'static,
    ) -> Result<(Form, Self), Error> {
        // Read up to the first record now, so that a file without any is refused before anything is written.
        let (mut entries, mut head) = (entries.fuse(), Vec::new());
        while !head.last().is_some_and(Entry::is_record)
            && let Some(entry) = entries.next()
        {
            head.push(entry?);
        }
        let form = Form::of_document(description, has_solutions, head.last().and_then(Entry::puzzle));
        Ok((form, Self { entries: Box::new(head.into_iter().map(Ok).chain(entries)), line: 0 }))
    }

    fn listed(form: &'static str, entries: Vec<Entry>) -> Result<(Form, Self), Error> {
        Self::new(Description { form, ..Description::default() }, false, entries.into_iter().map(Ok))
    }

    fn json(mut bytes: Vec<u8>, start: usize, choice: &Choice) -> Result<(Form, Self), Error> {
        let titles = titles(&bytes[..start]);
        // Blank out the titles and a closing code fence, so that the parser's line numbers stay right.
        bytes[..start].iter_mut().filter(|byte| !b"\r\n".contains(byte)).for_each(|byte| *byte = b' ');
        let body = bytes.trim_ascii_end();
        bytes.truncate(body.strip_suffix(b"```").unwrap_or(body).len());
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let document = match JsonDocument::new(&text, choice) {
            Ok(document) => document,
            // A list of rows from a program's source is not quite JSON, but it is a grid.
            Err(refusal @ Refusal::Malformed { .. }) if is_source_code(&text) => {
                let (grids, _) = Grids::learn(&text.as_bytes()[start..], true)?.ok_or(refusal)?;
                let (head, body) = text.as_bytes().split_at(start);
                let grids = entries(&Form::new(Shape::Grids(grids), 0, b""), body, count_line_ends(head));
                return Self::listed("grids", [titles, grids].concat());
            }
            Err(refusal) => return Err(refusal.into()),
        };
        let (description, has_solutions) = (document.description.clone(), document.has_solutions());
        let (mut passed, mut line) = (0, 0);
        let records = (0..).map_while(move |index| {
            let (start, record) = document.record(&text, index)?;
            line += count_line_ends(&text.as_bytes()[passed..start]);
            passed = start;
            Some(Entry::record(line, record))
        });
        Self::new(description, has_solutions, titles.into_iter().chain(records).map(Ok))
    }

    /// The next `count` entries or fewer, unless none is left. Once `would_wait` says so, it returns what it has.
    pub(super) fn next(&mut self, count: usize, would_wait: &dyn Fn() -> bool) -> Result<Option<Vec<Entry>>, Error> {
        let mut entries = Vec::new();
        while entries.len() < count && (entries.is_empty() || !would_wait()) {
            let Some(entry) = self.entries.next() else { break };
            entries.push(entry?);
        }
        let Some(last) = entries.last().map(|entry| entry.line) else { return Ok(None) };
        let base = std::mem::replace(&mut self.line, last);
        entries.iter_mut().for_each(|entry| entry.line -= base);
        Ok(Some(entries))
    }
}

fn read_whole(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if reader.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes)? as u64 > MAX_DOCUMENT {
        return Err(Refusal::LargeDocument.into());
    }
    bytes.truncate(without_nuls(&bytes).len());
    Ok(bytes)
}

/// Whether text that is no JSON may be lists in a program's source. JSON that is cut short has brackets left open.
fn is_source_code(text: &str) -> bool {
    let count = |brackets: [char; 2]| text.matches(brackets).count();
    text.len() <= MAX_LINE && !text.contains('"') && count(['[', '{']) <= count([']', '}'])
}

/// The entries for the lines above a document.
fn titles(head: &[u8]) -> Vec<Entry> {
    entries(&Form::new(Shape::Table(Table::default()), u64::MAX, b""), head, 0)
}

fn puzzle_sections(text: &[u8]) -> Result<Vec<Entry>, Refusal> {
    let is_heading = |line: &[u8]| matches!(trim(line), [b'[', first, .., b']'] if first.is_ascii_alphabetic());
    let (mut found, mut skipped, mut end) = (Vec::new(), Skipped::default(), 0);
    for (number, line) in (0..).zip(lines(text, 0)) {
        if line.start < end {
            continue;
        }
        skipped.add(if is_comment(line.text) { Skip::Comment } else { Skip::Section }, number, 1);
        if is_puzzle_section(line.text) {
            end = lines(text, line.next).find(|line| is_heading(line.text)).map_or(text.len(), |line| line.start);
            let section = &text[line.next..end];
            match recognise(section, true, &Choice::default())? {
                Recognised::Text(form) => found.extend(entries(&form, section, number + 1)),
                Recognised::Document(DocumentKind::Loose(board)) => {
                    found.push(Entry::record(number + 1, Ok(board).into()))
                }
                Recognised::Document(_) | Recognised::NeedMore => return Err(Refusal::NoRecord),
            }
        }
    }
    found.insert(0, Entry::skipped(0, skipped));
    Ok(found)
}

/// The entries for a text that stands after `line` lines of the input.
fn entries(form: &Form, text: &[u8], line: u64) -> Vec<Entry> {
    let mut records = Records::default();
    form.parse(text, 0, false, None, &mut records);
    Entry::all_of(&records, line).collect()
}
