//! The plan, which says how a file is read, and the reading of a chunk by it.

use super::find::{find_answer, find_boards};
use super::grids::GridPlan;
use super::json::JsonLines;
use super::lines::{Line, empty_or_rule, fold, is_comment, is_count, line_at, trim, whole_lines, without_nuls};
use super::notation::{FOREIGN, Notation, Spelling, any_blank, is_open};
use super::refusal::Refusal;
use super::table::{self, Table};
use super::variants::{FileRules, Variant, look_like_regions};
use crate::formats::board_type::BoardType;
use crate::formats::column::Role;
use crate::formats::damage::Damage;
use crate::formats::input::Description;
use crate::formats::records::{Extent, Records, Skip};
use crate::{Backend, Marks};
use std::ops::Range;

/// How a file is read. The [vote](super::vote) chooses it from the file's head, and later bytes never change it.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) kind: Form,
    pub(super) notation: Notation,
    /// The notation of the solutions, which are never pencil marks.
    pub(super) solutions: Notation,
    pub(super) rules: FileRules,
    pub(super) description: Description,
    /// How far into the input the titles and the header reach.
    pub(super) body: u64,
    /// Where the first record starts, readable or not.
    pub(super) first_record: Option<u64>,
    /// Whether the lines are not the input's own, but were made from a document.
    pub(super) is_document: bool,
    /// Whether the first board is a puzzle, where nothing says that the boards are puzzles and not their solutions.
    pub(super) starts_with_puzzle: Option<bool>,
    pub(super) wants_solutions: bool,
    /// The back end of the fast paths. Without one, none is taken.
    pub(super) backend: Option<Backend>,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Table(Table),
    JsonLines(JsonLines),
    Grids(GridPlan),
}

/// What the columns of a table or of JSON Lines hold.
#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub(super) puzzle: Place,
    pub(super) solution: Option<Place>,
    pub(super) rules: Vec<usize>,
    /// The columns with boards, apart from the puzzle's.
    pub(super) other_boards: Vec<usize>,
    /// Whether any of those has boards with blanks.
    pub(super) has_other_puzzles: bool,
}

impl Places {
    /// The puzzle's or the solution's place, if it is in this column.
    pub(super) fn at(&self, column: usize) -> Option<Place> {
        [Some(self.puzzle), self.solution].into_iter().flatten().find(|place| place.column == column)
    }

    pub(super) fn is_board(&self, column: usize) -> bool {
        column == self.puzzle.column || self.other_boards.contains(&column)
    }
}

/// Where in a record a board stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Place {
    /// From 0.
    pub(super) column: usize,
    pub(super) access: Access,
}

/// How a board is got from its field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Access {
    /// The field is the board.
    #[default]
    Whole,
    /// The field is its first cell, and the next fields are the others.
    Cells,
    /// It is the one puzzle inside the field, which may be a link or a prompt.
    Inside,
    /// It is the last board inside the field, which is a model's answer.
    Answer,
}

impl Access {
    /// Reads a field's board, or says why it has none.
    #[inline]
    pub(super) fn read(self, text: &[u8], notation: &Notation, board: &mut [u8]) -> Result<(), Damage> {
        match self.count(text, notation, board) {
            1 => Ok(()),
            0 if self == Self::Whole || text.len() < 12 || notation.looks_like_board(text) => {
                Err(notation.damage(text))
            }
            0 => Err(Damage::NoBoardInText),
            _ => Err(Damage::SeveralPuzzles),
        }
    }

    /// Reads a puzzle into the parser's buffer. The text around it may name a variant.
    #[inline]
    pub(super) fn read_puzzle(self, text: &[u8], parser: &mut Parser<'_>, variant: &mut Variant) -> Result<(), Damage> {
        if self == Self::Inside {
            variant.add_prose(text);
        }
        self.read(text, &parser.plan.notation, &mut parser.puzzle)
    }

