//! Finding boards and records at any depth of a JSON value, without building its tree.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;

use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::board;
use crate::Board;
use crate::formats::column::{self, Candidate, Choice, Column, Role};
use crate::formats::damage::Damage;
use crate::formats::description::Description;
use crate::formats::text::cells;
use crate::formats::text::likeness::is_lost_board;

/// Each level is scanned once more than the one above it, so this bounds the time as well as the stack.
const MAX_DEPTH: usize = 32;

/// The one thing that can go wrong in walking a valid value.
pub(super) struct TooDeep;

impl fmt::Display for TooDeep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it is nested more than {MAX_DEPTH} deep")
    }
}

/// Calls `visit` with the key, if any, and the text of each member of an object or array.
pub(super) fn for_each_member<'a>(
    value: &'a str,
    depth: usize,
    visit: impl FnMut(Option<&str>, &'a str) -> serde_json::Result<()>,
) -> serde_json::Result<()> {
    struct Members<F>(F);
    impl<'a, F: FnMut(Option<&str>, &'a str) -> serde_json::Result<()>> Visitor<'a> for Members<F> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object or an array")
        }

        fn visit_seq<A: SeqAccess<'a>>(mut self, mut array: A) -> Result<(), A::Error> {
            while let Some(element) = array.next_element::<&RawValue>()? {
                self.0(None, element.get()).map_err(de::Error::custom)?;
            }
            Ok(())
        }

        fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<(), A::Error> {
            while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
                let key = board::string(key.get()).unwrap_or_default();
                self.0(Some(&key), value.get()).map_err(de::Error::custom)?;
            }
            Ok(())
        }
    }
    if !is_container(value) {
        Ok(())
    } else if depth >= MAX_DEPTH {
        Err(de::Error::custom(TooDeep))
    } else {
        serde_json::Deserializer::from_str(value).deserialize_any(Members(visit))
    }
}

fn is_container(value: &str) -> bool {
    value.starts_with(['{', '['])
}

/// A value that holds a board, or should by its name.
#[derive(Clone, Copy)]
pub(super) struct Found<'a> {
    pub(super) value: &'a str,
    pub(super) board: Result<Board, Damage>,
    pub(super) candidate: Candidate,
    pub(super) is_board: bool,
}

impl<'a> Found<'a> {
    fn new(value: &'a str, role: Role) -> Option<Self> {
        let (board, blanks) = board::read(value)?;
        Some(Self { value, board, candidate: Candidate { role, blanks }, is_board: true })
    }

    /// A value that stands where a board should.
    fn vacant(value: &'a str, role: Role) -> Self {
        let cause = board::string(value)
            .filter(|_| value.starts_with('"'))
            .and_then(|text| cells::packed(text.as_bytes()).err())
            .or_else(|| other_size(value, 0));
        Self {
            value,
            board: Err(cause.unwrap_or(Damage::Missing)),
            candidate: Candidate { role, blanks: 0 },
            is_board: false,
        }
    }
}

/// The puzzle among `found`, and its solution.
pub(super) fn choose<'a>(found: &[Found<'a>], choice: &Choice) -> Option<(Found<'a>, Option<Found<'a>>)> {
    // A `puzzle` that holds no board is a lost puzzle, unless it is an id beside the real one.
    let has_other = choice.puzzle().is_none()
        && found.iter().any(|it| it.candidate.is_open() && it.candidate.role != Role::Solution);
    let is_id = |it: &Found<'_>| has_other && !it.value.starts_with('[') && !is_gap(it.value);
    let counts = |it: &&Found<'_>| it.is_board || it.candidate.role == Role::Solution || !is_id(it);
    let members = || found.iter().filter(counts);
    let index = column::puzzle(members().map(|it| it.candidate))?;
    let puzzle = members().nth(index).filter(|it| choice.puzzle().is_none() || it.candidate.role == Role::Puzzle)?;
    let solution = column::solution(members().map(|it| it.candidate), index).and_then(|index| members().nth(index));
    Some((*puzzle, solution.copied().filter(|it| !choice.is_board || it.candidate.role == Role::Solution)))
}

/// Whether a value may stand where a board has been lost.
pub(super) fn is_gap(value: &str) -> bool {
    let text = if value.starts_with('"') { board::string(value).unwrap_or_default() } else { value.into() };
    value == "[]" || (!is_container(value) && is_lost_board(text.as_bytes()))
}

/// Whether the user's column, read as the solution's, leaves a record that is plainly a puzzle and a board to check.
pub(super) fn is_pair_to_check((puzzle, solution): (Found<'_>, Option<Found<'_>>)) -> bool {
    let is_beside = |board: Found<'_>| {
        puzzle.candidate.role == Role::Puzzle || (puzzle.candidate.is_open() && !board.candidate.is_open())
    };
    solution.is_some_and(is_beside)
}

