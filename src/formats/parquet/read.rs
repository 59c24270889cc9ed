//! From a file's rows to records.
//!
//! A chunk whose boards are all plain is read straight from its arrays. Any other is spelt as JSON Lines for the plan.

use super::file::{GroupReader, ParquetFile, Projection, damaged, unsupported};
use super::plan::{TablePlan, is_called, places, write_lines};
use super::types::{Columns, Notes, StoredColumn};
use super::values::{self, NumberLists};
use crate::Rules;
use crate::formats::characters::decode;
use crate::formats::column::{Column, Role, is_true_in_any_disguise};
use crate::formats::damage::Damage;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::fields::{FieldValue, OwnField, Pick, fit};
use crate::formats::input::{
    Chunk, Description, Heading, Input, InputOptions, Position, Progress, Visit, differing_columns,
};
use crate::formats::part::Part;
use crate::formats::records::{Extent, Records};
use crate::formats::rows::{RowShare, SharedFile};
use crate::formats::text::Notation;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, Int64Array, RecordBatch, StringViewArray, UInt32Array};
use arrow_schema::{DataType, FieldRef, Fields, Schema};
use arrow_select::take::take_record_batch;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many readers may decode one row group for its shards. Each decodes all of it.
const READERS_OF_A_GROUP: usize = 3;

/// An open file, or a share of its rows.
pub(crate) struct ParquetInput {
    file: Arc<OpenFile>,
    share: RowShare,
    reader: Option<GroupReader>,
    /// Those of the chunks' columns. A range index of pandas is the last, if it is kept.
    fields: Fields,
    names: Vec<String>,
    /// About how many bytes a row of the last chunk would take as text.
    row_len: u64,
}

/// What all shares and chunks of one file have in common.
struct OpenFile {
    name: String,
    file: ParquetFile,
    columns: Columns,
    options: InputOptions,
    plan: TablePlan,
    /// The columns that are decoded.
    decoded: Vec<usize>,
    projection: Projection,
    /// Readers that stopped where a share ended, for a later share to go on with.
    idle: Mutex<Vec<GroupReader>>,
}

impl OpenFile {
    fn idle(&self) -> MutexGuard<'_, Vec<GroupReader>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ParquetInput {
    /// Reads the footer, and chooses the columns by their names and their first rows.
    pub(in crate::formats) fn open(name: &str, file: SharedFile, options: &InputOptions) -> Result<Self, Error> {
        let (size, file) = (file.len(), ParquetFile::open(file)?);
        let columns = Columns::of(&file)?;
        let options = InputOptions { solutions: options.solutions || options.fields, ..options.clone() };
        let plan = TablePlan::choose(&file, &columns, &options)?;
        let decoded: Vec<usize> = if options.fields { (0..plan.roles.len()).collect() } else { plan.columns.clone() };
        let share = RowShare::new(file.rows(), Some(size), options.part);
        let (name, projection, idle) = (name.into(), columns.projection(&decoded)?, Mutex::default());
        let file = OpenFile { name, file, columns, options, plan, decoded, projection, idle };
        let mut table =
            Self { file: file.into(), share, reader: None, fields: Fields::empty(), names: Vec::new(), row_len: 82 };
        table.keep_index(table.file.columns.index.as_ref().is_some_and(|index| index.is_informative()));
        Ok(table)
    }

    fn keep_index(&mut self, is_kept: bool) {
        let OpenFile { columns, decoded, options, .. } = &*self.file;
        let index = || columns.index.iter().filter(|_| is_kept).map(|index| &index.field);
        let decoded = decoded.iter().map(|&column| &columns.fields[column]);
        self.fields = decoded.chain(index().filter(|_| options.fields)).cloned().collect();
        self.names = columns.fields.iter().chain(index()).map(|field| field.name().clone()).collect();
    }

    /// Another share of the same file. It goes on with a reader that an earlier share has left, if there is one.
    pub(crate) fn part(&self, part: Part) -> Self {
        let (file, share) = (Arc::clone(&self.file), self.share.of_part(part));
        Self {
            file,
            share,
            reader: None,
            fields: self.fields.clone(),
            names: self.names.clone(),
            row_len: self.row_len,
        }
    }

    /// How many of so many shards may be read at once.
    pub(crate) fn shards_at_once(&self, shards: u64) -> usize {
        let groups = self.file.file.metadata.num_row_groups();
        if shards > (READERS_OF_A_GROUP * groups) as u64 { READERS_OF_A_GROUP } else { usize::MAX }
    }

