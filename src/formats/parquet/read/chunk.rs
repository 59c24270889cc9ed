//! Rows on their way to a worker.

use std::sync::{Arc, OnceLock};

use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor};

use super::choose::Choice;
use super::decode::Slice;
use crate::formats::damage::Damage;
use crate::formats::error::Error;
use crate::formats::parquet::boards::may_hold_boards;
use crate::formats::parquet::leaf::Leaf;
use crate::formats::records::{Extent, Record, Records};
use crate::formats::text::cells::occurrences;
use crate::{Backend, Board};

/// What all chunks of one file share.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) schema: SchemaDescPtr,
    pub(super) choice: Choice,
    /// The leaves that are read: all of them where rows are kept.
    pub(super) leaves: Vec<usize>,
    pub(super) wants_solutions: bool,
    pub(super) keeps_rows: bool,
    pub(super) backend: Backend,
}

/// Rows of one row group. Dropping it releases its pages, so hold it beyond [`Chunk::parse`] only for kept rows.
pub(crate) struct Chunk {
    reading: Arc<Reading>,
    /// One for each leaf that is read.
    slices: Vec<Slice>,
    end: u64,
    len: usize,
    kept: OnceLock<Vec<Leaf>>,
}

impl Chunk {
    pub(super) fn new(reading: Arc<Reading>, slices: Vec<Slice>, end: u64, len: usize) -> Self {
        Self { reading, slices, end, len, kept: OnceLock::new() }
    }

    /// How many rows of the file there are up to its end.
    pub(crate) fn end(&self) -> u64 {
        self.end
    }

    pub(crate) fn has_solutions(&self) -> bool {
        self.reading.choice.solution.is_some()
    }

    /// About how many bytes its rows would take as text.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Replaces what `records` holds with this chunk's records.
    pub(crate) fn parse(&self, records: &mut Records) -> Result<(), Error> {
        let Reading { choice, leaves: numbers, wants_solutions, keeps_rows, backend, .. } = &*self.reading;
        let leaves: Vec<Leaf> = self.slices.iter().map(Slice::decode).collect::<Result<_, _>>()?;
        let leaf = |wanted| &leaves[numbers.iter().position(|&number| number == wanted).expect("the leaf is read")];
        let (puzzles, solutions) = (leaf(choice.puzzle), choice.solution.filter(|_| *wants_solutions).map(leaf));
        records.reset(&Default::default(), 0, *wants_solutions);
        records.lines = puzzles.rows() as u64;
        backend.vectorised(
            #[inline(always)]
            || {
                for row in 0..puzzles.rows() {
                    // A null solution is no damage: it is how a record without one is written.
                    let solution = match solutions.map(|solutions| solutions.board(row)) {
                        None | Some(Err(Damage::Null)) => Err(Damage::Missing),
                        Some(solution) => solution,
                    };
                    records.push(Extent::new(row as u64, 0..0), Record { puzzle: puzzles.board(row), solution });
                }
            },
        );
        if *keeps_rows {
            self.kept.get_or_init(|| leaves);
        }
        Ok(())
    }

    /// Whether a kept row has its puzzle in another column too, as in a prompt.
    pub(crate) fn repeats_puzzle(&self, row: usize, puzzle: &Board) -> bool {
        let holds_it = |leaf: &Leaf| match may_hold_boards(&leaf.column).then(|| leaf.board(row)) {
            Some(Ok(board)) => board == *puzzle && !board.is_complete(),
            _ => leaf.texts(row).any(|text| occurrences(text, puzzle) > 0),
        };
        let mut leaves = self.kept.get().into_iter().flatten().enumerate();
        leaves.any(|(number, leaf)| number != self.reading.choice.puzzle && holds_it(leaf))
    }

    /// The schema, all its leaves, and which of them hold the puzzles and the solutions.
    pub(in crate::formats::parquet) fn kept(&self) -> (&SchemaDescriptor, &[Leaf], &Choice) {
        let leaves = self.kept.get().expect("the rows are kept, and the chunk has been parsed");
        (&self.reading.schema, leaves, &self.reading.choice)
    }
}
