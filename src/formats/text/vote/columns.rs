//! Which column of a table or of JSON Lines is the puzzle, which its solution, and which says something of its rules.

use super::Tally;
use crate::Board;
use crate::formats::column::{Column, Role};
use crate::formats::input::{Description, InputOptions};
use crate::formats::text::lines::{is_number, is_placeholder};
use crate::formats::text::notation::{Notation, has_clues_of, is_open};
use crate::formats::text::plan::{Access, Place, Places};
use crate::formats::text::refusal::Refusal;
use crate::formats::text::variants::{labels, look_like_regions};
use std::borrow::Cow;

/// A model's answers may all be junk in the head, so a column with one of these in its name could be meant too.
const WORDS_FOR_ANSWERS: [&str; 6] = ["pred", "output", "response", "completion", "guess", "answer"];

/// What the head has in one column.
pub(super) struct Sample<'a> {
    /// What messages and `--column` call it.
    pub(super) column: Column,
    /// Its name, or that of the innermost key. Empty without one.
    pub(super) name: String,
    /// Each value that isn't empty, with the number of its record.
    pub(super) values: Vec<(usize, Cow<'a, [u8]>)>,
    /// Whether it is a JSON value whose members are columns too.
    pub(super) has_fields: bool,
}

impl Sample<'_> {
    pub(super) fn texts(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.values.iter().map(|(_, value)| &value[..])
    }
}

/// What a column's name and values show.
struct Evidence<'a> {
    index: usize,
    sample: &'a Sample<'a>,
    role: Role,
    /// The values that are a board.
    whole: Tally,
}

impl Evidence<'_> {
    fn is_open(&self) -> bool {
        2 * self.whole.open > self.whole.boards
    }

    fn is_complete(&self) -> bool {
        self.whole.boards > 0 && !self.is_open()
    }

    /// Whether it counts something, as `solutions` and `output_tokens` may.
    fn is_numeric(&self) -> bool {
        self.whole.boards == 0 && self.sample.texts().any(|it| is_number(it) || matches!(it, b"true" | b"false"))
    }

    fn is_named_as_answer(&self) -> bool {
        let name = self.sample.name.to_lowercase();
        self.role == Role::Solution || WORDS_FOR_ANSWERS.iter().any(|word| name.contains(word))
    }

    fn tally(&self, access: Access, notation: &Notation) -> Tally {
        if self.sample.has_fields { Tally::default() } else { Tally::of(self.sample.texts(), access, notation) }
    }

    /// Its place, where each value is a board or, more often, has one inside.
    fn place(&self, notation: &Notation) -> Option<Place> {
        let is_mostly_whole = self.whole.boards > 0 && 2 * self.whole.boards >= self.sample.values.len();
        let inside = if is_mostly_whole { 0 } else { self.tally(Access::Inside, notation).boards };
        let access = if inside > 2 * self.whole.boards { Access::Inside } else { Access::Whole };
        (inside + self.whole.boards > 0).then_some(Place { column: self.index, access })
    }

    fn whole_place(&self) -> Place {
        Place { column: self.index, access: Access::Whole }
    }
}