fn role(key: Option<&str>, index: usize, choice: &Choice) -> Role {
    let is_chosen = |column: &Column| match column {
        Column::Number(number) => number.get() == index + 1,
        Column::Name(name) => key.is_some_and(|key| key.eq_ignore_ascii_case(name)),
    };
    let role = key.map_or(Role::Unknown, Role::of);
    match (choice.column.as_ref().map(is_chosen), choice.is_board, role) {
        (Some(true), false, _) => Role::Puzzle,
        (Some(false), false, Role::Puzzle) => Role::Unknown,
        (Some(true), true, Role::Unknown | Role::Canonical) => Role::Solution,
        // Another solution than the chosen one is passed over, as a minlex form is.
        (Some(false), true, Role::Solution) => Role::Canonical,
        _ => role,
    }
}

/// A member that is a board, or whose name says that it should be. `"solutions": 3` is a count, not a board.
fn member<'a>(value: &'a str, role: Role) -> Option<Found<'a>> {
    let is_vacant = match role {
        Role::Puzzle => !(value.starts_with('{') || (is_container(value) && value.len() > 81)),
        Role::Solution => value == "null" || value.starts_with('"'),
        Role::Canonical | Role::Unknown | Role::Rules => false,
    };
    Found::new(value, role).or_else(|| is_vacant.then(|| Found::vacant(value, role)))
}

/// Collects the boards of one record, at any depth.
pub(super) fn boards<'a>(
    value: &'a str,
    depth: usize,
    choice: &Choice,
    found: &mut Vec<Found<'a>>,
) -> serde_json::Result<()> {
    if depth == 0
        && let Some(board) = Found::new(value, Role::Unknown)
    {
        found.push(board);
        return Ok(());
    }
    let mut index = 0;
    for_each_member(value, depth, |key, value| {
        index += 1;
        match member(value, role(key, index - 1, choice)) {
            Some(board) => found.push(board),
            None => boards(value, depth + 1, choice, found)?,
        }
        Ok(())
    })
}

/// The values of one record of a document.
#[derive(Clone, Copy)]
pub(super) struct Located<'a> {
    pub(super) puzzle: &'a str,
    pub(super) solution: Option<&'a str>,
}

/// Collects the records of a document, and says whether `value` is itself one.
pub(super) fn records<'a>(
    value: &'a str,
    depth: usize,
    choice: &Choice,
    list: &mut Vec<Located<'a>>,
) -> serde_json::Result<bool> {
    if board::read(value).is_some() {
        // Where the user has named the puzzle's field, a board elsewhere is none.
        list.extend(choice.puzzle().is_none().then_some(Located { puzzle: value, solution: None }));
        return Ok(choice.puzzle().is_none());
    } else if let Some(record) = record(value, depth, choice)? {
        list.push(record);
        return Ok(true);
    }
    // In a list of records, an element of their type that holds none is a damaged record: no answer may shift.
    let (first, mut kind) = (list.len(), None);
    let (mut puzzles, mut solutions) = (0..0, 0..0);
    for_each_member(value, depth, |key, member| {
        let before = list.len();
        if records(member, depth + 1, choice, list)? {
            kind.get_or_insert(member.as_bytes()[0]);
        }
        match key.map(Role::of) {
            Some(Role::Puzzle) => puzzles = before..list.len(),
            Some(Role::Solution) => solutions = before..list.len(),
            _ => {}
        }
        Ok(())
    })?;
    // A data frame is written column by column: all puzzles, and then all solutions.
    if !puzzles.is_empty() && puzzles.len() == solutions.len() {
        for (puzzle, solution) in puzzles.zip(solutions.clone()) {
            list[puzzle].solution = Some(list[solution].puzzle);
        }
        list.drain(solutions);
    }
    if let (Some(kind), true) = (kind, value.starts_with('[')) {
        let mut found = list.split_off(first).into_iter().peekable();
        for_each_member(value, depth, |_, member| {
            let before = list.len();
            list.extend(std::iter::from_fn(|| {
                found.next_if(|it| member.as_bytes().as_ptr_range().contains(&it.puzzle.as_ptr()))
            }));
            if list.len() == before && (member.as_bytes()[0] == kind || member == "null") {
                list.push(Located { puzzle: member, solution: None });
            }
            Ok(())
        })?;
    }
    Ok(false)
}

