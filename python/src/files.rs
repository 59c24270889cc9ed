//! Reading and writing files.
//!
//! For each step, the library's reader or writer moves to another thread and back. After an error or an interruption
//! it stays away, and the file is closed.

use crate::arrays::{self, Input, MARKS};
use crate::rules::Rules;
use crate::threads::run_waiting;
use numpy::{IntoPyArray, PyArray1, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{io, mem, process};
use sudoku_batch::{
    Board, Error, ErrorKind, Format, Grids, Marks, ReadOptions, RecordBatch, RecordReader, RecordWriter, WriteOptions,
};

type Bytes<'py> = Bound<'py, PyArray1<u8>>;

/// A reader or a writer, between its steps.
struct Open<F> {
    path: PathBuf,
    // Python shares objects among threads, so they must be `Sync`.
    file: Mutex<Option<F>>,
    /// The process that opened it.
    process: u32,
}

impl<F> Open<F> {
    /// A forked child has none. It shares its parent's place in the file, so reading would take records from the
    /// parent, and even dropping a writer would remove the parent's output.
    fn file(&mut self) -> &mut Option<F> {
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        if self.process != process::id() {
            mem::forget(file.take());
        }
        file
    }
}

impl<F> Drop for Open<F> {
    fn drop(&mut self) {
        self.file().take();
    }
}

impl<F: Send + 'static> Open<F> {
    fn new(
        py: Python<'_>,
        path: PathBuf,
        open: impl FnOnce(PathBuf) -> Result<F, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let moved = path.clone();
        let file = run_waiting(py, || open(moved))?.map_err(|error| exception(&error, &path))?;
        Ok(Self { path, file: Mutex::new(Some(file)), process: process::id() })
    }

    /// A step after which the file stays open.
    fn step<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        step: impl FnOnce(&mut F) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let (result, file) = self.last_step(py, |mut file| Ok((step(&mut file)?, file)))?;
        *self.file() = Some(file);
        Ok(result)
    }

    fn last_step<T: Send + 'static>(
        &mut self,
        py: Python<'_>,
        step: impl FnOnce(F) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        if self.process != process::id() {
            let path = self.path.display();
            let cause =
                format!("{path} was opened before this process was forked: open it in the process that uses it");
            return Err(PyRuntimeError::new_err(cause));
        }
        let file = self.file().take().ok_or_else(|| PyValueError::new_err("the file is closed"))?;
        run_waiting(py, || step(file))?.map_err(|error| exception(&error, &self.path))
    }
}

/// What the system refused is an `OSError`, which Python turns into the subclass for its number.
fn exception(error: &Error, path: &Path) -> PyErr {
    match (error.kind(), error.io_error()) {
        (ErrorKind::NotFound | ErrorKind::Io | ErrorKind::Closed, Some(system)) => match system.raw_os_error() {
            Some(number) if cfg!(unix) => {
                let words = system.to_string().replace(&format!(" (os error {number})"), "");
                PyOSError::new_err((number, words, path.as_os_str().to_owned()))
            }
            _ => io::Error::new(system.kind(), error.to_string()).into(),
        },
        (ErrorKind::NotFound | ErrorKind::Io | ErrorKind::Closed, None) => PyOSError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// The records of one batch, with zeros for what can't be read.
#[derive(Default)]
struct Records {
    /// Cells, or rows of pencil marks.
    puzzles: Vec<u8>,
    /// Empty if the file has none.
    solutions: Vec<u8>,
    valid: Vec<bool>,
    /// The words of each run of records that have the same rules, and its length.
    rules: Vec<(String, usize)>,
    /// The line of the first record that is not valid, and the cause.
    first_fault: Option<(u64, String)>,
}

impl Records {
    fn of(batch: &RecordBatch, has_solutions: bool) -> Self {
        let (mut records, grids) = (Self::default(), batch.grids());
        let is_allowed = |marks: &Marks, at: usize| (marks.masks()[at / 9] >> (at % 9) & 1) as u8;
        let marks = batch.marks().iter().flat_map(|marks| (0..MARKS).map(|at| is_allowed(marks, at)));
        records.puzzles = if batch.marks().is_empty() { grids.cells().to_vec() } else { marks.collect() };
        let (width, blank) = (records.puzzles.len() / batch.len(), vec![0; grids.side() * grids.side()]);
        for record in 0..batch.len() {
            let (damage, solution) = (batch.damage(record), has_solutions.then(|| batch.solution_cells(record)));
            let is_valid = damage.is_none() && solution != Some(None);
            if damage.is_some() {
                records.puzzles[record * width..][..width].fill(0);
            }
            records.solutions.extend_from_slice(solution.map_or(&[], |solution| solution.unwrap_or(&blank)));
            records.valid.push(is_valid);
            match records.rules.last_mut() {
                Some((_, run)) if grids.rules(record) == grids.rules(record - 1) => *run += 1,
                _ => records.rules.push((grids.rules(record).to_string(), 1)),
            }
            if !is_valid && records.first_fault.is_none() {
                let cause = damage.map_or_else(|| "the solution can't be read".into(), |damage| damage.to_string());
                records.first_fault = Some((batch.line(record), cause));
            }
        }
        records
    }
}

/// The fields of [`Records`].
type Arrays<'py> = (Bytes<'py>, Bytes<'py>, Bound<'py, PyArray1<bool>>, Vec<(String, usize)>, Option<(u64, String)>);

#[pyclass(module = "sudoku_batch._engine")]
pub struct Reader {
    open: Open<(RecordReader, RecordBatch)>,
    #[pyo3(get)]
    has_solutions: bool,
    #[pyo3(get)]
    has_marks: bool,
    #[pyo3(get)]
    side: usize,
    /// Where the file so far could also be read in another way.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        column: Option<String>,
        each_line: bool,
        size: Option<usize>,
        rules: Option<String>,
    ) -> PyResult<Self> {
        let options = column.into_iter().fold(ReadOptions::new().each_line(each_line), ReadOptions::column);
        let options = rules.into_iter().fold(size.into_iter().fold(options, ReadOptions::size), ReadOptions::rules);
        let options = options.any_rules(true);
        let mut open = Open::new(py, path, move |path| Ok((RecordReader::open(path, &options)?, RecordBatch::new())))?;
        let (reader, _) = open.file().as_ref().expect("it has just been opened");
        let (has_solutions, has_marks, side) = (reader.has_solutions(), reader.has_marks(), reader.rules().side());
        Ok(Self { open, has_solutions, has_marks, side, warnings: Vec::new() })
    }

    /// The next batch, or `None` at the end.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Arrays<'py>>> {
        let has_solutions = self.has_solutions;
        let (records, warnings) = self.open.step(py, move |(reader, batch)| {
            Ok((reader.read(batch)?.then(|| Records::of(batch, has_solutions)), reader.warnings()))
        })?;
        self.warnings = warnings;
        let Some(Records { puzzles, solutions, valid, rules, first_fault }) = records else { return Ok(None) };
        Ok(Some((puzzles.into_pyarray(py), solutions.into_pyarray(py), valid.into_pyarray(py), rules, first_fault)))
    }
}

