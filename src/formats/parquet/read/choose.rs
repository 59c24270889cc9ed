//! Which leaves hold the puzzles and their solutions. The rules are those for a CSV's fields.

use parquet::basic::ConvertedType;
use parquet::file::metadata::ParquetMetaData;
use parquet::schema::types::SchemaDescriptor;

use super::cursor::Cursor;
use crate::formats::column::{self, Candidate, Column, Role};
use crate::formats::error::{Error, ErrorKind};
use crate::formats::parquet::boards::may_hold_boards;
use crate::formats::parquet::failure::unsupported;
use crate::formats::parquet::leaf::Leaf;
use crate::formats::shared_file::SharedFile;
use crate::formats::text::cells::{count_blanks, is_board_like};
use crate::formats::text::input::InputOptions;

/// How many rows are looked at. More would outlast a longer run of nulls at the top, and delay the start.
const SAMPLE: u64 = 1024;

/// Of a column with large values, such as pictures, only the rows in this many bytes are looked at.
const SAMPLE_LEN: u64 = 1 << 20;

const EXPECTED: &str = "a board is a string of 81 cells, or a list of 81 or of 9 × 9 integers";

/// The leaves that records are read from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) puzzle: usize,
    pub(crate) solution: Option<usize>,
    /// All leaves that were seen to hold boards.
    pub(crate) boards: Vec<usize>,
}

/// A leaf whose type fits boards, and what its first rows hold.
struct Sampled {
    leaf: usize,
    role: Role,
    /// The usual number of blanks in its boards, damaged ones too, if it has any.
    blanks: Option<usize>,
    has_values: bool,
}

impl Sampled {
    fn candidate(&self) -> Candidate {
        Candidate { role: self.role, blanks: self.blanks.unwrap_or(0) }
    }

    /// Whether its name or its blanks show that it holds puzzles, not finished boards.
    fn holds_puzzles(&self) -> bool {
        self.role == Role::Puzzle || self.candidate().is_open()
    }
}

pub(super) fn choose(file: &SharedFile, metadata: &ParquetMetaData, options: &InputOptions) -> Result<Choice, Error> {
    let (schema, wanted) = (metadata.file_metadata().schema_descr(), options.column.as_ref());
    let leaves = (0..schema.num_columns()).filter(|&leaf| may_hold_boards(&schema.column(leaf)));
    let all: Vec<Sampled> = leaves.map(|leaf| sample(file, metadata, leaf)).collect::<Result<_, _>>()?;
    let mut found: Vec<&Sampled> = all.iter().filter(|it| it.blanks.is_some()).collect();
    let boards = found.iter().map(|it| it.leaf).collect();
    // A column named `puzzle` that holds no board has lost them, unless another column has puzzles: then it is an id.
    if !found.iter().any(|it| it.candidate().is_open()) {
        found.extend(all.iter().find(|it| it.role == Role::Puzzle && it.blanks.is_none()));
    }
    let chosen = match wanted {
        Some(wanted) => {
            let fits = |it: &&Sampled| {
                it.blanks.is_some() || !it.has_values || it.role == Role::Puzzle || options.column_is_board
            };
            let leaves = leaves_called(schema, wanted);
            let it = all.iter().filter(fits).find(|it| leaves.contains(&it.leaf));
            let it = it.ok_or_else(|| no_such_column(schema, wanted))?;
            let guess = column::puzzle(found.iter().map(|it| it.candidate())).map(|guess| found[guess]);
            if options.column_is_board && !guess.is_some_and(|guess| guess.leaf == it.leaf && it.holds_puzzles()) {
                let puzzle = guess.filter(|guess| guess.holds_puzzles()).map(|guess| guess.leaf);
                return Ok(Choice { puzzle: puzzle.unwrap_or(it.leaf), solution: puzzle.map(|_| it.leaf), boards });
            }
            found.retain(|other| other.leaf != it.leaf);
            found.push(it);
            found.len() - 1
        }
        None => match column::puzzle(found.iter().map(|it| it.candidate())) {
            Some(chosen) => chosen,
            None if metadata.file_metadata().num_rows() == 0 => return Ok(Choice::default()),
            None => {
                found.extend(all.iter().find(|it| all.len() == 1 && !it.has_values));
                found.first().map(|_| 0).ok_or_else(|| no_boards(schema))?
            }
        },
    };
    let puzzle = found[chosen].leaf;
    if wanted.is_none() && !found[chosen].holds_puzzles() {
        refuse_mangled_puzzles(schema, found[chosen].role)?;
    }
    // Where the first solutions are missing, their column's name still tells their place.
    let named =
        all.iter().find(|it| it.role == Role::Solution && it.leaf != puzzle && (it.blanks.is_some() || !it.has_values));
    let solution =
        named.or_else(|| column::solution(found.iter().map(|it| it.candidate()), chosen).map(|it| found[it]));
    Ok(Choice { puzzle, solution: solution.map(|it| it.leaf), boards })
}

