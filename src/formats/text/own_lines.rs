//! Output that keeps the input's own lines: as they are, with results added, with other boards, or field by field.

use super::json::{self, JsonLines};
use super::lines::{line_end_len, lines, trim, trim_span, without_nuls};
use super::notation::{Notation, Spelling, is_either_a_completion};
use super::plan::{Access, Form, Place, Plan};
use super::table::{Table, content, fields, loose_fields, unescaped};
use crate::board::Transform;
use crate::formats::batch::{Status, Value};
use crate::formats::column::{Role, is_true_in_any_disguise, unused};
use crate::formats::fields::{FieldValue, OwnField};
use crate::formats::format::Format;
use crate::formats::records::{Extent, Records};
use crate::formats::style::Style;
use std::borrow::Cow;
use std::ops::Range;

/// What is kept of an input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Keep<'a> {
    /// Every line, with fields of these names added to the header and to each record.
    Appending(&'a [&'a str]),
    /// The header, and the records that the caller picks. Their rules are added where their lines don't name them.
    Records { adds_rules: bool },
}

impl Keep<'_> {
    /// The names of the added fields, made unlike those that the input has.
    fn names(self, plan: &Plan) -> Vec<String> {
        match self {
            Self::Appending(names) => names.iter().map(|name| unused(name, plan.names())).collect(),
            Self::Records { adds_rules } => adds_rules.then(|| unused("rules", plan.names())).into_iter().collect(),
        }
    }
}

/// The boards that a record is written with.
#[derive(Clone, Copy)]
pub(crate) struct Rewrite<'a> {
    pub(crate) puzzle: &'a [u8],
    pub(crate) solution: Option<&'a [u8]>,
    /// What made them from the record's own, unless they are its own.
    pub(crate) transform: Option<&'a Transform>,
}

impl Rewrite<'_> {
    /// What a further board of the record becomes, unless it stays. It goes with the old puzzle where one of the two
    /// completes the other, as `solution_2` does.
    pub(in crate::formats) fn further(&self, old_puzzle: &[u8], board: &[u8]) -> Option<Vec<u8>> {
        let transform = self.transform.filter(|_| is_either_a_completion(board, old_puzzle))?;
        let mut changed = vec![0; board.len()];
        transform.apply_to_cells(board, &mut changed);
        Some(changed)
    }
}

/// Writes the lines of one chunk.
///
/// Call [`append`](Self::append) or [`copy`](Self::copy) for records in ascending order, skipping or repeating any, and
/// then [`finish`](Self::finish), even if the chunk has no record. The header and whatever else is kept between the
/// records are written on the way.
pub(crate) struct OwnLines<'a> {
    plan: &'a Plan,
    text: &'a [u8],
    records: &'a Records,
    style: &'a Style,
    is_appending: bool,
    names: Vec<String>,
    /// Where the header starts, if that is in this chunk and no earlier input has written one.
    header: Option<usize>,
    /// The records before this one have been passed, and the text before `passed`.
    next: usize,
    passed: usize,
    /// A line with other boards in it, to which rules are still to be added.
    rewritten: Vec<u8>,
}

