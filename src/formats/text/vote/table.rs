//! The proposal that the head is lines of fields: their delimiter, their header, and where the records start.

use super::columns::{Sample, choose};
use super::{Head, Proposal, Tally, elect, elect_inside, most_common, usual_notation};
use crate::Rules;
use crate::formats::column::{Column, Role, index_of};
use crate::formats::input::Description;
use crate::formats::text::lines::{
    DELIMITERS, Line, Titles, empty_or_rule, fold, is_caption, is_comment, is_number, is_placeholder, lines, trim,
};
use crate::formats::text::notation::{Notation, Spelling};
use crate::formats::text::plan::{Access, Form, Place, Plan};
use crate::formats::text::refusal::Refusal;
use crate::formats::text::table::{self, Header, Table, content, fields, of_csv, record_at, unescaped};
use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::ops::Range;

/// The head, split at one delimiter.
struct Delimited<'a> {
    head: Head<'a>,
    delimiter: Option<u8>,
    /// The first records that are long enough to have a board.
    rows: Vec<Row<'a>>,
    /// Where a board has a field for each cell: the fields of each such board. The first holds them all, joined.
    boards_of_cells: Vec<Range<usize>>,
    is_start_in_doubt: bool,
}

struct Row<'a> {
    line: Line<'a>,
    values: Vec<Cow<'a, [u8]>>,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, delimiter: Option<u8>) -> Self {
        let values = fields(line.text, delimiter).map(|field| line.text[content(line.text, field)].into());
        Self { line, values: values.collect() }
    }

    fn names(&self) -> Vec<String> {
        self.values.iter().map(|name| String::from_utf8_lossy(&unescaped(name)).into_owned()).collect()
    }

    /// Whether it is `0,1,2,…`, as a data frame calls columns that have no names.
    fn counts_columns(&self) -> bool {
        let numbers = self.values.iter().skip_while(|value| value.is_empty());
        numbers.clone().count() > 1
            && numbers.enumerate().all(|(index, value)| **value == *index.to_string().as_bytes())
    }

    /// Whether its commas may be those of a sentence.
    fn is_prose(&self) -> bool {
        self.line.text.windows(2).any(|pair| matches!(pair, b", " | b"; " | b": "))
    }
}

