//! Finding the records of a JSON document, at any depth.

use super::json::{self, Member, is_container, members, skip_space};
use super::lines::{fold, is_placeholder, lines, trim};
use super::notation::{Notation, is_open};
use super::plan::Access;
use crate::formats::column::{Column, Role};
use crate::formats::input::InputOptions;
use std::borrow::Cow;
use std::ops::Range;

/// A record of a JSON document.
pub(super) struct Record {
    pub(super) value: Range<usize>,
    /// Its solution, where that stands apart from it.
    solution: Option<Range<usize>>,
    /// The members of the objects around it that say something of its rules.
    rules: Vec<Member>,
}

impl Record {
    fn new(value: Range<usize>) -> Self {
        Self { value, solution: None, rules: Vec::new() }
    }

    /// Whether more than its own value belongs to it.
    pub(super) fn has_parts(&self) -> bool {
        self.solution.is_some() || !self.rules.is_empty()
    }

    /// The record as one line. If it is to be an `object`, there is room for its parts beside a bare board.
    pub(super) fn line(&self, text: &[u8], object: bool) -> Vec<u8> {
        let (value, mut parts) = (&text[self.value.clone()], Vec::<&[u8]>::new());
        parts.extend(object.then_some(&b"{"[..]));
        for Member { key, value } in &self.rules {
            parts.extend([b"\"", &text[key.clone().unwrap_or_default()], b"\":", &text[value.clone()], b","]);
        }
        parts.extend(self.solution.iter().flat_map(|it| [b"\"solution\":", &text[it.clone()], b","]));
        match value {
            _ if !object => parts.push(value),
            [b'{', rest @ ..] if trim(rest) != b"}" => parts.push(rest),
            _ => parts.extend([b"\"board\":", value, b"}"]),
        }
        // Line breaks can stand only between values. The spaces that indent go with them.
        let pieces = parts.iter().flat_map(|part| lines(part, 0)).map(|line| line.text.trim_ascii_start());
        pieces.collect::<Vec<_>>().concat()
    }
}

/// The records in a valid `value` of `text` that have a board, and the damaged ones among them.
pub(super) fn records(text: &[u8], value: Range<usize>, options: &InputOptions) -> Vec<Record> {
    let mut finder = RecordFinder { text, options, usual: Notation::default(), found: Vec::new() };
    finder.collect(value);
    finder.found
}

/// The objects of the longest list, where no value is a board: theirs may be inside prompts.
pub(super) fn records_without_boards(text: &[u8], value: Range<usize>) -> Vec<Record> {
    let is_list = |value: &Range<usize>| text[value.start] == b'[' && text[skip_space(text, value.start + 1)] == b'{';
    let inner = members(text, value.start).into_iter().map(|member| member.value);
    match Some(value.clone()).filter(is_list).or_else(|| inner.filter(is_list).max_by_key(Range::len)) {
        Some(list) => members(text, list.start).into_iter().map(|item| Record::new(item.value)).collect(),
        None => vec![Record::new(value)],
    }
}

struct RecordFinder<'a> {
    text: &'a [u8],
    options: &'a InputOptions,
    usual: Notation,
    found: Vec<Record>,
}

/// A member, with what its key says. The key of a list's item is empty.
struct Child<'a> {
    member: Member,
    key: Cow<'a, str>,
    role: Role,
    /// Where its records are among those found.
    records: Range<usize>,
}

impl<'a> RecordFinder<'a> {
    fn collect(&mut self, value: Range<usize>) {
        if self.board_in(&value).is_some() {
            return self.found.push(Record::new(value));
        }
        let mut children = self.children(&value);
        // Chat messages are a field of a record.
        if ["role", "content"].iter().all(|key| children.iter().any(|child| child.key == *key)) {
            return;
        } else if self.is_record(&children) {
            return self.found.push(Record::new(value));
        } else if !self.options.checks_answers && children.iter().any(|child| self.is_chosen(&child.key)) {
            children.retain(|child| self.is_chosen(&child.key) || child.role == Role::Rules);
        }
        let first = self.found.len();
        for child in &mut children {
            let start = self.found.len();
            if child.role != Role::Rules || self.board_in(&child.member.value).is_none() {
                self.collect(child.member.value.clone());
            }
            child.records = start..self.found.len();
        }
        // A key such as `diagonal` speaks of the puzzles under it or, if it has none, of those beside it.
        for Child { member, records, .. } in children.iter().filter(|child| child.role == Role::Rules) {
            let key = member.key.clone().unwrap_or(1..1);
            let (records, value) = match records.is_empty() {
                true => (first..self.found.len(), member.value.clone()),
                false => (records.clone(), key.start - 1..key.end + 1),
            };
            let mark = Member { key: Some(key), value };
            self.found[records].iter_mut().for_each(|record| record.rules.push(mark.clone()));
        }
        if !self.pair_columns(&children) && self.add_lost(&children) {
            self.found[first..].sort_by_key(|record| record.value.start);
        }
    }