    /// Whether a field gives no board, one or several. If it is one, it is in `board`.
    #[inline]
    pub(super) fn count(self, text: &[u8], notation: &Notation, board: &mut [u8]) -> usize {
        let is_letter = |byte: &&u8| byte.is_ascii_lowercase() && notation.class(**byte) >= FOREIGN;
        let is_prose = || text.iter().take(8).filter(is_letter).count() > 4 && !text.starts_with(b"[");
        // A grid in a field may have a frame, or its size above it.
        let is_grid = || text.contains(&b'\n') && !text.iter().any(|byte| is_letter(&byte));
        match self {
            _ if !is_prose() && notation.try_read(text, board) => 1,
            Self::Answer => usize::from(find_answer(text, notation, board)),
            Self::Inside => count_puzzles(text, notation, board),
            _ if is_grid() => count_puzzles(text, notation, board),
            _ => 0,
        }
    }
}

/// Whether `text` has no board, one or several, and which. Completed boards count only where there is no puzzle.
fn count_puzzles(text: &[u8], notation: &Notation, board: &mut [u8]) -> usize {
    let mut count = 0;
    find_boards(text, notation, |found| {
        if look_like_regions(found) {
            count = 2;
        } else if count == 0 || (count == 1 && is_open(found) && !is_open(board)) {
            board.copy_from_slice(found);
            count = 1;
        } else if is_open(found) == is_open(board) && found != board {
            count = 2;
        }
    });
    count
}

impl Plan {
    /// A plan for classic puzzles, with nothing above the first record.
    pub(super) fn new(kind: Form, notation: Notation) -> Self {
        let usual = crate::Rules::classic(notation.side).expect("a notation has one of the sides");
        let (symbols, has_marks) = (notation.spelling.symbols(), notation.spelling == Spelling::Marks);
        let boards = BoardType { symbols, has_marks, ..BoardType::of(usual.clone()) };
        let form = match kind {
            Form::Table(_) => "lines",
            Form::JsonLines(_) => "JSON Lines",
            Form::Grids(_) => "grids",
        };
        Self {
            kind,
            solutions: notation.of_solutions(),
            notation,
            rules: FileRules { usual, are_given: false, may_differ: true },
            description: Description { form, boards, ..Description::default() },
            body: 0,
            first_record: None,
            is_document: false,
            starts_with_puzzle: None,
            wants_solutions: false,
            backend: None,
        }
    }

    /// How the file is read, but for its wrappers.
    pub(crate) fn description(&self) -> &Description {
        &self.description
    }

    pub(super) fn places(&self) -> Option<&Places> {
        match &self.kind {
            Form::Table(table) => Some(&table.places),
            Form::JsonLines(lines) => Some(&lines.places),
            Form::Grids(_) => None,
        }
    }

    pub(super) fn table(&self) -> Option<&Table> {
        if let Form::Table(table) = &self.kind { Some(table) } else { None }
    }

    /// Whether a solution stands beside each puzzle.
    pub(crate) fn has_solutions(&self) -> bool {
        self.places().is_some_and(|places| places.solution.is_some())
    }

    /// The notation of the puzzles or of the solutions, if each is the whole of its field.
    pub(crate) fn whole_notation(&self, role: Role) -> Option<&Notation> {
        let (place, notation) = match role {
            Role::Puzzle => (self.places()?.puzzle, &self.notation),
            _ => (self.places()?.solution?, &self.solutions),
        };
        (place.access == Access::Whole).then_some(notation)
    }

    /// Whether each record is a line of the input, so that it can be kept and reading can start anywhere.
    pub(crate) fn is_lines(&self) -> bool {
        self.places().is_some() && !self.is_document
    }

    /// Whether a record may have other fields than its boards, as the objects of a JSON document may too.
    pub(super) fn has_fields(&self) -> bool {
        let is_more_than_board = |lines: &JsonLines| lines.names.len() > 1 + usize::from(self.has_solutions());
        self.is_lines() || matches!(&self.kind, Form::JsonLines(lines) if is_more_than_board(lines))
    }