impl<'a> OwnLines<'a> {
    /// `text` is the chunk, `offset` bytes into its input, that `records` were read from.
    pub(super) fn new(
        plan: &'a Plan,
        (text, offset): (&'a [u8], u64),
        follows: bool,
        records: &'a Records,
        style: &'a Style,
        keep: Keep<'_>,
    ) -> Self {
        let header = plan.header_start().and_then(|start| usize::try_from(start.checked_sub(offset)?).ok());
        Self {
            plan,
            text: if plan.is_each_line() { text } else { without_nuls(text) },
            records,
            style,
            is_appending: matches!(keep, Keep::Appending(_)),
            names: keep.names(plan),
            header: header.filter(|_| !follows),
            next: 0,
            passed: 0,
            rewritten: Vec::new(),
        }
    }

    /// Writes a record's line with a result added. Any word of `status` takes the place of the first value that is not
    /// the rules, and values that are left out are missing.
    pub(crate) fn append(&mut self, record: usize, values: &[Value<'_>], status: Status, out: &mut Vec<u8>) {
        let line = self.pass_to(record, out);
        let first = usize::from(self.names.len() > 1 && self.names[0].starts_with("rules"));
        let value = |index: usize| match status.word() {
            Some(word) if index == first => Value::Word(word),
            _ => values.get(index).copied().unwrap_or(Value::Missing),
        };
        if !self.plan.is_lines() && self.records.damage(record).is_none() {
            self.style.value(self.own_puzzle(record), out);
        }
        self.write_with_fields(line, record, value, out);
    }

    /// Writes a readable record's line with these boards in it, which may be its own.
    #[inline]
    pub(crate) fn copy(&mut self, record: usize, new: Rewrite<'_>, out: &mut Vec<u8>) {
        let (line, start) = (self.pass_to(record, out), out.len());
        if !self.plan.is_lines() {
            let is_changed = new.transform.is_some();
            self.style.value(if is_changed { Value::Board(new.puzzle) } else { self.own_puzzle(record) }, out);
            if let Some(solution) = if is_changed { new.solution } else { self.records.solution(record).ok() } {
                out.push(b',');
                self.style.value(Value::Board(solution), out);
            }
        } else if new.transform.is_none() && self.style.blank.is_none() {
            out.extend_from_slice(line);
        } else {
            self.plan.rewrite(line, (self.records, record), new, self.style.blank, out);
        }
        if self.names.is_empty() {
            return self.style.end_line(out);
        }
        self.rewritten.clear();
        if self.plan.is_lines() {
            self.rewritten.extend(out.drain(start..));
        }
        self.write_with_fields(&self.rewritten, record, |_| Value::Rules(self.records.rules(record)), out);
    }

    /// Writes what is kept after the last record.
    pub(crate) fn finish(mut self, out: &mut Vec<u8>) {
        self.pass_to(self.records.len(), out);
    }

    fn own_puzzle(&self, record: usize) -> Value<'a> {
        self.records.marks.get(record).map_or(Value::Board(self.records.puzzle(record)), Value::Marks)
    }

    /// Writes `line` and the added fields. Where the record is no line, its puzzle has been written in that place.
    #[inline]
    fn write_with_fields<'v>(&self, line: &[u8], record: usize, value: impl Fn(usize) -> Value<'v>, out: &mut Vec<u8>) {
        if self.plan.is_json_lines() {
            let mut has_members = open_object(line, self.records.damage(record).is_none(), out);
            for (index, name) in self.names.iter().enumerate() {
                out.extend(std::mem::replace(&mut has_members, true).then_some(b','));
                // A later object may have a key that the first lacks, and readers keep only one of two.
                let renamed = keys_if_any_is(line, name).map(|keys| unused(name, &keys));
                self.style.json_member(renamed.as_ref().unwrap_or(name), value(index), out);
            }
            out.push(b'}');
            return self.style.end_line(out);
        }
        let table = self.plan.table().filter(|_| self.plan.is_lines());
        match table {
            Some(table) => table.open_field(line, out),
            None => out.push(b','),
        }
        for index in 0..self.names.len() {
            out.extend((index > 0).then_some(table.map_or(b',', Table::joiner)));
            match value(index) {
                Value::Steps(explanation) => {
                    let mut steps = Vec::new();
                    crate::formats::steps::json(explanation, &mut steps);
                    write_quoted(&steps, out);
                }
                value => self.style.value(value, out),
            }
        }
        self.style.end_line(out);
    }

