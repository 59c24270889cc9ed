//! Givens that break the rules among themselves.

use super::cells::Board;
use std::fmt;

/// Two equal givens in one row, column or box. Shown as `two 9s in row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clash {
    digit: u8,
    unit: &'static str,
    /// From 1.
    number: usize,
}

impl Board {
    /// The first clash in reading order.
    pub(crate) fn clash(&self) -> Option<Clash> {
        let mut seen = [[0u16; 9]; 3];
        for (cell, &digit) in self.0.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            let (row, column) = (cell / 9, cell % 9);
            let units = [("row", row), ("column", column), ("box", row / 3 * 3 + column / 3)];
            for (seen, (unit, index)) in seen.iter_mut().zip(units) {
                if seen[index] & (1 << digit) != 0 {
                    return Some(Clash { digit, unit, number: index + 1 });
                }
                seen[index] |= 1 << digit;
            }
        }
        None
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "two {}s in {} {}", self.digit, self.unit, self.number)
    }
}
