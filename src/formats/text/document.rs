//! Inputs that can't be cut into chunks of text: a JSON document, XML, an `.sdk` file, or one board that is wrapped
//! anyhow. Each is read from start to end, and its records are passed on as JSON Lines.

use super::json::{self, JsonError, is_container, members, skip_space, value_end};
use super::json_document::{self, Record};
use super::lines::{
    Line, count_line_ends, empty_or_rule, fold, is_caption, is_comment, is_placeholder, lines, trim, without_nuls,
};
use super::notation::Notation;
use super::plan::{Plan, title_kind};
use super::refusal::Refusal;
use super::xml::Games;
use crate::formats::column::Column;
use crate::formats::error::Error;
use crate::formats::input::InputOptions;
use crate::formats::records::{Skip, Skipped};
use std::io::Read;
use std::ops::Range;

/// A document is held in memory.
const MAX_DOCUMENT: u64 = 64 << 20;

/// So many of a document's records have a vote.
const VOTERS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DocumentKind {
    Json,
    Xml,
    Sections,
    /// One board's cells and white space, however the lines fall.
    Loose,
    /// One line of JSON so far, which is a document unless more lines follow.
    Undecided,
}

/// The first line that is not a comment or a title.
fn first_line(text: &[u8]) -> Option<Line<'_>> {
    let is_code =
        |line: &[u8]| matches!(trim(line), [b'[' | b'{' | b'<', ..]) || line.iter().any(|it| b"\"=,;\t".contains(it));
    let is_title = |line: &[u8]| is_comment(line) || (!is_code(line) && is_caption(&fold(line)));
    lines(text, 0).find(|line| !is_title(line.text))
}

/// Where the first value of a JSON document would start.
fn json_start(text: &[u8]) -> Option<usize> {
    first_line(text).map(|line| skip_space(text, line.start)).filter(|&start| is_container(&text[start..]))
}

/// The values that follow each other from `start` on, up to the end or a closing code fence.
fn values(text: &[u8], start: usize) -> impl Iterator<Item = Result<Range<usize>, JsonError>> {
    let mut next = Some(start);
    std::iter::from_fn(move || {
        let start = skip_space(text, next.take()?);
        if start == text.len() || trim(&text[start..]) == b"```" {
            return None;
        }
        let end = value_end(text, start, 0);
        next = end.ok();
        Some(end.map(|end| start..end))
    })
}

/// What kind of document the input is that starts with `text`, if it is one.
pub(super) fn recognise(text: &[u8], at_end: bool, options: &InputOptions) -> Option<DocumentKind> {
    let first = first_line(text).filter(|_| !options.each_line)?;
    if let [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..] = trim(first.text) {
        let is_answer = options.checks_answers && memchr::memmem::find(text, b"<game").is_none();
        return (!is_answer && !is_placeholder(trim(first.text))).then_some(DocumentKind::Xml);
    } else if lines(text, first.start).take(200).any(|line| is_puzzle_section(line.text)) && is_heading(first.text) {
        return Some(DocumentKind::Sections);
    } else if at_end && is_loose(text, options) {
        return Some(DocumentKind::Loose);
    }
    let (start, line_end) = (json_start(text)?, first.span().end);
    let is_valid = || values(text, start).all(|value| value.is_ok() || (value == Err(JsonError::CutShort) && !at_end));
    match value_end(text, start, 0) {
        Err(JsonError::CutShort) if !at_end && line_end == text.len() => Some(DocumentKind::Undecided),
        Ok(end) if end <= line_end => {
            let records = json_document::records(text, start..end, options);
            let is_list = text[start] == b'[' && matches!(text[skip_space(text, start + 1)], b'{' | b']');
            match skip_space(text, end) == text.len() {
                true if records.len() > 1 || is_list => {
                    Some(if at_end { DocumentKind::Json } else { DocumentKind::Undecided })
                }
                true => None,
                // Where lines follow, an object with puzzles as its own members is one record.
                false => {
                    let is_own =
                        |it: &json::Member| it.key.is_some() && records.iter().any(|record| record.value == it.value);
                    (records.len() > 1 && !members(text, start).iter().any(is_own)).then_some(DocumentKind::Json)
                }
            }
        }
        _ => is_valid().then_some(DocumentKind::Json),
    }
}