    /// Writes what is kept of the lines between records, up to `record`, and returns that record's line.
    #[inline]
    fn pass_to(&mut self, record: usize, out: &mut Vec<u8>) -> &'a [u8] {
        if !self.plan.is_lines() {
            return &[];
        }
        let span = |index| self.records.extents.get(index).map_or(self.text.len()..self.text.len(), Extent::span);
        while self.next <= record && (self.is_appending || Some(self.passed) <= self.header) {
            let line = span(self.next);
            if line.start > self.passed {
                self.write_between(line.start, out);
            }
            self.passed = line.end + line_end_len(&self.text[line.end..]);
            self.next += 1;
        }
        &self.text[span(record)]
    }

    #[cold]
    fn write_between(&self, end: usize, out: &mut Vec<u8>) {
        // A byte-order mark before a record is no line of its own.
        for line in lines(&self.text[..end], self.passed).filter(|line| line.next > line.start) {
            match self.plan.table() {
                Some(table) if Some(line.start) == self.header => table.write_header(&self.names, out),
                Some(table) if table.is_header(line.text) => continue,
                // An empty line would trip up a reader of JSON Lines.
                None if trim(line.text).is_empty() => continue,
                _ if self.is_appending => out.extend_from_slice(line.text),
                _ => continue,
            }
            self.style.end_line(out);
        }
    }
}