/// The head's records, but for empty lines, drawn lines and comments. An id or a header may start with `#`.
fn records(head: Head<'_>, delimiter: Option<u8>) -> impl Iterator<Item = Line<'_>> {
    let at = move |start| record_at(head.text, start, delimiter, head.at_end);
    let has_hash = move |line: &[u8]| {
        matches!(*line, [b'#', next, ..] if next != b' ') && of_csv(delimiter).is_some_and(|it| line.contains(&it))
    };
    std::iter::successors(at(0), move |line| at(line.next)).filter(move |line| {
        (!is_comment(line.text) || has_hash(line.text)) && empty_or_rule(&fold(line.text)).is_none()
    })
}

impl<'a> Delimited<'a> {
    fn new(head: Head<'a>, delimiter: Option<u8>) -> Self {
        let rows = records(head, delimiter).filter(|line| line.text.len() >= 16).take(1000);
        let rows = rows.map(|line| Row::new(line, delimiter)).collect();
        let mut split = Self { head, delimiter, rows, boards_of_cells: Vec::new(), is_start_in_doubt: false };
        split.join_cells();
        split
    }

    fn values(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.rows.iter().flat_map(|row| &row.values).map(|value| &value[..])
    }

    fn has_line_breaks(&self) -> bool {
        self.rows.iter().any(|row| memchr::memchr2(b'\n', b'\r', row.line.text).is_some())
    }

    /// Finds the boards that have a field for each cell, and joins each into its first field.
    fn join_cells(&mut self) {
        let numbers = Notation::new(25, Spelling::Numbers, b'0');
        let is_cell = |value: &Cow<'_, [u8]>| {
            value.len() < 2
                || (value.len() < 5
                    && !value.iter().any(|it| b"[](){}".contains(it))
                    && numbers.field_cell(value).is_some())
        };
        let is_cells = |row: &&Row<'_>| {
            row.values.len() >= 16
                && 4 * row.values.iter().filter(|it| is_cell(it)).count() > 3 * row.values.len()
                && !row.counts_columns()
        };
        let width = most_common(self.rows.iter().filter(is_cells).map(|row| row.values.len()));
        let rows: Vec<&Row<'_>> = self.rows.iter().filter(is_cells).filter(|row| row.values.len() == width).collect();
        let is_column =
            |column: &usize| 4 * rows.iter().filter(|row| is_cell(&row.values[*column])).count() > 3 * rows.len();
        let columns: Vec<usize> = (0..width).filter(is_column).collect();
        let Some(mut run) = columns.chunk_by(|one, next| one + 1 == *next).max_by_key(|run| run.len()) else { return };
        let fits = |len: usize| {
            let sides =
                Rules::SIDES.into_iter().rev().filter(|&side| self.head.options.side.is_none_or(|it| it == side));
            let shapes = sides.flat_map(|side| [(side * side, 1), (side * side, 2)]);
            shapes
                .filter(|&(area, count)| (area * count..area * count + 4).contains(&len))
                .max_by_key(|&(area, count)| area * count)
        };
        // A line of nothing but spaced cells is a board as it is.
        let is_one_board = |&(area, _): &(usize, usize)| self.delimiter == Some(b' ') && area == width;
        let Some((area, count)) = fits(run.len()).filter(|it| !is_one_board(it)) else { return };
        if run.len() > area * count
            && rows.iter().all(|row| row.values[width - 1].is_empty())
            && run.ends_with(&[width - 1])
        {
            run = &run[..run.len() - 1];
        }
        // An index or a level may stand beside the cells. Then names, or else the clashes, show where those start.
        let starts = run[0]..=run[0] + run.len() - area * count;
        let header = self.rows.iter().take_while(|row| !is_cells(row)).find(|row| row.values.len() == width);
        let merit = |start: usize| {
            let boards: Vec<Vec<u8>> = rows.iter().map(|row| joined(&row.values[start..start + area])).collect();
            let letters = |name: &Cow<'_, [u8]>| {
                (name.is_empty(), name.iter().copied().filter(|it| !it.is_ascii_digit()).collect::<Vec<_>>())
            };
            let are_named_alike = header.is_some_and(|it| {
                it.values[start..start + area].windows(2).all(|two| letters(&two[0]) == letters(&two[1]))
            });
            let Some((notation, tally)) = elect(boards.iter().map(|it| &it[..]), self.head.options) else {
                return (false, 0, 0);
            };
            let (rules, mut cells) = (Rules::classic(notation.side).unwrap_or_default(), notation.new_board());
            let obey = boards
                .iter()
                .filter(|it| notation.try_read(it, &mut cells) && cells.len() == area && rules.clash(&cells).is_none());
            (are_named_alike, tally.points, obey.count())
        };
        let names = header.map(Row::names).unwrap_or_default();
        let chosen = self.head.options.column.as_ref().and_then(|column| index_of(column, &names));
        let chosen =
            chosen.into_iter().flat_map(|it| [Some(it), it.checked_sub(area)]).flatten().find(|it| starts.contains(it));
        let mut merits: Vec<_> =
            starts.filter(|&it| chosen.is_none_or(|chosen| chosen == it)).map(|it| (merit(it), it)).collect();
        merits.sort();
        let Some(&(best, start)) = merits.last().filter(|((_, points, _), _)| *points > 0) else { return };
        self.is_start_in_doubt = merits.iter().filter(|(merit, _)| *merit == best).count() > 1;
        self.boards_of_cells = (0..count).map(|board| start + board * area..start + (board + 1) * area).collect();
        for row in self.rows.iter_mut().filter(|row| row.values.len() == width) {
            for board in &self.boards_of_cells {
                let cells = joined(&row.values[board.clone()]);
                row.values[board.clone()].fill(Cow::default());
                row.values[board.start] = cells.into();
            }
        }
    }

    /// The line that names the fields. It stands above `first`, the first row with a board.
    fn header(&self, first: Option<&Row<'_>>, width: usize, notation: &Notation) -> Option<Row<'a>> {
        let is_csv = of_csv(self.delimiter).is_some();
        let above =
            records(self.head, self.delimiter).take_while(|line| first.is_none_or(|it| line.start < it.line.start));
        let above = above.take(100).map(|line| Row::new(line, self.delimiter));
        let above: Vec<Row<'a>> =
            above.take_while(|row| !row.values.iter().any(|it| notation.looks_like_board(it))).collect();
        let is_known = |name: &String| {
            let is_chosen =
                matches!(&self.head.options.column, Some(Column::Name(it)) if it.eq_ignore_ascii_case(name));
            let is_usual = ["board", "grid", "sudoku"].contains(&&name.to_lowercase()[..]);
            is_chosen || is_usual || matches!(Role::of(name), Role::Puzzle | Role::Solution)
        };
        let names_board = |row: &Row<'_>| match &row.names()[..] {
            // These are as likely to be titles.
            [name] => self.delimiter.is_none() && is_known(name) && name != "Sudoku" && name != "Puzzles",
            names if !is_csv && names.iter().any(|name| name == "Sudoku") => false,
            names => names.iter().any(is_known) && (names.len() == width || (is_csv && !row.is_prose())),
        };
        let fits = |row: &Row<'_>| {
            let Some(first) = first.filter(|_| is_csv && width > 1 && row.values.len() >= width) else { return false };
            let is_name = |(name, value): (&Cow<'_, [u8]>, &Cow<'_, [u8]>)| match value.len() >= notation.area() {
                true => name.iter().any(|it| it.is_ascii_alphabetic() || !it.is_ascii()) && !is_placeholder(name),
                false => !is_number(name),
            };
            let has_names = row.values.iter().filter(|name| !name.is_empty()).count() > 1 || row.values[0].is_empty();
            row.counts_columns()
                || (has_names
                    && (!row.is_prose() || first.is_prose())
                    && row.values.iter().zip(&first.values).all(is_name))
        };
        let index = above.iter().rposition(names_board).or_else(|| above.iter().position(fits))?;
        above.into_iter().nth(index)
    }

    /// Where the first record starts in a table that has no header.
    fn first_record(&self, width: usize, notation: &Notation) -> usize {
        let is_title = |row: &Row<'_>| {
            let is_like_records = width > 1 && row.values.len() == width && self.delimiter != Some(b' ');
            let is_padded = row.values.iter().skip(1).all(|value| value.is_empty()) && !is_number(&row.values[0]);
            let mut words = row.line.text.split(|byte| DELIMITERS.contains(byte)).chain([row.line.text]);
            (is_comment(row.line.text) || is_caption(&fold(row.line.text)))
                && !words.any(|word| notation.looks_like_board(word))
                && (!is_like_records || is_padded || row.is_prose())
        };
        let mut rows = records(self.head, self.delimiter).map(|line| Row::new(line, self.delimiter));
        rows.find(|row| !is_title(row)).map_or(self.head.text.len(), |row| row.line.start)
    }

    /// The first row with a board, and how many fields most such rows have.
    fn shape(&self, access: Access, notation: &Notation) -> (Option<&Row<'a>>, usize) {
        let mut board = notation.new_board();
        let mut has_board = |row: &&Row<'_>| row.values.iter().any(|it| access.count(it, notation, &mut board) > 0);
        let rows: Vec<&Row<'a>> = self.rows.iter().filter(&mut has_board).take(32).collect();
        (rows.first().copied(), most_common(rows.iter().map(|row| row.values.len())))
    }

    fn plan(&self, access: Access, notation: &Notation) -> Result<Plan, Refusal> {
        let (options, (first, width)) = (self.head.options, self.shape(access, notation));
        if self.is_start_in_doubt {
            return Err(Refusal::CellsInDoubt(width));
        }
        let header = self.header(first, width, notation);
        let body = match &header {
            Some(header) => header.line.next,
            None => self.first_record(width, notation).min(first.map_or(usize::MAX, |row| row.line.start)),
        };
        let names = header.as_ref().map(Row::names).unwrap_or_default();
        if self.boards_of_cells.iter().any(|board| !are_in_order(names.get(board.clone()).unwrap_or_default())) {
            return Err(Refusal::CellsOutOfOrder);
        }
        let samples = self.samples(&names, body);
        let missing = |column: &Column| Refusal::NoSuchColumn(column.clone(), names.clone());
        let find =
            |column| index_of(column, &names).filter(|&index| index < samples.len()).ok_or_else(|| missing(column));
        let chosen = options.column.as_ref().map(find).transpose()?;
        let (mut places, description) = choose(&samples, chosen, notation, options)?;
        for place in places.solution.iter_mut().chain([&mut places.puzzle]) {
            if self.boards_of_cells.iter().any(|board| board.start == place.column) {
                place.access = Access::Cells;
            }
        }
        let mut titles = Titles::default();
        lines(&self.head.text[..body], 0).filter(|line| !is_comment(line.text)).for_each(|line| titles.add(line.text));
        let ends_with_delimiter = |row: &Row<'_>| self.delimiter.is_some_and(|it| row.line.text.last() == Some(&it));
        let is_hodoku = self.delimiter == Some(b':')
            && places.puzzle.column == 3
            && first.is_some_and(|it| it.values[0].is_empty());
        let table = Table {
            delimiter: self.delimiter,
            width: header.as_ref().map_or(width.max(1), |header| header.values.len()),
            has_trailing_delimiter: match &header {
                Some(header) => ends_with_delimiter(header),
                None => self.rows.iter().filter(|row| row.line.start >= body).all(ends_with_delimiter),
            },
            header: header.map(|row| Header { text: row.line.text.to_vec(), names, start: row.line.start as u64 }),
            is_appended_to: options.appends,
            struck: (is_hodoku && chosen.is_none()).then_some(4),
            places,
            titles,
            ..Table::default()
        };
        let has_fields = table.delimiter.is_some() || table.header.is_some();
        let mut plan = Plan::new(Form::Table(table), notation.clone());
        let Description { form, boards, .. } = plan.description;
        let puzzle = description.puzzle.clone().filter(|_| has_fields);
        (plan.description, plan.body) = (Description { form, boards, puzzle, ..description }, body as u64);
        Ok(plan)
    }

    fn samples(&self, names: &[String], body: usize) -> Vec<Sample<'_>> {
        let rows = || self.rows.iter().filter(|row| row.line.start >= body);
        let width = rows().map(|row| row.values.len()).max().unwrap_or(1).min(2000).max(names.len());
        let sample = |index: usize| {
            let name = names.get(index).cloned().unwrap_or_default();
            let number = Column::Number(NonZeroUsize::MIN.saturating_add(index));
            let values =
                rows().enumerate().filter_map(|(record, row)| Some((record, Cow::from(&row.values.get(index)?[..]))));
            let values = values.filter(|(_, value)| !value.is_empty()).collect();
            Sample {
                column: if name.is_empty() { number } else { Column::Name(name.clone()) },
                name,
                values,
                has_fields: false,
            }
        };
        (0..width).map(sample).collect()
    }

    /// Whether the records have this delimiter, or their header has, so that it is no accident of a title.
    fn has_fields(&self, access: Access, notation: &Notation) -> bool {
        let (first, width) = self.shape(access, notation);
        self.delimiter.is_none() || width > 1 || self.header(first, width, notation).is_some()
    }
}

