//! JSON Lines and JSON documents.

mod board;
mod template;
mod walk;

use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use self::template::Template;
use self::walk::Found;
use super::form::Head;
use super::lines::{Line, is_comment, line_at, lines, our_word, trim};
use super::table::is_record_like;
use super::{Column, Damage, FieldValue, Records, Rewrite};
use crate::formats::column::Role;
use crate::formats::records::{Extent, Record};
use crate::{Backend, Board};

/// The layout of a file with a JSON value on each line.
#[derive(Clone, Debug)]
pub(super) struct JsonLines {
    column: Option<Column>,
    has_solutions: bool,
    /// The keys of the first record, if it is an object.
    pub(super) names: Vec<String>,
    template: Option<Template>,
}

/// What a line that starts with a bracket says about its file.
pub(super) enum Verdict {
    Lines(JsonLines),
    /// A document starts here.
    Document,
    /// It has a board, but not under the key that the user named. These are its keys.
    WrongColumn(Vec<String>),
    Incomplete,
}

/// `None` if that takes more of `text`, which is whole lines.
pub(super) fn recognise(text: &[u8], line: Line<'_>, at_end: bool, column: Option<&Column>) -> Option<Verdict> {
    let value = match serde_json::from_slice::<&RawValue>(trim(line.text)) {
        Ok(value) => value.get(),
        Err(error) if error.is_eof() => return unfinished(text, line, at_end),
        Err(_) => return Some(Verdict::Incomplete),
    };
    let (mut names, mut has_board, mut records) = (Vec::new(), false, Vec::new());
    let walked = walk::records(value, 0, column, &mut records).and_then(|_| {
        walk::for_each_member(value, 0, |key, member| {
            names.extend(key.map(str::to_owned));
            has_board |= key.is_some() && board::read(member).is_some();
            Ok(())
        })
    });
    if walked.is_err() || (records.len() > 1 && !has_board) {
        return Some(Verdict::Document);
    }
    // An object with puzzles of its own is one record, as a line with several is. But if it is all there is, it is a
    // document, as it would be with line breaks in it.
    let is_puzzle = |it: &&walk::Located<'_>| walk::board_in(it.puzzle).is_ok_and(|board| !board.is_complete());
    if records.iter().filter(is_puzzle).count() > 1 && lines(text, line.next).all(|line| trim(line.text).is_empty()) {
        return at_end.then_some(Verdict::Document);
    }
    let reads = |column: Option<&Column>| {
        let layout = JsonLines { column: column.cloned(), names: names.clone(), ..JsonLines::without_records() };
        let mut found = Vec::new();
        let (puzzle, solution) = layout.locate(line.text, &mut found).ok()?;
        let template = Template::new(value, &found);
        puzzle.board.is_ok().then_some(JsonLines { has_solutions: solution.is_some(), template, ..layout })
    };
    Some(match reads(column) {
        Some(layout) => Verdict::Lines(layout),
        None if reads(None).is_some() => Verdict::WrongColumn(names),
        None if trim(line.text) == b"[]" => Verdict::Document,
        None => Verdict::Incomplete,
    })
}

/// A value that its line doesn't finish starts a document, unless whole records follow that can't be part of it: then
/// it is a damaged line of JSON Lines.
fn unfinished(text: &[u8], line: Line<'_>, at_end: bool) -> Option<Verdict> {
    let next: Vec<_> = lines(text, line.next).filter(|line| !trim(line.text).is_empty()).take(2).collect();
    if next.len() < 2 && !at_end {
        return None;
    }
    let is_whole = |line: &Line<'_>| is_damaged(line.text) && serde_json::from_slice::<IgnoredAny>(line.text).is_ok();
    let is_broken = next.last().is_some_and(|last| {
        let first = Deserializer::from_slice(&text[line.start..last.next]).into_iter::<IgnoredAny>().next();
        matches!(first, Some(Err(error)) if !error.is_eof() || next.len() < 2)
    });
    Some(if is_broken && next.iter().any(is_whole) { Verdict::Incomplete } else { Verdict::Document })
}

