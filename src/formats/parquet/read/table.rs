//! An open Parquet input, which deals chunks.

use std::ops::Range;
use std::sync::Arc;

use parquet::file::metadata::{FileMetaData, ParquetMetaData};
use parquet::schema::types::TypePtr;

use super::choose::{choose, name_of};
use super::chunk::{Chunk, Reading};
use super::cursor::Cursor;
use super::footer;
use crate::formats::column::Column;
use crate::formats::description::Description;
use crate::formats::error::Error;
use crate::formats::shared_file::SharedFile;
use crate::formats::text::input::InputOptions;

/// A board's line, which is the least that a row counts as.
const LINE_LEN: u64 = 82;

/// The most that a row counts as, whatever the footer claims. It is that of a line of text.
const MAX_ROW_LEN: u64 = 1 << 20;

/// An open file.
pub(crate) struct Table {
    file: SharedFile,
    metadata: ParquetMetaData,
    reading: Arc<Reading>,
    /// The row group that the next row is in, or an earlier one, and how many rows come before it.
    group: usize,
    group_start: u64,
    /// One for each leaf that is read, once that row group has been entered.
    cursors: Vec<Cursor>,
    row_len: u64,
}

/// A file's columns, with their names and types.
#[derive(PartialEq)]
pub(crate) struct Columns(Vec<TypePtr>);

impl Columns {
    pub(crate) fn names(&self) -> Vec<String> {
        self.0.iter().map(|column| column.name().to_owned()).collect()
    }
}

impl Table {
    /// Reads the footer, and chooses the columns by their names and their first rows.
    pub(in crate::formats) fn open(file: SharedFile, options: &InputOptions) -> Result<Self, Error> {
        let metadata = footer::read(&file)?;
        let (schema, choice) = (metadata.file_metadata().schema_descr_ptr(), choose(&file, &metadata, options)?);
        let solution = choice.solution.filter(|_| options.solutions);
        let (leaves, wants_solutions) = ([choice.puzzle].into_iter().chain(solution).collect(), solution.is_some());
        let reading = Reading { schema, choice, leaves, wants_solutions, keeps_rows: false, backend: options.backend };
        let reading = Arc::new(reading);
        Ok(Self { file, metadata, reading, group: 0, group_start: 0, cursors: Vec::new(), row_len: LINE_LEN })
    }

    /// How many rows the whole file has.
    pub(crate) fn rows(&self) -> u64 {
        self.summary().num_rows() as u64
    }

    /// About how many bytes a row of the last chunk would take as text.
    pub(crate) fn row_len(&self) -> u64 {
        self.row_len
    }

    pub(crate) fn has_solutions(&self) -> bool {
        self.reading.choice.solution.is_some()
    }

    pub(crate) fn columns(&self) -> Columns {
        Columns(self.summary().schema().get_fields().to_vec())
    }

    pub(crate) fn description(&self) -> Description {
        let Reading { schema, choice, .. } = &*self.reading;
        let name = |leaf| (leaf < schema.num_columns()).then(|| Column::Name(name_of(schema, leaf)));
        let others = choice.boards.iter().filter(|&&leaf| leaf != choice.puzzle && Some(leaf) != choice.solution);
        Description {
            boards: Default::default(),
            form: "Parquet",
            puzzle: name(choice.puzzle),
            solution: choice.solution.and_then(name),
            other_boards: others.filter_map(|&leaf| name(leaf)).collect(),
            ..Description::default()
        }
    }

    /// The leaves that were seen to hold boards.
    pub(in crate::formats::parquet) fn board_leaves(&self) -> &[usize] {
        &self.reading.choice.boards
    }

    /// The schema, and what its writer has noted beside it.
    pub(in crate::formats::parquet) fn summary(&self) -> &FileMetaData {
        self.metadata.file_metadata()
    }

    /// Makes the chunks bring all columns along. This must come before the first chunk.
    pub(crate) fn keep_rows(&mut self) {
        let leaves = (0..self.reading.schema.num_columns()).collect();
        self.reading = Arc::new(Reading { leaves, keeps_rows: true, ..Reading::clone(&self.reading) });
    }

    /// The first of the rows that are `left`: about as many as would fill `target` bytes as text, and none beyond their
    /// row group. They must not start before the end of the last chunk.
    pub(crate) fn chunk(&mut self, left: Range<u64>, target: usize) -> Result<Option<Chunk>, Error> {
        if left.is_empty() {
            self.cursors.clear();
            return Ok(None);
        }
        let group_rows = self.enter_group(left.start)?;
        let (start, target) = (left.start - self.group_start, LINE_LEN.max(target as u64));
        let mut row_len = 0_u64;
        for cursor in &mut self.cursors {
            row_len = row_len.saturating_add(cursor.row_len(start)?);
        }
        self.row_len = row_len.clamp(LINE_LEN, MAX_ROW_LEN);
        let mut end = (start + (target / self.row_len).max(1)).min(group_rows).min(left.end - self.group_start);
        for cursor in &mut self.cursors {
            end = cursor.reach(start..end)?;
        }
        let slices = self.cursors.iter().map(|cursor| cursor.slice(start..end)).collect();
        let len = ((end - start) * self.row_len) as usize;
        Ok(Some(Chunk::new(Arc::clone(&self.reading), slices, self.group_start + end, len)))
    }

    /// Moves on to the row group of a row, and says how many rows it has.
    fn enter_group(&mut self, row: u64) -> Result<u64, Error> {
        loop {
            let group = self.metadata.row_group(self.group);
            let rows = group.num_rows() as u64;
            if row < self.group_start + rows {
                if self.cursors.is_empty() {
                    let cursors = self.reading.leaves.iter().map(|&leaf| Cursor::new(&self.file, group, leaf));
                    self.cursors = cursors.collect::<Result<_, _>>()?;
                }
                return Ok(rows);
            }
            (self.group, self.group_start) = (self.group + 1, self.group_start + rows);
            self.cursors.clear();
        }
    }
}
