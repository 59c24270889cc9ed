//! Cells to characters and back, without a branch, so that the compiler vectorises it.

use crate::Board;

/// Makes a byte of each item, in blocks that the compiler keeps in vector registers until they are stored.
/// Blocks that overlapped would go through the stack, and stall there.
#[inline(always)]
pub(super) fn map<T: Copy, const N: usize>(items: &[T; N], byte_of: impl Fn(T) -> u8 + Copy) -> [u8; N] {
    let mut bytes = [0; N];
    for at in 0..N / 32 {
        bytes[32 * at..][..32].copy_from_slice(&block::<T, 32>(&items[32 * at..], byte_of));
    }
    if N % 32 >= 16 {
        bytes[N - N % 32..][..16].copy_from_slice(&block::<T, 16>(&items[N - N % 32..], byte_of));
    }
    for at in N - N % 16..N {
        bytes[at] = byte_of(items[at]);
    }
    bytes
}

#[inline(always)]
fn block<T: Copy, const N: usize>(items: &[T], byte_of: impl Fn(T) -> u8) -> [u8; N] {
    let mut block = [0; N];
    for (byte, &item) in block.iter_mut().zip(&items[..N]) {
        *byte = byte_of(item);
    }
    block
}

/// Reads a board of side 9 or less, whose characters are its digits, zeros, or the given blank.
#[inline(always)]
pub(super) fn decode<const N: usize>(text: &[u8; N], blank: u8) -> Option<[u8; N]> {
    // Any other character gives a number above the side.
    let cells = map(text, |byte| if byte == blank { 0 } else { byte.wrapping_sub(b'0') });
    let (side, mut highest, mut is_foreign) = (const { N.isqrt() as u8 }, [0; 32], false);
    for at in 0..N / 32 {
        for lane in 0..32 {
            highest[lane] = cells[32 * at + lane].max(highest[lane]);
        }
    }
    for cell in highest {
        is_foreign |= cell > side;
    }
    let mut has_foreign_end = false;
    for &cell in &cells[N - N % 32..] {
        has_foreign_end |= cell > side;
    }
    (!is_foreign && !has_foreign_end).then_some(cells)
}

#[inline(always)]
pub(super) fn character(cell: u8, blank: u8) -> u8 {
    if cell == 0 { blank } else { cell.wrapping_add(b'0') }
}

/// A board's 81 characters.
#[inline(always)]
pub(super) fn encode(board: &Board, blank: u8) -> [u8; 81] {
    map(&board.0, |cell| character(cell, blank))
}