/// Why a text that starts like a JSON document is none.
pub(super) fn flaw(text: &[u8]) -> Option<Refusal> {
    let (start, first) = (json_start(text)?, first_line(text)?);
    let goes_on =
        matches!(value_end(&text[..first.span().end], start, 0), Err(JsonError::CutShort | JsonError::TooDeep));
    let is_one_list = text[start..].starts_with(b"[{") && skip_space(text, first.span().end) == text.len();
    values(text, start).find_map(Result::err).filter(|_| goes_on || is_one_list).map(|flaw| malformed(text, flaw))
}

fn malformed(text: &[u8], flaw: JsonError) -> Refusal {
    let detail = match flaw {
        JsonError::CutShort => "it ends inside a value".into(),
        JsonError::TooDeep => format!("it is nested more than {} deep", json::MAX_DEPTH),
        JsonError::At(at) => {
            format!("{:?} is out of place on line {}", char::from(text[at]), count_line_ends(&text[..at]) + 1)
        }
    };
    Refusal::Malformed { kind: "JSON", detail }
}

fn is_heading(line: &[u8]) -> bool {
    matches!(trim(line), [b'[', name @ .., b']'] if !name.is_empty() && name.iter().all(u8::is_ascii_alphabetic))
}

fn is_puzzle_section(line: &[u8]) -> bool {
    trim(line).eq_ignore_ascii_case(b"[Puzzle]")
}

/// The cells on these lines, with nothing between them.
fn squeezed<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<u8> {
    let rows = lines.filter(|line| !is_comment(line.text)).map(|line| fold(line.text));
    let rows = rows.filter(|row| !row.contains(&b'+') || empty_or_rule(row).is_none());
    rows.flat_map(|row| row.into_owned()).filter(|byte| !b" \t|".contains(byte)).collect()
}

/// Whether `text` is just 81 cells and white space, and is neither one line nor the rows of a grid without gaps.
fn is_loose(text: &[u8], options: &InputOptions) -> bool {
    let is_plain = |count: usize| {
        let mut lines = lines(trim(text), 0);
        lines.clone().count() == 81 / count
            && lines.all(|it| Notation::default().try_read(it.text, &mut vec![0; count]))
    };
    text.len() < 1000
        && options.side.is_none_or(|side| side == 9)
        && text.iter().all(|&byte| byte.is_ascii_whitespace() || b".0123456789".contains(&byte))
        && text.iter().filter(|byte| !byte.is_ascii_whitespace()).count() == 81
        // Without a 9, they may be smaller boards.
        && text.contains(&b'9')
        && !is_plain(81)
        && !is_plain(9)
}

/// A record as a line of JSON, and how many lines of the input come before it.
type RecordLine = (u64, Vec<u8>);

/// The records of a document, as they come.
pub(super) struct Document {
    entries: Box<dyn Iterator<Item = Result<RecordLine, Error>> + Send>,
    /// The lines that are no records. They go with the first chunk.
    skipped: Skipped,
    /// How many lines of the input the chunks so far stand for.
    line: u64,
}

/// Some of a document's records.
pub(super) struct Entries {
    /// JSON Lines.
    pub(super) text: Vec<u8>,
    /// For each record, how many lines of the input lie between it and the last record of the chunk before.
    pub(super) lines: Vec<u64>,
    pub(super) skipped: Skipped,
}

fn entry(line: u64, board: &[u8]) -> RecordLine {
    let mut text = Vec::new();
    json::write_string(board, &mut text);
    (line, text)
}

impl Document {
    pub(super) fn open(
        kind: DocumentKind,
        reader: Box<dyn Read + Send>,
        options: &InputOptions,
    ) -> Result<(Plan, Self), Error> {
        if kind == DocumentKind::Xml {
            let mut games = Games::new(reader);
            let mut games = std::iter::from_fn(move || games.next().transpose())
                .map(|game| game.map(|(line, cells)| entry(line, cells.as_bytes())));
            let first: Vec<RecordLine> = games.by_ref().take(16).collect::<Result<_, _>>()?;
            return Self::new(
                "OpenSudoku XML",
                &first.clone(),
                first.into_iter().map(Ok).chain(games),
                Skipped::default(),
                options,
            );
        }
        let mut text = Vec::new();
        if reader.take(MAX_DOCUMENT + 1).read_to_end(&mut text)? as u64 > MAX_DOCUMENT {
            return Err(Refusal::LargeDocument.into());
        }
        text.truncate(without_nuls(&text).len());
        let (form, entries, skipped) = match kind {
            DocumentKind::Loose => ("one loose board", vec![entry(0, &squeezed(lines(&text, 0)))], Skipped::default()),
            DocumentKind::Sections => puzzle_sections(&text),
            _ => return Self::of_json(text, options),
        };
        Self::new(form, &entries.clone(), entries.into_iter().map(Ok), skipped, options)
    }

