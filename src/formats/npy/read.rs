//! An array's rows as records.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::ops::Range;

use super::header::Header;
use crate::formats::column::{Column, Role};
use crate::formats::damage::Damage;
use crate::formats::description::Description;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::records::{Extent, Record, Records};
use crate::formats::shared_file::SharedFile;
use crate::formats::text::input::InputOptions;
use crate::{Backend, Board};

/// How many bytes are read at a time. More would take fewer system calls, but leave the cache before they are used.
const PIECE: usize = 96 << 10;

/// An open `.npy` input.
pub(crate) struct Array {
    reading: Reading,
    source: Source,
}

enum Source {
    File(SharedFile),
    Stream(Box<dyn Read + Send>),
}

/// What all chunks of one array share.
#[derive(Clone, Copy)]
struct Reading {
    header: Header,
    /// Which of a row's boards is the puzzle.
    puzzle: usize,
    wants_solutions: bool,
    backend: Backend,
}

impl Array {
    /// Opens a regular file, whose size must be what its header promises.
    pub(in crate::formats) fn open(file: SharedFile, options: &InputOptions) -> Result<Self, Error> {
        let header = Header::read(&mut file.at(0))?;
        let (found, promised) =
            (file.len().saturating_sub(header.len), u128::from(header.rows) * header.row_len() as u128);
        if u128::from(found) < promised {
            return Err(cut_short(&header, found / header.row_len() as u64));
        } else if u128::from(found) > promised {
            return Err(too_long(&header));
        }
        Self::new(header, Source::File(file), options)
    }

