//! JSON Lines on their way to the output: with other boards in them, with members added, or as values.

use serde_json::value::RawValue;

use super::board::{self, write_string};
use super::lines::JsonLines;
use super::walk::{self, Found, span_in};
use crate::Board;
use crate::formats::column::Role;
use crate::formats::text::field::FieldValue;
use crate::formats::text::lines::trim;
use crate::formats::text::rewrite::Rewrite;

impl JsonLines {
    pub(in crate::formats::text) fn solution_on(&self, line: &[u8]) -> Option<Board> {
        self.locate(line, &mut Vec::new()).ok()?.1?.board.ok()
    }

    /// Copies a record's line, with other boards in place of its own.
    pub(in crate::formats::text) fn rewrite(
        &self,
        line: &[u8],
        new: Rewrite<'_>,
        blank: Option<u8>,
        out: &mut Vec<u8>,
    ) {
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

/// Writes a record's line as an object that is still open, and says whether it has members yet.
pub(in crate::formats::text) fn open_object(line: &[u8], is_readable: bool, out: &mut Vec<u8>) -> bool {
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
pub(in crate::formats::text) fn keys_if_any_is(line: &[u8], name: &str) -> Option<Vec<String>> {
    memchr::memchr_iter(b'"', line).find(|&quote| line[quote + 1..].starts_with(name.as_bytes()))?;
    serde_json::from_slice::<&RawValue>(trim(line)).ok().map(|value| walk::keys(value.get()))
}

/// Calls `visit` with the key and value of each member of a line's object, as [`open_object`] would write it.
pub(in crate::formats::text) fn for_each_field<'a>(line: &'a [u8], mut visit: impl FnMut(&str, FieldValue<'a>)) {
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