impl JsonLines {
    pub(super) fn has_solutions(&self) -> bool {
        self.has_solutions
    }

    /// The layout of an input that has no complete record.
    pub(super) fn without_records() -> Self {
        Self { column: None, has_solutions: false, names: Vec::new(), template: None }
    }

    pub(super) fn parse(&self, text: &[u8], head: Head, backend: Backend, records: &mut Records) {
        let (mut found, mut at) = (Vec::new(), 0);
        loop {
            if let Some(template) = self.template.as_ref().filter(|_| at >= head.len) {
                at = backend.vectorised(
                    #[inline(always)]
                    || template.parse(text, at, records),
                );
            }
            let Some(line) = line_at(text, at) else { return };
            let is_record = if line.start < head.len { is_damaged(line.text) } else { !trim(line.text).is_empty() };
            if is_record && !is_comment(line.text) {
                let record = match self.locate(line.text, &mut found) {
                    Ok((puzzle, solution)) => {
                        Record { puzzle: puzzle.board, solution: solution.map_or(Err(Damage::Missing), |it| it.board) }
                    }
                    Err(cause) => Err(cause).into(),
                };
                records.push(Extent::new(records.lines, line.span()), record);
            }
            (at, records.lines) = (line.next, records.lines + 1);
        }
    }

    /// A line's puzzle and solution. `found` gets all its boards, in order.
    fn locate<'a>(&self, line: &'a [u8], found: &mut Vec<Found<'a>>) -> Result<(Found<'a>, Option<Found<'a>>), Damage> {
        let line = trim(line);
        let value: &RawValue =
            serde_json::from_slice(line).map_err(|_| our_word(line).map_or(Damage::Json, Damage::Word))?;
        found.clear();
        walk::boards(value.get(), 0, self.column.as_ref(), found).map_err(|_| Damage::Json)?;
        let is_list = line.starts_with(b"[") && self.column.is_none();
        if is_list
            && found
                .iter()
                .filter(|it| it.candidate.is_open() && matches!(it.candidate.role, Role::Puzzle | Role::Unknown))
                .count()
                > 1
        {
            return Err(Damage::SeveralPuzzles);
        }
        let (puzzle, solution) = walk::choose(found, self.column.as_ref()).ok_or(Damage::Missing)?;
        // Where records are pairs, a lone completed board is a solution whose puzzle is lost.
        let is_lone = solution.is_none() && puzzle.candidate.role != Role::Puzzle && puzzle.candidate.blanks == 0;
        if self.has_solutions && is_lone { Err(Damage::Missing) } else { Ok((puzzle, solution)) }
    }

    pub(super) fn solution_on(&self, line: &[u8]) -> Option<Board> {
        self.locate(line, &mut Vec::new()).ok()?.1?.board.ok()
    }

    /// Copies a record's line, with other boards in place of its own.
    pub(super) fn rewrite(&self, line: &[u8], new: Rewrite<'_>, blank: Option<u8>, out: &mut Vec<u8>) {
        let mut found = Vec::new();
        let Ok((puzzle, solution)) = self.locate(line, &mut found) else { return out.extend_from_slice(line) };
        let edits = found.iter().filter_map(|old| {
            let is = |other: Found<'_>| std::ptr::eq(other.value, old.value);
            let board = old.board.ok()?;
            match new.solution {
                _ if is(puzzle) => Some((old, *new.puzzle)),
                Some(board) if solution.is_some_and(is) => Some((old, *board)),
                _ if old.candidate.role == Role::Canonical => None,
                _ => Some((old, new.further(&puzzle.board.ok()?, &board)?)),
            }
        });
        let mut copied = 0;
        for (old, board) in edits {
            let span = span_in(line, old.value);
            out.extend_from_slice(&line[copied..span.start]);
            board::rewrite(old.value, &board, blank, out);
            copied = span.end;
        }
        out.extend_from_slice(&line[copied..]);
    }
}