/// Solutions must not be taken for the puzzles just because those are in a type that we don't read.
fn refuse_mangled_puzzles(schema: &SchemaDescriptor, chosen: Role) -> Result<(), Error> {
    match (0..schema.num_columns()).find(|&leaf| role_of(schema, leaf) == Role::Puzzle) {
        Some(leaf) if chosen == Role::Solution => Err(unsupported(format!(
            "the column {:?} has a type that holds no boards: {EXPECTED}; or choose another with --column",
            name_of(schema, leaf)
        ))),
        _ => Ok(()),
    }
}

fn sample(file: &SharedFile, metadata: &ParquetMetaData, leaf: usize) -> Result<Sampled, Error> {
    let (mut blanks, mut has_values, mut left) = (Vec::new(), false, SAMPLE);
    for group in metadata.row_groups().iter().filter(|group| group.num_rows() > 0) {
        let mut cursor = Cursor::new(file, group, leaf)?;
        left = left.min((SAMPLE_LEN / cursor.row_len(0)?.max(1)).max(1));
        let end = cursor.reach(0..left.min(group.num_rows() as u64))?;
        let rows = cursor.slice(0..end).decode()?;
        blanks.extend((0..rows.rows()).filter_map(|row| blanks_in(&rows, row)));
        has_values |= (0..rows.rows()).any(|row| !rows.values_of(row).is_empty());
        left -= end;
        if left == 0 {
            break;
        }
    }
    blanks.sort_unstable();
    let role = role_of(metadata.file_metadata().schema_descr(), leaf);
    Ok(Sampled { leaf, role, blanks: blanks.get(blanks.len() / 2).copied(), has_values })
}

/// How many blanks a row's board has, if it holds one, whole or damaged.
fn blanks_in(leaf: &Leaf, row: usize) -> Option<usize> {
    match (leaf.board(row), leaf.text(row)) {
        (Ok(board), _) => Some(81 - board.clues()),
        // A longer text that quotes a board is a prompt, or pencil marks.
        (Err(_), Some(text)) => (text.len() < 90 && is_board_like(text)).then(|| count_blanks(text)),
        (Err(_), None) => (leaf.entries_of(row).len() == 81).then_some(0),
    }
}

/// A leaf's name, such as `puzzle`, or `info.puzzle` in a struct. The nodes that make up a list are left out.
pub(super) fn name_of(schema: &SchemaDescriptor, leaf: usize) -> String {
    let column = schema.column(leaf);
    let (mut node, mut names) = (schema.root_schema(), Vec::new());
    for name in column.path().parts() {
        if node.get_basic_info().converted_type() == ConvertedType::LIST {
            break;
        }
        names.push(name.as_str());
        match node.is_group().then(|| node.get_fields().iter().find(|child| child.name() == name)).flatten() {
            Some(child) => node = child,
            None => break,
        }
    }
    names.join(".")
}

fn role_of(schema: &SchemaDescriptor, leaf: usize) -> Role {
    Role::of(name_of(schema, leaf).rsplit('.').next().unwrap_or_default())
}

/// The leaves that `--column` may mean. A name in the right case comes before one in another.
fn leaves_called(schema: &SchemaDescriptor, wanted: &Column) -> Vec<usize> {
    let all = |fits: &dyn Fn(usize) -> bool| (0..schema.num_columns()).filter(|&leaf| fits(leaf)).collect::<Vec<_>>();
    match wanted {
        Column::Number(number) => all(&|leaf| schema.get_column_root_idx(leaf) + 1 == number.get()),
        Column::Name(name) => Some(all(&|leaf| name_of(schema, leaf) == *name))
            .filter(|exact| !exact.is_empty())
            .unwrap_or_else(|| all(&|leaf| name_of(schema, leaf).eq_ignore_ascii_case(name))),
    }
}

fn names(schema: &SchemaDescriptor) -> String {
    const SHOWN: usize = 20;
    let names: Vec<String> = (0..schema.num_columns().min(SHOWN)).map(|leaf| name_of(schema, leaf)).collect();
    format!("{names:?}{}", if schema.num_columns() > SHOWN { " and more" } else { "" })
}

fn no_such_column(schema: &SchemaDescriptor, wanted: &Column) -> Error {
    let cause = format!("--column {wanted} is no field with a puzzle: the fields are {}", names(schema));
    Error::new(ErrorKind::Request, cause)
}

fn no_boards(schema: &SchemaDescriptor) -> Error {
    let way_out = if schema.num_columns() >= 81 { "; a column for each cell is read from CSV only" } else { "" };
    unsupported(format!("no puzzle found in the columns {}: {EXPECTED}{way_out}", names(schema)))
}