    /// A column's name or path in lower case, or nothing if it has none.
    pub(super) fn column_name(&self, column: usize) -> String {
        match &self.kind {
            Form::JsonLines(lines) => String::from_utf8_lossy(&lines.paths[column]).to_lowercase(),
            _ => self.names().get(column).map_or(String::new(), |name| name.to_lowercase()),
        }
    }

    pub(super) fn is_json_lines(&self) -> bool {
        matches!(self.kind, Form::JsonLines(_)) && !self.is_document
    }

    pub(super) fn is_each_line(&self) -> bool {
        self.table().is_some_and(|table| table.is_each_line)
    }

    pub(super) fn delimiter(&self) -> Option<u8> {
        self.table()?.delimiter
    }

    /// The names of the header's fields, or of the first JSON object's.
    pub(super) fn names(&self) -> &[String] {
        match &self.kind {
            Form::Table(table) => table.names(),
            Form::JsonLines(lines) if self.has_fields() => &lines.names,
            _ => &[],
        }
    }

    /// Whether the input has neither a record nor a header.
    pub(crate) fn is_blank(&self) -> bool {
        self.first_record.is_none() && self.names().is_empty()
    }

    /// Refuses unless this input's lines can be kept in one output with those of `first`.
    pub(super) fn check_kept_with(&self, first: &Self) -> Result<(), Refusal> {
        let header = |plan: &Self| plan.table()?.header.as_ref().map(|it| (plan.delimiter(), it.names.clone()));
        let is_alike = self.is_json_lines() == first.is_json_lines() && header(self) == header(first);
        if is_alike || self.is_blank() || first.is_blank() { Ok(()) } else { Err(Refusal::HeadersDiffer) }
    }

    /// How much of `text` is sure to be whole records, whatever follows. `text` starts where a chunk may, `offset`
    /// bytes into the input.
    ///
    /// A chunk may end with a CR. If a LF follows, it belongs to no chunk.
    pub(super) fn cut(&self, text: &[u8], offset: u64) -> usize {
        let text = whole_lines(text);
        let titles = self.titles_len(text, offset);
        match &self.kind {
            Form::Table(table) => titles + table::cut(&text[titles..], table.delimiter),
            Form::JsonLines(_) => text.len(),
            Form::Grids(grids) => grids.cut(text, self),
        }
    }

    /// How much of a text that starts `offset` bytes into the input comes before the body.
    fn titles_len(&self, text: &[u8], offset: u64) -> usize {
        self.body.saturating_sub(offset).min(text.len() as u64) as usize
    }

    /// Replaces what `records` holds with those of a chunk that starts `offset` bytes into the input.
    pub(crate) fn parse(&self, chunk: &[u8], offset: u64, records: &mut Records) {
        let text = if self.is_each_line() { chunk } else { without_nuls(chunk) };
        let mut parser = Parser::new(self, offset, records);
        match &self.kind {
            Form::Grids(grids) => drop(grids.parse(text, true, &mut parser)),
            Form::Table(table) => self.parse_lines(text, offset, &mut parser, |line, it| table.parse_line(line, it)),
            Form::JsonLines(json) => self.parse_lines(text, offset, &mut parser, |line, it| json.parse_line(line, it)),
        }
        if text.len() < chunk.len() && matches!(text.last(), None | Some(b'\n' | b'\r')) {
            parser.skip(Skip::End);
        }
        if let Some(starts_with_puzzle) = self.starts_with_puzzle {
            records.first_unlike = first_unlike(records, starts_with_puzzle);
        }
    }

