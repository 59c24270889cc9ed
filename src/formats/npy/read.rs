//! An array's rows as records.

use super::header::ArrayHeader;
use crate::formats::board_type::BoardType;
use crate::formats::column::{Column, Role};
use crate::formats::damage::Damage;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::input::{Chunk, Description, Heading, Input, InputOptions, Position, Progress, differing_columns};
use crate::formats::records::{Extent, Records};
use crate::formats::rows::{RowShare, SharedFile};
use crate::formats::text::Unwrapped;
use crate::{Backend, Rules};
use std::io::{self, Cursor, Read};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::Arc;

/// How many bytes are read at a time. More would take fewer system calls, but leave the cache before they are used.
const PIECE: usize = 96 << 10;

/// How many rows show which of two boards is the puzzle, and how the digits count.
const HEAD_ROWS: u64 = 256;

/// An open `.npy` input.
pub(crate) struct NpyInput {
    plan: Arc<ArrayPlan>,
    share: RowShare,
    /// Where it is no file that each worker can read for itself.
    stream: Option<Box<dyn Read + Send>>,
    wrappers: Vec<&'static str>,
    may_wait: bool,
}

/// How all chunks of one array are read.
struct ArrayPlan {
    name: String,
    header: ArrayHeader,
    file: Option<SharedFile>,
    boards: BoardType,
    /// Which of a row's boards is the puzzle, and which any solution.
    puzzle: usize,
    solution: Option<usize>,
    wants_solutions: bool,
    backend: Backend,
}

impl NpyInput {
    /// Opens a regular file, whose size must be what its header promises.
    pub(in crate::formats) fn open(name: &str, file: SharedFile, options: &InputOptions) -> Result<Self, Error> {
        let header = ArrayHeader::read(&mut file.at(0), options.side)?;
        let (found, promised) =
            (file.len().saturating_sub(header.len), u128::from(header.rows) * header.row_len() as u128);
        if u128::from(found) < promised {
            return Err(cut_short(&header, found / header.row_len() as u64));
        } else if u128::from(found) > promised {
            return Err(too_long(&header));
        }
        let mut head = Vec::new();
        read_in_file(&file, &header, 0..header.rows.min(HEAD_ROWS), &mut head)?;
        let (size, plan) = (file.len(), ArrayPlan::new(name, header, Some(file), &head, options)?);
        let share = RowShare::new(plan.header.rows, Some(size), options.part);
        Ok(Self { plan: plan.into(), share, stream: None, wrappers: Vec::new(), may_wait: false })
    }

