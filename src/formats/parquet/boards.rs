//! The boards in a leaf: strings, or lists of 81 or of 9 × 9 numbers.

use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::schema::types::ColumnDescriptor;

use super::leaf::{Leaf, Values};
use crate::Board;
use crate::formats::characters::decode;
use crate::formats::damage::Damage;
use crate::formats::numbers::{cell_of_float, cell_of_integer};
use crate::formats::text::cells;

/// Whether a column's type is one that boards come in.
pub(super) fn may_hold_boards(column: &ColumnDescriptor) -> bool {
    let is_plain = column.converted_type() != ConvertedType::DECIMAL
        && matches!(column.logical_type_ref(), None | Some(LogicalType::Integer(_)));
    match (column.physical_type(), column.max_rep_level()) {
        // A column of nothing but nulls has this type, where its writer had no other to go by.
        _ if column.logical_type_ref() == Some(&LogicalType::Unknown) => true,
        (Type::BYTE_ARRAY, 0) => column.converted_type() != ConvertedType::DECIMAL,
        (Type::FIXED_LEN_BYTE_ARRAY, 0) => column.type_length() == 81,
        (Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE, 1 | 2) => is_plain,
        _ => false,
    }
}

/// Whether a column's integers have no sign, though the format stores them in types that do.
pub(super) fn is_unsigned(column: &ColumnDescriptor) -> bool {
    use ConvertedType::{UINT_8, UINT_16, UINT_32, UINT_64};
    matches!(column.converted_type(), UINT_8 | UINT_16 | UINT_32 | UINT_64)
}

impl Leaf {
    /// A row's string, unless it is null or the leaf has none.
    #[inline]
    pub(super) fn text(&self, row: usize) -> Option<&[u8]> {
        let Values::Bytes(strings) = &self.values else { return None };
        strings[self.values_of(row)].first().map(|string| string.data())
    }

    /// All of a row's strings, as in a list of messages.
    pub(super) fn texts(&self, row: usize) -> impl Iterator<Item = &[u8]> {
        let strings = if let Values::Bytes(strings) = &self.values { &strings[self.values_of(row)] } else { &[] };
        strings.iter().map(|string| string.data())
    }

    /// A row's board. The column must be one that [may hold boards](may_hold_boards).
    #[inline(always)]
    pub(super) fn board(&self, row: usize) -> Result<Board, Damage> {
        let Some(text) = self.text(row) else { return self.list(row) };
        if let Ok(cells) = text.try_into()
            && let Some(board) = decode(cells, b'.')
        {
            return Ok(board);
        }
        of_text(text)
    }

    fn list(&self, row: usize) -> Result<Board, Damage> {
        let (entries, values) = (self.entries_of(row), self.values_of(row));
        if values.is_empty() && entries.len() == 1 {
            return Err(Damage::Null);
        } else if self.column.max_rep_level() == 2 && !is_nine_by_nine(&self.repetitions[entries.clone()]) {
            return Err(Damage::ListRows);
        } else if entries.len() != 81 {
            return Err(Damage::Length(entries.len() as u32));
        } else if values.len() != 81 {
            return Err(Damage::NullCell);
        }
        match (&self.values, is_unsigned(&self.column)) {
            (Values::Int32(all), false) => of_numbers(&all[values], |it| cell_of_integer(it.into())),
            (Values::Int32(all), true) => of_numbers(&all[values], |it| cell_of_integer((it as u32).into())),
            (Values::Int64(all), false) => of_numbers(&all[values], cell_of_integer),
            (Values::Int64(all), true) => {
                of_numbers(&all[values], |it| cell_of_integer(if it < 0 { i64::MAX } else { it }))
            }
            (Values::Float(all), _) => of_numbers(&all[values], |it| cell_of_float(it.into())),
            (Values::Double(all), _) => of_numbers(&all[values], cell_of_float),
            _ => Err(Damage::Missing),
        }
    }

    /// Puts another board in the place of a row's own, spelt as that is. `blank` overrides a string's blank.
    pub(super) fn replace_board(&mut self, row: usize, board: &Board, blank: Option<u8>) {
        let values = self.values_of(row);
        match &mut self.values {
            Values::Bytes(all) => {
                let (old, mut new) = (all[values.start].data(), Vec::with_capacity(81));
                cells::replace(old, board, blank.or_else(|| cells::blank_in(old)).unwrap_or(b'.'), &mut new);
                all[values.start] = new.into();
            }
            Values::Int32(all) => replace_numbers(&mut all[values], board),
            Values::Int64(all) => replace_numbers(&mut all[values], board),
            Values::Float(all) => replace_numbers(&mut all[values], board),
            Values::Double(all) => replace_numbers(&mut all[values], board),
            Values::Bool(_) | Values::Int96(_) => unreachable!("the row has a board"),
        }
    }
}

fn of_text(text: &[u8]) -> Result<Board, Damage> {
    let text = text.trim_ascii();
    cells::packed(text).or_else(|damage| if text.len() > 81 { cells::spread(text) } else { Err(damage) })
}

#[inline(always)]
fn of_numbers<T: Copy>(numbers: &[T], cell_of: impl Fn(T) -> Result<u8, Damage>) -> Result<Board, Damage> {
    let mut board = Board::EMPTY;
    for (cell, &number) in board.0.iter_mut().zip(numbers) {
        *cell = cell_of(number)?;
    }
    Ok(board)
}

/// Whether the outer list gets a new item at every ninth of 81 entries, and nowhere else.
fn is_nine_by_nine(repetitions: &[i16]) -> bool {
    repetitions.len() == 81 && repetitions.chunks_exact(9).all(|row| row[0] < 2 && row[1..] == [2; 8])
}

fn replace_numbers<T: Copy + PartialEq + From<i8>>(numbers: &mut [T], board: &Board) {
    let blank = if numbers.contains(&T::from(-1)) { -1 } else { 0 };
    for (number, &cell) in numbers.iter_mut().zip(&board.0) {
        *number = T::from(if cell == 0 { blank } else { cell as i8 });
    }
}