    fn children(&self, value: &Range<usize>) -> Vec<Child<'a>> {
        let child = |member: Member| {
            let key = String::from_utf8_lossy(&self.text[member.key.clone().unwrap_or_default()]);
            Child { role: if self.is_chosen(&key) { Role::Puzzle } else { Role::of(&key) }, member, key, records: 0..0 }
        };
        members(self.text, value.start).into_iter().map(child).collect()
    }

    fn is_chosen(&self, key: &str) -> bool {
        matches!(&self.options.column, Some(Column::Name(name)) if name.eq_ignore_ascii_case(key))
    }

    /// Whether a value is a board of any side, whole or damaged, and if so, whether it is a puzzle.
    fn board_in(&self, value: &Range<usize>) -> Option<bool> {
        let value = &self.text[value.clone()];
        if !(8..32 << 10).contains(&value.len()) || json::has_fields(value, 0, 1) {
            return None;
        }
        let (mut text, is_list, mut board) = (json::text_of(value), value[0] == b'[', [0; 81]);
        if is_list && text.contains(&b'\n') {
            text.to_mut().retain(|byte| !b"\r\n".contains(byte));
        }
        if Access::Whole.count(&text, &self.usual, &mut board) == 1 {
            return Some(is_open(&board));
        }
        // Sixteen 4×4 boards have as many cells as a 16×16 one.
        let has_high_digit = || text.iter().any(|&byte| byte.is_ascii_alphanumeric() && byte > b'4');
        if let Some(notation) = Notation::of_board(&text).filter(|it| !is_list || it.side != 16 || has_high_digit()) {
            let mut board = notation.new_board();
            return Some(notation.try_read(&text, &mut board) && is_open(&board));
        }
        let cells = self.usual.scan(&fold(&text), |_, _, _| {}).cells;
        let is_word = |pair: &[u8]| pair.iter().all(|&byte| byte.is_ascii_alphabetic() && byte != b'x');
        let is_something_else = match is_list {
            true => cells.is_multiple_of(16) || members(value, 0).len() == 1,
            false => text.windows(2).any(is_word),
        };
        (self.usual.looks_like_board(&text) && cells < 122 && !is_something_else).then_some(true)
    }

    /// Whether the members of an object or a short list are one puzzle, and perhaps its solution or answers to it.
    fn is_record(&self, children: &[Child<'_>]) -> bool {
        let is_list = children.first().is_some_and(|child| child.member.key.is_none());
        if children.len() > if is_list { 4 } else { 200 } {
            return false;
        }
        let (mut boards, mut open, mut is_named) = (0, 0, false);
        for Child { member, role, .. } in children.iter().filter(|child| child.role != Role::Rules) {
            match self.board_in(&member.value) {
                Some(is_open) => {
                    (boards, open) = (boards + 1, open + usize::from(is_open));
                    is_named |= *role != Role::Unknown;
                }
                // It has a list of puzzles.
                None if *role == Role::Puzzle
                    && member.value.len() > 81
                    && is_container(&self.text[member.value.clone()]) =>
                {
                    return false;
                }
                None => {}
            }
        }
        // The keys of boards by their ids are alike, and those of a record's fields are not.
        let letters = |child: &Child<'_>| child.key.replace(|it: char| it.is_ascii_digit(), "");
        let are_ids = || {
            children.len() > 1
                && children
                    .windows(2)
                    .all(|two| letters(&two[0]) == letters(&two[1]) || two[0].key.len() + two[1].key.len() == 2)
        };
        match is_list {
            true => boards == 2 && open == 1,
            false => is_named || (open == 1 && boards > 1) || (boards == 1 && !are_ids()),
        }
    }

    /// A data frame is written column by column: all puzzles, and then all solutions. This pairs them, if it is one.
    fn pair_columns(&mut self, children: &[Child<'_>]) -> bool {
        let column = |role| children.iter().find(|child| child.role == role).map(|child| child.records.clone());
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

    /// Among records, a value of their kind that holds no board is a damaged record, so that no answer shifts. This
    /// adds any such, and says whether there are.
    fn add_lost(&mut self, children: &[Child<'_>]) -> bool {
        let siblings = || children.iter().filter(|child| child.records.len() == 1);
        let Some(sibling) = siblings().next() else { return false };
        // One record beside other values is more likely a document's content beside its title.
        let has_several = siblings().nth(1).is_some();
        let is_lost = |child: &&Child<'_>| {
            let value = &self.text[child.member.value.clone()];
            let is_alike = value[0] == self.text[sibling.member.value.start];
            let has_id = child.key.contains(|it: char| it.is_ascii_digit());
            let shares_key = || {
                let (own, mut known) = (self.children(&child.member.value), self.children(&sibling.member.value));
                known.retain(|it| has_several || self.board_in(&it.member.value).is_some());
                own.iter().any(|it| known.iter().any(|known| known.key == it.key))
            };
            let is_empty = matches!(value, b"\"\"" | b"[]" | b"{}") || is_placeholder(&json::text_of(value));
            match child.member.key {
                None => is_alike || value == b"null",
                Some(_) if value == b"null" || (is_alike && is_empty) => {
                    has_several || has_id || child.key.len() == sibling.key.len()
                }
                Some(_) => is_alike && if value[0] == b'{' { shares_key() } else { has_id },
            }
        };
        let lost =
            children.iter().filter(|child| child.records.is_empty() && child.role != Role::Rules).filter(is_lost);
        let lost: Vec<Record> = lost.map(|child| Record::new(child.member.value.clone())).collect();
        let are_any = !lost.is_empty();
        self.found.extend(lost);
        are_any
    }
}
