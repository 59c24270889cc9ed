//! The columns of a table: which one the user means, and what their names say.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

use super::text::is_rule_word;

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
        } else if among(&["rules", "variant", "variants", "regions", "region", "areas"]) || is_rule_name(name) {
            Self::Rules
        } else {
            Self::Unknown
        }
    }
}

/// Whether a field says where a puzzle came from, or what all its disguises share, so that `augment` copies it.
pub(crate) fn is_true_in_any_disguise(name: &str) -> bool {
    let last = name.rsplit(|character: char| !character.is_alphanumeric()).next().unwrap_or(name);
    ["parent", "canonical"].iter().any(|known| known.eq_ignore_ascii_case(last))
}

/// Whether a field is named after a rule, as in `"diagonal": true` or `"cages": […]`. An `x` is more often a board.
fn is_rule_name(name: &str) -> bool {
    name.len() > 2 && is_rule_word(name.trim_end_matches('s').as_bytes())
}
