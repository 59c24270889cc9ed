//! JSON values, and the records of JSON Lines.
//!
//! serde_json won't do for reading: it refuses the `NaN` that Python writes, and it doesn't say where a value stands,
//! which rewriting a board in place needs.

use super::fast::Template;
use super::lines::{Line, is_comment, trim, trim_span};
use super::plan::{Access, Parser, Place, Places};
use super::variants::Variant;
use crate::formats::column::Role;
use crate::formats::damage::Damage;
use crate::formats::records::Skip;
use crate::simd::first_of;
use std::borrow::Cow;
use std::ops::Range;

/// It bounds the stack, and the time for a document, each level of which is scanned once more than the one above it.
pub(super) const MAX_DEPTH: usize = 32;

/// Why a text is no JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum JsonError {
    /// It would be one if it went on.
    CutShort,
    TooDeep,
    /// This byte is out of place.
    At(usize),
}

/// A member of an object, or an item of an array.
#[derive(Clone, Debug)]
pub(super) struct Member {
    /// Without its quotes.
    pub(super) key: Option<Range<usize>>,
    pub(super) value: Range<usize>,
}

pub(super) fn skip_space(text: &[u8], at: usize) -> usize {
    at + text[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n')).count()
}

fn flaw_at(text: &[u8], at: usize) -> JsonError {
    if at >= text.len() { JsonError::CutShort } else { JsonError::At(at) }
}

/// Where the value ends that starts at `at`.
#[inline]
pub(super) fn value_end(text: &[u8], at: usize, depth: usize) -> Result<usize, JsonError> {
    match text.get(at) {
        Some(b'{' | b'[') => container_end(text, at, depth, |_, value| value_end(text, value, depth + 1)),
        _ => scalar_end(text, at),
    }
}

/// Where the string, number or word ends that starts at `at`. It never reaches past a line end.
#[inline(always)]
pub(super) fn scalar_end(text: &[u8], at: usize) -> Result<usize, JsonError> {
    if text.get(at) == Some(&b'"') {
        let mut end = at + 1;
        loop {
            end += text.get(end..).and_then(|rest| first_of(*b"\"\\\n\r", rest)).ok_or(JsonError::CutShort)?;
            match text[end..] {
                [b'"', ..] => return Ok(end + 1),
                [b'\\', b'\n' | b'\r', ..] | [b'\n' | b'\r', ..] => return Err(JsonError::At(end)),
                _ => end += 2,
            }
        }
    }
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
    let end = at + text[at..].iter().take_while(is_in_word).count();
    match &text[at..end] {
        [b'0'..=b'9'] | b"null" | b"true" | b"false" | b"NaN" | b"Infinity" | b"-Infinity" => Ok(end),
        word @ ([b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
            if word.iter().all(|&byte| !byte.is_ascii_alphabetic() || byte | 0x20 == b'e') =>
        {
            Ok(end)
        }
        _ if end == text.len() => Err(JsonError::CutShort),
        _ => Err(JsonError::At(at)),
    }
}

/// Where the object or array ends that starts at `at`. `pass` gets each member's key and start, and returns its end.
#[inline]
fn container_end(
    text: &[u8],
    at: usize,
    depth: usize,
    mut pass: impl FnMut(Option<Range<usize>>, usize) -> Result<usize, JsonError>,
) -> Result<usize, JsonError> {
    if depth >= MAX_DEPTH {
        return Err(JsonError::TooDeep);
    }
    let closing = if text[at] == b'{' { b'}' } else { b']' };
    let mut at = skip_space(text, at + 1);
    if text.get(at) == Some(&closing) {
        return Ok(at + 1);
    }
    loop {
        let mut key = None;
        if closing == b'}' {
            let end = if text.get(at) == Some(&b'"') { scalar_end(text, at)? } else { return Err(flaw_at(text, at)) };
            let colon = skip_space(text, end);
            if text.get(colon) != Some(&b':') {
                return Err(flaw_at(text, colon));
            }
            (key, at) = (Some(at + 1..end - 1), skip_space(text, colon + 1));
        }
        at = skip_space(text, pass(key, at)?);
        match text.get(at) {
            Some(b',') => at = skip_space(text, at + 1),
            Some(&byte) if byte == closing => return Ok(at + 1),
            _ => return Err(flaw_at(text, at)),
        }
    }
}

/// The members of the valid value at `at`. A string or a number has none.
pub(super) fn members(text: &[u8], at: usize) -> Vec<Member> {
    let mut members = Vec::new();
    if is_container(&text[at..]) {
        let _ = container_end(text, at, 0, |key, start| {
            let end = value_end(text, start, 1)?;
            members.push(Member { key, value: start..end });
            Ok(end)
        });
    }
    members
}

pub(super) fn is_container(value: &[u8]) -> bool {
    matches!(value, [b'{' | b'[', ..])
}

/// Whether `text` is just one valid value.
pub(super) fn is_value(text: &[u8]) -> bool {
    value_end(text, 0, 0) == Ok(text.len())
}

/// A string without its quotes and escapes, nothing for `null`, and any other value as it is written.
pub(super) fn text_of(value: &[u8]) -> Cow<'_, [u8]> {
    match value {
        [b'"', inner @ .., b'"'] if memchr::memchr(b'\\', inner).is_some() => {
            serde_json::from_slice::<String>(value).map_or(inner.into(), |text| text.into_bytes().into())
        }
        [b'"', inner @ .., b'"'] => inner.into(),
        b"null" => Cow::default(),
        _ => value.into(),
    }
}

pub(super) fn write_string(text: &[u8], out: &mut Vec<u8>) {
    serde_json::to_writer(out, &String::from_utf8_lossy(text)).expect("a Vec takes every write");
}

/// What the assistant said last, if `value` is a list of chat messages. Else its own text.
pub(super) fn answer_text(value: &[u8]) -> Cow<'_, [u8]> {
    let member = |message: &Member, names: [&[u8]; 2]| {
        let is_named = |it: &Member| it.key.clone().is_some_and(|key| names.contains(&&value[key]));
        members(value, message.value.start).into_iter().find(is_named).map(|it| &value[it.value])
    };
    let messages = if value.starts_with(b"[") && value.contains(&b'{') { members(value, 0) } else { Vec::new() };
    let role = |message: &Member| member(message, [b"role", b"from"]);
    if !messages.iter().any(|message| role(message).is_some()) {
        return text_of(value);
    }
    let is_assistant = |it: &&Member| matches!(role(it), Some(b"\"assistant\"" | b"\"gpt\"" | b"\"model\""));
    let content = messages.iter().rfind(is_assistant).and_then(|message| member(message, [b"content", b"value"]));
    content.map_or(Cow::default(), text_of)
}

/// A value of a record, at any depth.
pub(super) struct JsonField<'a> {
    /// The keys and indices that lead to it, parted by dots. The record itself has an empty path.
    pub(super) path: &'a [u8],
    /// The innermost key.
    pub(super) key: &'a [u8],
    pub(super) value: Range<usize>,
    pub(super) depth: usize,
    /// Whether its members have been visited before it.
    pub(super) has_fields: bool,
}

