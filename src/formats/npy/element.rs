//! The types of number that an array may hold.

use npyz::{Endianness, TypeChar, TypeStr};

use crate::formats::damage::Damage;
use crate::formats::rows::{cell_of_float, cell_of_integer};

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

    #[inline(always)]
    fn bits(self, number: &[u8]) -> u64 {
        let mut bytes = [0; 8];
        bytes[..self.size].copy_from_slice(number);
        let bits = u64::from_le_bytes(bytes);
        if self.is_big_endian { bits.swap_bytes() >> (64 - 8 * self.size) } else { bits }
    }

    /// One number's value, unless it is a float.
    #[inline(always)]
    fn integer(self, number: &[u8]) -> Option<i64> {
        let (bits, unused) = (self.bits(number), 64 - 8 * self.size);
        match self.class {
            Class::Unsigned => Some(bits.try_into().unwrap_or(i64::MAX)),
            Class::Signed => Some((bits << unused) as i64 >> unused),
            Class::Float => None,
        }
    }

    /// One number's value.
    #[inline(always)]
    pub(super) fn number(self, number: &[u8]) -> f64 {
        match (self.integer(number), self.size) {
            (Some(integer), _) => integer as f64,
            (_, 2) => half_float(self.bits(number) as u16),
            (_, 4) => f32::from_bits(self.bits(number) as u32).into(),
            _ => f64::from_bits(self.bits(number)),
        }
    }

    /// The cell for one number.
    #[inline(always)]
    pub(super) fn cell(self, number: &[u8], side: usize) -> Result<u8, Damage> {
        match self.integer(number) {
            Some(integer) => cell_of_integer(integer, side),
            None => cell_of_float(self.number(number), side),
        }
    }

    /// Makes a cell of each number, or a byte above the side where it is none.
    #[inline(always)]
    pub(super) fn to_cells(self, numbers: &[u8], side: usize, cells: &mut [u8]) {
        // Each arm is a loop of its own for a type that is known in it, which the compiler can vectorise.
        let of = |class, size| Self { class, size, ..self };
        match (self.class, self.size) {
            (Class::Float, 2) => of(Class::Float, 2).each(numbers, side, cells),
            (Class::Float, 4) => of(Class::Float, 4).each(numbers, side, cells),
            (Class::Float, _) => of(Class::Float, 8).each(numbers, side, cells),
            (Class::Signed, 1) => of(Class::Signed, 1).each(numbers, side, cells),
            (Class::Signed, 2) => of(Class::Signed, 2).each(numbers, side, cells),
            (Class::Signed, 4) => of(Class::Signed, 4).each(numbers, side, cells),
            (Class::Signed, _) => of(Class::Signed, 8).each(numbers, side, cells),
            (Class::Unsigned, 1) => of(Class::Unsigned, 1).each(numbers, side, cells),
            (Class::Unsigned, 2) => of(Class::Unsigned, 2).each(numbers, side, cells),
            (Class::Unsigned, 4) => of(Class::Unsigned, 4).each(numbers, side, cells),
            (Class::Unsigned, _) => of(Class::Unsigned, 8).each(numbers, side, cells),
        }
    }

    #[inline(always)]
    fn each(self, numbers: &[u8], side: usize, cells: &mut [u8]) {
        for (cell, number) in cells.iter_mut().zip(numbers.chunks_exact(self.size)) {
            *cell = self.cell(number, side).unwrap_or(NO_CELL);
        }
    }
}

/// The value of a 16-bit float of IEEE 754: a sign, five bits of exponent and ten of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 31, u32::from(bits & 1023));
    let magnitude = match exponent {
        0 => f64::from(fraction) / f64::from(1 << 24),
        31 if fraction == 0 => f64::INFINITY,
        31 => f64::NAN,
        _ => f64::from(1024 + fraction) * f64::from(1 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_floats_have_their_values() {
        assert_eq!([0, 0x3C00, 0xBC00, 0x4880, 0x7BFF].map(half_float), [0.0, 1.0, -1.0, 9.0, 65504.0]);
        assert_eq!(half_float(1) * 16_777_216.0, 1.0);
    }
}
