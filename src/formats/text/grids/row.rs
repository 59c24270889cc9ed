//! What one line is in a file of grids.

use crate::board::cell_of;
use crate::formats::text::Damage;
use crate::formats::text::lines::{is_comment, our_word, symbols, trim};
use crate::formats::text::table::{is_record_like, single_cell};

/// The widest row that can be part of a grid: nine cells, with numbers or empty columns on either side.
pub(super) const MAX_WIDTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row, perhaps damaged.
    Row(Row),
    /// Part of a frame, or a comment.
    Rule,
    Empty,
    /// A title, prose, or a row damaged beyond recognition.
    Label,
    /// A record that is no grid.
    Stray(Damage),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Cell(u8),
    /// An empty field of a spreadsheet.
    Empty,
    /// By its place in the alphabet, from 1.
    Letter(u8),
    Foreign,
}

/// The tokens of a row. Which nine are its cells shows only beside the grid's other rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Row {
    pub(super) tokens: [Token; MAX_WIDTH],
    /// May exceed `MAX_WIDTH`.
    pub(super) len: usize,
    /// The character of its first blank.
    pub(super) blank: Option<u8>,
}

impl Row {
    pub(super) const NONE: Self = Self { tokens: [Token::Empty; MAX_WIDTH], len: 0, blank: None };

    pub(super) fn tokens(&self) -> &[Token] {
        &self.tokens[..self.len.min(MAX_WIDTH)]
    }

    /// Nine cells and nothing else.
    pub(super) fn is_exact(&self) -> bool {
        self.len == 9 && self.tokens().iter().all(|token| matches!(token, Token::Cell(_) | Token::Empty))
    }

    /// A spreadsheet's empty row: nine blanks, or the space between two grids.
    pub(super) fn is_void(&self) -> bool {
        self.len > 0 && self.tokens().iter().all(|&token| token == Token::Empty)
    }

    /// Whether this may be the numbers of the columns.
    pub(super) fn is_ruler(&self) -> bool {
        let solid = || self.tokens().iter().copied().filter(|&token| token != Token::Empty);
        solid().eq((0..9).map(Token::Cell)) || solid().eq((1..10).map(Token::Cell))
    }

    fn push(&mut self, token: Token) {
        match self.tokens.get_mut(self.len) {
            Some(slot) => *slot = token,
            // A wide title leaves empty columns on the right of a spreadsheet.
            None if token == Token::Empty => return,
            None => {}
        }
        self.len += 1;
    }
}

/// How many of each sort of symbol a line has.
#[derive(Default)]
struct Census {
    digits: usize,
    letters: usize,
    dots: usize,
    /// The symbols that rules are drawn with.
    strokes: usize,
    /// Of `,`, `;`, tab and `|`.
    delimiters: [usize; 4],
    brackets: bool,
}

const DELIMITERS: [u8; 4] = *b",;\t|";

impl Census {
    fn of(line: &[u8]) -> Self {
        let mut census = Self::default();
        for (symbol, _) in symbols(line) {
            match symbol {
                b'0'..=b'9' => census.digits += 1,
                b'.' | b'x' | b'X' => census.dots += 1,
                b'a'..=b'z' | b'A'..=b'Z' | b'?' => census.letters += 1,
                b'-' | b'=' | b'+' | b'*' | b'_' | b'~' => census.strokes += 1,
                b',' => census.delimiters[0] += 1,
                b';' => census.delimiters[1] += 1,
                b'\t' => census.delimiters[2] += 1,
                b'|' => census.delimiters[3] += 1,
                b'[' | b'{' | b'(' => census.brackets = true,
                _ => {}
            }
        }
        census
    }

    /// The delimiter, if there is one between every two cells. Only then can a cell be left empty.
    fn delimiter(&self) -> Option<u8> {
        (0..4).find(|&index| self.delimiters[index] >= 8 && !self.brackets).map(|index| DELIMITERS[index])
    }
}