fn write_quoted(text: &[u8], out: &mut Vec<u8>) {
    out.push(b'"');
    text.iter().for_each(|&byte| out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"'))));
    out.push(b'"');
}

impl Plan {
    /// Where the header starts, if there is one.
    pub(super) fn header_start(&self) -> Option<u64> {
        Some(self.table()?.header.as_ref()?.start)
    }

    /// Writes the header of a table.
    pub(super) fn write_header(&self, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
        if let Some(table) = self.table().filter(|table| table.header.is_some()) {
            table.write_header(&keep.names(self), out);
            style.end_line(out);
        }
    }

    /// The format that its lines are in, if it is one that an output's ending can ask for.
    pub(crate) fn own_format(&self) -> Option<Format> {
        match self.delimiter() {
            Some(b',' | b';') => Some(Format::Csv),
            Some(b'\t') => Some(Format::Tsv),
            Some(_) => None,
            None if self.is_json_lines() => Some(Format::Jsonl),
            None => self.header_start().map(|_| Format::Csv),
        }
    }

    /// The values of a line that may be boards, each with its column if the plan knows it. A board that has a field
    /// for each cell is one value.
    fn values(&self, line: &[u8]) -> Vec<(Option<usize>, Range<usize>)> {
        let mut values = Vec::with_capacity(8);
        match &self.kind {
            Form::Table(table) if table.is_regular(line, &self.notation) => {
                let mut spans = fields(line, table.delimiter).enumerate();
                while let Some((column, span)) = spans.next() {
                    let has_cells = table.places.at(column).is_some_and(|place| place.access == Access::Cells);
                    let last = if has_cells { spans.nth(self.notation.area() - 2) } else { None };
                    let span = last.map_or(content(line, span.clone()), |(_, last)| span.start..last.end);
                    values.push((Some(column), span));
                }
            }
            Form::JsonLines(JsonLines { paths, .. }) => {
                _ = json::for_each_field(line, &mut Vec::new(), &mut |field| {
                    let column = paths.iter().position(|path| path == field.path);
                    values.extend((!field.has_fields).then_some((column, field.value)));
                });
            }
            _ => values.extend(loose_fields(line).map(|span| (None, span))),
        }
        values
    }

    /// Copies a readable record's line, with other boards in place of its own, or with another blank.
    pub(super) fn rewrite(
        &self,
        line: &[u8],
        (records, record): (&Records, usize),
        new: Rewrite<'_>,
        blank: Option<u8>,
        out: &mut Vec<u8>,
    ) {
        let Some(places) = self.places().filter(|_| self.notation.spelling != Spelling::Marks) else {
            return out.extend_from_slice(line);
        };
        let (puzzle, is_json) = (records.puzzle(record), self.table().is_none());
        let solution = if new.transform.is_some() { new.solution } else { records.solution(record).ok() };
        let further = |text: &[u8]| {
            let mut old = self.notation.new_board();
            self.notation.try_read(text, &mut old).then_some(())?;
            if old == puzzle { Some(new.puzzle.into()) } else { new.further(puzzle, &old).map(Cow::from) }
        };
        let mut copied = 0;
        for (column, span) in self.values(line).into_iter().filter(|(_, span)| span.len() + 1 >= puzzle.len()) {
            let text = if is_json { json::text_of(&line[span.clone()]) } else { line[span.clone()].into() };
            let place = column.and_then(|column| places.at(column)).filter(|place| place.access != Access::Inside);
            let board = match place {
                Some(place) if place == places.puzzle => Some(Cow::from(new.puzzle)),
                Some(_) if solution.is_some() => solution.map(Cow::from),
                _ if column.is_some_and(|column| is_true_in_any_disguise(&self.column_name(column))) => None,
                _ => further(&text),
            };
            let Some(board) = board else { continue };
            out.extend_from_slice(&line[std::mem::replace(&mut copied, span.end)..span.start]);
            let start = out.len();
            match self.delimiter().filter(|_| place.is_some_and(|place| place.access == Access::Cells)) {
                Some(delimiter) => write_cells(&text, &board, (delimiter, blank), &self.notation, out),
                None => self.notation.replace(&text, &board, blank, out),
            }
            // A bare number becomes a string too, since it may now start with a zero.
            if is_json && line[span.start] != b'[' {
                json::write_string(&out.split_off(start), out);
            }
        }
        out.extend_from_slice(&line[copied..]);
    }

    /// Visits the fields of a line, as it was read or as it was rewritten. A line of JSON that is no object is one
    /// field, `puzzle`, or `line` if it is not valid.
    pub(super) fn for_each_field(&self, line: &[u8], visit: &mut dyn FnMut(OwnField<'_>)) {
        let Some(places) = self.places() else { return };
        let role = |column: usize| {
            let is_in = |place: Place| match place.access {
                Access::Cells => (place.column..place.column + self.notation.area()).contains(&column),
                Access::Whole => place.column == column,
                Access::Inside | Access::Answer => false,
            };
            match () {
                () if is_in(places.puzzle) => Role::Puzzle,
                () if places.solution.is_some_and(is_in) => Role::Solution,
                () if places.rules.contains(&column) && self.column_name(column) == "rules" => Role::Rules,
                () => Role::Unknown,
            }
        };
        match &self.kind {
            Form::Table(table) => {
                for (column, span) in fields(line, table.delimiter).enumerate() {
                    let (name, mut role) = (table.names().get(column).map(String::as_str), role(column));
                    let text = match trim(&line[span.clone()]) {
                        [b'"', inner @ .., b'"'] => unescaped(inner),
                        _ => line[span].into(),
                    };
                    if name.is_none() && role == Role::Unknown && text.len() > 1 && super::variants::is_rule_word(&text)
                    {
                        role = Role::Rules;
                    }
                    visit(OwnField { name, value: FieldValue::Text(text), role });
                }
            }
            Form::JsonLines(lines) => {
                let line = trim(line);
                let role = |path: &[u8]| lines.paths.iter().position(|it| it == path).map_or(Role::Unknown, role);
                if !json::is_value(line) {
                    return visit(OwnField {
                        name: Some("line"),
                        value: FieldValue::Text(line.into()),
                        role: Role::Unknown,
                    });
                } else if !line.starts_with(b"{") {
                    return visit(OwnField { name: Some("puzzle"), value: typed(line), role: role(b"") });
                }
                for json::Member { key, value } in json::members(line, 0) {
                    let key = key.unwrap_or(1..1);
                    let name = json::text_of(&line[key.start - 1..key.end + 1]);
                    visit(OwnField {
                        name: Some(&String::from_utf8_lossy(&name)),
                        value: typed(&line[value]),
                        role: role(&line[key]),
                    });
                }
            }
            Form::Grids(_) => {}
        }
    }
}

/// A JSON value as a field's.
fn typed(value: &[u8]) -> FieldValue<'_> {
    match (value, str::from_utf8(value)) {
        // JSON has no way to write the last three.
        (b"null" | b"NaN" | b"Infinity" | b"-Infinity", _) => FieldValue::Null,
        ([b'"', ..], _) | (_, Err(_)) => FieldValue::Text(json::text_of(value)),
        (_, Ok(json)) => FieldValue::Json(json),
    }
}

/// Writes a board that has a field for each cell. Its blanks are as in the `old` fields, unless the user chose one.
fn write_cells(old: &[u8], board: &[u8], (delimiter, blank): (u8, Option<u8>), notation: &Notation, out: &mut Vec<u8>) {
    let mut cells = fields(old, Some(delimiter)).map(|field| &old[content(old, field)]);
    let own_blank = cells.find(|field| notation.field_cell(field) == Some(0)).unwrap_or(b"0");
    for (index, &cell) in board.iter().enumerate() {
        out.extend((index > 0).then_some(delimiter));
        match (cell, notation.spelling) {
            (0, _) => out.extend_from_slice(blank.as_ref().map_or(own_blank, std::slice::from_ref)),
            (_, Spelling::Numbers) => out.extend_from_slice(itoa::Buffer::new().format(cell).as_bytes()),
            (_, spelling) => out.push(spelling.symbols().character(cell, 0)),
        }
    }
}

impl Table {
    /// The delimiter that added fields are joined with.
    fn joiner(&self) -> u8 {
        self.delimiter.unwrap_or(b',')
    }

    /// Whether a readable line has its puzzle in the usual field.
    fn is_regular(&self, line: &[u8], notation: &Notation) -> bool {
        let is_board = |text: &[u8]| Access::Whole.count(text, notation, &mut notation.new_board()) == 1;
        let field = || fields(line, self.delimiter).nth(self.places.puzzle.column).map(|it| &line[content(line, it)]);
        !self.is_free() || field().is_some_and(|text| text.len() == notation.area() || is_board(text))
    }

    fn write_header(&self, added: &[String], out: &mut Vec<u8>) {
        let Some(header) = &self.header else { return };
        if added.is_empty() {
            return out.extend_from_slice(&header.text);
        }
        self.open_field(&header.text, out);
        out.extend_from_slice(added.join(&char::from(self.joiner()).to_string()).as_bytes());
    }

    /// Copies a line, ready for a field to be added: padded to the header's width, and ending with a delimiter.
    #[inline]
    fn open_field(&self, line: &[u8], out: &mut Vec<u8>) {
        let joiner = self.joiner();
        let is_spaced = self.delimiter.is_none_or(|delimiter| delimiter == b' ');
        let line = if is_spaced { &line[..trim_span(line, 0..line.len()).end] } else { line };
        // The commas of a list or of a sentence would part fields.
        let is_one_field =
            self.delimiter.is_none() && (self.places.puzzle.access != Access::Whole || line.starts_with(b"["));
        if is_one_field && line.contains(&b',') && !line.starts_with(b"\"") {
            write_quoted(line, out);
        } else {
            out.extend_from_slice(line);
        }
        let missing = match &self.header {
            // A row may end with an empty field of its own, so only the header can tell what is a trailing delimiter.
            Some(header) => {
                let width = header.names.len() - usize::from(self.has_trailing_delimiter);
                let found = fields(line, self.delimiter).count();
                if found > width { usize::from(line.last() != Some(&joiner)) } else { width + 1 - found }
            }
            None => usize::from(!(self.has_trailing_delimiter && line.last() == Some(&joiner))),
        };
        out.extend(std::iter::repeat_n(joiner, missing));
    }
}

/// Writes a record's line as an object that is still open, and says whether it has members yet.
fn open_object(line: &[u8], is_readable: bool, out: &mut Vec<u8>) -> bool {
    let line = trim(line);
    if !is_readable && !json::is_value(line) {
        out.extend_from_slice(b"{\"line\":");
        json::write_string(line, out);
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
fn keys_if_any_is(line: &[u8], name: &str) -> Option<Vec<String>> {
    memchr::memchr_iter(b'"', line).find(|&quote| line[quote + 1..].starts_with(name.as_bytes()))?;
    let line = trim(line);
    let keys = json::members(line, 0).into_iter().filter_map(|member| member.key);
    Some(keys.map(|key| String::from_utf8_lossy(&line[key]).into_owned()).collect())
}
