//! Which of a record's boards is the puzzle, and which its solution.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// The field that holds the puzzle, as the user gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    /// Counted from 1.
    Number(NonZeroUsize),
    Name(String),
}

impl FromStr for Column {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<usize>() {
            Ok(number) => NonZeroUsize::new(number).map(Self::Number).ok_or("fields are counted from 1"),
            Err(_) if text.is_empty() => Err("give a field's name or number"),
            Err(_) => Ok(Self::Name(text.to_owned())),
        }
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Which field the user means, counted from 0. A name in the right case comes first.
pub(super) fn index_of(column: &Column, names: &[String]) -> Option<usize> {
    match column {
        Column::Number(number) => Some(number.get() - 1),
        Column::Name(wanted) => (names.iter().position(|name| name == wanted))
            .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted))),
    }
}

/// The fields that the user chose.
#[derive(Clone, Debug, Default)]
pub(super) struct Choice {
    pub(super) column: Option<Column>,
    /// The column holds the board to check, and is read as the solution, unless it is plainly the puzzle's.
    pub(super) is_board: bool,
}

impl Choice {
    /// The column, unless it is the solution's.
    pub(super) fn puzzle(&self) -> Option<&Column> {
        self.column.as_ref().filter(|_| !self.is_board)
    }
}

/// `name`, or `name_2` and so on where that is taken.
pub(super) fn unused(name: &str, taken: &[String]) -> String {
    let mut unused = name.to_owned();
    for number in 2.. {
        if !taken.iter().any(|taken| taken.eq_ignore_ascii_case(&unused)) {
            break;
        }
        unused = format!("{name}_{number}");
    }
    unused
}

/// What a field's name says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    Solution,
    /// The minlex form, which is no solution even where it is complete.
    Canonical,
    /// The rules, or what marks a variant.
    Rules,
    Unknown,
}

impl Role {
    pub(super) fn of(name: &str) -> Self {
        let among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        if among(&["puzzle", "puzzles", "quiz", "quizzes", "question", "questions"]) {
            Self::Puzzle
        } else if among(&["solution", "solutions", "answer", "answers"]) {
            Self::Solution
        } else if among(&["canonical"]) {
            Self::Canonical
        } else if among(&["rules", "variant", "regions", "cages"]) {
            Self::Rules
        } else {
            Self::Unknown
        }
    }
}

/// A field that holds a board. Damaged boards count, or a damaged puzzle would be replaced by its solution.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) role: Role,
    pub(super) blanks: usize,
}

impl Candidate {
    /// A board with only a few blanks beside one with many is a damaged solution.
    pub(super) fn is_open(self) -> bool {
        self.blanks > 3
    }
}

/// The one that is named so, else the first with blanks, else the first.
pub(super) fn puzzle(candidates: impl Iterator<Item = Candidate>) -> Option<usize> {
    let rank = |it: Candidate| (it.role != Role::Puzzle, it.role == Role::Solution, !it.is_open(), it.blanks == 0);
    candidates.enumerate().min_by_key(|&(_, candidate)| rank(candidate)).map(|(index, _)| index)
}

/// Among the others, the one that is named so, else the first completed one.
pub(super) fn solution(candidates: impl Iterator<Item = Candidate>, puzzle: usize) -> Option<usize> {
    candidates
        .enumerate()
        .filter(|&(index, it)| {
            index != puzzle && it.role != Role::Canonical && (it.role == Role::Solution || !it.is_open())
        })
        .min_by_key(|(_, it)| it.role != Role::Solution)
        .map(|(index, _)| index)
}
