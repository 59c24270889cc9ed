//! Reading and writing files.
//!
//! For each step, the library's reader or writer moves to another thread and back. After an error or an interruption
//! it stays away, and the file is closed.

use crate::arrays::{self, Input};
use crate::threads::run_waiting;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{io, mem, process};
use sudoku_batch::{
    Board, Error, ErrorKind, Format, ReadOptions, RecordBatch, RecordReader, RecordWriter, WriteOptions,
};

type Cells<'py> = Bound<'py, PyArray2<u8>>;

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
    puzzles: Vec<[u8; 81]>,
    /// Empty if the file has none.
    solutions: Vec<[u8; 81]>,
    valid: Vec<bool>,
    /// The line of the first record that is not valid, and the cause.
    first_fault: Option<(u64, String)>,
}

impl Records {
    fn of(batch: &RecordBatch, has_solutions: bool) -> Self {
        let mut records = Self::default();
        for (record, puzzle) in batch.puzzles().iter().enumerate() {
            let (damage, solution) = (batch.damage(record), has_solutions.then(|| batch.solution(record)));
            let is_valid = damage.is_none() && solution != Some(None);
            records.puzzles.push(if damage.is_none() { *puzzle.cells() } else { [0; 81] });
            records.solutions.extend(solution.map(|solution| *solution.unwrap_or(&Board::EMPTY).cells()));
            records.valid.push(is_valid);
            if !is_valid && records.first_fault.is_none() {
                let cause = damage.map_or_else(|| "the solution can't be read".into(), |damage| damage.to_string());
                records.first_fault = Some((batch.line(record), cause));
            }
        }
        records
    }
}

/// The fields of [`Records`].
type Arrays<'py> = (Cells<'py>, Cells<'py>, Bound<'py, PyArray1<bool>>, Option<(u64, String)>);

#[pyclass(module = "sudoku_batch._engine")]
pub struct Reader {
    open: Open<(RecordReader, RecordBatch)>,
    #[pyo3(get)]
    has_solutions: bool,
    /// Where the file so far could also be read in another way.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Reader {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, column: Option<String>, each_line: bool) -> PyResult<Self> {
        let options = column.into_iter().fold(ReadOptions::new().each_line(each_line), ReadOptions::column);
        let mut open = Open::new(py, path, move |path| Ok((RecordReader::open(path, &options)?, RecordBatch::new())))?;
        let has_solutions = open.file().as_ref().is_some_and(|(reader, _)| reader.has_solutions());
        Ok(Self { open, has_solutions, warnings: Vec::new() })
    }

    /// The next batch, or `None` at the end.
    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Arrays<'py>>> {
        let has_solutions = self.has_solutions;
        let (records, warnings) = self.open.step(py, move |(reader, batch)| {
            Ok((reader.read(batch)?.then(|| Records::of(batch, has_solutions)), reader.warnings()))
        })?;
        self.warnings = warnings;
        let Some(Records { puzzles, solutions, valid, first_fault }) = records else { return Ok(None) };
        let (puzzles, solutions) = (arrays::into_array(py, puzzles)?, arrays::into_array(py, solutions)?);
        Ok(Some((puzzles, solutions, valid.into_pyarray(py), first_fault)))
    }
}

#[pyclass(module = "sudoku_batch._engine")]
pub struct Writer(Open<RecordWriter<'static>>);

#[pymethods]
impl Writer {
    #[new]
    fn new(
        py: Python<'_>,
        path: PathBuf,
        format: Option<&str>,
        with_solutions: bool,
        zeros: Option<bool>,
        crlf: bool,
    ) -> PyResult<Self> {
        let mut options = WriteOptions::new().with_solutions(with_solutions).crlf(crlf);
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
    fn write(&mut self, py: Python<'_>, puzzles: Input<'_>, solutions: Option<Input<'_>>) -> PyResult<()> {
        let copy = |cells: &Input<'_>| arrays::boards_on_this_thread(arrays::rows(cells)?).map(<[Board]>::to_vec);
        let (puzzles, solutions) = (copy(&puzzles)?, solutions.as_ref().map(copy).transpose()?);
        self.0.step(py, move |writer| {
            let present = |solution: Board| (solution != Board::EMPTY).then_some(solution);
            let solutions: Option<Vec<_>> = solutions.map(|solutions| solutions.into_iter().map(present).collect());
            writer.write(&puzzles, solutions.as_deref())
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
