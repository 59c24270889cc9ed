//! Records that are lines of fields: CSV, its relatives, and lines that are just a board.
//!
//! A CSV crate won't do here: it takes a stray quote to open a field that swallows the records after it, and it doesn't
//! say where in the line a field stands, which rewriting one in place needs.

use super::fast::Template;
use super::lines::{
    DELIMITERS, Line, Titles, count_line_ends, empty_or_rule, fold, is_comment, line_at, trim, trim_span, whole_lines,
};
use super::notation::{Notation, has_clues_of, is_open};
use super::plan::{Access, Parser, Place, Places};
use super::variants::{Variant, labels, look_like_regions};
use crate::formats::damage::Damage;
use crate::formats::records::Skip;
use crate::simd::first_of;
use std::borrow::Cow;
use std::ops::Range;

/// How the lines of a table are read.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// `None` where a line is one field.
    pub(super) delimiter: Option<u8>,
    pub(super) header: Option<Header>,
    /// How many fields most records have, or the header.
    pub(super) width: usize,
    pub(super) places: Places,
    pub(super) titles: Titles,
    /// Whether the header, or else the first record, ends with a delimiter.
    pub(super) has_trailing_delimiter: bool,
    /// Whether no line is skipped, not even an empty one.
    pub(super) is_each_line: bool,
    /// Whether results will be added to the lines, so that none may have more fields than the header.
    pub(super) is_appended_to: bool,
    /// The field in which HoDoKu lists the candidates that are struck out.
    pub(super) struck: Option<usize>,
    pub(super) template: Option<Template>,
}

/// The line that names a table's fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) text: Vec<u8>,
    pub(super) names: Vec<String>,
    /// Where in the input it starts.
    pub(super) start: u64,
}

impl Table {
    pub(super) fn names(&self) -> &[String] {
        self.header.as_ref().map_or(&[], |header| &header.names)
    }

    /// Whether nothing says what the fields are, so that a line may have others than the rest.
    pub(super) fn is_free(&self) -> bool {
        self.header.is_none() && self.places.puzzle.access == Access::Whole && !self.is_each_line
    }

    /// Whether a line is the header, as it stands or with other quotes.
    pub(super) fn is_header(&self, line: &[u8]) -> bool {
        let names = || fields(line, self.delimiter).map(|field| unescaped(&line[content(line, field)]));
        self.header
            .as_ref()
            .is_some_and(|header| names().eq(header.names.iter().map(|name| Cow::from(name.as_bytes()))))
    }

    /// Reads a record that the fast path has left.
    pub(super) fn parse_line(&self, line: Line<'_>, parser: &mut Parser<'_>) {
        let text = line.text;
        let mut spans = std::mem::take(&mut parser.fields);
        spans.clear();
        spans.extend(fields(text, self.delimiter));
        if is_comment(text) && !self.is_each_line && !self.is_row_with_hash(text, &spans, &parser.plan.notation) {
            parser.skip(Skip::Comment);
        } else {
            let mut variant = Variant::default();
            let puzzle = self.read_puzzle(text, &spans, parser, &mut variant);
            match self.reason_to_skip(text, puzzle.is_ok(), &parser.puzzle) {
                Some(reason) => parser.skip(reason),
                None => {
                    let solution = match self.places.solution.filter(|_| parser.records.wants_solutions) {
                        Some(place) => read(text, &spans, place, &parser.plan.solutions, &mut parser.solution),
                        None => Err(Damage::Missing),
                    };
                    parser.push(line.span(), puzzle, solution, &variant);
                    parser.records.lines += 1;
                }
            }
        }
        parser.records.lines += count_line_ends(text);
        parser.fields = spans;
    }