/// A board's fields as one text.
fn joined(cells: &[Cow<'_, [u8]>]) -> Vec<u8> {
    cells.iter().map(|cell| if cell.is_empty() { &b"0"[..] } else { cell }).collect::<Vec<_>>().join(&b',')
}

/// Whether the numbers in the names of cells rise, as they don't where the names were sorted as text.
fn are_in_order(names: &[String]) -> bool {
    let numbers = |name: &String| -> Vec<u32> {
        name.split(|it: char| !it.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect()
    };
    let has_row_letters = names.windows(2).any(|two| two[0].chars().next() != two[1].chars().next())
        && names.iter().all(|it| it.starts_with(char::is_alphabetic));
    has_row_letters || names.iter().map(numbers).is_sorted()
}

/// The splits to try, in order of preference. Colons and spaces are in so many other things that they come last.
fn splits(head: Head<'_>) -> Vec<Delimited<'_>> {
    let delimiters = [Some(b','), Some(b';'), Some(b'\t'), Some(b'|'), None, Some(b':'), Some(b' ')];
    // A quoted grid needs no delimiter to have line breaks.
    let is_used = |it: u8| memchr::memchr(it, head.text).is_some() || (it == b',' && head.text.contains(&b'"'));
    delimiters
        .into_iter()
        .filter(|it| it.is_none_or(is_used))
        .map(|delimiter| Delimited::new(head, delimiter))
        .collect()
}

pub(super) fn propose(head: Head<'_>) -> Option<Proposal> {
    let splits = splits(head);
    // Where quoted fields have line breaks, the file is CSV, whatever stands on the lines inside them.
    let rounds = [(true, Access::Whole), (true, Access::Answer), (false, Access::Whole), (false, Access::Answer)];
    rounds.into_iter().find_map(|(has_line_breaks, access)| {
        let results = splits.iter().filter(|split| !has_line_breaks || split.has_line_breaks()).filter_map(|split| {
            let (notation, tally) = match access {
                Access::Whole => elect(split.values(), head.options)?,
                _ if split.delimiter.is_some() && of_csv(split.delimiter).is_none() => return None,
                _ => elect_inside(split.values(), head.options)?,
            };
            let has_fields = split.has_fields(access, &notation);
            // A comma in a sentence parts no fields.
            let is_named = || {
                let (first, width) = split.shape(access, &notation);
                split.header(first, width, &notation).is_some()
            };
            let is_preferred = has_fields && (access == Access::Whole || split.delimiter.is_none() || is_named());
            Some((split, notation, tally, is_preferred))
        });
        let (split, notation, tally, _) =
            results.rev().max_by_key(|(_, it, tally, is_preferred)| (tally.points * it.area(), *is_preferred))?;
        Some(Proposal { is_sure: has_line_breaks, ..Proposal::new(tally, &notation, split.plan(access, &notation)) })
    })
}

/// The plan in which each line is one record, an empty one too.
pub(super) fn each_line(head: Head<'_>) -> Proposal {
    let values = || lines(head.text, 0).take(1000).map(|line| trim(line.text));
    let inside = || elect_inside(values(), head.options).filter(|_| head.options.checks_answers);
    let found = elect(values(), head.options).or_else(inside);
    let (notation, tally) = found.unwrap_or_else(|| (usual_notation(head.options), Tally::default()));
    let mut table = Table { width: 1, is_each_line: true, ..Table::default() };
    table.places.puzzle =
        Place { column: 0, access: if head.options.checks_answers { Access::Answer } else { Access::Whole } };
    let plan = match head.options.column {
        Some(_) => Err(Refusal::ColumnWithoutFields),
        None => Ok(Plan::new(Form::Table(table), notation.clone())),
    };
    Proposal { is_sure: true, ..Proposal::new(tally, &notation, plan) }
}

/// The plan for a head without an intact board: by its header if it has one, and else for bare lines.
pub(super) fn without_boards(head: Head<'_>) -> Result<Plan, Refusal> {
    let (splits, notation) = (splits(head), usual_notation(head.options));
    let has_header = |split: &&Delimited<'_>| split.header(None, 0, &notation).is_some();
    let bare = splits.iter().find(|split| split.delimiter.is_none());
    splits.iter().find(has_header).or(bare).ok_or(Refusal::NoRecord)?.plan(Access::Whole, &notation)
}

/// How much of `text` is whole records under each delimiter of CSV, at the least.
fn closed_len(text: &[u8]) -> usize {
    let has_quote = memchr::memchr(b'"', text).is_some();
    let cuts = DELIMITERS[..4].iter().filter(|_| has_quote).map(|&delimiter| table::cut(text, Some(delimiter)));
    cuts.min().unwrap_or(text.len())
}

/// Whether `text`, which is whole lines, may end inside a quoted field.
pub(super) fn has_open_quote(text: &[u8]) -> bool {
    closed_len(text) < text.len() && !trim(text).starts_with(b"{")
}

/// Whether such a field takes most of it.
pub(super) fn has_long_quote(text: &[u8]) -> bool {
    2 * closed_len(text) < text.len()
}