    /// The columns of its chunks, each with what it holds and how the file stores it.
    pub(in crate::formats) fn columns(&self) -> impl Iterator<Item = (&FieldRef, Role, StoredColumn)> {
        let OpenFile { file, columns, plan, decoded, .. } = &*self.file;
        self.fields.iter().enumerate().map(move |(place, field)| match decoded.get(place) {
            Some(&column) => (field, plan.roles[column], columns.stored(column, file)),
            None => (field, Role::Unknown, StoredColumn::default()),
        })
    }

    pub(in crate::formats) fn notes(&self) -> Notes {
        let notes = self.file.columns.notes.clone();
        self.fields.get(self.file.decoded.len()).map_or(notes.clone(), |index| notes.with_index(index.name()))
    }

    /// A reader that stands at `row`.
    fn reader_at(&mut self, row: u64) -> Result<&mut GroupReader, Error> {
        let mut reader = match self.reader.take().filter(|reader| reader.left.contains(&row)) {
            Some(own) => own,
            None => {
                let mut idle = self.file.idle();
                idle.sort_by_key(|reader| reader.left.start);
                let nearest = idle.iter().rposition(|reader| reader.left.contains(&row)).map(|it| idle.remove(it));
                // Shares are taken in ascending order, so a reader of an earlier row group is of no more use.
                idle.retain(|reader| reader.left.end > row);
                drop(idle);
                nearest.map_or_else(|| self.file.file.read_from(row, &self.file.projection), Ok)?
            }
        };
        while reader.left.start < row {
            reader.take(row - reader.left.start)?;
        }
        Ok(self.reader.insert(reader))
    }

    fn take_rows(&mut self, target: u64) -> Result<ParquetChunk, Error> {
        let left = self.share.left();
        let stored_len = self.file.file.row_len(self.file.projection.leaves.iter().copied(), left.start);
        let reader = self.reader_at(left.start)?;
        // A string that the file stores once, in a dictionary, takes its room in every row of text.
        let next = reader.peek()?;
        let strings = next.columns().iter().filter_map(|array| array.as_string_view_opt());
        let text_len = strings.flat_map(StringViewArray::lengths).map(u64::from).sum::<u64>() / next.num_rows() as u64;
        let row_len = stored_len.max(text_len).clamp(82, 1 << 20);
        let mut arrays = reader.take((target / row_len).clamp(1, left.end - left.start))?.columns().to_vec();
        let rows = left.start..reader.left.start;
        if let Some(index) = self.file.columns.index.as_ref().filter(|_| self.fields.len() > arrays.len()) {
            let labels = rows.clone().map(|row| index.start.wrapping_add(index.step.wrapping_mul(row as i64)));
            arrays.push(Arc::new(Int64Array::from_iter_values(labels)));
        }
        let batch = RecordBatch::try_new(Arc::new(Schema::new(self.fields.clone())), arrays).map_err(damaged)?;
        self.share.advance(rows.end - rows.start);
        self.row_len = row_len;
        if self.share.left().is_empty() {
            self.file.idle().extend(self.reader.take().filter(|reader| !reader.left.is_empty()));
        }
        let len = batch.num_rows() * row_len as usize;
        Ok(ParquetChunk { file: Arc::clone(&self.file), batch, start: rows.start, len })
    }
}

impl Input for ParquetInput {
    fn name(&self) -> &str {
        &self.file.name
    }

    fn description(&self) -> Description {
        self.file.plan.description.clone()
    }

    fn field_names(&self) -> &[String] {
        &self.names
    }

    fn has_solutions(&self) -> bool {
        self.file.plan.description.solution.is_some()
    }

    fn next_chunk(&mut self, target: usize, _: &dyn Fn() -> bool) -> Result<Option<Box<dyn Chunk>>, Error> {
        if self.share.left().is_empty() {
            return Ok(None);
        }
        Ok(Some(Box::new(self.take_rows(target as u64).map_err(|error| error.in_file(self.name()))?)))
    }

    fn progress(&self) -> Progress {
        self.share.progress(self.row_len)
    }

    fn has_records_before(&self) -> bool {
        self.share.has_rows_before()
    }

    fn heading(&self) -> Heading {
        Heading::Columns(self.fields.clone())
    }

