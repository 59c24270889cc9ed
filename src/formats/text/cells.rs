//! The cells in any text, with the damage named if they are no board.

use std::ops::Range;

use super::lines::{DELIMITERS, first_char, symbols};
use super::words::our_word;
use crate::Board;
use crate::board::cell_of;
use crate::formats::characters::{character, decode, encode};
use crate::formats::damage::Damage;

/// Half a board. Text with this many cells is taken for a board, whole or damaged, and never for a title.
pub(super) const HALF_BOARD: usize = 40;

/// The [`symbols`] of `text`, with the two spellings of a cell that take two characters: `+5` is a 5 that a solver has
/// placed, and a `-1` that stands by itself is a blank.
pub(super) fn cell_symbols(text: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> + Clone {
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| b" \t\r\n,;|[](){}".contains(byte));
    let mut symbols = symbols(text);
    std::iter::from_fn(move || {
        let (symbol, place) = symbols.next()?;
        let cell = match text[place.start..] {
            [b'+', digit @ b'1'..=b'9', ..] => digit,
            [b'-', b'1', ..] if is_edge(text[..place.start].last()) && is_edge(text.get(place.end + 1)) => b'0',
            _ => return Some((symbol, place)),
        };
        Some((cell, place.start..symbols.next()?.1.end))
    })
}

/// A field that is one cell. An empty field is a blank, and `5.0` is how a data frame with gaps writes 5.
#[inline]
pub(super) fn single_cell(field: &[u8]) -> Option<u8> {
    if let [byte] = *field {
        return cell_of(byte);
    }
    let mut symbols = cell_symbols(field.strip_suffix(b".0").filter(|rest| !rest.is_empty()).unwrap_or(field));
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(0),
        (Some((symbol, _)), None) => cell_of(symbol),
        _ => None,
    }
}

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
    } else if [256, 625].contains(&text.len()) && text.iter().all(|&it| it == b'.' || it.is_ascii_alphanumeric()) {
        // Larger puzzles have letters for digits.
        return Err(Damage::Length(text.len() as u32));
    }
    let (mut board, mut count) = (Board::EMPTY, 0_u32);
    for (symbol, place) in cell_symbols(text).filter(|&(symbol, _)| !skip(symbol)) {
        let foreign = || unknown_blank(text).unwrap_or(Damage::Character(first_char(&text[place])));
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

/// The damage, if `text` is a board whose blanks are spaces, or a character that we don't take for one.
pub(super) fn unknown_blank(text: &[u8]) -> Option<Damage> {
    let is_given = |symbol: u8| (b'1'..=b'9').contains(&symbol);
    let (blank, place) = symbols(text).find(|&(symbol, _)| !is_given(symbol))?;
    let len = symbols(text).take(82).take_while(|&(symbol, _)| symbol == blank || is_given(symbol)).count();
    let givens = symbols(text).take(len).filter(|&(symbol, _)| is_given(symbol)).count();
    if cell_of(blank).is_some() || givens < 17 || len - givens < 9 || symbols(text).nth(len).is_some() {
        None
    } else if blank == b' ' {
        // Spaces at either end may have been trimmed.
        (len <= 81 && text.windows(2).any(|pair| pair == b"  ")).then_some(Damage::SpaceBlanks)
    } else {
        (len == 81 && !DELIMITERS.contains(&blank)).then(|| Damage::UnknownBlank(first_char(&text[place])))
    }
}

/// Whether `text` is like `4.3E+78`: a board that a spreadsheet took for a number.
pub(super) fn is_scientific(text: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'4'..=b'8', b'0'..=b'9'] = text else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
}

/// The lengths of the runs of cells in `text`.
pub(super) fn groups(text: &[u8]) -> impl Iterator<Item = usize> {
    let mut cells = cell_symbols(text).map(|(symbol, _)| cell_of(symbol).is_some());
    std::iter::from_fn(move || {
        cells.find(|&is_cell| is_cell)?;
        Some(1 + cells.by_ref().take_while(|&is_cell| is_cell).count())
    })
}

/// Whether `text` holds a board in one word, whole or damaged. A line of dashes, a dotted leader or a hash does not.
pub(in crate::formats) fn is_board_like(text: &[u8]) -> bool {
    if text.len() < HALF_BOARD {
        return is_scientific(text);
    }
    let (mut run, mut has_digit) = (0, false);
    // These count the symbols of the word so far, which may have a few typos in it.
    let (mut cells, mut digits, mut typos) = (0, 0, 0);
    for symbol in cell_symbols(text).map(|(symbol, _)| symbol).chain([b' ']) {
        if cell_of(symbol).is_some() {
            (run, has_digit) = (run + 1, has_digit || symbol.is_ascii_digit());
            (cells, digits) = (cells + 1, digits + usize::from(symbol.is_ascii_digit()));
            if (has_digit && run >= HALF_BOARD) || (run == 81 && symbol == b'.') {
                return true;
            }
            continue;
        }
        (run, has_digit) = (0, false);
        if !DELIMITERS.contains(&symbol) && symbol != b'"' {
            typos += 1;
        } else if cells >= HALF_BOARD && digits >= 8 && 7 * typos <= cells {
            return true;
        } else {
            (cells, digits, typos) = (0, 0, 0);
        }
    }
    unknown_blank(text).is_some()
}

/// Whether `text` holds a board, whole or damaged, in groups as [`spread`] reads them. Prose does not.
pub(super) fn is_spread_like(text: &[u8]) -> bool {
    let count = |wanted: fn(u8) -> bool| symbols(text).filter(|&(symbol, _)| wanted(symbol)).count();
    text.len() >= HALF_BOARD
        && count(|symbol| symbol.is_ascii_digit()) > 2 * count(|symbol| symbol.is_ascii_alphabetic() && symbol != b'x')
        && [1, 3, 9].into_iter().any(|size| size * groups(text).filter(|&group| group == size).count() >= HALF_BOARD)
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
    cell_symbols(text).map(|(symbol, _)| symbol).find(|&symbol| cell_of(symbol) == Some(0))
}

/// Copies `text`, which holds a board, with that board's cells replaced.
pub(in crate::formats) fn replace(text: &[u8], board: &Board, blank: u8, out: &mut Vec<u8>) {
    if text.len() == 81 {
        return out.extend_from_slice(&encode(board, blank));
    }
    let mut cells = board.0.iter();
    for (symbol, place) in cell_symbols(text) {
        match cell_of(symbol).and_then(|_| cells.next()) {
            Some(&cell) => out.push(character(cell, blank)),
            None => out.extend_from_slice(&text[place]),
        }
    }
}

/// How many blanks a board has, whole or damaged.
pub(in crate::formats) fn count_blanks(text: &[u8]) -> usize {
    match cell_symbols(text).filter(|&(symbol, _)| cell_of(symbol) == Some(0)).count() {
        0 if unknown_blank(text).is_some() => symbols(text).filter(|(symbol, _)| !symbol.is_ascii_digit()).count(),
        blanks => blanks,
    }
}