/// The record that an object or array is, if its own members are one puzzle and perhaps a solution.
fn record<'a>(value: &'a str, depth: usize, choice: &Choice) -> serde_json::Result<Option<Located<'a>>> {
    /// An array longer than this is a list of records, not the fields of one.
    const MAX_FIELDS: usize = 16;
    let is_array = value.starts_with('[');
    if is_array && value.len() > MAX_FIELDS << 10 {
        return Ok(None);
    }
    let (mut found, mut index, mut has_list) = (Vec::new(), 0, false);
    for_each_member(value, depth, |key, value| {
        let member = member(value, role(key, index, choice));
        has_list |= member.is_none() && is_container(value) && key.is_some_and(|key| Role::of(key) == Role::Puzzle);
        found.extend(member.filter(|_| found.len() < MAX_FIELDS));
        index += 1;
        Ok(())
    })?;
    let Some((puzzle, solution)) = choose(&found, choice).filter(|_| found.iter().any(|it| it.is_board)) else {
        return Ok(None);
    };
    let is_pair = found.len() == 2 && puzzle.candidate.is_open() && solution.is_some();
    let is_single = found.iter().filter(|it| matches!(it.candidate.role, Role::Puzzle | Role::Unknown)).count() <= 1;
    let is_record =
        if is_array { is_pair && index <= 4 } else { puzzle.candidate.role == Role::Puzzle || is_pair || is_single };
    Ok((is_record && !has_list).then(|| Located { puzzle: puzzle.value, solution: solution.map(|it| it.value) }))
}

/// The board in a record's value.
pub(super) fn board_in(value: &str) -> Result<Board, Damage> {
    Found::new(value, Role::Unknown).unwrap_or_else(|| Found::vacant(value, Role::Unknown)).board
}

/// The size of the first board in `value` that is not 9×9, at any depth.
pub(super) fn other_size(value: &str, depth: usize) -> Option<Damage> {
    let mut size = board::other_size(value);
    let walked = for_each_member(value, depth, |_, member| {
        size = size.or_else(|| other_size(member, depth + 1));
        Ok(())
    });
    walked.ok().and(size)
}

/// The keys of an object's own members.
pub(super) fn keys(value: &str) -> Vec<String> {
    let mut keys = Vec::new();
    let walked = for_each_member(value, 0, |key, _| {
        keys.extend(key.map(str::to_owned));
        Ok(())
    });
    walked.map_or(Vec::new(), |()| keys)
}

/// The innermost key that `part` of `value` stands under or, without one, its place in the outermost array.
pub(super) fn column_of(value: &str, part: &str) -> Option<Column> {
    let (mut value, mut column) = (value, None);
    while !std::ptr::eq(value, part) {
        let (mut inner, mut index) = (None, 0);
        let walked = for_each_member(value, 0, |key, member| {
            if member.as_bytes().as_ptr_range().contains(&part.as_ptr()) {
                let number = Column::Number(NonZeroUsize::MIN.saturating_add(index));
                column = key.map(|key| Column::Name(key.to_owned())).or(column.take()).or(Some(number));
                inner = Some(member);
            }
            index += 1;
            Ok(())
        });
        value = walked.ok().and(inner)?;
    }
    column
}

/// Where in `value` a record's boards stand.
pub(super) fn describe(form: &'static str, value: &str, record: Located<'_>, others: &[&str]) -> Description {
    Description {
        boards: Default::default(),
        form,
        puzzle: column_of(value, record.puzzle),
        solution: record.solution.and_then(|solution| column_of(value, solution)),
        other_boards: others.iter().filter_map(|other| column_of(value, other)).collect(),
        ..Description::default()
    }
}

pub(super) fn span_in(text: &[u8], part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