    fn follow(&mut self, first: &mut Heading) -> Result<(), Error> {
        let Heading::Columns(first) = first else { return Err(differing_columns()) };
        // An index without a name is a column only where the first input made it one.
        if self.file.columns.index.as_ref().is_some_and(|index| !index.has_name()) {
            self.keep_index(first.len() > self.file.decoded.len());
        }
        let [first, own] = [&*first, &self.fields].map(|fields| DataType::Struct(fields.clone()));
        let is_alike = super::are_alike(&first, &own) || super::are_alike(&own, &first);
        if is_alike { Ok(()) } else { Err(differing_columns()) }
    }
}

/// Rows of one row group.
pub(crate) struct ParquetChunk {
    file: Arc<OpenFile>,
    batch: RecordBatch,
    /// How many rows of the file come before them.
    start: u64,
    len: usize,
}

/// A column whose boards can be read without the plan.
enum PlainBoards<'a> {
    /// Says whether they are 9×9 boards, in which a digit is itself and a dot is a blank.
    Strings(&'a StringViewArray, &'a Notation, bool),
    Lists(NumberLists<'a>),
}

impl PlainBoards<'_> {
    /// A row's board, which is put in `cells`. `None` if the plan must read it.
    #[inline(always)]
    fn read<'c>(&self, row: usize, side: usize, cells: &'c mut [u8]) -> Option<Result<&'c [u8], Damage>> {
        match self {
            Self::Strings(strings, ..) if strings.is_null(row) => return Some(Err(Damage::Null)),
            Self::Strings(strings, notation, are_digits) => {
                let text = strings.value(row).as_bytes();
                match text.try_into().ok().filter(|_| *are_digits).and_then(|text| decode::<81>(text, b'.')) {
                    Some(board) => cells[..81].copy_from_slice(&board),
                    None => notation.read(text, cells).ok()?,
                }
            }
            Self::Lists(lists) => return Some(lists.read(row, side, cells).map(|()| &*cells)),
        }
        Some(Ok(cells))
    }
}

impl ParquetChunk {
    fn role(&self, place: usize) -> Role {
        self.file.decoded.get(place).map_or(Role::Unknown, |&column| self.file.plan.roles[column])
    }

