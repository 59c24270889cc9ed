//! The cells in any text, with the damage named if they are no board.

use super::Damage;
use super::lines::{first_char, our_word, symbols};
use crate::Board;
use crate::board::cell_of;
pub(super) use crate::formats::characters::{character, decode, encode, map};

/// Text with this many cells in a run is taken for a board, whole or damaged, and never for a title.
pub(super) const BOARD_LIKE: usize = 40;

/// Reads exactly 81 cells with nothing between them.
pub(in crate::formats) fn packed(text: &[u8]) -> Result<Board, Damage> {
    text.try_into().ok().and_then(|text| decode(text, b'.')).map_or_else(|| read(text, |_| false), Ok)
}

/// Reads 81 cells in groups of one size, such as `[0, 0, 3, ...]` or nine rows parted by spaces or slashes.
pub(in crate::formats) fn spread(text: &[u8]) -> Result<Board, Damage> {
    let board = read(text, parts_groups)?;
    let size = groups(text).next();
    if groups(text).all(|group| Some(group) == size) { Ok(board) } else { packed(text) }
}

fn parts_groups(symbol: u8) -> bool {
    symbol.is_ascii_whitespace() || b",|/[]()'".contains(&symbol)
}

fn read(text: &[u8], skip: impl Fn(u8) -> bool) -> Result<Board, Damage> {
    if let Some(word) = our_word(text) {
        return Err(Damage::Word(word));
    } else if is_scientific(text) {
        return Err(Damage::Scientific);
    }
    let (mut board, mut count) = (Board::EMPTY, 0_u32);
    for (symbol, place) in symbols(text).filter(|&(symbol, _)| !skip(symbol)) {
        let foreign = || Damage::Character(first_char(&text[place]).unwrap_or(char::REPLACEMENT_CHARACTER));
        let cell = cell_of(symbol).ok_or_else(foreign)?;
        if let Some(slot) = board.0.get_mut(count as usize) {
            *slot = cell;
        }
        count += 1;
    }
    match count {
        81 => Ok(board),
        0 => Err(Damage::Missing),
        41..81 if text[0] != b'0' && text.contains(&b'0') && text.iter().all(u8::is_ascii_digit) => {
            Err(Damage::LeadingZeros(count))
        }
        _ => Err(Damage::Length(count)),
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
pub(in crate::formats) fn is_board_like(text: &[u8]) -> bool {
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

/// How many times a board's givens stand in `text` in their order, with no other digit between them. Blanks are passed
/// over, so that it is found in a frame, in a list, or with any character for a blank.
pub(in crate::formats) fn occurrences(text: &[u8], board: &Board) -> usize {
    let givens: Vec<u8> = board.0.iter().filter(|&&cell| cell != 0).map(|&cell| b'0' + cell).collect();
    let digits: Vec<u8> = text.iter().copied().filter(|byte| (b'1'..=b'9').contains(byte)).collect();
    // Fewer givens than this turn up in other numbers by chance.
    if givens.len() < 12 { 0 } else { memchr::memmem::find_iter(&digits, &givens).count() }
}

/// The character that `text` writes its first blank with.
pub(in crate::formats) fn blank_in(text: &[u8]) -> Option<u8> {
    symbols(text).map(|(symbol, _)| symbol).find(|&symbol| cell_of(symbol) == Some(0))
}

/// Copies `text`, which holds a board, with that board's cells replaced.
pub(in crate::formats) fn replace(text: &[u8], board: &Board, blank: u8, out: &mut Vec<u8>) {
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

pub(in crate::formats) fn count_blanks(text: &[u8]) -> usize {
    symbols(text).filter(|&(symbol, _)| cell_of(symbol) == Some(0)).count()
}