/// Chooses among the columns. `chosen` is the one that the user named.
pub(super) fn choose(
    samples: &[Sample<'_>],
    chosen: Option<usize>,
    notation: &Notation,
    options: &InputOptions,
) -> Result<(Places, Description), Refusal> {
    let solutions = &notation.of_solutions();
    let evidence = |(index, sample)| {
        let mut it = Evidence { index, sample, role: Role::of(&sample.name), whole: Tally::default() };
        let are_regions = |value| labels(value, solutions).is_some_and(|labels| look_like_regions(&labels));
        if it.role == Role::Unknown
            && !it.is_named_as_answer()
            && 2 * sample.texts().take(8).filter(|it| are_regions(it)).count() > sample.values.len().min(8)
        {
            it.role = Role::Rules;
        }
        it.whole = it.tally(Access::Whole, notation);
        it.whole =
            if it.whole.boards == 0 && solutions != notation { it.tally(Access::Whole, solutions) } else { it.whole };
        it
    };
    let all: Vec<Evidence<'_>> = samples.iter().enumerate().map(evidence).collect();
    let is_only_board =
        |it: &Evidence<'_>| it.whole.boards > 0 && all.iter().filter(|it| it.whole.boards > 0).count() == 1;
    let is_rules = |it: &&Evidence<'_>| {
        it.role == Role::Rules
            && Some(it.index) != chosen
            && (Role::of(&it.sample.name) == Role::Rules || !is_only_board(it))
    };
    let columns: Vec<&Evidence<'_>> = all.iter().filter(|it| !is_rules(it)).collect();
    let chosen = chosen.map(|index| &all[index]);
    let (puzzle, solution) = match options.checks_answers {
        true => for_checking(&columns, chosen, notation, options)?,
        false => for_solving(&columns, chosen, notation)?,
    };

    let is_solution = |it: &Evidence<'_>| solution.is_some_and(|place| place.column == it.index);
    let others = || columns.iter().filter(|it| it.index != puzzle.column && (it.whole.boards > 0 || is_solution(it)));
    // A puzzle that only a few lines have beside their own is a fault of those lines, unless a name explains it.
    let is_usual = |it: &&&Evidence<'_>| {
        !it.is_open() || !it.sample.name.is_empty() || 2 * it.whole.boards > all[puzzle.column].whole.boards
    };
    let places = Places {
        puzzle,
        solution,
        rules: all.iter().filter(is_rules).map(|it| it.index).collect(),
        other_boards: others().filter(is_usual).map(|it| it.index).collect(),
        has_other_puzzles: others().filter(is_usual).any(|it| it.is_open() && !is_solution(it)),
    };
    let description = Description {
        puzzle: Some(samples[puzzle.column].column.clone()),
        solution: solution.map(|place| samples[place.column].column.clone()),
        other_boards: others().filter(|it| !is_solution(it)).map(|it| it.sample.column.clone()).collect(),
        ..Description::default()
    };
    Ok((places, description))
}

type Choice = Result<(Place, Option<Place>), Refusal>;

