//! Cells that are stored as numbers, as in an array or a list.

use super::damage::Damage;

/// The cell for an integer. Both 0 and -1 are a blank.
#[inline(always)]
pub(super) fn cell_of_integer(number: i64) -> Result<u8, Damage> {
    match number {
        -1..=9 => Ok(number.max(0) as u8),
        _ => Err(Damage::Cell(number)),
    }
}

/// The cell for a float, which must be whole.
#[inline(always)]
pub(super) fn cell_of_float(number: f64) -> Result<u8, Damage> {
    let whole = number as i64;
    if whole as f64 == number { cell_of_integer(whole) } else { Err(Damage::Fraction) }
}

/// The value of a 16-bit float of IEEE 754: a sign, five bits of exponent and ten of fraction.
pub(super) fn half_float(bits: u16) -> f64 {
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
    fn only_whole_numbers_from_minus_one_to_nine_are_cells() {
        assert_eq!([-1.0, -0.0, 9.0].map(cell_of_float), [Ok(0), Ok(0), Ok(9)]);
        assert_eq!([-2.0, 10.0].map(cell_of_float), [Err(Damage::Cell(-2)), Err(Damage::Cell(10))]);
        assert_eq!([0.5, f64::NAN, f64::INFINITY].map(cell_of_float), [Err(Damage::Fraction); 3]);
    }

    #[test]
    fn half_floats_have_their_values() {
        assert_eq!([0, 0x3C00, 0xBC00, 0x4880, 0x7BFF].map(half_float), [0.0, 1.0, -1.0, 9.0, 65504.0]);
        assert_eq!(half_float(1) * 16_777_216.0, 1.0);
    }
}
