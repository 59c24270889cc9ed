//! Recognising an input's form by its first complete record.

use super::cells;
use super::diagnose::diagnose;
use super::form::{Form, Shape};
use super::grids::{self, Grids};
use super::json::{self, JsonLines, Opening};
use super::lines::{Line, MAX_LINE, line_at, lines, symbols, trim, whole_lines, without_nuls};
use super::refusal::{Refusal, foreign_format};
use super::table::{self, Table};
use super::verdict::Verdict;
use super::words::{empty_or_rule, is_comment, is_count};
use crate::Board;
use crate::board::cell_of;
use crate::formats::column::Choice;

/// How many titles are remembered: half from the top, and half from just above the first record.
const MAX_TITLES: usize = 32;

/// How many lines in a row may look like solutions without their puzzles before they are taken for boards.
const MAX_TENTATIVE: usize = 4;

/// What the head of an input says.
#[derive(Debug)]
pub(super) enum Recognised {
    Text(Box<Form>),
    Document(DocumentKind),
    /// Never the answer at the end of the input, or for more than a MiB of it.
    NeedMore,
}

/// What kind of document an input is, and the byte where it starts, below any titles.
#[derive(Clone, Copy, Debug)]
pub(super) enum DocumentKind {
    Json(usize),
    Xml(usize),
    /// SadMan's `.sdk`: only its `[Puzzle]` section is one.
    Sections,
    /// 81 cells, however the lines fall.
    Loose(Board),
}

/// Recognises an input by its first bytes, which are all of it if `at_end`. More bytes never change an answer.
pub(super) fn recognise(head: &[u8], at_end: bool, choice: &Choice) -> Result<Recognised, Refusal> {
    let (is_full, at_end) = (head.len() > MAX_LINE, at_end && head.len() <= MAX_LINE);
    let head = &head[..head.len().min(MAX_LINE + 1)];
    let text = if at_end { without_nuls(head) } else { whole_lines(head) };
    if let Some(refusal) = line_at(text, 0).and_then(|line| foreign_format(line.text)) {
        return Err(refusal);
    }
    let mut scan = Scan {
        text,
        at_end,
        choice,
        titles: Vec::new(),
        tentative: Vec::new(),
        wrong_column: None,
        has_rows: false,
        at: 0,
    };
    let found = scan.first_record().or_else(|| scan.first_tentative().filter(|_| at_end || is_full));

    // A grid that is complete before that record comes first.
    let is_settled = found.is_some() || is_full || (at_end && scan.at == text.len());
    if let Some((grids, end)) = Grids::learn(&text[..scan.at], is_settled)? {
        let form = Recognised::Text(Box::new(Form::new(Shape::Grids(grids), 0, &text[..end])));
        return if choice.column.is_some() { Err(Refusal::ColumnWithoutFields) } else { Ok(form) };
    }
    if let Some(found) = found {
        return found;
    } else if !is_full && !at_end {
        return Ok(Recognised::NeedMore);
    } else if let (Some(column), Some(names)) = (&choice.column, scan.wrong_column.take()) {
        return Err(Refusal::NoSuchColumn(column.clone(), names));
    } else if is_binary(if at_end && !text.is_empty() { text } else { head }) {
        return Err(Refusal::Foreign { kind: "binary data", way_out: "give the puzzles as text, 81 cells on a line" });
    } else if at_end {
        return scan.without_records();
    }
    // A document may be one long line.
    let line = line_at(head, scan.at).ok_or(Refusal::NoRecordInHead)?;
    match trim(line.text) {
        [b'[' | b'{', ..] => Ok(Recognised::Document(DocumentKind::Json(line.start))),
        text if is_xml(text) => Ok(Recognised::Document(DocumentKind::Xml(line.start))),
        _ if scan.at == 0 => Err(Refusal::LongLine(0)),
        _ => Err(diagnose(text).unwrap_or(Refusal::NoRecordInHead)),
    }
}

/// The form of what somebody has typed so far, if its last line completes a grid. They won't type on to show us more.
pub(super) fn recognise_typed(head: &[u8], choice: &Choice) -> Option<Box<Form>> {
    let Ok(Recognised::Text(form)) = recognise(head, true, choice) else { return None };
    form.ends_in_whole_grid(head, 0).then_some(form)
}

/// A walk down the lines of an input's head.
struct Scan<'a> {
    text: &'a [u8],
    at_end: bool,
    choice: &'a Choice,
    /// The lines passed that hold no board.
    titles: Vec<Line<'a>>,
    /// The forms that lines passed would give, unless they have lost their puzzles.
    tentative: Vec<Form>,
    /// The names of the fields, if a record was passed over for not having the user's.
    wrong_column: Option<Vec<String>>,
    /// Whether a grid's row was passed.
    has_rows: bool,
    /// Where the walk has stopped.
    at: usize,
}

