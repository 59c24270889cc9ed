//! Working out a table's layout from its first complete record and the titles above it.

use super::fields::contents;
use super::header::{Header, is_header, is_number};
use super::layout::{Spelling, Suspect, Table};
use crate::formats::column::{self, Candidate, Choice, Column, Role, index_of};
use crate::formats::text::cells::{self, count_blanks, is_board_like, is_spread_like, single_cell};
use crate::formats::text::likeness::is_lost_board;
use crate::formats::text::lines::{DELIMITERS, Line};
use crate::formats::text::refusal::Refusal;
use crate::formats::text::verdict::Verdict;
use crate::formats::text::words::{Titles, empty_or_rule, is_comment, our_word, without_digits};

impl Table {
    /// The layout that `line` would fix as a first record. `titles` are the lines above it that hold no board.
    pub(in crate::formats::text) fn learn(
        line: &[u8],
        titles: &[Line<'_>],
        choice: &Choice,
    ) -> Result<Verdict<Self>, Refusal> {
        // Until a blank is known, a line of dashes is a rule. Only a header can make a row of a comment.
        if empty_or_rule(line, None).is_some() || (titles.is_empty() && is_comment(line)) {
            return Ok(Verdict::Incomplete);
        }
        let column = choice.column.as_ref();
        let split = Self::split(line, titles, column);
        let separate = || b",;\t|".iter().find_map(|&delimiter| Self::separate(line, delimiter, titles, column));
        let is_packed = split.as_ref().is_some_and(|table| table.spelling == Spelling::Packed);
        let verdict = match (if is_packed { None } else { separate() }, split) {
            (Some(table), _) if table.has_cells_out_of_order() => return Err(Refusal::CellsOutOfOrder),
            (Some(table), _) if column.is_none() && table.is_solution_after_gap(line) => Verdict::Tentative(table),
            (Some(table), _) => Verdict::Complete(table),
            (None, Some(table)) => table.with_columns(line, titles, choice),
            (None, None) => Verdict::Incomplete,
        };
        Ok(match verdict.map(|table| table.with_details(line, titles)) {
            Verdict::Complete(table) | Verdict::Tentative(table) if is_comment(line) && !table.has_hash_ids => {
                Verdict::Incomplete
            }
            Verdict::WrongColumn(_) if is_comment(line) => Verdict::Incomplete,
            verdict => verdict,
        })
    }

    /// The layout of an input that has no complete record.
    pub(in crate::formats::text) fn without_records(titles: &[Line<'_>]) -> Self {
        let named = Header::naming_puzzle(titles, None).map(|(header, delimiter)| (header, Some(delimiter)));
        let plain = || {
            let title = titles.iter().rfind(|title| is_header(title.text))?;
            let delimiter = DELIMITERS[..4].iter().copied().find(|delimiter| title.text.contains(delimiter));
            Some((Header::new(title, delimiter), delimiter))
        };
        let Some((mut header, delimiter)) = named.or_else(plain) else { return Self::default() };
        let puzzle = header.puzzle(None);
        header.binds = puzzle.is_some() && !header.is_prose();
        let puzzle = puzzle.unwrap_or(0);
        let solution = header.names.iter().position(|name| Role::of(name) == Role::Solution);
        Self {
            delimiter,
            width: header.names.len(),
            puzzle,
            solution: solution.filter(|&solution| solution != puzzle),
            is_pinned: true,
            suspect: Suspect::Completed,
            trailing: header.text.last().copied() == delimiter,
            header: Some(header),
            ..Self::default()
        }
    }

    /// The delimiter and spelling that find the most boards on a line. A header that names the puzzle's field has the
    /// say on the delimiter, since the line may be damaged.
    fn split(line: &[u8], titles: &[Line<'_>], column: Option<&Column>) -> Option<Self> {
        let best = |delimiters: &[Option<u8>]| {
            [Spelling::Packed, Spelling::Spread].into_iter().find_map(|spelling| {
                let table = |&delimiter| Self { delimiter, spelling, ..Self::default() };
                let boards = |table: &Self| {
                    contents(line, table.delimiter).filter(|it| table.board(&line[it.clone()]).is_ok()).count()
                };
                // `max_by_key` takes the last of equals, so the preferred delimiter goes last.
                delimiters.iter().rev().map(table).max_by_key(boards).filter(|table| boards(table) > 0)
            })
        };
        let found = best(&[None].into_iter().chain(DELIMITERS.map(Some)).collect::<Vec<_>>())?;
        // 81 cells parted by commas are 81 fields rather than one, even where they are damaged.
        let commas = line.iter().filter(|&&byte| byte == b',').count();
        if found.spelling == Spelling::Spread && commas >= 80 && !line.contains(&b'[') && !line.contains(&b'"') {
            return None;
        }
        let rules_line = |(header, delimiter): &(Header, u8)| match found.delimiter {
            None => !header.is_prose() || (header.puzzle(column) == Some(0) && !line.contains(delimiter)),
            Some(_) => !header.is_prose() && line.contains(delimiter),
        };
        match Header::naming_puzzle(titles, column).filter(rules_line) {
            Some((_, delimiter)) => best(&[Some(delimiter)]),
            None => Some(found),
        }
    }

    /// Finds the header, and the fields of the puzzle and the solution.
    fn with_columns(mut self, line: &[u8], titles: &[Line<'_>], choice: &Choice) -> Verdict<Self> {
        let fields: Vec<&[u8]> = contents(line, self.delimiter).map(|span| &line[span]).collect();
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let mut boards: Vec<usize> = (0..fields.len()).filter(|&index| self.holds_board(fields[index])).collect();
        self.numbers = (0..fields.len()).filter(|&index| is_number(fields[index])).collect();
        let column = choice.column.as_ref();
        self.header = Header::find(titles, self.delimiter, (fields.len(), &boards, &self.numbers), column);
        self.width = fields.len().max(self.names().len());
        let roles: Vec<Role> = (0..self.width).map(|index| self.role(index)).collect();
        let candidate = |&index: &usize| Candidate { role: roles[index], blanks: count_blanks(field(index)) };

        // A field named `puzzle` that holds no board is a lost puzzle, unless it is an id beside the real one.
        if let Some(named) = roles.iter().position(|&role| role == Role::Puzzle)
            && boards.iter().all(|&index| roles[index] != Role::Puzzle)
        {
            // R starts each row with a quoted number, for which its header has no name.
            let unnamed = usize::from(line.starts_with(b"\"") && is_number(fields[0]));
            let fits = (self.names().len()..=self.names().len() + unnamed).contains(&fields.len());
            if !fits || is_lost_board(field(named)) || !boards.iter().map(candidate).any(Candidate::is_open) {
                boards.push(named);
            }
        }
        let guess = column::puzzle(boards.iter().map(candidate)).map(|index| boards[index]);
        let chosen = column.map(|column| index_of(column, self.names()).filter(|&index| index < self.width));
        let is_to_check = |chosen: usize, guess: usize| {
            let (board, puzzle) = (candidate(&chosen), candidate(&guess));
            let is_beside_puzzle = puzzle.role == Role::Puzzle || (puzzle.is_open() && !board.is_open());
            choice.is_board && chosen != guess && board.role != Role::Puzzle && is_beside_puzzle
        };
        let (puzzle, to_check) = match (chosen, guess) {
            (None, Some(guess)) => (guess, None),
            (Some(Some(chosen)), Some(guess)) if is_to_check(chosen, guess) => (guess, Some(chosen)),
            (Some(Some(chosen)), _) if boards.contains(&chosen) => (chosen, None),
            _ => return Verdict::WrongColumn(self.names().to_vec()),
        };
        // A row that has lost its start has the end of its puzzle in an earlier field, and another board in its place.
        let is_short = fields.len() < self.names().len();
        let is_remnant = |field: &&[u8]| !field.is_empty() && is_lost_board(field) && self.board(field).is_err();
        if self.board(field(puzzle)).is_err() || (is_short && fields[..puzzle].iter().any(is_remnant)) {
            return Verdict::Incomplete;
        }
        let is_open = candidate(&puzzle).is_open();
        let place = boards.iter().position(|&index| index == puzzle).unwrap_or(0);
        let beside = || column::solution(boards.iter().map(candidate), place).map(|index| boards[index]);
        self.puzzle = puzzle;
        self.solution = match to_check {
            // A completed board that the user chose is checked by itself.
            None if choice.is_board && column.is_some() && !is_open && roles[puzzle] != Role::Puzzle => None,
            _ => to_check.or_else(beside).or_else(|| self.vacant_solution(&fields)),
        };
        self.others = boards.iter().copied().filter(|&index| index != puzzle && Some(index) != self.solution).collect();

        let has_other_puzzle = is_open && self.others.iter().map(candidate).any(Candidate::is_open);
        let is_named = column.is_some() || self.header.as_ref().is_some_and(|header| header.binds && self.width > 1);
        let is_alone = self.solution.is_none() && self.others.is_empty();
        self.is_pinned =
            is_named || self.spelling == Spelling::Spread || !self.others.is_empty() || !(is_open || is_alone);
        self.suspect = match () {
            () if has_other_puzzle && puzzle > 0 => Suspect::Any,
            () if !self.is_pinned || (is_open && !is_alone) => Suspect::Completed,
            () => Suspect::None,
        };
        self.has_several_puzzles = has_other_puzzle && column.is_none() && self.header.is_none();
        self.longest =
            (!self.is_pinned && self.header.is_none()).then_some((81 * (boards.len() + 1)).max(line.len() + 40));
        self.has_struck_field = column.is_none() && self.delimiter == Some(b':') && puzzle == 3 && field(0).is_empty();

        let last = fields.len() - usize::from(field(fields.len() - 1).is_empty());
        let is_beside_gap = (0..last).any(|index| index != puzzle && is_lost_board(fields[index]));
        let may_be_solution = if roles[puzzle] == Role::Puzzle { is_short } else { is_alone && is_beside_gap };
        if may_be_solution && !is_open && column.is_none() { Verdict::Tentative(self) } else { Verdict::Complete(self) }
    }

    /// Whether a field holds a board, whole or damaged. Pencil marks beside a puzzle are just another field.
    fn holds_board(&self, field: &[u8]) -> bool {
        (is_board_like(field) && field.len() != 729)
            || self.board(field).is_ok()
            || (self.spelling == Spelling::Spread && is_spread_like(field))
    }

    /// Where the first solution is missing, its field's name or our word for none still tells its place.
    fn vacant_solution(&self, fields: &[&[u8]]) -> Option<usize> {
        let is_vacant = |index: usize| match fields.get(index) {
            // `solutions` may also be their number.
            Some(field) if self.role(index) == Role::Solution => !is_number(field),
            // A rating has empty fields after its word.
            Some(field) => {
                self.header.is_none()
                    && index > self.puzzle
                    && our_word(field) == Some("unsolvable")
                    && fields.get(index + 1).is_none_or(|next| !next.is_empty())
            }
            None => self.role(index) == Role::Solution,
        };
        (0..self.width).find(|&index| index != self.puzzle && is_vacant(index))
    }

    /// Adds what the first record shows once its fields are known.
    fn with_details(mut self, line: &[u8], titles: &[Line<'_>]) -> Self {
        let last = self.header.as_ref().map_or(line, |header| &header.text);
        let ends_in_cell =
            self.header.is_none() && self.spelling == Spelling::Separate && self.width.is_multiple_of(81);
        self.trailing = self.delimiter.is_some_and(|delimiter| last.last() == Some(&delimiter)) && !ends_in_cell;
        self.blank = cells::blank_in(&line[self.spans(line).puzzle]);
        self.has_hash_ids = is_comment(line) && self.has_headers_fields(line);
        let body = self.header.as_ref().filter(|header| header.binds).map_or(usize::MAX, |header| header.start);
        let is_title = |title: &&Line<'_>| title.start < body && !self.is_damaged_record(title.text);
        self.titles = Titles::new(titles.iter().filter(is_title).map(|title| title.text));
        self
    }

    /// The layout of a line with a field for each cell.
    fn separate(line: &[u8], delimiter: u8, titles: &[Line<'_>], column: Option<&Column>) -> Option<Self> {
        let delimiter = Some(delimiter);
        let fields: Vec<&[u8]> = contents(line, delimiter).map(|span| &line[span]).collect();
        let width = Some(fields.len()).filter(|&width| width >= 81)?;
        let names_cells = |header: &Header| header.names.iter().filter(|name| names_cell(name)).count() >= 81;
        let header = titles.iter().rev().map(|title| Header::new(title, delimiter)).find(names_cells);
        let names = header.as_ref().map_or(&[][..], |header| &header.names);
        // A header of another width shows that this line has lost or gained a field.
        if !names.is_empty() && names.len() != width {
            return None;
        }
        // One `-1` is a missing rating rather than the only blank.
        let is_rating = |field: &[u8]| field == b"-1" && fields.iter().filter(|&&it| it == b"-1").count() == 1;
        let is_cell = |index: usize| {
            single_cell(fields[index]).is_some()
                && names.get(index).map_or(!is_rating(fields[index]), |name| names_cell(name))
        };
        let start = match column {
            Some(column) => index_of(column, names).filter(|&start| start < width)?,
            None => (0..width).find(|&index| is_cell(index))?,
        };
        let mut run = start..(start..width).find(|&index| !is_cell(index)).unwrap_or(width);
        // With empty fields for blanks, a trailing delimiter can't be told from a field too many.
        if run.end == width
            && run.len() % 81 == 1
            && fields[run.clone()].iter().position(|it| it.is_empty()) == Some(run.len() - 1)
        {
            run.end -= 1;
        }
        // 81 cells beside most of another board are the half of a pair that its damage has spared.
        let others = fields.iter().filter(|field| single_cell(field).is_some()).count() - run.len();
        let is_half = run.len() == 81 && names.is_empty() && (40..=81).contains(&others);
        if (is_half || ![81, 162].contains(&run.len())) && (column.is_none() || run.len() < 81) {
            return None;
        }
        let solution = (run.len() == 162).then_some(start + 81);
        let spelling = Spelling::Separate;
        Some(Self { delimiter, spelling, width, puzzle: start, solution, is_pinned: true, header, ..Self::default() })
    }

    /// Whether a line of separate cells is a gap, and then a completed board alone.
    fn is_solution_after_gap(&self, line: &[u8]) -> bool {
        let mut before = contents(line, self.delimiter).take(self.puzzle);
        self.solution.is_none()
            && before.any(|span| is_lost_board(&line[span]))
            && self.board(&line[self.spans(line).puzzle]).is_ok_and(|board| board.is_complete())
    }

    /// Whether the header numbers the cells in another order than the fields have, as sorting by name does.
    fn has_cells_out_of_order(&self) -> bool {
        let Some(names) = self.header.as_ref().map(|header| &header.names[self.puzzle..][..81]) else { return false };
        let numbers = |name: &String| {
            name.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect::<Vec<u32>>()
        };
        let are_alike = names.iter().all(|name| without_digits(name.as_bytes()) == without_digits(names[0].as_bytes()));
        are_alike && !names.iter().map(numbers).is_sorted()
    }
}

/// Cells are named by their number, or by row and column; an index or a rating is not.
fn names_cell(name: &str) -> bool {
    name.bytes().any(|byte| byte.is_ascii_digit()) && !name.starts_with("Unnamed")
}