    /// Whether a line that starts with `#` is a row all the same: it has the header's fields, and an id or a board.
    fn is_row_with_hash(&self, line: &[u8], spans: &[Range<usize>], notation: &Notation) -> bool {
        let (id, has_all_fields) = (&line[spans[0].clone()], spans.len() == self.width);
        let is_id = id.len() > 1 && !id.contains(&b' ') && (has_all_fields || id.iter().any(u8::is_ascii_digit));
        let has_board = || has_all_fields && spans.iter().any(|span| notation.looks_like_board(&line[span.clone()]));
        let is_row = self.header.is_some() && self.width > 1 && (is_id || has_board());
        line.starts_with(b"#") && (is_row || self.is_header(line))
    }

    fn reason_to_skip(&self, line: &[u8], is_readable: bool, puzzle: &[u8]) -> Option<Skip> {
        if self.is_each_line || (is_readable && puzzle.iter().any(|&cell| cell != 0)) {
            return None;
        }
        // A line of dashes or of empty fields can be read as a board of blanks, and never is one.
        let drawn = empty_or_rule(&fold(line));
        match trim(line) {
            _ if is_readable => drawn,
            // Under a header, these are what is left of a missing value.
            b"\"\"" | b"-" if self.header.is_some() => None,
            _ if drawn.is_some() => drawn,
            _ if self.is_header(line) => Some(Skip::Header),
            text if text.eq_ignore_ascii_case(b"end") => Some(Skip::End),
            b"]" | b"];" | b")" | b"}" | b"};" => Some(Skip::Label),
            _ => self.titles.contains(line).then_some(Skip::Title),
        }
    }

    fn read_puzzle(
        &self,
        line: &[u8],
        spans: &[Range<usize>],
        parser: &mut Parser<'_>,
        variant: &mut Variant,
    ) -> Result<(), Damage> {
        let (notation, places) = (&parser.plan.notation, &self.places);
        let value = |column: usize| spans.get(column).map_or(&[][..], |span| &line[content(line, span.clone())]);
        let read = match places.puzzle.access {
            Access::Cells => read(line, spans, places.puzzle, notation, &mut parser.puzzle),
            access => access.read_puzzle(value(places.puzzle.column), parser, variant),
        };
        if let Err(damage) = read {
            return if self.is_free() {
                self.read_any_field(line, parser, variant).unwrap_or(Err(damage))
            } else {
                read
            };
        }
        // Where a field is lost or gained, another board may have moved into the puzzle's place.
        let has_trailing_extra = spans.len() == self.width + 1 && spans[self.width].is_empty();
        let may_have_moved = places.has_other_puzzles
            || places.puzzle.access == Access::Cells
            || (!places.other_boards.is_empty() && !is_open(&parser.puzzle));
        let has_no_room = self.is_appended_to && self.header.is_some() && spans.len() > self.width;
        if spans.len() != self.width && !has_trailing_extra && (may_have_moved || has_no_room) {
            return Err(Damage::Fields { found: spans.len() as u32, expected: self.width as u32 });
        }
        if self.struck.is_some_and(|column| !value(column).is_empty()) {
            return Err(Damage::StruckCandidates);
        } else if self.header.is_some() {
            places.rules.iter().for_each(|&column| variant.add_field(&self.names()[column], value(column), notation));
        } else if self.is_free() {
            let others = (0..spans.len()).filter(|&column| !places.is_board(column)).map(value);
            return check_other_fields(line, others, parser, variant);
        }
        Ok(())
    }

    /// Without a header, a line may have other fields than the rest. It is read if just one of them is a puzzle.
    #[cold]
    fn read_any_field(
        &self,
        line: &[u8],
        parser: &mut Parser<'_>,
        variant: &mut Variant,
    ) -> Option<Result<(), Damage>> {
        let notation = &parser.plan.notation;
        let mut values = loose_fields(line).map(|span| &line[span]);
        let first = values.find(|value| notation.looks_like_board(value))?;
        let is_in_doubt = |puzzle: &[u8]| !self.places.other_boards.is_empty() && !is_open(puzzle);
        if self.places.has_other_puzzles || !notation.try_read(first, &mut parser.puzzle) || is_in_doubt(&parser.puzzle)
        {
            return None;
        }
        Some(check_other_fields(line, values, parser, variant))
    }
}