/// `blank` is the file's blank: nine dashes are a row if it is a dash, and otherwise a rule.
pub(super) fn classify(line: &[u8], blank: Option<u8>) -> Kind {
    if line.is_empty() {
        return Kind::Empty;
    } else if is_comment(line) {
        return Kind::Rule;
    } else if line.len() >= 40 && is_record_like(line) {
        return Kind::Stray(Damage::LineAmongGrids);
    } else if let Some(word) = our_word(trim(line)) {
        return Kind::Stray(Damage::Word(word));
    }
    let line = without_row_word(without_code(line));
    let census = Census::of(line);
    // A row may have a letter or two in it by damage, or a short word if its other cells are all there.
    let has_cells = census.digits + census.dots + census.strokes >= 8 && census.delimiter().is_none();
    if census.letters > if has_cells { 4 } else { 2 } {
        return Kind::Label;
    }
    let row = match census.delimiter() {
        Some(delimiter) => delimited(line, delimiter),
        None => undelimited(line),
    };
    if census.digits + census.letters == 0 && census.strokes > census.dots {
        let is_blanks = row.is_exact() && census.strokes == 9 && row.blank == blank;
        return if is_blanks { Kind::Row(row) } else { Kind::Rule };
    }
    let cells = row.tokens().iter().filter(|token| matches!(token, Token::Cell(_) | Token::Empty)).count();
    let numbers_columns = row.tokens[0] == Token::Empty && row.is_ruler();
    let is_title = (census.delimiter().is_none() && is_number_or_date(trim(line)))
        || (census.letters > 0
            && row.tokens()[1.min(row.len)..].iter().all(|&token| token == Token::Empty)
            && row.len == 9);
    match row.len {
        0 => Kind::Empty,
        _ if cells < 5 || row.len > 20 || is_title || numbers_columns => Kind::Label,
        _ => Kind::Row(row),
    }
}

/// In a program's source, the first and last rows share their lines with code: `board = array([[`, `]], dtype=int)`.
fn without_code(line: &[u8]) -> &[u8] {
    let pair =
        |line: &[u8], brackets: &[u8]| line.windows(2).position(|it| it[0] == it[1] && brackets.contains(&it[0]));
    // Without a letter it is no code, and may be a cell too many.
    let is_code = |text: &[u8]| text.iter().any(u8::is_ascii_alphabetic);
    let line = &line[pair(line, b"[{").filter(|&start| is_code(&line[..start])).unwrap_or(0)..];
    &line[..pair(line, b"]}").filter(|&end| is_code(&line[end..])).unwrap_or(line.len())]
}

/// `Row 3` and `r3` number a row as `3` does.
fn without_row_word(line: &[u8]) -> &[u8] {
    match line.trim_ascii_start() {
        [b'R' | b'r', b'O' | b'o', b'W' | b'w', rest @ ..] | [b'R' | b'r', rest @ ..]
            if rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) && symbols(rest).count() > 17 =>
        {
            rest
        }
        _ => line,
    }
}

/// A count line or a date: all cells, and yet no row.
fn is_number_or_date(text: &[u8]) -> bool {
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    match *text {
        [b'1'..=b'9', ..] if digits == text.len() => digits < 8,
        [b'1' | b'2', _, _, _, first, _, _, second, _, _]
        | [b'0'..=b'3', _, first, _, _, second, b'1' | b'2', _, _, _]
            if digits == 8 && first == second && b"-/.".contains(&first) =>
        {
            true
        }
        _ => false,
    }
}

fn undelimited(line: &[u8]) -> Row {
    let mut row = Row::NONE;
    for (symbol, _) in symbols(line).filter(|(symbol, _)| !b" \t|!:,;[](){}\"'".contains(symbol)) {
        row.push(token(symbol));
        if cell_of(symbol) == Some(0) {
            row.blank.get_or_insert(symbol);
        }
    }
    row
}

fn delimited(line: &[u8], delimiter: u8) -> Row {
    let (mut row, mut start) = (Row::NONE, 0);
    let edges = symbols(line).filter(|&(symbol, _)| symbol == delimiter).map(|(_, place)| place);
    for edge in edges.chain(std::iter::once(line.len()..line.len())) {
        let field = trim(&line[start..edge.start]);
        let field = field.strip_prefix(b"\"").and_then(|field| field.strip_suffix(b"\"")).map_or(field, trim);
        // The bars at both ends of a table's row are its frame.
        let is_outside = delimiter == b'|' && field.is_empty() && (start == 0 || edge.is_empty());
        start = edge.end;
        match (field, single_cell(field)) {
            _ if is_outside => {}
            ([], _) => row.push(Token::Empty),
            (_, Some(cell)) => {
                row.push(Token::Cell(cell));
                row.blank = row.blank.or((cell == 0).then_some(field[0]));
            }
            (&[symbol], None) => row.push(token(symbol)),
            (_, None) => row.push(Token::Foreign),
        }
    }
    // Bars may also part the cells of a row in threes, doubled or among a frame.
    if delimiter == b'|'
        && row.len != 9
        && row.tokens().iter().any(|&token| token == Token::Foreign || token == Token::Empty)
    {
        return Some(undelimited(line)).filter(Row::is_exact).unwrap_or(row);
    }
    row
}

fn token(symbol: u8) -> Token {
    match cell_of(symbol) {
        Some(cell) => Token::Cell(cell),
        None if symbol.is_ascii_alphabetic() => Token::Letter(symbol.to_ascii_lowercase() - b'a' + 1),
        None => Token::Foreign,
    }
}
