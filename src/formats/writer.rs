//! Writing as the library offers it: puzzles, with or without their solutions, in any format.

use super::batch::{Batch, Field, Lineage, Present, STATUSES, Status, Values};
use super::block::Block;
use super::board_type::BoardType;
use super::compress::Compression;
use super::encoder::Encoder;
use super::error::{Error, ErrorKind};
use super::format::Format;
use super::layout::{Keeping, Layout};
use super::output::{Beginning, Destination, Output};
use super::reader::RecordBatch;
use super::style::Style;
use crate::{Backend, Board, Cancel, Grids, Marks, Rules};
use std::fmt;
use std::io::Write;
use std::path::Path;

/// Rows in a block. More would only take more memory.
const BLOCK_ROWS: usize = 8192;

/// How a [`RecordWriter`] writes. By default it writes puzzles alone, in the format that the file's name asks for, or
/// else as lines.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct WriteOptions {
    format: Option<Format>,
    with_solutions: bool,
    blank: Option<u8>,
    crlf: bool,
    boards: BoardType,
}

impl WriteOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// This format, whatever the file's name.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// A solution beside each puzzle: in the next field, after a comma on a line, or as the next grid.
    pub fn with_solutions(self, with_solutions: bool) -> Self {
        Self { with_solutions, ..self }
    }

    /// `0` for a blank, or else `.`, in every format of text. By default only `grid` has zeros.
    pub fn zeros(self, zeros: bool) -> Self {
        Self { blank: Some(if zeros { b'0' } else { b'.' }), ..self }
    }

    /// Boards of the side of `rules`, for [`RecordWriter::write_grids`]. Unless these are the default rules, each record
    /// names its own, which need not be the same.
    pub fn rules(self, rules: &Rules) -> Self {
        Self { boards: BoardType::of(rules.clone()), ..self }
    }

    /// Pencil marks, for [`RecordWriter::write_marks`].
    pub fn marks(self) -> Self {
        Self { boards: BoardType { has_marks: true, ..BoardType::default() }, ..self }
    }

    /// CRLF at the ends of lines, not LF.
    pub fn crlf(self, crlf: bool) -> Self {
        Self { crlf, ..self }
    }
}

/// Writes records in any [`Format`], in bounded memory. Where there are named fields, they are `puzzle`, `solution` if
/// that was asked for, and `status`.
///
/// ```
/// use sudoku_batch::{Board, Format, RecordWriter, Solver, WriteOptions};
///
/// let clash: Board = format!("99{}", ".".repeat(79)).parse()?;
/// let puzzles = [Board::EMPTY, clash];
///
/// let mut bytes = Vec::new();
/// let mut writer = RecordWriter::new(&mut bytes, &WriteOptions::new().format(Format::Csv).with_solutions(true))?;
/// writer.write(&puzzles, Some(&Solver::new().solve(&puzzles)))?;
/// writer.finish()?;
///
/// let text = String::from_utf8(bytes)?;
/// assert!(text.starts_with("puzzle,solution,status\n") && text.ends_with(",,unsolvable\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordWriter<'a> {
    output: Output<'a>,
    encoder: Encoder,
    layout: Layout,
    with_solutions: bool,
    block: Block,
}

impl<'a> RecordWriter<'a> {
    /// Starts on a file, or on standard output for `-`. The endings `.gz` and `.zst` compress. An old file is replaced
    /// only by [`finish`](Self::finish).
    ///
    /// # Errors
    /// If the file can't be made, or its ending promises a kind of file that is never written, such as `.xlsx`.
    pub fn create(path: impl AsRef<Path>, options: &WriteOptions) -> Result<Self, Error> {
        let path = path.as_ref();
        let format = options.format.map_or_else(|| Format::for_output(path), |format| Ok(Some(format)))?;
        Self::start(Destination::open(path, &[], |_| {})?, format, Compression::of(path), options)
    }

    /// Starts on a stream.
    ///
    /// # Errors
    /// If the header can't be written. [`Format::Npy`] has to seek, and so needs [`create`](Self::create).
    pub fn new(stream: impl Write + Send + 'a, options: &WriteOptions) -> Result<Self, Error> {
        Self::start(Destination::from_writer(stream), options.format, None, options)
    }

    fn start(
        destination: Destination<'a>,
        format: Option<Format>,
        compression: Option<Compression>,
        options: &WriteOptions,
    ) -> Result<Self, Error> {
        let style = Style::new(format.unwrap_or_default(), options.blank, options.crlf, Backend::default());
        let (with_solutions, fields) = (options.with_solutions, Field::of_records(options.with_solutions));
        let layout = Layout::new(style, compression, Keeping::Nothing).holding(options.boards.clone(), fields);
        let output = Output::start(destination, &layout, Beginning::WHOLE)?;
        let encoder = Encoder::new(&layout)?;
        Ok(Self { output, encoder, layout, with_solutions, block: Block::default() })
    }

    /// Writes a record for each puzzle. One whose solution is `None` is written as `unsolvable`.
    ///
    /// # Errors
    /// If writing fails, or unless there is one solution for each puzzle exactly when the options
    /// [asked for them](WriteOptions::with_solutions).
    pub fn write(&mut self, puzzles: &[Board], solutions: Option<&[Option<Board>]>) -> Result<(), Error> {
        let puzzles = Grids::trusted(&[], Board::slice_as_cells(puzzles).as_flattened());
        self.write_rows(puzzles, &[], solutions.map(flat).as_deref(), &|_| true)
    }