/// Looks through the fields of a line that has no header to say what they are, for rules and for further puzzles.
fn check_other_fields<'a>(
    line: &[u8],
    values: impl Iterator<Item = &'a [u8]>,
    parser: &mut Parser<'_>,
    variant: &mut Variant,
) -> Result<(), Damage> {
    let notation = &parser.plan.solutions;
    for value in values {
        let is_regions = || labels(value, notation).is_some_and(|labels| look_like_regions(&labels));
        if value.len() >= notation.area() && notation.try_read(value, &mut parser.solution) && !is_regions() {
            let is_subset = has_clues_of(&parser.puzzle, &parser.solution);
            if is_open(&parser.solution) && !is_subset {
                return Err(Damage::SeveralPuzzles);
            }
        } else if value.eq_ignore_ascii_case(b"x") && memchr::memmem::find(line, b"||").is_some() {
            variant.add_words(value);
        } else {
            variant.add_field("", value, notation);
        }
    }
    Ok(())
}

/// Reads the board at a place among a line's fields.
fn read(
    line: &[u8],
    spans: &[Range<usize>],
    place: Place,
    notation: &Notation,
    board: &mut [u8],
) -> Result<(), Damage> {
    let spans = spans.get(place.column..).filter(|spans| !spans.is_empty()).ok_or(Damage::Missing)?;
    if place.access != Access::Cells {
        return place.access.read(&line[content(line, spans[0].clone())], notation, board);
    } else if spans.len() < board.len() {
        return Err(Damage::Length { found: spans.len() as u32, side: notation.side as u8 });
    }
    for (cell, span) in board.iter_mut().zip(spans) {
        let field = || &line[content(line, span.clone())];
        let value = notation.field_cell(&line[span.clone()]).or_else(|| notation.field_cell(field()));
        *cell = value.ok_or_else(|| match notation.damage(field()) {
            damage @ Damage::Character(_) => damage,
            _ => Damage::UnevenRows,
        })?;
    }
    Ok(())
}

/// The places of a line's fields, quotes and padding included. A run of spaces is one delimiter.
#[inline]
pub(super) fn fields(line: &[u8], delimiter: Option<u8>) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let mut start = next.take()?;
        let Some(delimiter) = delimiter else { return Some(0..line.len()) };
        let solid = start + line[start..].iter().take_while(|&&byte| byte == b' ').count();
        if delimiter == b' ' {
            if solid == line.len() && start > 0 {
                return None;
            }
            start = solid;
        }
        let end = match line[solid..] {
            [first, ..] if first == delimiter => Some(solid),
            [first, second, ..] if second == delimiter && first != b'"' => Some(solid + 1),
            _ => {
                let closing = (line.get(solid) == Some(&b'"')).then(|| closing_quote(line, solid, delimiter));
                let from = if let Some(Quote::Closed(end)) = closing { end } else { solid };
                first_of([delimiter], &line[from..]).map(|len| from + len)
            }
        };
        next = end.map(|end| end + 1);
        Some(start..end.unwrap_or(line.len()))
    })
}

/// The [contents](content) of a line's fields, where any delimiter parts them.
pub(super) fn loose_fields(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let lengths = line.split(|byte| DELIMITERS.contains(byte)).map(<[u8]>::len);
    lengths.scan(0, |start, len| Some(content(line, std::mem::replace(start, *start + len + 1)..*start - 1)))
}

/// A field without padding and quotes, or the `'` or `="…"` that keeps a spreadsheet from reading it as a number.
#[inline]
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

/// The inside of a quoted field, with each doubled quote made single.
pub(super) fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr(b'"', text).is_none() {
        return text.into();
    }
    let mut is_second = false;
    let is_kept = |&byte: &u8| {
        let is_dropped = is_second && byte == b'"';
        is_second = byte == b'"' && !is_dropped;
        !is_dropped
    };
    text.iter().copied().filter(is_kept).collect()
}

