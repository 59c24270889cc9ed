//! Telling JSON Lines from a document, and working out their layout from the first complete record.

use serde::de::IgnoredAny;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::board;
use super::lines::{JsonLines, count_puzzles, is_never_a_title};
use super::template::Template;
use super::walk::{self, Found, Located};
use crate::formats::column::{Choice, Role};
use crate::formats::text::lines::{Line, lines, trim};
use crate::formats::text::verdict::Verdict;
use crate::formats::text::words::{Titles, is_comment};

/// What a line that starts with a bracket is.
pub(in crate::formats::text) enum Opening<'a> {
    /// One record at most, in this value.
    Value(&'a str),
    Document,
    /// No JSON, or a damaged line of it.
    Other,
}

/// `None` if that takes more of `text`, which is whole lines.
pub(in crate::formats::text) fn opening<'a>(
    text: &[u8],
    line: Line<'a>,
    at_end: bool,
    choice: &Choice,
) -> Option<Opening<'a>> {
    let value = match serde_json::from_slice::<&RawValue>(trim(line.text)) {
        Ok(value) => value.get(),
        Err(error) if error.is_eof() => return unfinished(text, line, at_end),
        Err(_) => return Some(Opening::Other),
    };
    let (mut has_board, mut records) = (false, Vec::new());
    let walked = walk::records(value, 0, choice, &mut records).and_then(|_| {
        walk::for_each_member(value, 0, |key, member| {
            has_board |= key.is_some() && board::read(member).is_some();
            Ok(())
        })
    });
    if walked.is_err() || (records.len() > 1 && !has_board) {
        return Some(Opening::Document);
    }
    // An object with puzzles of its own is one record, as a line with several is. But if it is all there is, it is a
    // document, as it would be with line breaks in it. So is an empty list.
    let is_puzzle = |it: &&Located<'_>| walk::board_in(it.puzzle).is_ok_and(|board| !board.is_complete());
    let may_be_document = records.iter().filter(is_puzzle).count() > 1 || value == "[]";
    if may_be_document && lines(text, line.next).all(|line| trim(line.text).is_empty()) {
        return at_end.then_some(Opening::Document);
    }
    Some(Opening::Value(value))
}

/// A value that its line doesn't finish starts a document, unless whole records follow that can't be part of it: then
/// it is a damaged line of JSON Lines.
fn unfinished<'a>(text: &[u8], line: Line<'_>, at_end: bool) -> Option<Opening<'a>> {
    let next: Vec<_> = lines(text, line.next).filter(|line| !trim(line.text).is_empty()).take(2).collect();
    if next.len() < 2 && !at_end {
        return None;
    }
    let is_whole =
        |line: &Line<'_>| serde_json::from_slice::<IgnoredAny>(line.text).is_ok() && is_never_a_title(line.text);
    let is_broken = next.last().is_some_and(|last| {
        let first = Deserializer::from_slice(&text[line.start..last.next]).into_iter::<IgnoredAny>().next();
        matches!(first, Some(Err(error)) if !error.is_eof() || next.len() < 2)
    });
    Some(if is_broken && next.iter().any(is_whole) { Opening::Other } else { Opening::Document })
}

impl JsonLines {
    /// The layout that `value` would fix as a first record. `titles` are the lines above it that hold no board.
    pub(in crate::formats::text) fn learn(value: &str, titles: &[Line<'_>], choice: &Choice) -> Verdict<Self> {
        let names = walk::keys(value);
        let read = |choice: &Choice| {
            let (layout, mut found) = (Self { choice: choice.clone(), ..Self::default() }, Vec::new());
            let record = layout.locate(value.as_bytes(), &mut found).ok().filter(|(puzzle, _)| puzzle.board.is_ok())?;
            (!choice.is_board || walk::is_pair_to_check(record)).then_some((layout, found, record))
        };
        let as_puzzle = || read(&Choice { is_board: false, ..choice.clone() });
        let Some((mut layout, found, (puzzle, solution))) = read(choice).or_else(as_puzzle) else {
            return if read(&Choice::default()).is_some() { Verdict::WrongColumn(names) } else { Verdict::Incomplete };
        };
        let record = Located { puzzle: puzzle.value, solution: solution.map(|it| it.value) };
        let is_other = |it: &&Found<'_>| {
            it.is_board
                && ![Some(record.puzzle), record.solution].iter().flatten().any(|&own| std::ptr::eq(own, it.value))
        };
        let others: Vec<&str> = found.iter().filter(is_other).map(|it| it.value).collect();
        layout.description = walk::describe(Self::FORM, value, record, &others);
        (layout.has_solutions, layout.names_puzzle) = (solution.is_some(), puzzle.candidate.role == Role::Puzzle);
        if count_puzzles(&found) > 1 && layout.choice.column.is_none() {
            // Another puzzle must not stand in where a line lacks the named one.
            layout.choice.column = layout.description.puzzle.clone().filter(|_| layout.names_puzzle);
            layout.has_several_puzzles = !layout.names_puzzle;
        }
        (layout.template, layout.names) = (Template::new(value, &found), names);
        let titles = titles.iter().map(|title| title.text);
        layout.titles = Titles::new(titles.filter(|title| !is_comment(title) && !layout.is_damaged_record(title)));

        let mut has_gap = false;
        let walked = walk::for_each_member(value, 0, |_, member| {
            has_gap |= !std::ptr::eq(member, puzzle.value) && walk::is_gap(member);
            Ok(())
        });
        let is_lone = found.len() == 1 && !layout.names_puzzle && !puzzle.candidate.is_open();
        if is_lone && walked.is_ok() && has_gap && !std::ptr::eq(value, puzzle.value) {
            Verdict::Tentative(layout)
        } else {
            Verdict::Complete(layout)
        }
    }
}
