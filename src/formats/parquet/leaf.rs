//! Some rows of one leaf column, decoded.
//!
//! Parquet stores a nested column as its leaves. A leaf is a run of entries, and each entry has two levels. Its
//! *repetition* level says which list gets a new item with it, and is 0 where a row starts. Its *definition* level says
//! how far down the path to the leaf things are present. Only an entry that is defined all the way has a value.
//!
//! ```text
//! rows          [5, null, 7]   null   []
//! repetition     0     1  1       0    0
//! definition     3     2  3       0    1
//! values         5        7
//! ```

use std::ops::Range;

use parquet::data_type::{AsBytes, ByteArray, Int96};
use parquet::schema::types::ColumnDescPtr;

/// A leaf's values, in one of the format's physical types.
#[derive(Clone, Debug)]
pub(super) enum Values {
    Bool(Vec<bool>),
    Int32(Vec<i32>),
    Int64(Vec<i64>),
    Int96(Vec<Int96>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    /// Strings and other bytes, of fixed length or not. They point into their pages.
    Bytes(Vec<ByteArray>),
}

impl Values {
    /// One value's bytes, in little-endian order as in the file.
    #[inline]
    pub(super) fn bytes(&self, index: usize) -> &[u8] {
        const _: () = assert!(cfg!(target_endian = "little"), "numbers are copied as they lie in memory");
        match self {
            Self::Bool(values) => values[index].as_bytes(),
            Self::Int32(values) => values[index].as_bytes(),
            Self::Int64(values) => values[index].as_bytes(),
            Self::Int96(values) => values[index].as_bytes(),
            Self::Float(values) => values[index].as_bytes(),
            Self::Double(values) => values[index].as_bytes(),
            Self::Bytes(values) => values[index].data(),
        }
    }

    fn pick(&self, spans: &mut dyn Iterator<Item = Range<usize>>) -> Self {
        match self {
            Self::Bool(values) => Self::Bool(pick(values, spans)),
            Self::Int32(values) => Self::Int32(pick(values, spans)),
            Self::Int64(values) => Self::Int64(pick(values, spans)),
            Self::Int96(values) => Self::Int96(pick(values, spans)),
            Self::Float(values) => Self::Float(pick(values, spans)),
            Self::Double(values) => Self::Double(pick(values, spans)),
            Self::Bytes(values) => Self::Bytes(pick(values, spans)),
        }
    }
}

fn pick<T: Clone>(items: &[T], spans: &mut dyn Iterator<Item = Range<usize>>) -> Vec<T> {
    let mut picked = Vec::new();
    spans.for_each(|span| picked.extend_from_slice(&items[span]));
    picked
}

/// Whole rows of a leaf.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub(super) column: ColumnDescPtr,
    /// One for each entry, even where the file stores none because all are 0.
    pub(super) repetitions: Vec<i16>,
    pub(super) definitions: Vec<i16>,
    pub(super) values: Values,
    /// For each row, and for the end, how many entries and how many values come before it.
    starts: Vec<(u32, u32)>,
}

impl Leaf {
    /// There must be a value for each entry that is defined all the way.
    pub(super) fn new(column: ColumnDescPtr, repetitions: Vec<i16>, definitions: Vec<i16>, values: Values) -> Self {
        let (mut starts, mut value, defined) = (Vec::new(), 0, column.max_def_level());
        for (entry, (&repetition, &definition)) in repetitions.iter().zip(&definitions).enumerate() {
            if repetition == 0 {
                starts.push((entry as u32, value));
            }
            value += u32::from(definition == defined);
        }
        starts.push((definitions.len() as u32, value));
        Self { column, repetitions, definitions, values, starts }
    }

    pub(super) fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where a row's levels are.
    #[inline]
    pub(super) fn entries_of(&self, row: usize) -> Range<usize> {
        self.starts[row].0 as usize..self.starts[row + 1].0 as usize
    }

    /// Where a row's values are.
    #[inline]
    pub(super) fn values_of(&self, row: usize) -> Range<usize> {
        self.starts[row].1 as usize..self.starts[row + 1].1 as usize
    }

    /// A leaf of these rows, in this order.
    pub(super) fn pick(&self, rows: &[usize]) -> Self {
        let levels = |levels| pick(levels, &mut rows.iter().map(|&row| self.entries_of(row)));
        let values = self.values.pick(&mut rows.iter().map(|&row| self.values_of(row)));
        Self::new(self.column.clone(), levels(&self.repetitions), levels(&self.definitions), values)
    }
}