/// Whether a line above the first complete record is a record, not a title or an object of metadata.
pub(super) fn is_damaged(line: &[u8]) -> bool {
    let line = trim(line);
    let mut found = Vec::new();
    let is_json = serde_json::from_slice(line)
        .and_then(|value: &RawValue| walk::boards(value.get(), 0, None, &mut found))
        .is_ok();
    let is_count = |it: &Found<'_>| it.value.len() < 20 && it.value.bytes().all(|byte| byte.is_ascii_digit());
    is_record_like(line)
        || our_word(line).is_some()
        || !found.iter().all(is_count)
        || (line.starts_with(b"{") && !is_json)
}

/// Writes a record's line as an object that is still open, and says whether it has members yet.
pub(super) fn open_object(line: &[u8], is_readable: bool, out: &mut Vec<u8>) -> bool {
    let line = trim(line);
    if !is_readable && serde_json::from_slice::<&RawValue>(line).is_err() {
        out.extend_from_slice(b"{\"line\":");
        write_string(line, out);
    } else if let [b'{', members @ .., b'}'] = line {
        out.push(b'{');
        out.extend_from_slice(members);
        return !trim(members).is_empty();
    } else {
        out.extend_from_slice(b"{\"puzzle\":");
        out.extend_from_slice(line);
    }
    true
}

/// The keys of the object on a line, if one of them may be `name`.
pub(super) fn keys_if_any_is(line: &[u8], name: &str) -> Option<Vec<String>> {
    memchr::memchr_iter(b'"', line).find(|&quote| line[quote + 1..].starts_with(name.as_bytes()))?;
    let (value, mut keys) = (serde_json::from_slice::<&RawValue>(trim(line)).ok()?, Vec::new());
    let walked = walk::for_each_member(value.get(), 0, |key, _| {
        keys.extend(key.map(str::to_owned));
        Ok(())
    });
    walked.ok().map(|()| keys)
}

/// Calls `visit` with the key and value of each member of a line's object, as [`open_object`] would write it.
pub(super) fn for_each_field<'a>(line: &'a [u8], mut visit: impl FnMut(&str, FieldValue<'a>)) {
    let typed = |value: &'a str| match value.as_bytes()[0] {
        b'"' => FieldValue::Text(board::string(value).unwrap_or(value.into())),
        b'[' | b'{' => FieldValue::Nested(value),
        b'n' => FieldValue::Null,
        first @ (b't' | b'f') => FieldValue::Bool(first == b't'),
        _ => FieldValue::Number(value),
    };
    match serde_json::from_slice::<&RawValue>(trim(line)).map(RawValue::get) {
        Ok(object) if object.starts_with('{') => {
            let walked = walk::for_each_member(object, 0, |key, value| {
                visit(key.unwrap_or_default(), typed(value));
                Ok(())
            });
            walked.expect("the object is valid");
        }
        Ok(value) => visit("puzzle", typed(value)),
        Err(_) => visit("line", FieldValue::Text(String::from_utf8_lossy(trim(line)))),
    }
}

fn write_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a Vec takes every write");
}

fn span_in(text: &[u8], part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// Where a record's puzzle and solution stand in a document. An empty span is no solution.
pub(super) type Spans = [Range<u32>; 2];

/// The records of a document, or of several that follow each other.
pub(super) fn document(text: &str, column: Option<&Column>) -> serde_json::Result<Vec<Spans>> {
    let mut records = Vec::new();
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        let (value, before) = (value?.get(), records.len());
        walk::records(value, 0, column, &mut records)?;
        if records.len() == before && before > 0 {
            records.push(walk::Located { puzzle: value, solution: None });
        }
    }
    let span = |part| {
        let span = span_in(text.as_bytes(), part);
        span.start as u32..span.end as u32
    };
    Ok(records.into_iter().map(|it| [span(it.puzzle), it.solution.map_or(0..0, span)]).collect())
}

/// Reads one record of a document.
pub(super) fn record(text: &str, spans: &Spans) -> Record {
    let board = |span: &Range<u32>| match &text[span.start as usize..span.end as usize] {
        "" => Err(Damage::Missing),
        value => walk::board_in(value),
    };
    Record { puzzle: board(&spans[0]), solution: board(&spans[1]) }
}
