//! Splitting a line into fields, and the quoted fields that run over several lines.
//!
//! A CSV crate won't do here: it takes a stray quote to open a field that swallows the records after it, and it doesn't
//! say where in the line a field stands, which rewriting one in place needs.

use std::ops::Range;

use crate::formats::text::likeness::is_record_like;
use crate::formats::text::lines::{DELIMITERS, Line, line_at, lines, lines_backward, trim_span};

/// The most that one record's quoted line breaks may span. It bounds the cost of a stray quote.
const MAX_JOINED_LINES: usize = 100;
const MAX_JOINED_BYTES: usize = 64 << 10;

/// The places of a line's fields, quotes and padding included. A run of spaces is one delimiter.
pub(super) fn fields(line: &[u8], delimiter: Option<u8>) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let mut start = next.take()?;
        let Some(delimiter) = delimiter else { return Some(0..line.len()) };
        let solid = start + line[start..].iter().take_while(|&&byte| byte == b' ').count();
        if delimiter == b' ' {
            start = Some(solid).filter(|&solid| solid < line.len())?;
        }
        let ends_field = |&end: &usize| {
            line[end..].iter().find(|&&byte| byte == delimiter || byte != b' ').is_none_or(|&byte| byte == delimiter)
        };
        let from = quoted_len(&line[solid..]).map(|len| solid + len).filter(ends_field).unwrap_or(start);
        let end = memchr::memchr(delimiter, &line[from..]).map(|len| from + len);
        next = end.map(|end| end + 1);
        Some(start..end.unwrap_or(line.len()))
    })
}

/// The length of the quoted string that `text` starts with, if it is closed.
fn quoted_len(text: &[u8]) -> Option<usize> {
    Some(1 + closing_quote(text.strip_prefix(b"\"")?)? + 1)
}

/// The first quote that is not doubled.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(b'"', &text[at..])?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// A field without padding and quotes, or the `'` or `="…"` that keeps a spreadsheet from reading it as a number.
pub(super) fn content(line: &[u8], field: Range<usize>) -> Range<usize> {
    let field = trim_span(line, field);
    let (before, after) = match &line[field.clone()] {
        // A CSV writer puts quotes around the formula, and doubles those in it.
        [b'"', b'=', b'"', b'"', .., b'"', b'"', b'"'] => (4, 3),
        [b'"', b'\'', .., last, b'"'] if *last != b'\'' => (2, 1),
        [b'"', .., b'"'] | [b'\'', .., b'\''] => (1, 1),
        [b'=', b'"', .., b'"'] => (2, 1),
        [b'\'', ..] => (1, 0),
        _ => return field,
    };
    trim_span(line, field.start + before..field.end - after)
}

pub(super) fn contents(line: &[u8], delimiter: Option<u8>) -> impl Iterator<Item = Range<usize>> + Clone {
    fields(line, delimiter).map(|field| content(line, field))
}

/// The last place in `text`, which is whole lines, where a record is sure to end.
pub(in crate::formats::text) fn cut(text: &[u8]) -> usize {
    // Nearly always the last line. The limit keeps a file without any such line from being scanned twice.
    let sure = lines_backward(text).take(8).find(|line| stands_alone(line.text));
    let mut end = sure.map_or(0, |line| line.next);
    if memchr::memchr(b'"', &text[end..]).is_none() {
        return text.len();
    }
    while let Some((record, _)) = line_at(text, end).and_then(|line| join(text, line, false)) {
        end = record.next;
    }
    end
}

/// The first place in `text` where a record is sure to end, whatever came before `start`, the start of a line.
pub(in crate::formats::text) fn resume(text: &[u8], start: usize) -> Option<usize> {
    lines(text, start).find(|line| stands_alone(line.text)).map(|line| line.next)
}

/// Whether a line is a record by itself. No quoted field ever runs into or out of such a line, so a chunk may end after
/// it, whatever came before.
fn stands_alone(line: &[u8]) -> bool {
    let begins_outside_quotes =
        memchr::memchr(b'"', line).is_none_or(|quote| opens_field(line, quote) || is_record_like(&line[..quote]));
    begins_outside_quotes && open_quote(line, 0).is_none() && is_record_like(line)
}

fn opens_field(line: &[u8], quote: usize) -> bool {
    quote == 0 || DELIMITERS.contains(&line[quote - 1])
}

/// Where, from `at` on, a quote opens a field that the line doesn't close.
fn open_quote(line: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', &line[at..])?;
        match quoted_len(&line[at..]) {
            _ if !opens_field(line, at) => at += 1,
            Some(len) => at += len,
            None => return Some(at),
        }
    }
}

/// The record that starts with `first`, and how many lines it takes: several if a quoted field holds line breaks.
/// A quote that would swallow another record is a stray one, and spoils only its line.
///
/// `None` if that can't be told before more text has come.
pub(in crate::formats::text) fn join<'a>(text: &'a [u8], first: Line<'a>, at_end: bool) -> Option<(Line<'a>, u64)> {
    let alone = Some((first, 1));
    let Some(quote) = open_quote(first.text, 0) else { return alone };
    if is_record_like(&first.text[quote..]) || first.text.starts_with(b"#") {
        return alone;
    }
    for (count, line) in (2..).zip(lines(text, first.next)) {
        let closing = closing_quote(line.text);
        if count > MAX_JOINED_LINES
            || line.span().end - first.start > MAX_JOINED_BYTES
            || is_record_like(&line.text[..closing.unwrap_or(line.text.len())])
            || stands_alone(line.text)
        {
            return alone;
        }
        let Some(closing) = closing else { continue };
        if line.text.get(closing + 1).is_some_and(|byte| !DELIMITERS.contains(byte)) {
            return alone;
        }
        match open_quote(line.text, closing + 1) {
            Some(quote) if is_record_like(&line.text[quote..]) => return alone,
            Some(_) => {}
            None => {
                let joined = Line { text: &text[first.start..line.span().end], start: first.start, next: line.next };
                return if is_record_like(joined.text) { Some((joined, count as u64)) } else { alone };
            }
        }
    }
    alone.filter(|_| at_end)
}