    /// Starts on a pipe, or on what a decompressor gives.
    pub(crate) fn from_stream(mut stream: Box<dyn Read + Send>, options: &InputOptions) -> Result<Self, Error> {
        let header = Header::read(&mut stream)?;
        if header.is_fortran && header.rows > 1 {
            let cause = "an array in Fortran order needs to seek, so it can't be piped in or compressed: \
                         name the .npy file itself";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        Self::new(header, Source::Stream(stream), options)
    }

    fn new(header: Header, source: Source, options: &InputOptions) -> Result<Self, Error> {
        let chosen = options.column.as_ref().map_or(Ok(0), |column| place_of(column, &header))?;
        // A board to check is checked against the puzzle before it.
        let puzzle = if options.column_is_board { 0 } else { chosen };
        let mut reading = Reading { header, puzzle, wants_solutions: false, backend: options.backend };
        reading.wants_solutions = options.solutions && reading.has_solutions();
        Ok(Self { reading, source })
    }

    /// How many rows the whole array has.
    pub(crate) fn rows(&self) -> u64 {
        self.reading.header.rows
    }

    /// How many bytes a row would take as text.
    pub(crate) fn row_len(&self) -> u64 {
        self.reading.line_len() as u64
    }

    pub(crate) fn has_solutions(&self) -> bool {
        self.reading.has_solutions()
    }

    pub(crate) fn description(&self) -> Description {
        let column = |place: usize| NonZeroUsize::new(place + 1).map(Column::Number);
        let puzzle = column(self.reading.puzzle).filter(|_| self.reading.header.boards == 2);
        let solution = column(1).filter(|_| self.has_solutions());
        Description { form: "a NumPy array", puzzle, solution, ..Description::default() }
    }

    /// Makes the chunks bring any solutions along.
    pub(crate) fn keep_rows(&mut self) {
        self.reading.wants_solutions = self.has_solutions();
    }

    /// The first of the rows that are `left`: about as many as there are lines in `target` bytes of text.
    pub(crate) fn chunk(&mut self, left: Range<u64>, target: usize) -> Result<Option<Chunk>, Error> {
        let header = &self.reading.header;
        let row_len = match self.source {
            Source::File(_) => self.reading.line_len(),
            Source::Stream(_) => header.row_len(),
        };
        let rows = left.start..left.end.min(left.start + (target / row_len).max(1) as u64);
        let content = match &mut self.source {
            Source::File(file) => Content::InFile(file.clone()),
            Source::Stream(stream) => Content::Read(read_rows(stream, header, &rows)?),
        };
        Ok((!rows.is_empty()).then_some(Chunk { reading: self.reading, content, rows }))
    }
}

/// Which of a row's boards the user means.
fn place_of(column: &Column, header: &Header) -> Result<usize, Error> {
    let place = match column {
        Column::Number(number) => Some(number.get() - 1),
        Column::Name(name) => [Role::Puzzle, Role::Solution].iter().position(|&role| role == Role::of(name)),
    };
    place.filter(|&place| place < header.boards).ok_or_else(|| {
        let way_out = match header.boards {
            1 => "each row of the array is one board, so leave out --column",
            _ => "each row of the array is two boards, so give 1 or 2",
        };
        Error::new(ErrorKind::Request, format!("--column {column} is no field with a puzzle: {way_out}"))
    })
}

/// Reads the next rows of a stream. Where there are no more, it must end.
fn read_rows(stream: &mut dyn Read, header: &Header, rows: &Range<u64>) -> Result<Vec<u8>, Error> {
    let len = (rows.end - rows.start) as usize * header.row_len();
    let mut bytes = Vec::with_capacity(len);
    stream.take(len.max(1) as u64).read_to_end(&mut bytes)?;
    match bytes.len() {
        found if found < len => Err(cut_short(header, rows.start + (found / header.row_len()) as u64)),
        found if found > len => Err(too_long(header)),
        _ => Ok(bytes),
    }
}

fn cut_short(header: &Header, rows: u64) -> Error {
    let cause = format!("the array is cut short, with {rows} of its {} rows: fetch or save it again", header.rows);
    Error::new(ErrorKind::Damaged, cause)
}

fn too_long(header: &Header) -> Error {
    let cause = format!(
        "more follows the array's {} rows: .npy files can't be joined, so give each array as a file of its own",
        header.rows
    );
    Error::new(ErrorKind::Damaged, cause)
}

/// Rows of one array, on their way to a worker.
pub(crate) struct Chunk {
    reading: Reading,
    content: Content,
    rows: Range<u64>,
}

enum Content {
    /// The worker reads them itself.
    InFile(SharedFile),
    Read(Vec<u8>),
}

impl Chunk {
    /// How many rows of the array there are up to its end.
    pub(crate) fn end(&self) -> u64 {
        self.rows.end
    }

    /// How many bytes its rows would take as text.
    pub(crate) fn len(&self) -> usize {
        (self.rows.end - self.rows.start) as usize * self.reading.line_len()
    }

    pub(crate) fn has_solutions(&self) -> bool {
        self.reading.has_solutions()
    }

    /// Replaces what `records` holds with this chunk's records.
    pub(crate) fn parse(&self, records: &mut Records) -> Result<(), Error> {
        let header = &self.reading.header;
        let (count, row_len) = ((self.rows.end - self.rows.start) as usize, header.row_len());
        records.reset(&Default::default(), 0, self.reading.wants_solutions);
        records.lines = count as u64;
        let mut cells = Vec::new();
        match &self.content {
            _ if header.is_fortran => self.reading.push(&self.in_c_order(count)?, &mut cells, records),
            Content::Read(bytes) => self.reading.push(bytes, &mut cells, records),
            Content::InFile(file) => {
                let step = count.min(PIECE / row_len);
                let mut bytes = vec![0; step * row_len];
                for row in self.rows.clone().step_by(step) {
                    let bytes = &mut bytes[..step.min((self.rows.end - row) as usize) * row_len];
                    file.fill(header.len + row * row_len as u64, bytes)?;
                    self.reading.push(bytes, &mut cells, records);
                }
            }
        }
        Ok(())
    }