    /// Starts on a pipe, or on what a decompressor gives.
    pub(in crate::formats) fn from_stream(name: &str, array: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        let (wrappers, may_wait, mut stream) = (array.wrapper_names(), array.may_wait(), array.stream);
        let header = ArrayHeader::read(&mut stream, options.side)?;
        if header.is_fortran && header.rows > 1 {
            let cause = "an array in Fortran order needs to seek, so it can't be piped in or compressed: \
                         name the .npy file itself";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let stored = read_in_stream(&mut stream, &header, &(0..header.rows.min(HEAD_ROWS)))?;
        let plan = ArrayPlan::new(name, header, None, &stored_in_c_order(&header, stored.clone()), options)?;
        let (share, stream) = (RowShare::new(plan.header.rows, None, None), Cursor::new(stored).chain(stream));
        Ok(Self { plan: plan.into(), share, stream: Some(Box::new(stream)), wrappers, may_wait })
    }
}

impl ArrayPlan {
    /// `head` has the first rows, in C order.
    fn new(
        name: &str,
        header: ArrayHeader,
        file: Option<SharedFile>,
        head: &[u8],
        options: &InputOptions,
    ) -> Result<Self, Error> {
        let numbers: Vec<f64> = head.chunks_exact(header.element.size).map(|it| header.element.number(it)).collect();
        let header = header.given_numbers(&numbers, options.side);
        let (side, area) = (header.side, header.side * header.side);
        if let Some(wanted) = options.side.filter(|&wanted| wanted != side && header.rows > 0) {
            let cause = format!("the array has {side}×{side} boards, and the options ask for {wanted}×{wanted}");
            return Err(Error::new(ErrorKind::Request, cause));
        }
        if numbers.contains(&-1.0) && numbers.contains(&0.0) && !numbers.contains(&(side as f64)) {
            let cause =
                format!("the digits seem to run from 0 to {}, with -1 as the blank: add 1 to each cell", side - 1);
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let rules = Rules::parse(options.rules.as_deref().unwrap_or("classic"), side);
        let boards = BoardType::of(rules.map_err(|error| Error::new(ErrorKind::Request, format!("--rules: {error}")))?);

        // Of two boards, the puzzle is the one with blanks. A board of zeros is a missing one.
        let puzzles_at = |place: usize| {
            let boards = numbers.chunks_exact(area).skip(place).step_by(2);
            boards.filter(|it| it.iter().any(|&cell| cell <= 0.0) && it.iter().any(|&cell| cell > 0.0)).count()
        };
        let likely = usize::from(header.boards == 2 && puzzles_at(1) > 2 * puzzles_at(0));
        let chosen = options.column.as_ref().map_or(Ok(likely), |column| place_of(column, &header, likely))?;
        // A board to check is checked against the puzzle beside it.
        let puzzle = if options.checks_answers { likely } else { chosen };
        let solution = (header.boards == 2 && puzzle == likely).then_some(1 - puzzle);
        let wants_solutions = (options.solutions || options.fields) && solution.is_some();
        Ok(Self {
            name: name.into(),
            header,
            file,
            boards,
            puzzle,
            solution,
            wants_solutions,
            backend: options.backend,
        })
    }

    /// How many bytes a row would take as text.
    fn line_len(&self) -> usize {
        (self.header.side * self.header.side + 1).max(82) * self.header.boards
    }

    /// Adds rows in C order to `records`. `cells` is working memory.
    fn push(&self, rows: &[u8], cells: &mut Vec<u8>, records: &mut Records) {
        let ArrayHeader { element, side, boards, .. } = self.header;
        let area = side * side;
        self.backend.vectorised(
            #[inline(always)]
            || {
                if !element.is_unsigned_byte() {
                    cells.resize(rows.len() / element.size, 0);
                    element.to_cells(rows, side, cells);
                }
                let cells = if element.is_unsigned_byte() { rows } else { cells };
                let are_all_cells = usize::from(highest(cells)) <= side;
                if are_all_cells && boards == 1 && cells.chunks_exact(area).all(is_given) {
                    records.extents.push_even(Extent::new(records.len() as u64, 0..0), 0, cells.len() / area);
                    return records.puzzles.extend(cells);
                }
                for (numbers, cells) in rows.chunks_exact(self.header.row_len()).zip(cells.chunks_exact(boards * area))
                {
                    let board = |place: usize, if_zeros| match &cells[place * area..][..area] {
                        board if !are_all_cells && usize::from(highest(board)) > side => {
                            let mut numbers = numbers.chunks_exact(element.size).skip(place * area);
                            Err(numbers.find_map(|it| element.cell(it, side).err()).expect("one of them is no cell"))
                        }
                        board if is_given(board) => Ok(board),
                        _ => Err(if_zeros),
                    };
                    let solution = self.solution.filter(|_| self.wants_solutions);
                    let solution = solution.map_or(Err(Damage::Missing), |place| board(place, Damage::Missing));
                    records.push_cells(
                        Extent::new(records.len() as u64, 0..0),
                        board(self.puzzle, Damage::Zeros),
                        solution,
                    );
                }
            },
        );
    }
}

#[inline(always)]
fn highest(cells: &[u8]) -> u8 {
    cells.iter().fold(0, |highest, &cell| cell.max(highest))
}

/// Whether a board is not all zeros, which is how a missing one is written. Its first cells nearly always tell.
#[inline(always)]
fn is_given(board: &[u8]) -> bool {
    board[..16] != [0; 16] || highest(board) > 0
}

/// Which of a row's boards the user means, given which one seems to be the puzzle.
fn place_of(column: &Column, header: &ArrayHeader, puzzle: usize) -> Result<usize, Error> {
    let place = match column {
        Column::Number(number) => Some(number.get() - 1),
        Column::Name(name) => {
            [Role::Puzzle, Role::Solution].iter().position(|&it| it == Role::of(name)).map(|it| it ^ puzzle)
        }
    };
    place.filter(|&place| place < header.boards).ok_or_else(|| {
        let way_out = match header.boards {
            1 => "each row of the array is one board, so leave out --column",
            _ => "each row of the array is two boards, so give 1 or 2",
        };
        Error::new(ErrorKind::Request, format!("--column {column} is no field with a puzzle: {way_out}"))
    })
}

/// Reads the next rows of a stream as it has them. Where there are no more, it must end.
fn read_in_stream(stream: &mut dyn Read, header: &ArrayHeader, rows: &Range<u64>) -> Result<Vec<u8>, Error> {
    let len = (rows.end - rows.start) as usize * header.row_len();
    let mut bytes = Vec::with_capacity(len);
    stream.take(len.max(1) as u64).read_to_end(&mut bytes)?;
    match bytes.len() {
        found if found < len => Err(cut_short(header, rows.start + (found / header.row_len()) as u64)),
        found if found > len => Err(too_long(header)),
        _ => Ok(bytes),
    }
}

/// Puts rows of a file in `bytes`, in C order.
fn read_in_file(file: &SharedFile, header: &ArrayHeader, rows: Range<u64>, bytes: &mut Vec<u8>) -> io::Result<()> {
    let (count, size) = ((rows.end - rows.start) as usize, header.element.size);
    bytes.resize(count * header.row_len(), 0);
    if !header.is_fortran || count == 0 {
        return file.fill(header.len + rows.start * header.row_len() as u64, bytes);
    }
    for (strip, numbers) in (0..).zip(bytes.chunks_exact_mut(count * size)) {
        file.fill(header.len + (strip * header.rows + rows.start) * size as u64, numbers)?;
    }
    *bytes = stored_in_c_order(header, std::mem::take(bytes));
    Ok(())
}

/// Some rows in C order. In Fortran order, each cell has a strip to itself, with its number in each of the rows.
fn stored_in_c_order(header: &ArrayHeader, stored: Vec<u8>) -> Vec<u8> {
    fn scatter<'a, const SIZE: usize>(numbers: &[u8], places: impl Iterator<Item = &'a mut [u8]>) {
        for (number, place) in numbers.as_chunks::<SIZE>().0.iter().zip(places) {
            place[..SIZE].copy_from_slice(number);
        }
    }
    let ArrayHeader { side, boards, element, .. } = *header;
    if !header.is_fortran || stored.is_empty() {
        return stored;
    }
    let mut rows = vec![0; stored.len()];
    for (strip, numbers) in stored.chunks_exact(stored.len() / header.row_len() * element.size).enumerate() {
        let (board, cell) = (strip % boards, strip / boards);
        let cell = if header.is_square { cell % side * side + cell / side } else { cell };
        let places =
            rows.chunks_exact_mut(header.row_len()).map(|row| &mut row[(side * side * board + cell) * element.size..]);
        match element.size {
            1 => scatter::<1>(numbers, places),
            2 => scatter::<2>(numbers, places),
            4 => scatter::<4>(numbers, places),
            _ => scatter::<8>(numbers, places),
        }
    }
    rows
}

fn cut_short(header: &ArrayHeader, rows: u64) -> Error {
    let cause = format!("the array is cut short, with {rows} of its {} rows: fetch or save it again", header.rows);
    Error::new(ErrorKind::Damaged, cause)
}

fn too_long(header: &ArrayHeader) -> Error {
    let cause = format!(
        "more follows the array's {} rows: .npy files can't be joined, so give each array as a file of its own",
        header.rows
    );
    Error::new(ErrorKind::Damaged, cause)
}

impl Input for NpyInput {
    fn name(&self) -> &str {
        &self.plan.name
    }

