//! Inputs that can't be cut into chunks of text, and are read from start to end instead.

use std::io::Read;

use super::form::Shape;
use super::grids::Grids;
use super::lines::{count_line_ends, lines, trim};
use super::refusal::read_error;
use super::xml::Games;
use super::{Column, Form, MAX_LINE, Recognised, Records, Refusal, json, recognise};
use crate::formats::error::Error;
use crate::formats::records::{Extent, Record};
use crate::{Backend, Board};

/// The most that is held in memory whole.
const MAX_DOCUMENT: u64 = 64 << 20;

/// What kind of document an input is, and the byte where it starts, below any titles.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DocumentKind {
    Json(usize),
    Xml(usize),
    /// SadMan's `.sdk`: only its `[Puzzle]` section is one.
    Sections,
    /// 81 cells, however the lines fall.
    Loose(Board),
}

/// One record of a document.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(super) record: Record,
    /// How many lines come before it: in the input, or, once handed out, since the last entry of the chunk before.
    pub(super) line: u64,
}

/// The records of a document, in order.
pub(crate) struct Document {
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send>,
    /// The line of the last entry that was handed out.
    line: u64,
}

impl Document {
    /// `reader` gives the whole input, from its first byte.
    pub(crate) fn open(
        kind: DocumentKind,
        mut reader: Box<dyn Read + Send>,
        column: Option<&Column>,
    ) -> Result<(Form, Self), Error> {
        let listed = |entries: Vec<Entry>| Ok(Self::new(false, entries.into_iter().map(Ok)));
        match kind {
            DocumentKind::Json(start) => Self::json(read_whole(reader)?, start, column),
            _ if column.is_some() => Err(Refusal::ColumnWithoutFields.into()),
            DocumentKind::Loose(board) => listed(vec![Entry { record: Ok(board).into(), line: 0 }]),
            DocumentKind::Sections => listed(puzzle_sections(&read_whole(reader)?)?),
            DocumentKind::Xml(start) => {
                let mut titles = vec![0; start];
                reader.read_exact(&mut titles).map_err(read_error)?;
                let mut games = Games::new(reader, count_line_ends(&titles));
                // Read the first now, so that a file without games is refused before anything is written.
                let first = games.next()?.map(Ok);
                Ok(Self::new(false, first.into_iter().chain(std::iter::from_fn(move || games.next().transpose()))))
            }
        }
    }

    fn new(has_solutions: bool, entries: impl Iterator<Item = Result<Entry, Error>> + Send + 'static) -> (Form, Self) {
        let form = Form { shape: Shape::Document { has_solutions }, first_record: 0, body: 0 };
        (form, Self { entries: Box::new(entries.fuse()), line: 0 })
    }

    fn json(mut bytes: Vec<u8>, start: usize, column: Option<&Column>) -> Result<(Form, Self), Error> {
        // Blank out the titles and a closing code fence, so that the parser's line numbers stay right.
        bytes[..start].iter_mut().filter(|byte| !b"\r\n".contains(byte)).for_each(|byte| *byte = b' ');
        let body = bytes.trim_ascii_end();
        bytes.truncate(body.strip_suffix(b"```").unwrap_or(body).len());
        let text =
            String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let records = match json::document(&text, column) {
            Ok(records) => records,
            Err(error) => {
                // A list of rows from a program's source is not quite JSON, but it is a grid.
                let is_source = !error.is_eof() && text.len() <= MAX_LINE && !text.contains('"');
                let grids = if is_source { Grids::recognise(text.as_bytes(), true)? } else { None };
                let Some(grids) = grids else {
                    // Each level that an error passes through adds its place within that level.
                    let detail = error.to_string();
                    let detail = detail.split_inclusive(" deep").next().unwrap_or_default().to_owned();
                    return Err(Refusal::Malformed { kind: "JSON", detail }.into());
                };
                let form = Form { shape: Shape::Grids(grids), first_record: 0, body: 0 };
                return Ok(Self::new(false, entries(&form, text.as_bytes(), 0).into_iter().map(Ok)));
            }
        };
        if records.is_empty() && !text.bytes().all(|byte| b"[]".contains(&byte) || byte.is_ascii_whitespace()) {
            return Err(column.map_or(Refusal::NoRecord, |it| Refusal::NoSuchColumn(it.clone(), Vec::new())).into());
        }
        let (has_solutions, mut passed, mut line) = (records.iter().any(|spans| !spans[1].is_empty()), 0, 0);
        let entries = records.into_iter().map(move |spans| {
            let start = spans[0].start as usize;
            line += count_line_ends(&text.as_bytes()[passed..start]);
            passed = start;
            Ok(Entry { record: json::record(&text, &spans), line })
        });
        Ok(Self::new(has_solutions, entries))
    }

    /// The next `count` records or fewer, unless none is left. Once `would_wait` says so, it returns what it has.
    pub(crate) fn next(&mut self, count: usize, would_wait: &dyn Fn() -> bool) -> Result<Option<Vec<Entry>>, Error> {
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

    /// Replaces what `records` holds with a chunk of entries.
    pub(crate) fn fill(entries: &[Entry], solutions: bool, records: &mut Records) {
        records.reset(0, solutions);
        for entry in entries {
            records.push(Extent::new(entry.line, 0..0), entry.record);
            records.lines = entry.line;
        }
    }
}

fn read_whole(reader: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    if reader.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes).map_err(read_error)? as u64 > MAX_DOCUMENT {
        return Err(Refusal::LargeDocument.into());
    }
    Ok(bytes)
}

pub(super) fn is_puzzle_section(line: &[u8]) -> bool {
    trim(line).eq_ignore_ascii_case(b"[puzzle]")
}

fn puzzle_sections(text: &[u8]) -> Result<Vec<Entry>, Refusal> {
    let is_heading = |line: &[u8]| matches!(trim(line), [b'[', first, .., b']'] if first.is_ascii_alphabetic());
    let mut found = Vec::new();
    for (number, heading) in (1..).zip(lines(text, 0)).filter(|(_, line)| is_puzzle_section(line.text)) {
        let end = lines(text, heading.next).find(|line| is_heading(line.text)).map_or(text.len(), |line| line.start);
        let section = &text[heading.next..end];
        match recognise(section, true, None)? {
            Recognised::Text(form) => found.extend(entries(&form, section, number)),
            Recognised::Document(DocumentKind::Loose(board)) => {
                found.push(Entry { record: Ok(board).into(), line: number })
            }
            Recognised::Document(_) | Recognised::NeedMore => return Err(Refusal::NoRecord),
        }
    }
    Ok(found)
}

/// The records of a text that stands after `line` lines of the input.
fn entries(form: &Form, text: &[u8], line: u64) -> Vec<Entry> {
    let mut records = Records::default();
    form.parse(text, 0, false, Backend::PORTABLE, &mut records);
    let entry = |index| {
        let puzzle = records.damage(index).map_or(Ok(records.puzzles[index]), Err);
        Entry { record: puzzle.into(), line: line + records.line(index) }
    };
    (0..records.len()).map(entry).collect()
}