impl<'a> Scan<'a> {
    /// Walks to the first line that is a complete record or starts a document.
    fn first_record(&mut self) -> Option<Result<Recognised, Refusal>> {
        let document = |kind| Some(Ok(Recognised::Document(kind)));
        loop {
            let line = line_at(self.text, self.at)?;
            let solid = trim(line.text);
            if is_puzzle_section(solid) {
                return document(DocumentKind::Sections);
            } else if is_xml(solid) {
                return document(DocumentKind::Xml(line.start));
            }
            let opening = match solid {
                [b'[' | b'{', ..] => Some(json::opening(self.text, line, self.at_end, self.choice)?),
                _ => None,
            };
            let (line, verdict) = match opening {
                // Under a grid's row, a bracket that is left open is damage.
                Some(Opening::Document) if !self.has_rows => return document(DocumentKind::Json(line.start)),
                Some(Opening::Value(value)) => {
                    (line, JsonLines::learn(value, &self.titles, self.choice).map(Shape::JsonLines))
                }
                // Damaged JSON may still have a board between two delimiters, and must not pass for a table.
                _ if is_json_like(solid) => (line, Verdict::Incomplete),
                _ => {
                    let (line, _) = table::join(self.text, line, self.at_end)?;
                    match could_hold_board(line.text).then(|| Table::learn(line.text, &self.titles, self.choice)) {
                        Some(Ok(verdict)) => (line, verdict.map(Shape::Table)),
                        Some(Err(refusal)) => return Some(Err(refusal)),
                        None => (line, Verdict::Incomplete),
                    }
                }
            };
            let form = |shape| Form::new(shape, self.at as u64, &self.text[..line.next]);
            match verdict.map(form) {
                Verdict::Complete(form) if form.has_solutions() || self.tentative.is_empty() => {
                    return Some(Ok(Recognised::Text(Box::new(form))));
                }
                Verdict::Tentative(form) if self.tentative.len() < MAX_TENTATIVE => self.tentative.push(form),
                Verdict::Complete(_) | Verdict::Tentative(_) => return self.first_tentative(),
                Verdict::WrongColumn(names) => self.wrong_column = Some(names),
                Verdict::Incomplete => self.remember(line),
            }
            self.has_rows |= grids::is_row(line.text) && !is_count(solid);
            self.at = line.next;
        }
    }

    fn first_tentative(&self) -> Option<Result<Recognised, Refusal>> {
        self.tentative.first().map(|form| Ok(Recognised::Text(Box::new(form.clone()))))
    }

    /// Keeps a line that may be a title or the header. Of the comments, only one like `#,puzzle` may.
    fn remember(&mut self, line: Line<'a>) {
        let is_plain_comment = is_comment(line.text) && !matches!(line.text, [_, b',' | b';' | b'\t' | b'|', ..]);
        if !is_plain_comment && empty_or_rule(line.text, None).is_none() && !table::is_never_a_title(line.text) {
            if self.titles.len() == MAX_TITLES {
                self.titles.remove(MAX_TITLES / 2);
            }
            self.titles.push(line);
        }
    }

    /// What to make of a whole input without a complete record.
    fn without_records(&self) -> Result<Recognised, Refusal> {
        let content =
            || lines(self.text, 0).map(|line| line.text).filter(|line| !is_comment(line) && !trim(line).is_empty());
        let loose: String = content().flat_map(symbols).map(|(symbol, _)| char::from(symbol)).collect();
        if let (Ok(board), true) =
            (loose.parse::<Board>(), loose.bytes().any(|byte| byte == b'.' || byte.is_ascii_digit()))
        {
            return Ok(Recognised::Document(DocumentKind::Loose(board)));
        } else if let Some(refusal) = diagnose(self.text) {
            return Err(refusal);
        }
        let is_json = |line: &[u8]| matches!(trim(line), [b'{', b'"', ..] | [b'[', b'{', ..]);
        let is_json_list = |line: &[u8]| trim(line).starts_with(b"[[") && json::is_never_a_title(line);
        let shape = if content().any(is_json) {
            Shape::JsonLines(JsonLines::without_records())
        } else if content().filter(|line| grids::is_row(line)).count() >= 3 {
            Shape::Grids(Grids::guess(self.text, true)?.ok_or(Refusal::NoRecord)?)
        } else if content().any(is_json_list) {
            Shape::JsonLines(JsonLines::without_records())
        } else {
            Shape::Table(Table::without_records(&self.titles))
        };
        let form = Form::new(shape, u64::MAX, self.text);
        let is_count_alone = content().all(|line| is_count(trim(line))) && content().count() < 2;
        let ends_in_header =
            content().filter(|line| empty_or_rule(line, None).is_none()).last().is_none_or(table::is_header);
        if form.has_records_before(u64::MAX) || is_count_alone || ends_in_header {
            Ok(Recognised::Text(Box::new(form)))
        } else {
            Err(Refusal::NoRecord)
        }
    }
}

/// A quick test that spares prose and binary data from being split in every way.
fn could_hold_board(line: &[u8]) -> bool {
    symbols(line).filter(|&(symbol, _)| cell_of(symbol).is_some() || b",;\t|".contains(&symbol)).count() >= 80
}

/// Text has next to no control characters.
fn is_binary(bytes: &[u8]) -> bool {
    bytes.iter().filter(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace()).count() > 1 + bytes.len() / 32
}

fn is_xml(line: &[u8]) -> bool {
    line.starts_with(b"<?xml") || line.starts_with(b"<opensudoku")
}

pub(super) fn is_puzzle_section(line: &[u8]) -> bool {
    trim(line).eq_ignore_ascii_case(b"[puzzle]")
}

/// Whether a line that is no valid JSON was meant to be. `[easy] 81 cells` is a line with a label, and `[…],[…],` is
/// a board in a program's source.
fn is_json_like(line: &[u8]) -> bool {
    let count = |bracket: u8| line.iter().filter(|&&byte| byte == bracket).count();
    let has_label = || line.iter().take(40).take_while(|byte| !b"\",".contains(byte)).any(|&byte| byte == b']');
    let is_board = || count(b'[') == count(b']') && count(b'[') >= 9 && cells::spread(line).is_ok();
    match line {
        [b'[', ..] => !(has_label() || is_board() && matches!(line, [.., b']'] | [.., b']', b','])),
        [b'{', ..] => true,
        [.., b'}'] => count(b'{') < count(b'}'),
        [.., b']'] => count(b'[') < count(b']'),
        _ => false,
    }
}