    fn description(&self) -> Description {
        let ArrayPlan { header, boards, puzzle, solution, .. } = &*self.plan;
        let column = |place: usize| NonZeroUsize::new(place + 1).map(Column::Number);
        let (puzzle, solution) = (column(*puzzle).filter(|_| header.boards == 2), solution.and_then(column));
        let (wrappers, boards) = (self.wrappers.clone(), boards.clone());
        Description { wrappers, form: "a NumPy array", boards, puzzle, solution, ..Description::default() }
    }

    fn has_solutions(&self) -> bool {
        self.plan.solution.is_some()
    }

    fn next_chunk(&mut self, target: usize, _: &dyn Fn() -> bool) -> Result<Option<Box<dyn Chunk>>, Error> {
        let (plan, left) = (Arc::clone(&self.plan), self.share.left());
        let row_len = plan.line_len().max(if self.stream.is_some() { plan.header.row_len() } else { 0 });
        let rows = left.start..left.end.min(left.start + (target / row_len).max(1) as u64);
        let stored = self.stream.as_mut().map(|stream| read_in_stream(stream, &plan.header, &rows)).transpose();
        let bytes =
            stored_in_c_order(&plan.header, stored.map_err(|error| error.in_file(&plan.name))?.unwrap_or_default());
        self.share.advance(rows.end - rows.start);
        Ok((!rows.is_empty()).then(|| Box::new(ArrayChunk { plan, bytes, rows }) as _))
    }