#[pyclass(module = "sudoku_batch._engine")]
pub struct Writer(Open<RecordWriter<'static>>);

#[pymethods]
impl Writer {
    /// Without `rules`, the puzzles are pencil marks.
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        rules: Option<&Rules>,
        with_solutions: bool,
        zeros: Option<bool>,
        crlf: bool,
    ) -> PyResult<Self> {
        let options = WriteOptions::new().with_solutions(with_solutions).crlf(crlf);
        let mut options = match rules {
            Some(Rules(all)) => options.rules(all.iter().find(|rules| !rules.is_default()).unwrap_or(&all[0])),
            None => options.marks(),
        };
        if let Some(name) = format {
            options = options.format(Format::from_name(name).ok_or_else(|| {
                let names: Vec<_> = Format::ALL.iter().map(|format| format.name()).collect();
                PyValueError::new_err(format!("format={name:?}: the formats are {}", names.join(", ")))
            })?);
        }
        if let Some(zeros) = zeros {
            options = options.zeros(zeros);
        }
        Open::new(py, path, move |path| RecordWriter::create(path, &options)).map(Self)
    }

    /// A solution that is all zeros stands for none.
    fn write(&mut self, puzzles: Input<'_>, rules: &Rules, solutions: Option<Input<'_>>) -> PyResult<()> {
        let copy = |cells: &Input<'_>| Ok::<_, PyErr>(rules.grids(arrays::flat(cells)?)?.cells().to_vec());
        let (py, solutions) = (puzzles.py(), solutions.as_ref().map(copy).transpose()?);
        if puzzles.shape()[1] == MARKS {
            let marks = arrays::marks(arrays::flat(&puzzles)?);
            let boards = |cells: Vec<u8>| cells.as_chunks().0.iter().copied().map(Board::from_cells).collect();
            let solutions: Option<Vec<_>> = solutions.map(boards);
            return self.0.step(py, move |writer| writer.write_marks(&marks, solutions.as_deref()));
        }
        let (cells, rules) = (copy(&puzzles)?, rules.0.clone());
        self.0.step(py, move |writer| {
            writer.write_grids(Grids::with_rules(&rules, &cells).expect("they were checked"), solutions.as_deref())
        })
    }

    /// Puts the file in its place.
    fn finish(&mut self, py: Python<'_>) -> PyResult<()> {
        self.0.last_step(py, RecordWriter::finish)
    }

    /// Unless the file has been finished, removes what was written and leaves any old file.
    fn close(&mut self) {
        self.0.file().take();
    }
}