    fn parse_lines(
        &self,
        text: &[u8],
        offset: u64,
        parser: &mut Parser<'_>,
        parse_line: impl Fn(Line<'_>, &mut Parser<'_>),
    ) {
        let (titles, mut at) = (&text[..self.titles_len(text, offset)], 0);
        while let Some(line) = line_at(titles, at) {
            let header = self.table().and_then(|table| table.header.as_ref());
            let is_header = header.is_some_and(|header| header.start == offset + line.start as u64);
            parser.skip(if is_header { Skip::Header } else { title_kind(line.text) });
            at = line.next;
        }
        let template = match &self.kind {
            Form::Table(table) => table.template.as_ref(),
            Form::JsonLines(lines) => lines.template.as_ref(),
            Form::Grids(_) => None,
        };
        loop {
            if let Some((template, backend)) = template.zip(self.backend) {
                at = template.parse(text, at, backend, parser);
            }
            let Some(line) = table::record_at(text, at, self.delimiter(), true) else { return };
            parse_line(line, parser);
            at = line.next;
        }
    }
}

/// Why a line above the first record is skipped.
pub(super) fn title_kind(line: &[u8]) -> Skip {
    match empty_or_rule(&fold(line)) {
        Some(reason) => reason,
        None if is_comment(line) => Skip::Comment,
        None if is_count(trim(line)) => Skip::Count,
        None => Skip::Title,
    }
}

/// The first completed board in an input that starts with a puzzle, or the other way round.
fn first_unlike(records: &Records, starts_with_puzzle: bool) -> Option<usize> {
    // Nearly every puzzle has a blank among its first cells, which take one comparison.
    let has_blank = |board: &[u8]| any_blank(&board[..16]) || any_blank(&board[16..]);
    let mut boards = records.puzzles.flat().chunks_exact(records.side() * records.side()).enumerate();
    let unlike = match starts_with_puzzle {
        true => boards
            .skip(records.known_open)
            .find(|&(record, board)| !has_blank(board) && records.damage(record).is_none()),
        false => boards.find(|&(_, board)| has_blank(board) && is_open(board)),
    };
    unlike.map(|(record, _)| record)
}

/// What it takes to read one chunk: the records so far, and the buffers for the next.
pub(super) struct Parser<'a> {
    pub(super) plan: &'a Plan,
    pub(super) records: &'a mut Records,
    pub(super) puzzle: Vec<u8>,
    pub(super) solution: Vec<u8>,
    pub(super) fields: Vec<Range<usize>>,
    pub(super) path: Vec<u8>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(plan: &'a Plan, offset: u64, records: &'a mut Records) -> Self {
        records.reset(&plan.description.boards, offset, plan.wants_solutions && plan.has_solutions());
        let (puzzle, solution) = (plan.notation.new_board(), plan.solutions.new_board());
        Self { plan, records, puzzle, solution, fields: Vec::new(), path: Vec::new() }
    }

    /// Counts a line that is no part of a record.
    #[inline]
    pub(super) fn skip(&mut self, reason: Skip) {
        self.records.skipped.add(reason, self.records.lines, 1);
        self.records.lines += 1;
    }

    /// Adds the record that starts on the present line, from the buffers.
    pub(super) fn push(
        &mut self,
        span: Range<usize>,
        puzzle: Result<(), Damage>,
        solution: Result<(), Damage>,
        variant: &Variant,
    ) {
        self.push_at(Extent::new(self.records.lines, span), puzzle, solution, variant);
    }

    #[inline(always)]
    pub(super) fn push_at(
        &mut self,
        extent: Extent,
        mut puzzle: Result<(), Damage>,
        solution: Result<(), Damage>,
        variant: &Variant,
    ) {
        if variant.is_empty() {
            self.records.set_rules(&self.plan.rules.usual);
        } else {
            puzzle = variant.rules(&self.plan.rules).map(|rules| self.records.set_rules(&rules)).and(puzzle);
        }
        let solution = solution.map(|()| &self.solution[..]);
        if self.plan.notation.spelling == Spelling::Marks && puzzle.is_ok() {
            let mask = |cell: usize| (0..9).map(|digit| u16::from(self.puzzle[9 * cell + digit] != 0) << digit).sum();
            self.records.push_marks(extent, &Marks(std::array::from_fn(mask)), solution);
        } else {
            self.records.push_cells(extent, puzzle.map(|()| &self.puzzle[..]), solution);
        }
    }
}
