//! The types of number that an array may hold.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::formats::damage::Damage;
use crate::formats::numbers::{cell_of_float, cell_of_integer, half_float};

/// What [`Element::to_cells`] gives for a number that is no cell.
const NO_CELL: u8 = u8::MAX;

/// The type of an array's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Element {
    class: Class,
    /// In bytes: 1, 2, 4 or 8.
    pub(super) size: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Unsigned,
    Signed,
    Float,
}

impl Element {
    /// `None` unless the type is one of integers or floats.
    pub(super) fn of(name: &TypeStr) -> Option<Self> {
        let class = match (name.type_char(), name.size_field()) {
            (TypeChar::Uint, 1 | 2 | 4 | 8) => Class::Unsigned,
            (TypeChar::Int, 1 | 2 | 4 | 8) => Class::Signed,
            (TypeChar::Float, 2 | 4 | 8) => Class::Float,
            _ => return None,
        };
        Some(Self { class, size: name.size_field() as usize, is_big_endian: name.endianness() == Endianness::Big })
    }

    /// Whether the array's bytes need no converting to be cells.
    pub(super) fn is_unsigned_byte(self) -> bool {
        self.class == Class::Unsigned && self.size == 1
    }

    /// The cell for one number.
    #[inline(always)]
    pub(super) fn cell(self, number: &[u8]) -> Result<u8, Damage> {
        let mut bytes = [0; 8];
        bytes[..self.size].copy_from_slice(number);
        let (bits, unused) = (u64::from_le_bytes(bytes), 64 - 8 * self.size);
        let bits = if self.is_big_endian { bits.swap_bytes() >> unused } else { bits };
        match (self.class, self.size) {
            (Class::Unsigned, _) => cell_of_integer(bits.try_into().unwrap_or(i64::MAX)),
            (Class::Signed, _) => cell_of_integer((bits << unused) as i64 >> unused),
            (Class::Float, 2) => cell_of_float(half_float(bits as u16)),
            (Class::Float, 4) => cell_of_float(f32::from_bits(bits as u32).into()),
            (Class::Float, _) => cell_of_float(f64::from_bits(bits)),
        }
    }

    /// Makes a cell of each number, or a byte above 9 where it is none.
    #[inline(always)]
    pub(super) fn to_cells(self, numbers: &[u8], cells: &mut [u8]) {
        // Each arm is a loop of its own for a type that is known in it, which the compiler can vectorise.
        let of = |class, size| Self { class, size, ..self };
        match (self.class, self.size) {
            (Class::Float, 2) => of(Class::Float, 2).each(numbers, cells),
            (Class::Float, 4) => of(Class::Float, 4).each(numbers, cells),
            (Class::Float, _) => of(Class::Float, 8).each(numbers, cells),
            (Class::Signed, 1) => of(Class::Signed, 1).each(numbers, cells),
            (Class::Signed, 2) => of(Class::Signed, 2).each(numbers, cells),
            (Class::Signed, 4) => of(Class::Signed, 4).each(numbers, cells),
            (Class::Signed, _) => of(Class::Signed, 8).each(numbers, cells),
            (Class::Unsigned, 1) => of(Class::Unsigned, 1).each(numbers, cells),
            (Class::Unsigned, 2) => of(Class::Unsigned, 2).each(numbers, cells),
            (Class::Unsigned, 4) => of(Class::Unsigned, 4).each(numbers, cells),
            (Class::Unsigned, _) => of(Class::Unsigned, 8).each(numbers, cells),
        }
    }

    #[inline(always)]
    fn each(self, numbers: &[u8], cells: &mut [u8]) {
        for (cell, number) in cells.iter_mut().zip(numbers.chunks_exact(self.size)) {
            *cell = self.cell(number).unwrap_or(NO_CELL);
        }
    }
}
