//! Text to cells and back: exact versions for any text, and branch-free ones that the compiler vectorises.

use super::Cause;
use super::text::{first_char, our_word, symbols};
use crate::Board;
use crate::board::cell_of;

/// Text with this many cells in a run is taken for a board, whole or damaged, and never for a title.
pub(super) const BOARD_LIKE: usize = 40;

/// Reads 81 characters that are digits, or the given blank. Otherwise returns false and leaves `board` unspecified.
#[inline(always)]
pub(super) fn decode(text: &[u8; 81], blank: u8, board: &mut Board) -> bool {
    // Three overlapping blocks, so that no loop has a scalar tail.
    let (first, second, third) = (cells(&text[..32], blank), cells(&text[32..64], blank), cells(&text[49..], blank));
    board.0[49..].copy_from_slice(&third);
    board.0[32..64].copy_from_slice(&second);
    board.0[..32].copy_from_slice(&first);
    let mut is_foreign = false;
    for lane in 0..32 {
        is_foreign |= first[lane].max(second[lane]).max(third[lane]) > 9;
    }
    !is_foreign
}

/// The cells that 32 characters stand for. Any other character gives a number above 9.
#[inline(always)]
fn cells(text: &[u8], blank: u8) -> [u8; 32] {
    let mut cells = [0; 32];
    for (cell, &byte) in cells.iter_mut().zip(&text[..32]) {
        *cell = if byte == blank { 0 } else { byte.wrapping_sub(b'0') };
    }
    cells
}

#[inline(always)]
pub(super) fn character(cell: u8, blank: u8) -> u8 {
    if cell == 0 { blank } else { cell.wrapping_add(b'0') }
}

/// Writes a board as 81 characters.
#[inline(always)]
pub(super) fn encode(board: &Board, blank: u8, text: &mut [u8]) {
    let text = &mut text[..81];
    for start in [0, 32, 49] {
        let mut block = [0; 32];
        for (lane, byte) in block.iter_mut().enumerate() {
            *byte = character(board.0[start + lane], blank);
        }
        text[start..start + 32].copy_from_slice(&block);
    }
}

/// Reads exactly 81 cells with nothing between them.
pub(super) fn packed(text: &[u8]) -> Result<Board, Cause> {
    let mut board = Board::EMPTY;
    if text.try_into().is_ok_and(|text| decode(text, b'.', &mut board)) {
        return Ok(board);
    }
    read(text, |_| false)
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
        return encode(board, blank, grow(out, 81));
    }
    let mut cells = board.0.iter();
    for (symbol, place) in symbols(text) {
        match cell_of(symbol).and_then(|_| cells.next()) {
            Some(&cell) => out.push(character(cell, blank)),
            None => out.extend_from_slice(&text[place]),
        }
    }
}

/// Adds `len` bytes to `out`, for the caller to fill in.
#[inline(always)]
pub(super) fn grow(out: &mut Vec<u8>, len: usize) -> &mut [u8] {
    let start = out.len();
    out.resize(start + len, 0);
    &mut out[start..]
}