    fn plain_boards(&self, role: Role) -> Option<PlainBoards<'_>> {
        let (notation, side) = (self.file.plan.text.whole_notation(role)?, self.file.plan.description.boards.side());
        let array = self.batch.column((0..self.batch.num_columns()).find(|&place| self.role(place) == role)?);
        let strings = array.as_string_view_opt().map(|strings| PlainBoards::Strings(strings, notation, side == 9));
        strings.or_else(|| NumberLists::of(array).map(PlainBoards::Lists))
    }

    /// Reads rows by the plan.
    fn parse_as_text(&self, rows: &RecordBatch, records: &mut Records) {
        let mut text = Vec::new();
        write_lines(rows, &places(&self.file.plan.columns, &self.file.decoded), &mut text);
        self.file.plan.text.parse(&text, 0, records);
    }

    /// The rules of all the rows, if the columns that could name any have the same value in each.
    fn common_rules(&self, records: &mut Records) -> Option<Rules> {
        let places = places(&self.file.plan.columns, &self.file.decoded).into_iter();
        let others: Vec<_> = places.filter(|&it| !matches!(self.role(it), Role::Puzzle | Role::Solution)).collect();
        let is_constant = |array: &ArrayRef| *array.slice(1, array.len() - 1) == *array.slice(0, array.len() - 1);
        others.iter().all(|&place| is_constant(self.batch.column(place))).then_some(())?;
        self.parse_as_text(&self.batch.slice(0, 1), records);
        (others.is_empty() || records.damaged.is_empty()).then(|| records.rules(0).clone())
    }

    /// Reads the rows straight from the arrays. `None` unless all their boards are plain, and have the same rules.
    fn parse_plain(&self, records: &mut Records) -> Option<()> {
        let (boards, options) = (&self.file.plan.description.boards, &self.file.options);
        let (puzzles, side) = (self.plain_boards(Role::Puzzle).filter(|_| !boards.has_marks)?, boards.side());
        let wants_solutions = options.solutions && self.has_solutions();
        let solutions = if wants_solutions { Some(self.plain_boards(Role::Solution)?) } else { None };
        let rules = self.common_rules(records)?;
        records.reset(boards, 0, wants_solutions);
        records.set_rules(&rules);
        let (mut puzzle, mut solution) = (vec![0; side * side], vec![0; side * side]);
        options.backend.vectorised(
            #[inline(always)]
            || {
                for row in 0..self.batch.num_rows() {
                    let solution = match &solutions {
                        // A null solution is no damage: it is how a record without one is written.
                        Some(solutions) => (solutions.read(row, side, &mut solution)?)
                            .map_err(|damage| if damage == Damage::Null { Damage::Missing } else { damage }),
                        None => Err(Damage::Missing),
                    };
                    records.push_cells(Extent::new(row as u64, 0..0), puzzles.read(row, side, &mut puzzle)?, solution);
                }
                Some(())
            },
        )
    }

    /// The picked rows, with the boards that they are written with. `blank` is the one that the user chose, if any.
    pub(in crate::formats) fn picked(
        &self,
        records: &Records,
        picks: &[Pick<'_>],
        blank: Option<u8>,
    ) -> Result<RecordBatch, Error> {
        let rows = UInt32Array::from_iter_values(picks.iter().map(|pick| pick.record as u32));
        let batch = take_record_batch(&self.batch, &rows).map_err(unsupported)?;
        let Description { puzzle, solution, boards, .. } = &self.file.plan.description;
        let mut unchanged = picks.iter().filter(|pick| pick.change(blank).is_some()).count();
        if unchanged == 0 || boards.has_marks {
            return Ok(batch);
        }
        let change = &mut |name: &str, row: usize, old: &[u8]| {
            let new = picks[row].change(blank)?;
            if is_called(puzzle, name) {
                unchanged = unchanged.saturating_sub(1);
                Some(new.puzzle.to_vec())
            } else if is_called(solution, name) {
                Some(new.solution.unwrap_or(old).to_vec())
            } else {
                new.further(records.puzzle(picks[row].record), old).filter(|_| !is_true_in_any_disguise(name))
            }
        };
        let only_a_part = || {
            let cause = "a puzzle is only a part of its column's value, so no other can be put there: \
                         write the boards alone, with --format";
            Error::new(ErrorKind::Request, cause).in_file(&self.file.name)
        };
        let notation = self.file.plan.text.whole_notation(Role::Puzzle).ok_or_else(only_a_part)?;
        let columns = batch.schema_ref().fields().iter().zip(batch.columns());
        let arrays =
            columns.map(|(field, array)| values::with_boards((field.name(), array), (notation, blank), change));
        let arrays = arrays.collect::<Result<_, _>>().map_err(unsupported)?;
        if unchanged > 0 {
            return Err(only_a_part());
        }
        RecordBatch::try_new(batch.schema(), arrays).map_err(unsupported)
    }

    /// What each of the columns holds.
    pub(in crate::formats) fn roles(&self) -> impl Iterator<Item = Role> {
        (0..self.batch.num_columns()).map(|place| self.role(place))
    }
}

impl Chunk for ParquetChunk {
    fn len(&self) -> usize {
        self.len
    }

    fn has_solutions(&self) -> bool {
        self.file.plan.description.solution.is_some()
    }

    fn parse(&self, records: &mut Records) -> Result<(), Error> {
        if self.parse_plain(records).is_none() {
            self.parse_as_text(&self.batch, records);
            assert_eq!(records.len(), self.batch.num_rows(), "each line of JSON is a record");
        }
        records.lines = records.len() as u64;
        Ok(())
    }

    fn position(&self, _: &Records, record: usize, _: bool) -> Position {
        Position::Row(self.start + record as u64)
    }

    fn visit(
        &self,
        records: &Records,
        picks: &[Pick<'_>],
        blank: Option<u8>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let is_changed = picks.iter().any(|pick| pick.change(blank).is_some());
        let changed = is_changed.then(|| self.picked(records, picks, blank)).transpose()?;
        let (batch, mut buffer) = (changed.as_ref().unwrap_or(&self.batch), Vec::new());
        for (index, pick) in picks.iter().enumerate() {
            let row = if is_changed { index } else { pick.record };
            for ((field, array), role) in batch.schema_ref().fields().iter().zip(batch.columns()).zip(self.roles()) {
                let value = values::value(field, array, row, &mut buffer);
                visit(index, OwnField { name: Some(field.name()), value, role });
            }
        }
        Ok(())
    }

    fn field(&self, _: &Records, record: usize, column: &Column) -> Option<String> {
        let fields = self.batch.schema_ref().fields();
        let place = (0..fields.len()).filter_map(|it| Some((fit(column, Some(fields[it].name()), it)?, it))).min()?.1;
        let mut buffer = Vec::new();
        let value = values::value(fields.get(place)?, self.batch.column(place), record, &mut buffer);
        (value != FieldValue::Null).then(|| String::from_utf8_lossy(value.bytes()).into_owned())
    }
}