    fn progress(&self) -> Progress {
        self.share.progress(self.plan.line_len() as u64)
    }

    fn is_instant(&self) -> bool {
        self.stream.is_none()
    }

    fn may_wait(&self) -> bool {
        self.may_wait
    }

    fn has_records_before(&self) -> bool {
        self.share.has_rows_before()
    }

    fn heading(&self) -> Heading {
        Heading::Array { has_solutions: self.has_solutions() }
    }

    fn follow(&mut self, first: &mut Heading) -> Result<(), Error> {
        let is_alike = matches!(*first, Heading::Array { has_solutions } if has_solutions == self.has_solutions());
        if is_alike { Ok(()) } else { Err(differing_columns()) }
    }
}

/// Rows of one array, on their way to a worker.
struct ArrayChunk {
    plan: Arc<ArrayPlan>,
    /// Those of a stream, in C order. From a file, the worker reads them itself.
    bytes: Vec<u8>,
    rows: Range<u64>,
}

impl Chunk for ArrayChunk {
    fn len(&self) -> usize {
        (self.rows.end - self.rows.start) as usize * self.plan.line_len()
    }

    fn has_solutions(&self) -> bool {
        self.plan.solution.is_some()
    }

    fn parse(&self, records: &mut Records) -> Result<(), Error> {
        let (plan, mut bytes, mut cells) = (&*self.plan, Vec::new(), Vec::new());
        records.reset(&plan.boards, 0, plan.wants_solutions);
        plan.push(&self.bytes, &mut cells, records);
        if let Some(file) = &plan.file {
            // In Fortran order, each piece takes a system call for every cell.
            let step = if plan.header.is_fortran { usize::MAX } else { PIECE / plan.header.row_len() };
            for start in self.rows.clone().step_by(step) {
                let rows = start..self.rows.end.min(start.saturating_add(step as u64));
                if let Err(error) = read_in_file(file, &plan.header, rows, &mut bytes) {
                    records.reset(&plan.boards, 0, false);
                    return Err(Error::from(error).in_file(&plan.name));
                }
                plan.push(&bytes, &mut cells, records);
            }
        }
        records.lines = records.len() as u64;
        Ok(())
    }

    fn position(&self, _: &Records, record: usize, _: bool) -> Position {
        Position::Row(self.rows.start + record as u64)
    }
}
