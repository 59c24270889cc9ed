//! Whether text that can't be read was meant to be a board. Such text is never skipped.

use super::cells::{HALF_BOARD, is_board_like, is_scientific, is_spread_like};
use super::lines::{DELIMITERS, symbols};
use super::words::{is_number_or_date, is_placeholder, our_word};
use crate::board::cell_of;

/// Whether a line holds a board in any shape that we read, whole or damaged.
pub(super) fn is_record_like(line: &[u8]) -> bool {
    is_board_like(line)
        || is_spread_like(line)
        || line.split(|byte| *byte == b'"' || DELIMITERS.contains(byte)).any(is_scientific)
        || b",;\t".iter().any(|&delimiter| is_separate_like(line, delimiter))
}

/// Whether a line is half a board of fields, or more, that have one cell or none.
fn is_separate_like(line: &[u8], delimiter: u8) -> bool {
    let fields = || line.split(|&byte| byte == delimiter);
    let digits = || fields().filter(|field| matches!(field, [b'0'..=b'9'])).count();
    let short = fields().filter(|field| field.len() <= 1).count();
    short >= HALF_BOARD && digits() >= 10
}

/// Whether a line holds half a board of cells, in whatever shape. It is then no title, label or prose.
pub(super) fn holds_half_board(line: &[u8]) -> bool {
    let count = |wanted: fn(&u8) -> bool| symbols(line).filter(|(symbol, _)| wanted(symbol)).count();
    let is_mostly_cells = || {
        // Numbers of two digits are no cells: a header may count the cells from 0 to 80.
        let groups = line.split(|&byte| byte != b'.' && !byte.is_ascii_digit());
        let cells: usize = groups.map(<[u8]>::len).filter(|&len| len != 2).sum();
        cells >= HALF_BOARD && count(u8::is_ascii_digit) >= 8 && cells > 4 * count(u8::is_ascii_alphabetic)
    };
    is_record_like(line) || is_mostly_cells()
}

/// Whether a line may be what is left of a record that is cut short: ten cells or more, and next to no letters.
pub(super) fn is_cut_record(line: &[u8]) -> bool {
    let count = |wanted: fn(&u8) -> bool| symbols(line).filter(|(symbol, _)| wanted(symbol)).count();
    let words = || line.split(|byte| b",;\t \"".contains(byte)).filter(|word| !word.is_empty());
    let has_date = words().any(|word| word.len() >= 5 && is_number_or_date(word));
    // In a row of separate cells, the blanks may be empty.
    let fields = if words().all(|word| word.len() == 1) { count(|it| b",;\t".contains(it)) } else { 0 };
    let cells = count(|&it| it.is_ascii_digit() || it == b'.').max(fields);
    cells >= 10
        && cells >= 5 * count(|&it| it.is_ascii_alphabetic() || it == b'?')
        && count(u8::is_ascii_digit) >= 3
        && !has_date
}

/// Whether a field may be a board that is lost or cut short, as an id or a name may not.
pub(super) fn is_lost_board(field: &[u8]) -> bool {
    let is_cells = field.iter().all(|&byte| cell_of(byte).is_some());
    let has_blanks = field.starts_with(b".") || field.windows(2).any(|pair| pair == b"..");
    matches!(field, b"" | b"-" | b"?")
        || is_placeholder(field)
        || our_word(field).is_some()
        || (is_cells && (field.len() >= 16 || has_blanks))
        || holds_half_board(field)
}
