//! Cells to characters and back, without a branch, so that the compiler vectorises it.

use crate::Board;

/// Makes a byte of each of 81 items, in blocks that the compiler keeps in vector registers until they are stored.
/// Blocks that overlapped would go through the stack, and stall there.
#[inline(always)]
pub(super) fn map<T: Copy>(items: &[T; 81], byte_of: impl Fn(T) -> u8 + Copy) -> [u8; 81] {
    let mut bytes = [byte_of(items[80]); 81];
    bytes[..32].copy_from_slice(&block::<T, 32>(items, byte_of));
    bytes[32..64].copy_from_slice(&block::<T, 32>(&items[32..], byte_of));
    bytes[64..80].copy_from_slice(&block::<T, 16>(&items[64..], byte_of));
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

/// Reads 81 characters that are digits, or the given blank.
#[inline(always)]
pub(super) fn decode(text: &[u8; 81], blank: u8) -> Option<Board> {
    // Any other character gives a number above 9.
    let cells = map(text, |byte| if byte == blank { 0 } else { byte.wrapping_sub(b'0') });
    let (mut in_front, mut behind) = (false, false);
    for lane in 0..32 {
        in_front |= cells[lane].max(cells[32 + lane]) > 9;
    }
    for lane in 0..16 {
        behind |= cells[64 + lane] > 9;
    }
    (!in_front && !behind && cells[80] <= 9).then_some(Board(cells))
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