    /// The `voters` choose the plan.
    fn new(
        form: &'static str,
        voters: &[RecordLine],
        entries: impl Iterator<Item = Result<RecordLine, Error>> + Send + 'static,
        skipped: Skipped,
        options: &InputOptions,
    ) -> Result<(Plan, Self), Error> {
        if options.column.is_some() && voters.iter().all(|(_, text)| !is_container(text)) {
            return Err(Refusal::ColumnWithoutFields.into());
        }
        let head: Vec<u8> = voters.iter().flat_map(|(_, text)| text.iter().chain(b"\n")).copied().collect();
        let mut plan = Plan::of_document(&head, options).map_err(|refusal| match refusal {
            Refusal::Damaged { line, cause } => Refusal::Damaged { line: voters[line as usize - 1].0 + 1, cause },
            refusal => refusal,
        })?;
        plan.description.form = form;
        Ok((plan, Self { entries: Box::new(entries), skipped, line: 0 }))
    }

    fn of_json(text: Vec<u8>, options: &InputOptions) -> Result<(Plan, Self), Error> {
        let (start, mut records) = (json_start(&text).unwrap_or(0), Vec::new());
        for value in values(&text, start) {
            let value = value.map_err(|flaw| malformed(&text, flaw))?;
            let found = json_document::records(&text, value.clone(), options);
            match found.is_empty() && text[value.clone()] != *b"[]" {
                true => records.extend(json_document::records_without_boards(&text, value)),
                false => records.extend(found),
            }
        }
        let mut skipped = Skipped::default();
        let titles = lines(&text[..start], 0).filter(|line| line.next > line.span().end);
        titles.zip(0..).for_each(|(line, number)| skipped.add(title_kind(line.text), number, 1));
        let (mut passed, mut line) = (0, 0);
        let mut number = |record: Record| {
            line += count_line_ends(&text[std::mem::replace(&mut passed, record.value.start)..passed]);
            (line, record)
        };
        let wraps = records.iter().any(Record::has_parts);
        let records: Vec<(u64, Record)> = records.into_iter().map(&mut number).collect();
        let write = move |text: &[u8], (line, record): &(u64, Record)| (*line, record.line(text, wraps));
        // The voters come from all over the document, which may be sorted by size.
        let voters: Vec<RecordLine> =
            records.iter().step_by(records.len() / VOTERS + 1).map(|it| write(&text, it)).collect();
        let is_bare = |(_, line): &RecordLine| line.starts_with(b"{\"board\":") || !line.starts_with(b"{");
        let column = options.column.clone().filter(|it| matches!(it, Column::Number(_)) || !voters.iter().all(is_bare));
        let entries = records.into_iter().map(move |record| Ok(write(&text, &record)));
        Self::new("JSON document", &voters, entries, skipped, &InputOptions { column, ..options.clone() })
    }

    /// The next records, of about `target` bytes, unless none is left. Once `would_wait` says so, it returns what it has.
    pub(super) fn next(&mut self, target: usize, would_wait: &dyn Fn() -> bool) -> Result<Option<Entries>, Error> {
        let mut entries = Entries { text: Vec::new(), lines: Vec::new(), skipped: std::mem::take(&mut self.skipped) };
        while entries.text.len() < target && (entries.lines.is_empty() || !would_wait()) {
            let Some((line, text)) = self.entries.next().transpose()? else { break };
            entries.text.extend(text.iter().chain(b"\n"));
            entries.lines.push(line.saturating_sub(self.line));
        }
        self.line += entries.lines.last().unwrap_or(&0);
        Ok((!entries.lines.is_empty()).then_some(entries))
    }
}

/// The `[Puzzle]` sections of SadMan's `.sdk`.
fn puzzle_sections(text: &[u8]) -> (&'static str, Vec<RecordLine>, Skipped) {
    let (mut entries, mut skipped, mut is_in_puzzle) = (Vec::new(), Skipped::default(), false);
    for (line, number) in lines(text, 0).zip(0..) {
        is_in_puzzle &= !is_heading(line.text);
        if is_comment(line.text) || !is_in_puzzle {
            skipped.add(if is_comment(line.text) { Skip::Comment } else { Skip::Section }, number, 1);
        }
        if is_puzzle_section(line.text) {
            entries
                .push(entry(number + 1, &squeezed(lines(text, line.next).take_while(|line| !is_heading(line.text)))));
            is_in_puzzle = true;
        }
    }
    ("sections", entries, skipped)
}