/// Visits each value of the record in `line` that may be a board or hold one. `path` is a buffer.
pub(super) fn for_each_field(
    line: &[u8],
    path: &mut Vec<u8>,
    visit: &mut dyn FnMut(JsonField<'_>),
) -> Result<(), JsonError> {
    fn walk(
        (text, at, depth): (&[u8], usize, usize),
        key: &[u8],
        path: &mut Vec<u8>,
        visit: &mut dyn FnMut(JsonField<'_>),
    ) -> Result<usize, JsonError> {
        let has_fields = has_fields(text, at, depth);
        let (len, mut index) = (path.len(), 0_usize);
        let pass = |own_key: Option<Range<usize>>, start| {
            let (own_key, mut number) = (own_key.map(|key| &text[key]), itoa::Buffer::new());
            path.extend((len > 0).then_some(b'.'));
            path.extend_from_slice(own_key.unwrap_or_else(|| number.format(index).as_bytes()));
            let end = walk((text, start, depth + 1), own_key.unwrap_or(key), path, visit);
            path.truncate(len);
            index += 1;
            end
        };
        let end = if has_fields { container_end(text, at, depth, pass)? } else { value_end(text, at, depth)? };
        visit(JsonField { path, key, value: at..end, depth, has_fields });
        Ok(end)
    }
    path.clear();
    let span = trim_span(line, 0..line.len());
    let end = walk((&line[..span.end], span.start, 0), b"", path, visit)?;
    if end == span.end { Ok(()) } else { Err(JsonError::At(end)) }
}

/// Whether the value at `at` has fields of its own, as a list of cells or of rows has not.
pub(super) fn has_fields(text: &[u8], at: usize, depth: usize) -> bool {
    if text.get(at) != Some(&b'[') {
        return text.get(at) == Some(&b'{');
    }
    // A row has 25 cells at most. A record that is a list may start with its id.
    let is_field = |start: usize, end: usize| match text[start] {
        b'{' => true,
        b'"' => {
            text[start..end].iter().filter(|byte| !b" ,|".contains(byte)).count() > 27
                || (depth == 0 && end - start == 18)
        }
        b'[' => text[start..end].iter().filter(|&&byte| byte == b',').count() > 25,
        _ => false,
    };
    let (mut at, mut items) = (at, if depth == 0 { 3 } else { 1 });
    while items > 0 && matches!(text.get(at), Some(b'[' | b',')) {
        let start = skip_space(text, at + 1);
        if text.get(start) == Some(&b'{') {
            return true;
        }
        let Ok(end) = value_end(text, start, depth + 1) else { return false };
        if is_field(start, end) {
            return true;
        }
        (at, items) = (skip_space(text, end), items - 1);
    }
    false
}

/// How the records of JSON Lines are read.
#[derive(Clone, Debug, Default)]
pub(super) struct JsonLines {
    /// The path of each column that [`Places`] counts.
    pub(super) paths: Vec<Vec<u8>>,
    pub(super) places: Places,
    /// The keys of the first object.
    pub(super) names: Vec<String>,
    pub(super) template: Option<Template>,
}

impl JsonLines {
    /// Reads a line that the fast path has left.
    pub(super) fn parse_line(&self, line: Line<'_>, parser: &mut Parser<'_>) {
        let text = trim(line.text);
        if text.is_empty() {
            return parser.skip(Skip::Empty);
        } else if is_comment(text) {
            return parser.skip(Skip::Comment);
        }
        let (mut puzzle, mut solution, mut variant, mut has_sibling) = (None, None, Variant::default(), false);
        let Places { puzzle: puzzle_place, solution: solution_place, .. } = self.places;
        let puzzle_path = &self.paths[puzzle_place.column][..];
        let solution_path = solution_place.map(|place| &self.paths[place.column][..]);
        let mut path = std::mem::take(&mut parser.path);
        let walked = for_each_field(text, &mut path, &mut |field| {
            let value = &text[field.value.clone()];
            let (is_puzzle, is_solution) = (field.path == puzzle_path, Some(field.path) == solution_path);
            if is_puzzle || is_solution {
                (puzzle, solution) = (is_puzzle.then_some(value).or(puzzle), is_solution.then_some(value).or(solution));
            } else if self.may_name_rules(&field) {
                variant.add_field(&String::from_utf8_lossy(field.key), &text_of(value), &parser.plan.notation);
            } else if field.path.len() == puzzle_path.len() && is_in_same_list(field.path, puzzle_path) {
                let is_known =
                    self.paths.iter().enumerate().any(|(it, path)| path == field.path && self.places.is_board(it));
                has_sibling |= !is_known && parser.plan.notation.try_read(&text_of(value), &mut parser.puzzle);
            }
        });
        parser.path = path;
        let text_in = |value: Option<_>, place: Place| match value {
            Some(value) if place.access == Access::Answer => answer_text(value),
            value => value.map_or(Cow::default(), text_of),
        };
        let puzzle = match walked {
            Err(_) => Err(Damage::Json),
            Ok(()) if has_sibling => Err(Damage::SeveralPuzzles),
            Ok(()) => puzzle_place.access.read_puzzle(&text_in(puzzle, puzzle_place), parser, &mut variant),
        };
        let solution = match solution_place.filter(|_| parser.records.wants_solutions) {
            Some(place) => place.access.read(&text_in(solution, place), &parser.plan.solutions, &mut parser.solution),
            None => Err(Damage::Missing),
        };
        parser.push(line.span(), puzzle, solution, &variant);
        parser.records.lines += 1;
    }

    /// Whether a field is one that the head showed to have rules, or is new and has a name that says so.
    pub(super) fn may_name_rules(&self, field: &JsonField<'_>) -> bool {
        match self.paths.iter().position(|path| path == field.path) {
            Some(column) => self.places.rules.contains(&column),
            None => field.path.ends_with(field.key) && Role::of(&String::from_utf8_lossy(field.key)) == Role::Rules,
        }
    }
}

/// Whether two paths differ in their indices alone.
fn is_in_same_list(one: &[u8], other: &[u8]) -> bool {
    fn keys(path: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
        path.split(|&byte| byte == b'.')
            .map(|step| Some(step).filter(|step| !step.first().is_some_and(u8::is_ascii_digit)))
    }
    keys(one).eq(keys(other))
}

/// The length of the array that a line of `text` starts with, if it has no fields of its own.
pub(super) fn plain_container_len(text: &[u8]) -> Option<usize> {
    let line = &text[..memchr::memchr2(b'\n', b'\r', text)?];
    value_end(line, 0, 1).ok().filter(|_| !has_fields(line, 0, 1))
}
