//! OpenSudoku's XML: a `<game data="..."/>` element for each puzzle.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesStart, Event};

use super::lines::MAX_RECORD;
use super::notation::Notation;
use super::refusal::Refusal;
use crate::formats::error::Error;

/// The parser remembers every open element.
const MAX_DEPTH: usize = 64;

/// The games of a file, read as they come.
pub(super) struct Games {
    parser: quick_xml::Reader<Metered>,
    buffer: Vec<u8>,
    depth: usize,
    has_games: bool,
    is_opensudoku: bool,
    /// The element that was opened last.
    element: String,
}

impl Games {
    pub(super) fn new(reader: Box<dyn Read + Send>) -> Self {
        // Titles may be in any encoding: what is not UTF-8 is replaced, as only the games matter.
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).build(reader);
        let parser =
            quick_xml::Reader::from_reader(Metered { text: BufReader::new(text), line: 0, allowance: MAX_RECORD });
        Self { parser, buffer: Vec::new(), depth: 0, has_games: false, is_opensudoku: false, element: String::new() }
    }

    /// The next game's cells, and how many lines come before it.
    pub(super) fn next(&mut self) -> Result<Option<(u64, String)>, Error> {
        loop {
            self.buffer.clear();
            // Before the first game, the allowance is for the whole head; after it, for each element.
            if self.has_games {
                self.parser.get_mut().allowance = MAX_RECORD;
            }
            let line = self.parser.get_ref().line;
            let malformed = |detail: &dyn std::fmt::Display| {
                Error::from(Refusal::Malformed { kind: "XML", detail: format!("{detail}, at line {}", line + 1) })
            };
            let event = self.parser.read_event_into(&mut self.buffer);
            let element = match event {
                _ if self.parser.get_ref().allowance == 0 && !self.has_games => {
                    return Err(Refusal::NoRecordInHead.into());
                }
                _ if self.parser.get_ref().allowance == 0 => return Err(malformed(&"an element is over 1 MiB long")),
                Err(quick_xml::Error::Io(error)) => {
                    let shared = |error: Arc<io::Error>| io::Error::new(error.kind(), error);
                    return Err(Arc::try_unwrap(error).unwrap_or_else(shared).into());
                }
                Err(error) => return Err(malformed(&error)),
                Ok(Event::Eof) if self.depth > 0 => return Err(malformed(&"it ends inside an element")),
                Ok(Event::Eof) if self.has_games || self.is_opensudoku => return Ok(None),
                Ok(Event::Eof) => return Err(Refusal::NoRecord.into()),
                Ok(Event::Start(_)) if self.depth == MAX_DEPTH => return Err(malformed(&"it is nested too deeply")),
                Ok(Event::Start(element)) => {
                    self.depth += 1;
                    element
                }
                Ok(Event::Empty(element)) => element,
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Ok(Event::Text(text)) if holds_board(&text) => {
                    return Err(Refusal::UnknownElement(self.element.clone()).into());
                }
                Ok(_) => continue,
            };
            let name = element.local_name();
            self.is_opensudoku |= name.as_ref().eq_ignore_ascii_case("opensudoku");
            if name.as_ref().eq_ignore_ascii_case("game") {
                self.has_games = true;
                return Ok(Some((line, game(&element))));
            }
            self.element = name.as_ref().escape_debug().take(40).collect();
            if element.attributes().map_while(Result::ok).any(|attribute| holds_board(&attribute.value)) {
                return Err(Refusal::UnknownElement(self.element.clone()).into());
            }
        }
    }
}

fn holds_board(text: &str) -> bool {
    text.len() >= 81 && Notation::of_board(cells(text).as_bytes()).is_some()
}

fn game(element: &BytesStart<'_>) -> String {
    let mut attributes = element.attributes().map_while(Result::ok);
    let attribute = attributes.find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case("data"));
    attribute.map_or(String::new(), |attribute| cells(&attribute.value))
}

fn cells(escaped: &str) -> String {
    let text = quick_xml::escape::unescape(escaped).unwrap_or(escaped.into());
    match text.trim_start().strip_prefix("version: ").and_then(|rest| rest.strip_prefix(['1', '2', '3'])) {
        Some(cells) if cells.starts_with(char::is_whitespace) => saved_game(cells.trim()),
        _ => text.trim().into(),
    }
}

/// A game in progress has `value|note|editable|` for each cell. The givens are those that are not editable.
fn saved_game(text: &str) -> String {
    let fields: Vec<&str> = text.split_terminator('|').collect();
    let given = |fields: &[&str]| match *fields {
        [value, _, "0"] if value.len() == 1 => value.to_owned(),
        [value, _, "1"] if value.len() == 1 => "0".into(),
        // These are no cell, so the record is unreadable.
        _ => "<>".into(),
    };
    fields.chunks(3).map(given).collect()
}

/// Counts lines, and ends the text when the allowance is spent, so that one element can't fill the memory.
struct Metered {
    text: BufReader<DecodeReaderBytes<Box<dyn Read + Send>, Vec<u8>>>,
    line: u64,
    allowance: usize,
}

impl BufRead for Metered {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.text.fill_buf().map(|text| &text[..text.len().min(self.allowance)])
    }

    fn consume(&mut self, len: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.text.buffer()[..len]).count() as u64;
        self.allowance -= len;
        self.text.consume(len);
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}