    /// Gathers the rows of an array in Fortran order, where each cell has a strip of the file to itself.
    fn in_c_order(&self, count: usize) -> io::Result<Vec<u8>> {
        let header = &self.reading.header;
        let (size, row_len) = (header.element.size, header.row_len());
        let (mut rows, mut numbers) = (vec![0; count * row_len], vec![0; count * size]);
        for strip in 0..81 * header.boards {
            let start = (strip as u64 * header.rows + self.rows.start) * size as u64;
            match &self.content {
                Content::InFile(file) => file.fill(header.len + start, &mut numbers)?,
                Content::Read(only_row) => numbers.copy_from_slice(&only_row[start as usize..][..size]),
            }
            let (board, cell) = (strip % header.boards, strip / header.boards);
            let cell = if header.is_square { cell % 9 * 9 + cell / 9 } else { cell };
            let places = rows.chunks_exact_mut(row_len).map(|row| &mut row[(81 * board + cell) * size..]);
            match size {
                1 => scatter::<1>(&numbers, places),
                2 => scatter::<2>(&numbers, places),
                4 => scatter::<4>(&numbers, places),
                _ => scatter::<8>(&numbers, places),
            }
        }
        Ok(rows)
    }
}

fn scatter<'a, const SIZE: usize>(numbers: &[u8], places: impl Iterator<Item = &'a mut [u8]>) {
    for (number, place) in numbers.as_chunks::<SIZE>().0.iter().zip(places) {
        place[..SIZE].copy_from_slice(number);
    }
}

impl Reading {
    fn has_solutions(&self) -> bool {
        self.header.boards == 2 && self.puzzle == 0
    }

    fn line_len(&self) -> usize {
        82 * self.header.boards
    }

    /// Adds rows in C order to `records`. `cells` is working memory.
    fn push(&self, rows: &[u8], cells: &mut Vec<u8>, records: &mut Records) {
        let Header { element, boards, .. } = self.header;
        let are_cells = self.backend.vectorised(
            #[inline(always)]
            || {
                if !element.is_unsigned_byte() {
                    cells.resize(rows.len() / element.size, 0);
                    element.to_cells(rows, cells);
                }
                let cells = if element.is_unsigned_byte() { rows } else { cells };
                let are_cells = cells.iter().fold(0, |highest, &cell| cell.max(highest)) <= 9;
                if are_cells {
                    self.push_boards(cells.as_chunks().0, records);
                }
                are_cells
            },
        );
        if !are_cells {
            for row in rows.chunks_exact(self.header.row_len()) {
                let board = |place: usize| self.board(&row[81 * place * element.size..]);
                let solution = if boards == 2 { board(1).and_then(unless_empty) } else { Err(Damage::Missing) };
                records.push(Extent::new(records.len() as u64, 0..0), Record { puzzle: board(self.puzzle), solution });
            }
        }
    }

    #[inline(always)]
    fn push_boards(&self, boards: &[[u8; 81]], records: &mut Records) {
        let rows = boards.chunks_exact(self.header.boards);
        if self.wants_solutions {
            for row in rows {
                let record = Record { puzzle: Ok(Board(row[0])), solution: unless_empty(Board(row[1])) };
                records.push(Extent::new(records.len() as u64, 0..0), record);
            }
        } else {
            let lines = records.len()..records.len() + rows.len();
            records.extents.extend(lines.map(|line| Extent::new(line as u64, 0..0)));
            records.puzzles.boards_mut().extend(rows.map(|row| Board(row[self.puzzle])));
        }
    }

    /// The board at the start of `numbers`, or what is wrong with it.
    fn board(&self, numbers: &[u8]) -> Result<Board, Damage> {
        let (element, mut board) = (self.header.element, Board::EMPTY);
        for (cell, number) in board.0.iter_mut().zip(numbers.chunks_exact(element.size)) {
            *cell = element.cell(number)?;
        }
        Ok(board)
    }
}

/// A solution of zeros stands for none, as we write it.
#[inline(always)]
fn unless_empty(solution: Board) -> Result<Board, Damage> {
    if solution == Board::EMPTY { Err(Damage::Missing) } else { Ok(solution) }
}
