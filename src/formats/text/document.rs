//! Inputs that can't be cut into chunks of text: a JSON document, XML, an `.sdk` file, or one board that is wrapped
//! anyhow. Each is read from start to end, and its records are passed on as JSON Lines.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use super::json::{self, Flaw, Member, is_container, members, skip_space, value_end};
use super::lines::{
    Line, count_line_ends, empty_or_rule, fold, is_caption, is_comment, is_placeholder, lines, trim, without_nuls,
};
use super::notation::{Notation, is_open};
use super::options::InputOptions;
use super::plan::{Access, Plan, title_kind};
use super::refusal::Refusal;
use super::xml::Games;
use crate::formats::column::{Column, Role};
use crate::formats::error::Error;
use crate::formats::skipped::{Skip, Skipped};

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
    let is_title = |line: &[u8]| {
        let has_code =
            matches!(trim(line), [b'[' | b'{' | b'<', ..]) || line.iter().any(|byte| b"\"=,;\t".contains(byte));
        is_comment(line)
            || (!has_code
                && is_caption(&fold(line))
                && !line.windows(3).any(|it| it.iter().all(u8::is_ascii_digit) && line.len() > 40))
    };
    lines(text, 0).find(|line| !is_title(line.text))
}

/// Where the first value of a JSON document would start.
fn json_start(text: &[u8]) -> Option<usize> {
    first_line(text).map(|line| skip_space(text, line.start)).filter(|&start| is_container(&text[start..]))
}

/// The values that follow each other from `start` on, up to the end or a closing code fence.
fn values(text: &[u8], start: usize) -> impl Iterator<Item = Result<Range<usize>, Flaw>> {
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
    let is_valid = || values(text, start).all(|value| value.is_ok() || (value == Err(Flaw::CutShort) && !at_end));
    match value_end(text, start, 0) {
        Err(Flaw::CutShort) if !at_end && line_end == text.len() => Some(DocumentKind::Undecided),
        Ok(end) if end <= line_end => {
            let (line, is_alone) = (&text[..end], skip_space(text, end) == text.len());
            let count = Finder::new(line, options).records(start..end).len();
            let has_own_board = || {
                members(line, start).iter().any(|it| it.key.is_some() && board_in(&line[it.value.clone()]).is_some())
            };
            match count {
                0 if is_alone && at_end && (text[start] == b'[' && (end == start + 2 || line.contains(&b'{'))) => {
                    Some(DocumentKind::Json)
                }
                0 | 1 => None,
                _ if is_alone => Some(if at_end { DocumentKind::Json } else { DocumentKind::Undecided }),
                _ => (!has_own_board()).then_some(DocumentKind::Json),
            }
        }
        _ => is_valid().then_some(DocumentKind::Json),
    }
}

/// Why a text that starts like a JSON document of several lines is none.
pub(super) fn flaw(text: &[u8]) -> Option<Refusal> {
    let (start, first) = (json_start(text)?, first_line(text)?);
    let goes_on = matches!(value_end(&text[..first.span().end], start, 0), Err(Flaw::CutShort | Flaw::TooDeep));
    values(text, start).find_map(Result::err).filter(|_| goes_on).map(|flaw| malformed(text, flaw))
}

