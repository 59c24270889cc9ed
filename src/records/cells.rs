//! Text to cells and back: exact versions for any text, and branch-free ones that the compiler vectorises.

use super::Cause;
use super::text::{first_char, our_word, symbols};
use crate::Board;
use crate::board::cell_of;

/// Text with this many cells in a run is taken for a board, whole or damaged, and never for a title.
pub(super) const BOARD_LIKE: usize = 40;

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

/// Reads exactly 81 cells with nothing between them.
pub(super) fn packed(text: &[u8]) -> Result<Board, Cause> {
    text.try_into().ok().and_then(|text| decode(text, b'.')).map_or_else(|| read(text, |_| false), Ok)
}

/// Reads 81 cells in groups of one size, such as `[0, 0, 3, ...]` or nine rows parted by spaces or slashes.
pub(super) fn spread(text: &[u8]) -> Result<Board, Cause> {
    let board = read(text, parts_groups)?;
    let size = groups(text).next();
    if groups(text).all(|group| Some(group) == size) { Ok(board) } else { packed(text) }
}

fn parts_groups(symbol: u8) -> bool {
    symbol.is_ascii_whitespace() || b",|/[]()'".contains(&symbol)
}

fn read(text: &[u8], skip: impl Fn(u8) -> bool) -> Result<Board, Cause> {
    if let Some(word) = our_word(text) {
        return Err(Cause::Word(word));
    } else if is_scientific(text) {
        return Err(Cause::Scientific);
    }
    let (mut board, mut count) = (Board::EMPTY, 0_u32);
    for (symbol, place) in symbols(text).filter(|&(symbol, _)| !skip(symbol)) {
        let foreign = || Cause::Character(first_char(&text[place]).unwrap_or(char::REPLACEMENT_CHARACTER));
        let cell = cell_of(symbol).ok_or_else(foreign)?;
        if let Some(slot) = board.0.get_mut(count as usize) {
            *slot = cell;
        }
        count += 1;
    }
    match count {
        81 => Ok(board),
        0 => Err(Cause::Missing),
        41..81 if text[0] != b'0' && text.contains(&b'0') && text.iter().all(u8::is_ascii_digit) => {
            Err(Cause::LeadingZeros(count))
        }
        _ => Err(Cause::Length(count)),
    }
}

/// Whether `text` is like `4.3E+78`: a board that a spreadsheet took for a number.
pub(super) fn is_scientific(text: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'4'..=b'8', b'0'..=b'9'] = text else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
}

/// The lengths of the runs of cells in `text`.
pub(super) fn groups(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut cells = symbols(text).map(|(symbol, _)| cell_of(symbol).is_some());
    std::iter::from_fn(move || {
        cells.find(|&is_cell| is_cell)?;
        Some(1 + cells.by_ref().take_while(|&is_cell| is_cell).count())
    })
}

/// Whether `text` holds a board, whole or damaged. A line of dashes or a dotted leader does not.
pub(super) fn is_board_like(text: &[u8]) -> bool {
    let (mut run, mut has_digit) = (0, false);
    for (symbol, _) in symbols(text) {
        (run, has_digit) =
            if cell_of(symbol).is_some() { (run + 1, has_digit || symbol.is_ascii_digit()) } else { (0, false) };
        if (has_digit && run >= BOARD_LIKE) || (run == 81 && symbol == b'.') {
            return true;
        }
    }
    is_scientific(text)
}

/// Whether `text` holds a board, whole or damaged, in groups as [`spread`] reads them. Prose does not.
pub(super) fn is_spread_like(text: &[u8]) -> bool {
    let count = |wanted: fn(u8) -> bool| symbols(text).filter(|&(symbol, _)| wanted(symbol)).count();
    text.len() >= 81
        && count(|symbol| symbol.is_ascii_digit()) > 2 * count(|symbol| symbol.is_ascii_alphabetic() && symbol != b'x')
        && [1, 3, 9].into_iter().any(|size| size * groups(text).filter(|&group| group == size).count() >= BOARD_LIKE)
}

/// The character that `text` writes its first blank with.
pub(super) fn blank_in(text: &[u8]) -> Option<u8> {
    symbols(text).map(|(symbol, _)| symbol).find(|&symbol| cell_of(symbol) == Some(0))
}

/// Copies `text`, which holds a board, with that board's cells replaced.
pub(super) fn replace(text: &[u8], board: &Board, blank: u8, out: &mut Vec<u8>) {
    if text.len() == 81 {
        return out.extend_from_slice(&encode(board, blank));
    }
    let mut cells = board.0.iter();
    for (symbol, place) in symbols(text) {
        match cell_of(symbol).and_then(|_| cells.next()) {
            Some(&cell) => out.push(character(cell, blank)),
            None => out.extend_from_slice(&text[place]),
        }
    }
}