    /// The same for records as they were read: one that could not be is written as `invalid`, in its place.
    ///
    /// # Errors
    /// As for [`write`](Self::write).
    pub fn write_batch(&mut self, batch: &RecordBatch, solutions: Option<&[Option<Board>]>) -> Result<(), Error> {
        self.write_rows(batch.grids(), batch.marks(), solutions.map(flat).as_deref(), &|row| batch.is_readable(row))
    }

    /// [`write`](Self::write) at any side. The solutions are flat cells, and a blank board stands for none.
    ///
    /// # Errors
    /// Also unless the options were [made for](WriteOptions::rules) such boards.
    pub fn write_grids(&mut self, puzzles: Grids<'_>, solutions: Option<&[u8]>) -> Result<(), Error> {
        let checked = solutions.map(|cells| Grids::with_rules(puzzles.all_rules(), cells)).transpose();
        checked.map_err(|cause| Error::new(ErrorKind::Request, format_args!("in the solutions: {cause}")))?;
        self.write_rows(puzzles, &[], solutions, &|_| true)
    }

    /// [`write`](Self::write) for pencil marks.
    ///
    /// # Errors
    /// Also unless the options were [made for](WriteOptions::marks) them.
    pub fn write_marks(&mut self, marks: &[Marks], solutions: Option<&[Option<Board>]>) -> Result<(), Error> {
        let givens: Vec<u8> = marks.iter().flat_map(|marks| marks.givens().0).collect();
        self.write_rows(Grids::trusted(&[], &givens), marks, solutions.map(flat).as_deref(), &|_| true)
    }

    /// Ends the output, and puts a file in its place. Without this call, a file is not written at all.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<(), Error> {
        self.output.finish()
    }

    /// `marks` is empty unless the puzzles are pencil marks.
    fn write_rows(
        &mut self,
        puzzles: Grids<'_>,
        marks: &[Marks],
        solutions: Option<&[u8]>,
        is_readable: &dyn Fn(usize) -> bool,
    ) -> Result<(), Error> {
        let (boards, side) = (&self.layout.boards, self.layout.boards.side());
        let refuse = |cause: &str| Err(Error::new(ErrorKind::Request, cause));
        if solutions.map(<[_]>::len) != self.with_solutions.then_some(puzzles.cells().len()) {
            return match self.with_solutions {
                true => refuse("each puzzle needs its solution"),
                false => refuse("the output has no room for solutions"),
            };
        }
        let has_room_for_rules = boards.has_rules() || puzzles.all_rules().iter().all(Rules::is_default);
        let fits = puzzles.side() == side && has_room_for_rules && boards.has_marks != marks.is_empty();
        if !fits && !puzzles.is_empty() {
            return refuse(&format!("the output is for {boards}: see `WriteOptions::rules` and `WriteOptions::marks`"));
        }
        for first in (0..puzzles.len()).step_by(BLOCK_ROWS) {
            let rows = first..puzzles.len().min(first + BLOCK_ROWS);
            let solutions = solutions.map(|cells| Grids::trusted(puzzles.all_rules(), cells));
            let status = |row| match solutions.map(|solutions| solutions.get(row)) {
                _ if !is_readable(row) => Status::Invalid,
                Some(solution) if solution.iter().all(|&cell| cell == 0) => Status::Unsolvable,
                _ => Status::Ok,
            };
            let statuses: Vec<Status> = rows.clone().map(status).collect();
            let shown =
                marks.get(rows.clone()).map_or(Values::Cells(puzzles.slice(rows.clone()).cells()), Values::Marks);
            let mut columns = vec![(shown, Present::IfReadable)];
            columns.extend(solutions.map(|it| (Values::Cells(it.slice(rows.clone()).cells()), Present::IfAnswered)));
            columns.push(STATUSES);
            let mut rules = Vec::new();
            if let Some(place) = self.layout.rules_field() {
                rules.extend(rows.map(|row| puzzles.rules(row).clone()));
                columns.insert(place, (Values::Rules(&rules), Present::IfReadable));
            }

            self.block.clear();
            let mut encoding = self.encoder.start(None)?;
            let batch = Batch { side, fields: &self.layout.fields, columns: &columns, statuses: &statuses };
            encoding.encode(&batch, Lineage::From(0), &mut self.block)?;
            if encoding.layout().format() == Format::Pdf {
                self.block.solve_last(statuses.len(), encoding.layout(), &Cancel::new())?;
            }
            encoding.finish(&mut self.block)?;
            self.output.write(&mut self.block)?;
        }
        Ok(())
    }
}

/// The cells of the solutions, with a blank board for none.
fn flat(solutions: &[Option<Board>]) -> Vec<u8> {
    solutions.iter().map(|solution| solution.unwrap_or(Board::EMPTY).0).collect::<Vec<_>>().into_flattened()
}

impl fmt::Debug for RecordWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RecordWriter").field("with_solutions", &self.with_solutions).finish_non_exhaustive()
    }
}