fn malformed(text: &[u8], flaw: Flaw) -> Refusal {
    let detail = match flaw {
        Flaw::CutShort => "it ends inside a value".into(),
        Flaw::TooDeep => format!("it is nested more than {} deep", json::MAX_DEPTH),
        Flaw::At(at) => {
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
        && text.contains(&b'9')
        && !is_plain(81)
        && !is_plain(9)
}

/// A record as a line of JSON, and how many lines of the input come before it.
type Entry = (u64, Vec<u8>);

/// The records of a document, as they come.
pub(super) struct Document {
    entries: Box<dyn Iterator<Item = Result<Entry, Error>> + Send>,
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

fn entry(line: u64, board: &[u8]) -> Entry {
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
            let first: Vec<Entry> = games.by_ref().take(16).collect::<Result<_, _>>()?;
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
        voters: &[Entry],
        entries: impl Iterator<Item = Result<Entry, Error>> + Send + 'static,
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
            let found = Finder::new(&text, options).records(value.clone());
            match found.is_empty() && text[value.clone()] != *b"[]" {
                true => records.extend(records_without_boards(&text, value)),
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
        let wraps = records.iter().any(|it| it.solution.is_some() || !it.rules.is_empty());
        let records: Vec<(u64, Record)> = records.into_iter().map(&mut number).collect();
        let write = move |text: &[u8], (line, record): &(u64, Record)| (*line, record.line(text, wraps));
        // The voters come from all over the document, which may be sorted by size.
        let voters: Vec<Entry> =
            records.iter().step_by(records.len() / VOTERS + 1).map(|it| write(&text, it)).collect();
        let is_bare = |(_, line): &Entry| line.starts_with(b"{\"board\":") || !line.starts_with(b"{");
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
fn puzzle_sections(text: &[u8]) -> (&'static str, Vec<Entry>, Skipped) {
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

/// A record of a JSON document.
struct Record {
    value: Range<usize>,
    /// Its solution, where that stands apart from it.
    solution: Option<Range<usize>>,
    /// The members of the objects around it that say something of its rules.
    rules: Arc<[Member]>,
}

impl Record {
    /// A record as one line. Where it `wraps`, a bare board becomes an object, so that there is room beside it.
    fn line(&self, text: &[u8], wraps: bool) -> Vec<u8> {
        let value = &text[self.value.clone()];
        let mut parts: Vec<&[u8]> = vec![value];
        if wraps {
            parts = vec![b"{"];
            for Member { key, value } in self.rules.iter() {
                parts.extend([b"\"", &text[key.clone().unwrap_or_default()], b"\":", &text[value.clone()], b","]);
            }
            parts.extend(self.solution.iter().flat_map(|it| [b"\"solution\":", &text[it.clone()], b","]));
            match value {
                [b'{', rest @ ..] if trim(rest) != b"}" => parts.push(rest),
                _ => parts.extend([b"\"board\":", value, b"}"]),
            }
        }
        // Line breaks can stand only between values. The spaces that indent go with them.
        let mut line = Vec::with_capacity(value.len());
        parts
            .iter()
            .flat_map(|part| lines(part, 0))
            .for_each(|part| line.extend_from_slice(part.text.trim_ascii_start()));
        line
    }
}

/// Whether a value is a board of any side, whole or damaged, and if so, whether it is a puzzle.
fn board_in(value: &[u8]) -> Option<bool> {
    if !(8..32 << 10).contains(&value.len()) || value[0] == b'{' || (value[0] == b'[' && json::has_fields(value, 0, 1))
    {
        return None;
    }
    let (mut text, usual) = (json::text_of(value), Notation::default());
    if value[0] == b'[' {
        text.to_mut().retain(|byte| !b"\r\n".contains(byte));
    }
    let mut board = [0; 81];
    if Access::Whole.count(&text, &usual, &mut board) == 1 {
        return Some(is_open(&board));
    }
    // A list of 4×4 boards has as many cells as a 16×16 one at most, and no digit above 4.
    let is_list = |it: &Notation| {
        value[0] == b'[' && it.side == 16 && !text.iter().any(|byte| byte.is_ascii_alphanumeric() && *byte > b'4')
    };
    match Notation::of_board(&text).filter(|it| !is_list(it)) {
        Some(notation) => {
            let mut board = notation.new_board();
            Some(notation.try_read(&text, &mut board) && is_open(&board))
        }
        None => {
            let cells = usual.scan(&fold(&text), |_, _, _| {}).cells;
            let is_word = |pair: &[u8]| pair.iter().all(|&byte| byte.is_ascii_alphabetic() && byte != b'x');
            let is_prose = value[0] == b'"' && text.windows(2).any(is_word);
            let is_flat = !is_prose && memchr::memmem::find(&text, b"[[[").is_none() && members(value, 0).len() != 1;
            (usual.looks_like_board(&text) && cells < 122 && is_flat && (value[0] != b'[' || cells % 16 != 0))
                .then_some(true)
        }
    }
}

/// The objects of a list, where no value is a board: theirs may be inside prompts.
fn records_without_boards(text: &[u8], value: Range<usize>) -> Vec<Record> {
    let is_list = |value: &Range<usize>| text[value.start] == b'[' && text[skip_space(text, value.start + 1)] == b'{';
    let inner = members(text, value.start).into_iter().map(|member| member.value);
    let list = Some(value.clone()).filter(is_list).or_else(|| inner.filter(is_list).max_by_key(Range::len));
    let values = list.map_or(vec![value], |list| members(text, list.start).into_iter().map(|it| it.value).collect());
    values.into_iter().map(|value| Record { value, solution: None, rules: Arc::default() }).collect()
}

/// Finds the records at any depth of a valid JSON value.
struct Finder<'a> {
    text: &'a [u8],
    options: &'a InputOptions,
    found: Vec<Record>,
}

impl<'a> Finder<'a> {
    fn new(text: &'a [u8], options: &'a InputOptions) -> Self {
        Self { text, options, found: Vec::new() }
    }

    fn records(mut self, value: Range<usize>) -> Vec<Record> {
        self.collect(value, &Arc::default());
        self.found
    }

    fn key(&self, member: &Member) -> std::borrow::Cow<'a, str> {
        String::from_utf8_lossy(&self.text[member.key.clone().unwrap_or_default()])
    }

    fn is_chosen(&self, member: &Member) -> bool {
        matches!(&self.options.column, Some(Column::Name(name)) if name.eq_ignore_ascii_case(&self.key(member)))
    }

    fn collect(&mut self, value: Range<usize>, rules: &Arc<[Member]>) {
        let text = self.text;
        let (marks, mut members): (Vec<_>, Vec<_>) = members(text, value.start)
            .into_iter()
            .partition(|it| it.key.is_some() && Role::of(&self.key(it)) == Role::Rules);
        // Chat messages are a field of a record.
        if ["role", "content"].iter().all(|key| members.iter().any(|it| self.key(it) == *key)) {
            return;
        }
        if board_in(&text[value.clone()]).is_some() || self.is_record(&members) {
            return self.found.push(Record { value, solution: None, rules: Arc::clone(rules) });
        }
        // A key such as `diagonal` may also stand over the puzzles of that kind.
        let is_short = |it: &Member| {
            it.value.len() < 40 || !is_container(&text[it.value.clone()]) || !text[it.value.clone()].contains(&b'"')
        };
        let (marks, kinds): (Vec<_>, Vec<_>) =
            marks.into_iter().partition(|it| is_short(it) || !members.is_empty() && self.key(it).ends_with('s'));
        members.extend(kinds.iter().cloned());
        members.sort_by_key(|member| member.value.start);
        if !self.options.checks_answers && members.iter().any(|it| self.is_chosen(it)) {
            members.retain(|it| self.is_chosen(it));
        }
        let rules = if marks.is_empty() { Arc::clone(rules) } else { rules.iter().cloned().chain(marks).collect() };
        let first = self.found.len();
        let counts: Vec<usize> = (members.iter())
            .map(|member| {
                let before = self.found.len();
                let is_kind = kinds.iter().any(|it| it.value == member.value);
                let key = member
                    .key
                    .clone()
                    .filter(|_| is_kind)
                    .map(|key| Member { value: key.start - 1..key.end + 1, key: Some(key) });
                let rules = key.map_or(Arc::clone(&rules), |key| rules.iter().cloned().chain([key]).collect());
                self.collect(member.value.clone(), &rules);
                self.found.len() - before
            })
            .collect();
        if !self.pair_columns(&members, &counts, first) && counts.contains(&0) {
            self.add_lost(&members, &counts, first, &rules);
        }
    }

    /// Whether the members of an object or a short array are one puzzle, and perhaps its solution or answers to it.
    fn is_record(&self, members: &[Member]) -> bool {
        let is_array = members.first().is_some_and(|member| member.key.is_none());
        if members.len() > if is_array { 4 } else { 200 } {
            return false;
        }
        let role = |it: &Member| if self.is_chosen(it) { Role::Puzzle } else { Role::of(&self.key(it)) };
        let boards: Vec<(Role, bool)> =
            members.iter().filter_map(|it| Some((role(it), board_in(&self.text[it.value.clone()])?))).collect();
        let open = boards.iter().filter(|&&(role, is_open)| is_open && role == Role::Unknown).count();
        let is_named = boards.iter().any(|&(role, _)| role != Role::Unknown);
        let has_list = members.iter().any(|it| {
            role(it) == Role::Puzzle
                && is_container(&self.text[it.value.clone()])
                && it.value.len() > 81
                && board_in(&self.text[it.value.clone()]).is_none()
        });
        // The keys of boards by their ids are alike, and those of a record's fields are not.
        let letters = |it: &Member| self.key(it).replace(|it: char| it.is_ascii_digit(), "");
        let are_ids = members.len() > 1
            && (members.windows(2).all(|two| letters(&two[0]) == letters(&two[1]))
                || members.iter().all(|it| letters(it).len() < 2) && !members.iter().any(|it| self.key(it) == "y"));
        match is_array {
            true => boards.len() == 2 && open == 1,
            false => !has_list && (is_named || (open == 1 && boards.len() > 1) || (boards.len() == 1 && !are_ids)),
        }
    }

    /// A data frame is written column by column: all puzzles, and then all solutions. This pairs them, if it is one.
    fn pair_columns(&mut self, members: &[Member], counts: &[usize], first: usize) -> bool {
        let column = |role| {
            let index = members.iter().position(|it| it.key.is_some() && Role::of(&self.key(it)) == role)?;
            let start = first + counts[..index].iter().sum::<usize>();
            Some(start..start + counts[index])
        };
        let Some((puzzles, solutions)) = column(Role::Puzzle).zip(column(Role::Solution)) else { return false };
        if puzzles.is_empty() || puzzles.len() != solutions.len() {
            return false;
        }
        for (puzzle, solution) in puzzles.zip(solutions.clone()) {
            self.found[puzzle].solution = Some(self.found[solution].value.clone());
        }
        self.found.drain(solutions);
        true
    }

    /// Among records, a value of their kind that holds no board is a damaged record, so that no answer shifts.
    fn add_lost(&mut self, members: &[Member], counts: &[usize], first: usize, rules: &Arc<[Member]>) {
        let text = self.text;
        let siblings: Vec<&Member> =
            members.iter().zip(counts).filter(|&(_, &count)| count == 1).map(|it| it.0).collect();
        let Some(&sibling) = siblings.first() else { return };
        let keys = |of: &Member| -> Vec<_> {
            json::members(text, of.value.start).into_iter().filter_map(|it| Some((&text[it.key?], it.value))).collect()
        };
        let board_keys: Vec<&[u8]> =
            keys(sibling).into_iter().filter(|(_, it)| board_in(&text[it.clone()]).is_some()).map(|it| it.0).collect();
        let sibling_keys: Vec<&[u8]> = keys(sibling).into_iter().map(|it| it.0).collect();
        let looks_like_id = |it: &Member| {
            let [own, other] = [it, sibling].map(|it| self.key(it));
            siblings.len() > 1 || own.len() == other.len() || own.contains(|it: char| it.is_ascii_digit())
        };
        let is_lost = |member: &Member| {
            let (value, is_alike) =
                (&text[member.value.clone()], text[member.value.start] == text[sibling.value.start]);
            let is_empty = matches!(value, b"null" | b"\"\"" | b"[]" | b"{}") || is_placeholder(&json::text_of(value));
            let shares = |wanted: &[&[u8]]| keys(member).iter().any(|(key, _)| wanted.contains(key));
            match member.key {
                None => is_alike || value == b"null",
                Some(_) if is_empty => looks_like_id(member) && (is_alike || value == b"null"),
                Some(_) if value[0] == b'{' => {
                    is_alike && (shares(&board_keys) || (siblings.len() > 1 && shares(&sibling_keys)))
                }
                Some(_) => is_alike && self.key(member).contains(|it: char| it.is_ascii_digit()),
            }
        };
        let lost: Vec<_> =
            members.iter().zip(counts).filter(|&(member, &count)| count == 0 && is_lost(member)).collect();
        self.found.extend(lost.into_iter().map(|(it, _)| Record {
            value: it.value.clone(),
            solution: None,
            rules: Arc::clone(rules),
        }));
        self.found[first..].sort_by_key(|record| record.value.start);
    }
}