fn for_solving(columns: &[&Evidence<'_>], chosen: Option<&Evidence<'_>>, notation: &Notation) -> Choice {
    let puzzle = match chosen {
        Some(it) if columns.iter().all(|it| it.whole.boards == 0) => it.place(notation).unwrap_or(it.whole_place()),
        Some(it) => it.place(notation).ok_or_else(|| Refusal::NoPuzzleInColumn(it.sample.column.clone()))?,
        None => match find_puzzle(columns, notation)? {
            Some(place) => place,
            None => completed_board(columns, notation)?,
        },
    };
    let others = || columns.iter().filter(|it| it.index != puzzle.column && it.role != Role::Canonical);
    let named = || others().filter(|it| it.role == Role::Solution && !it.is_numeric() && !it.sample.has_fields);
    let solution = named().find(|it| it.whole.boards > 0).or_else(|| others().find(|it| it.is_complete()));
    Ok((puzzle, solution.or_else(|| named().next()).map(|it| it.whole_place())))
}

/// For `verify`: the board to check is read as the solution, or as the puzzle where there is none beside it.
fn for_checking(
    columns: &[&Evidence<'_>],
    chosen: Option<&Evidence<'_>>,
    notation: &Notation,
    options: &InputOptions,
) -> Choice {
    let answer = chosen.filter(|it| it.role != Role::Puzzle || columns.iter().all(|other| !other.is_complete()));
    let may_be_puzzle =
        |it: &&Evidence<'_>| answer.is_none_or(|answer| it.index != answer.index) && it.role != Role::Solution;
    let beside: Vec<&Evidence<'_>> = columns.iter().copied().filter(may_be_puzzle).collect();
    let puzzle = match chosen.filter(|_| answer.is_none()) {
        Some(it) => it.place(notation),
        None => match find_puzzle(&beside, notation) {
            Err(_) if options.answers_have_puzzles => None,
            Err(Refusal::SeveralPuzzles(names)) if answer.is_some() => {
                return Err(Refusal::SeveralPuzzlesToCheck(names));
            }
            found => found?,
        },
    };
    let may_be_answer = |it: &&&Evidence<'_>| {
        let holds_answers = || {
            let tally = it.tally(Access::Answer, notation);
            tally.boards > 2 * tally.open
        };
        let is_named = it.is_named_as_answer() && !it.is_numeric() && !(it.sample.has_fields && is_object(it));
        puzzle.is_none_or(|place| place.column != it.index)
            && it.role != Role::Canonical
            && (it.is_complete() || is_named || holds_answers())
    };
    let candidates: Vec<&Evidence<'_>> = columns.iter().filter(may_be_answer).copied().collect();
    // A list of chat messages stands for those in it.
    let is_in_list =
        |it: &&Evidence<'_>| it.sample.name == "content" && candidates.iter().any(|it| it.sample.has_fields);
    let candidates: Vec<&Evidence<'_>> = candidates.iter().copied().filter(|it| !is_in_list(it)).collect();
    let answer = match (answer, &candidates[..]) {
        (Some(answer), _) | (None, &[answer]) => Some(Place { column: answer.index, access: Access::Answer }),
        (None, []) => None,
        (None, several) => return Err(Refusal::SeveralAnswers(names(several))),
    };
    let only = match (puzzle, answer) {
        (Some(puzzle), Some(answer)) => return Ok((puzzle, Some(answer))),
        (Some(only), None) | (None, Some(only)) => only.column,
        (None, None) => completed_board(columns, notation)?.column,
    };
    let answer = Place { column: only, access: Access::Answer };
    if options.answers_have_puzzles {
        return Ok((answer, None));
    }
    // No board may pass without its givens where the file has them: in the answer's own text, or in a prompt.
    let has_givens = |value: &&[u8]| {
        value.len() > notation.area()
            && value.contains(&b' ')
            && value.iter().filter(|it| it.is_ascii_digit()).count() > notation.area() / 5
    };
    for it in columns.iter().filter(|it| it.whole.boards == 0 && !it.sample.has_fields) {
        let is_most = |count: usize| 2 * count > it.sample.values.len();
        let [first, last] = [Access::Inside, Access::Answer].map(|access| it.tally(access, notation));
        if it.index == only && is_most(first.open) && !is_most(last.open) {
            return Ok((Place { access: Access::Inside, ..answer }, Some(answer)));
        } else if it.index != only
            && last.boards == 0
            && !it.is_named_as_answer()
            && is_most(it.sample.texts().filter(has_givens).count())
        {
            return Err(Refusal::UnreadPrompt(it.sample.column.clone()));
        }
    }
    Ok((answer, None))
}

fn is_object(column: &Evidence<'_>) -> bool {
    column.sample.texts().any(|value| value.starts_with(b"{"))
}

fn names(columns: &[&Evidence<'_>]) -> Vec<Column> {
    columns.iter().map(|it| it.sample.column.clone()).collect()
}

/// The column that is named as the puzzle's, else the one with boards that have blanks, else the one with such boards
/// inside its text, else one of damaged boards.
fn find_puzzle(columns: &[&Evidence<'_>], notation: &Notation) -> Result<Option<Place>, Refusal> {
    let is_lost = |value: &[u8]| is_placeholder(value) || notation.looks_like_board(value);
    let named = || columns.iter().filter(|it| it.role == Role::Puzzle && !it.sample.has_fields);
    for it in named() {
        // If it has other values than boards, it may be an id or a title.
        if let Some(place) = it.place(notation).or(it.sample.texts().all(is_lost).then(|| it.whole_place())) {
            return Ok(Some(place));
        }
    }
    let usable = || columns.iter().copied().filter(|it| !matches!(it.role, Role::Solution | Role::Canonical));
    for access in [Access::Whole, Access::Inside] {
        let tally = |it: &Evidence<'_>| if access == Access::Whole { it.whole } else { it.tally(access, notation) };
        let mut open: Vec<_> = usable().map(|it| (it, tally(it))).filter(|(_, it)| 2 * it.open > it.boards).collect();
        // A mask, a model's answer and a stray board each lose to any column that is not so.
        let most = open.iter().map(|(_, tally)| tally.boards).max().unwrap_or(0);
        let flaws = |(it, tally): &(&Evidence<'_>, Tally)| {
            (2 * tally.noise > tally.boards, it.is_named_as_answer(), 2 * tally.boards <= most)
        };
        let least = open.iter().map(flaws).min();
        open.retain(|it| Some(flaws(it)) == least);
        if let [(first, _), rest @ ..] = &open[..] {
            if !rest.iter().all(|(other, _)| is_made_from(first.sample, other.sample, access, notation)) {
                return Err(Refusal::SeveralPuzzles(names(&open.iter().map(|it| it.0).collect::<Vec<_>>())));
            }
            return Ok(first.place(notation));
        }
    }
    let mut board = notation.new_board();
    let mut has_several = |it: &&Evidence<'_>| {
        !it.sample.has_fields
            && !it.is_named_as_answer()
            && it.sample.texts().any(|value| Access::Inside.count(value, notation, &mut board) > 1 && is_open(&board))
    };
    if let Some(it) = usable().find(&mut has_several) {
        return Err(Refusal::PuzzlesInText(it.sample.column.clone()));
    }
    let is_damaged = |it: &&Evidence<'_>| {
        let damaged = it.sample.texts().filter(|value| notation.looks_like_board(value)).count();
        it.whole.boards == 0
            && !it.sample.has_fields
            && !it.is_named_as_answer()
            && 2 * damaged > it.sample.values.len()
    };
    let damaged = usable().filter(|it| it.tally(Access::Answer, notation).boards == 0).find(is_damaged);
    Ok(damaged.or_else(|| named().copied().find(|it| !it.is_numeric())).map(Evidence::whole_place))
}

/// The first column with boards, where none has puzzles. One that is named as the solution's comes last.
fn completed_board(columns: &[&Evidence<'_>], notation: &Notation) -> Result<Place, Refusal> {
    let mut columns = columns.to_vec();
    columns.sort_by_key(|it| (it.whole.boards == 0, it.role != Role::Unknown));
    let is_known = |it: &&&Evidence<'_>| ["board", "grid", "sudoku"].contains(&&it.sample.name.to_lowercase()[..]);
    let without_boards = || columns.iter().find(|it| it.role == Role::Puzzle).or(columns.iter().find(is_known));
    let place = columns.iter().find_map(|it| it.place(notation));
    let only = if let [only] = &columns[..] { Some(only) } else { None };
    place.or_else(|| without_boards().or(only).map(|it| it.whole_place())).ok_or(Refusal::NoRecord)
}

/// Whether the `other` column has each puzzle's minlex form or some of its clues, as `canon` and `minimize` append.
fn is_made_from(puzzles: &Sample<'_>, other: &Sample<'_>, access: Access, notation: &Notation) -> bool {
    let (mut puzzle, mut board) = (notation.new_board(), notation.new_board());
    puzzles.values.iter().take(16).all(|(record, own)| {
        let Some((_, value)) = other.values.iter().find(|(other, _)| other == record) else { return true };
        if access.count(own, notation, &mut puzzle) != 1 || access.count(value, notation, &mut board) != 1 {
            return true;
        }
        let is_minlex = || Board::view(&puzzle).canonical().is_some_and(|form| form.0 == board[..]);
        has_clues_of(&puzzle, &board) || (puzzle.len() == 81 && is_minlex())
    })
}
