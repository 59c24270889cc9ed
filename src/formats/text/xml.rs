//! OpenSudoku's XML: a `<game data="..."/>` element for each puzzle.

use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesStart, Event};

use super::cells;
use super::entry::Entry;
use super::lines::{MAX_LINE, trim};
use super::refusal::Refusal;
use crate::Board;
use crate::formats::damage::Damage;
use crate::formats::doubt::{Doubt, ElementName};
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
    element: ElementName,
    /// The first element other than a game that holds a board.
    unknown: Option<ElementName>,
}

impl Games {
    /// `reader` starts after `line` lines of the input.
    pub(super) fn new(reader: Box<dyn Read + Send>, line: u64) -> Self {
        // Titles may be in any encoding: what is not UTF-8 is replaced, as only the games matter.
        let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).build(reader);
        let parser = quick_xml::Reader::from_reader(Metered { text: BufReader::new(text), line, allowance: MAX_LINE });
        let element = ElementName::new(b"");
        Self { parser, buffer: Vec::new(), depth: 0, has_games: false, is_opensudoku: false, element, unknown: None }
    }

    pub(super) fn next(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            self.buffer.clear();
            // Before the first game, the allowance is for the whole head; after it, for each element.
            if self.has_games {
                self.parser.get_mut().allowance = MAX_LINE;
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
                Ok(Event::Eof) => return Err(self.unknown.map_or(Refusal::NoRecord, Refusal::NoGame).into()),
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
                Ok(Event::Text(text)) if self.unknown.is_none() && holds_board(&text) => {
                    return Ok(Some(self.doubt(line)));
                }
                Ok(_) => continue,
            };
            let name = element.local_name();
            self.is_opensudoku |= name.as_ref().eq_ignore_ascii_case("opensudoku");
            if name.as_ref().eq_ignore_ascii_case("game") {
                self.has_games = true;
                return Ok(Some(Entry::record(line, game(&element).into())));
            }
            self.element = ElementName::new(name.as_ref().as_bytes());
            if self.unknown.is_none() && element.attributes().map_while(Result::ok).any(|it| holds_board(&it.value)) {
                return Ok(Some(self.doubt(line)));
            }
        }
    }

    fn doubt(&mut self, line: u64) -> Entry {
        self.unknown = Some(self.element);
        Entry::doubt(line, Doubt::UnknownElement(self.element))
    }
}

fn holds_board(text: &str) -> bool {
    text.len() >= 81 && data(text).is_ok()
}

fn game(element: &BytesStart<'_>) -> Result<Board, Damage> {
    let mut attributes = element.attributes().map_while(Result::ok);
    let attribute = attributes.find(|it| it.key.local_name().as_ref().eq_ignore_ascii_case("data"));
    data(&attribute.ok_or(Damage::Missing)?.value)
}

fn data(escaped: &str) -> Result<Board, Damage> {
    let text = quick_xml::escape::unescape(escaped).unwrap_or(escaped.into());
    match text.trim_start().strip_prefix("version: ").and_then(|rest| rest.strip_prefix(['1', '2', '3'])) {
        Some(cells) if cells.starts_with(char::is_whitespace) => saved_game(cells.trim()),
        _ => cells::spread(trim(text.as_bytes())),
    }
}

/// A game in progress has `value|note|editable|` for each cell. The givens are those that are not editable.
fn saved_game(text: &str) -> Result<Board, Damage> {
    let fields: Vec<&str> = text.split_terminator('|').collect();
    if fields.len() != 3 * 81 {
        return Err(Damage::Fields { found: fields.len() as u32, expected: 3 * 81 });
    }
    let mut board = Board::EMPTY;
    for (cell, fields) in board.0.iter_mut().zip(fields.chunks(3)) {
        *cell = match (fields[0].as_bytes(), fields[2]) {
            (&[digit @ b'0'..=b'9'], "0") => digit - b'0',
            ([b'0'..=b'9'], "1") => 0,
            _ => return Err(Damage::SavedCell),
        };
    }
    Ok(board)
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