/// What a quote at the start of a field turns out to be.
enum Quote {
    /// It opens a quoted field that ends here.
    Closed(usize),
    /// It is an ordinary character, since the next quote is not the end of a field.
    Stray,
    /// The text ends before another quote.
    Open,
}

fn closing_quote(text: &[u8], opening: usize, delimiter: u8) -> Quote {
    let mut at = opening + 1;
    while let Some(len) = memchr::memchr(b'"', &text[at..]) {
        at += len + 1;
        if text.get(at) != Some(&b'"') {
            return if ends_field(text, at, delimiter) { Quote::Closed(at) } else { Quote::Stray };
        }
        at += 1;
    }
    Quote::Open
}

fn starts_field(text: &[u8], at: usize, delimiter: u8) -> bool {
    let before = text[..at].iter().rfind(|&&byte| byte != b' ');
    // BF is the last byte of a byte-order mark.
    before.is_none_or(|byte| [delimiter, b'\n', b'\r'].contains(byte)) || text[..at].ends_with(b"\xEF\xBB\xBF")
}

fn ends_field(text: &[u8], at: usize, delimiter: u8) -> bool {
    let after = text[at..].iter().find(|&&byte| byte == delimiter || byte != b' ');
    after.is_none_or(|byte| [delimiter, b'\n', b'\r'].contains(byte))
}

/// The delimiter, if it is one beside which a quoted field may hold line breaks.
pub(super) fn of_csv(delimiter: Option<u8>) -> Option<u8> {
    delimiter.filter(|delimiter| DELIMITERS[..4].contains(delimiter))
}

/// The record that goes on at `start`, which is outside quotes: a line, or several if a quoted field has line breaks.
/// Unless the text is `at_end`, there is none where a quote is still open.
#[inline]
pub(super) fn record_at(text: &[u8], start: usize, delimiter: Option<u8>, at_end: bool) -> Option<Line<'_>> {
    let Some(delimiter) = of_csv(delimiter).filter(|_| start < text.len()) else { return line_at(text, start) };
    let mut at = start;
    loop {
        at += memchr::memchr3(b'"', b'\n', b'\r', &text[at..]).unwrap_or(text.len() - at);
        if text.get(at) != Some(&b'"') {
            return Some(Line::new(text, start, at));
        }
        at = match starts_field(text, at, delimiter).then(|| closing_quote(text, at, delimiter)) {
            Some(Quote::Closed(end)) => end,
            Some(Quote::Open) if !at_end => return None,
            _ => at + 1,
        };
    }
}

/// Looks back from the end of `text[..end]` for a place that is outside quotes, whatever came before it.
///
/// A quote that is not doubled shows one: if no field starts with it, any quoted field is over after it, and if no
/// field ends with it, any is over before it. `Err` says whether there are other single quotes.
pub(super) fn last_place_outside_quotes(text: &[u8], mut end: usize, delimiter: u8) -> Result<usize, bool> {
    let mut has_quotes = false;
    while let Some(last) = memchr::memrchr(b'"', &text[..end]) {
        end = last - text[..last].iter().rev().take_while(|&&byte| byte == b'"').count();
        if (last - end).is_multiple_of(2) {
            if !starts_field(text, end, delimiter) {
                return Ok(last + 1);
            } else if !ends_field(text, last + 1, delimiter) {
                return Ok(end);
            }
            has_quotes = true;
        }
    }
    Err(has_quotes)
}

/// How much of `text`, which starts with a record, is sure to be whole records.
pub(super) fn cut(text: &[u8], delimiter: Option<u8>) -> usize {
    let text = whole_lines(text);
    let Some(csv) = of_csv(delimiter) else { return text.len() };
    match last_place_outside_quotes(text, text.len(), csv) {
        Ok(place) if memchr::memchr(b'"', &text[place..]).is_none() => text.len(),
        Err(false) => text.len(),
        _ => {
            let next = |&end: &usize| Some(record_at(text, end, delimiter, false)?.next);
            std::iter::successors(Some(0), next).last().unwrap_or(0)
        }
    }
}
