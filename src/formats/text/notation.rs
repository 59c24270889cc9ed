//! The tokenizer: from the text of a board or a row to its cells, for any side.

use std::ops::Range;

use super::lines::{NOT_ASCII, ascii_twin, fold, our_word};
use crate::Rules;
use crate::formats::board_type::Symbols;
use crate::formats::damage::Damage;

/// What stands for a cell's digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// `0-9A-F`, in which 0 is a digit.
    Hex,
    /// `1-9A-P`.
    Digits,
    /// `A-P`.
    Letters,
    /// Numbers with something between them, for a side above 9.
    Numbers,
    /// Each cell's candidates. They are read into nine bytes a cell, each its digit or 0.
    Marks,
}

/// How the boards of a file are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notation {
    pub(crate) side: usize,
    pub(crate) spelling: Spelling,
    /// The blank that the file uses most. If it is one of [`BLANKS`], the others are read as well.
    pub(super) blank: u8,
    /// Whether some board or row has both zeros and another blank, so that 0 may be one of its digits.
    pub(super) has_two_blanks: bool,
    /// For each byte, its cell or one of the classes below.
    classes: [u8; 256],
}

/// Part of a word, and no cell.
pub(super) const FOREIGN: u8 = 0x40;
/// From here on, the classes end a word.
pub(super) const GAP: u8 = 0x80;
const QUOTE: u8 = 0x81;
const ROW_END: u8 = 0x82;

const BLANKS: &[u8] = b"0._*-xX";

/// What the tokenizer saw in a text.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scan {
    pub(super) cells: usize,
    pub(super) words: usize,
    /// How many characters are neither cells nor gaps, and the first of them.
    pub(super) foreign: usize,
    first_foreign: u8,
    /// The number of cells in each word, and between the ends of rows.
    groups: Sizes,
    rows: Sizes,
}

/// A size that should be the same each time.
#[derive(Clone, Copy, Debug, Default)]
struct Sizes {
    last: usize,
    differ: bool,
}

impl Sizes {
    #[inline(always)]
    fn add(&mut self, size: usize) {
        self.differ |= self.last != 0 && self.last != size;
        self.last = size;
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::new(9, Spelling::Digits, b'.')
    }
}

impl Notation {
    /// Every character that is a cell at some side is one here.
    const WIDEST: Self = Self::new(25, Spelling::Digits, b'.');

    pub(crate) const fn new(side: usize, spelling: Spelling, blank: u8) -> Self {
        const fn set(classes: &mut [u8; 256], bytes: &[u8], class: u8) {
            let mut at = 0;
            while at < bytes.len() {
                classes[bytes[at] as usize] = class;
                at += 1;
            }
        }
        let mut classes = [FOREIGN; 256];
        set(&mut classes, b" \t\x0C\x1A,;:|!/&([{", GAP);
        set(&mut classes, b"\"'", QUOTE);
        set(&mut classes, b"\r\n)]}", ROW_END);
        set(&mut classes, if is_usual_blank(blank) { BLANKS } else { b"" }, 0);
        classes[blank as usize] = 0;
        let mut digit = 0;
        while digit < side {
            let symbol = spelling.symbols().0[digit];
            digit += 1;
            set(&mut classes, &[symbol, symbol.to_ascii_lowercase()], digit as u8);
        }
        Self { side, spelling, blank, has_two_blanks: false, classes }
    }

    /// The notation in which `text` is a whole board, if there is one.
    pub(crate) fn of_board(text: &[u8]) -> Option<Self> {
        if text.len() < 16 { None } else { Self::guess(&fold(text), |side| side * side) }
    }

    /// The notation in which a folded `text` has just the cells that `cells_at` gives for its side.
    pub(super) fn guess(text: &[u8], cells_at: fn(usize) -> usize) -> Option<Self> {
        let mut scan = Self::WIDEST.scan(text, |_, _, _| {});
        let usual_blank = Self::WIDEST.blank_in(text);
        let mut blank = usual_blank.unwrap_or(b'.');
        // One strange mark among the usual blanks is a typo.
        if scan.foreign > usize::from(usual_blank.is_some()) && scan.first_foreign.is_ascii_punctuation() {
            blank = scan.first_foreign;
        }
        if blank != b'.' {
            scan = Self::new(25, Spelling::Digits, blank).scan(text, |_, _, _| {});
        }
        let side_of = |count| Rules::SIDES.into_iter().find(|&side| cells_at(side) == count);
        let (by_words, by_characters) = (side_of(scan.words), side_of(scan.cells));
        let has_digit = text.iter().any(|byte| matches!(byte, b'1'..=b'9'));
        let has_letter = text.iter().any(|byte| matches!(byte, b'A'..=b'P' | b'a'..=b'p'));
        let candidates = [
            (by_words.filter(|&side| side > 9), Spelling::Numbers),
            (by_characters.filter(|&side| side > 9 && has_letter && !has_digit), Spelling::Letters),
            (by_characters.filter(|&side| side == 16 && has_zero_as_digit(text, blank)), Spelling::Hex),
            (by_characters, Spelling::Digits),
            ((by_words == Some(9) || scan.cells == 729).then_some(9), Spelling::Marks),
        ];
        candidates.into_iter().find_map(|(side, spelling)| {
            let is_never_zero = matches!(spelling, Spelling::Hex | Spelling::Marks);
            let blank = if is_never_zero && (blank == b'0' || blank == b'#') { b'.' } else { blank };
            let notation = Self::new(side?, spelling, blank);
            let mut cells = [0; 729];
            let is_read = notation.fill(text, &mut cells[..cells_at(notation.side) * notation.cell_len()]);
            is_read.then(|| Self { has_two_blanks: notation.finds_two_blanks(text), ..notation })
        })
    }

    /// Whether both read every text alike, though they may prefer different blanks.
    pub(super) fn reads_as(&self, other: &Self) -> bool {
        (self.side, self.spelling, &self.classes) == (other.side, other.spelling, &other.classes)
    }

    pub(crate) fn area(&self) -> usize {
        self.side * self.side
    }

    /// How many bytes a cell is read into.
    pub(super) fn cell_len(&self) -> usize {
        if self.spelling == Spelling::Marks { 9 } else { 1 }
    }

    /// A buffer for one board.
    pub(super) fn new_board(&self) -> Vec<u8> {
        vec![0; self.area() * self.cell_len()]
    }

    /// The notation of solutions beside puzzles in this one.
    pub(super) fn of_solutions(&self) -> Self {
        if self.spelling == Spelling::Marks { Self::default() } else { self.clone() }
    }

    #[inline(always)]
    pub(super) fn class(&self, byte: u8) -> u8 {
        self.classes[usize::from(byte)]
    }

    /// Reads a board into `board`, or says why the text is none.
    #[inline]
    pub(crate) fn read(&self, text: &[u8], board: &mut [u8]) -> Result<(), Damage> {
        if self.try_read(text, board) { Ok(()) } else { Err(self.damage(text)) }
    }

    /// Reads as many cells as `cells` has room for, and says whether the text is just those.
    #[inline]
    pub(super) fn try_read(&self, text: &[u8], cells: &mut [u8]) -> bool {
        (text.len() == cells.len() && self.read_packed(text, cells)) || self.fill(&fold(text), cells)
    }

    /// Reads a character for each cell, with nothing between them.
    #[inline(always)]
    pub(super) fn read_packed(&self, text: &[u8], cells: &mut [u8]) -> bool {
        let mut all = 0;
        for (cell, &byte) in cells.iter_mut().zip(text) {
            *cell = self.class(byte);
            all |= *cell;
        }
        let is_in_place = |nine: &[u8]| nine.iter().zip(1..).all(|(&mark, digit)| mark == 0 || mark == digit);
        match self.spelling {
            Spelling::Numbers => false,
            Spelling::Marks => cells.len() == 729 && cells.chunks(9).all(is_in_place),
            _ => all < FOREIGN,
        }
    }

    /// Reads a folded text whose cells come in groups of one size, such as `[0, 0, 3, …]` or `003 020 600`.
    pub(super) fn fill(&self, text: &[u8], cells: &mut [u8]) -> bool {
        if self.spelling == Spelling::Marks {
            return (text.len() == 729 && self.read_packed(text, cells)) || self.fill_marks(text, cells);
        }
        let count = cells.len();
        let Scan { cells: found, foreign, groups, rows, .. } = self.scan(text, |index, cell, _| {
            if let Some(place) = cells.get_mut(index) {
                *place = cell;
            }
        });
        let has_even_rows = count == self.side || (!rows.differ && (rows.last == self.side || rows.last == count));
        let has_even_groups = !groups.differ && (groups.last == count || self.side.is_multiple_of(groups.last));
        found == count && foreign == 0 && has_even_rows && has_even_groups
    }

    /// Reads a word of rising digits for each cell. Solvers mark some words with signs, which are passed over.
    fn fill_marks(&self, text: &[u8], marks: &mut [u8]) -> bool {
        let is_sign = |byte: &u8| b"#*-+^@".contains(byte);
        let mut words = text.split(|&byte| self.class(byte) >= GAP).filter(|word| !word.iter().all(is_sign));
        let are_read = marks.chunks_mut(9).all(|cell| {
            let Some(word) = words.next() else { return false };
            cell.fill(0);
            let mut last = b'0';
            word.iter().filter(|byte| !is_sign(byte)).all(|&digit| {
                let is_next = (last + 1..=b'9').contains(&digit);
                if is_next {
                    (cell[usize::from(digit - b'1')], last) = (digit - b'0', digit);
                }
                is_next
            })
        });
        are_read && words.next().is_none()
    }

    /// Calls `visit` with the number, the value and the place of each cell in a folded text.
    #[inline(always)]
    pub(super) fn scan(&self, text: &[u8], mut visit: impl FnMut(usize, u8, Range<usize>)) -> Scan {
        let (mut scan, mut at, mut row_start) = (Scan::default(), 0, 0);
        while let Some(&byte) = text.get(at) {
            let (start, before) = (at, scan.cells);
            at += 1;
            let mut found = |cell, place| {
                visit(scan.cells, cell, place);
                scan.cells += 1;
            };
            match self.class(byte) {
                GAP => continue,
                ROW_END => {
                    if before > row_start {
                        scan.rows.add(before - std::mem::replace(&mut row_start, before));
                    }
                    continue;
                }
                QUOTE => match empty_string_end(text, start) {
                    Some(end) => {
                        found(0, start..end);
                        at = end;
                    }
                    None => continue,
                },
                class => {
                    at += text[at..].iter().take_while(|&&byte| self.class(byte) < GAP).count();
                    let word = &text[start..at];
                    if word.len() == 1 && class < FOREIGN && self.spelling != Spelling::Numbers {
                        found(class, start..at);
                    } else if let Some(cell) = self.one_cell(word) {
                        found(cell, start..at);
                    } else {
                        for (place, &byte) in (start..).zip(word) {
                            match self.class(byte) {
                                // Solvers put a plus before the digits that they have placed.
                                FOREIGN if byte == b'+' && matches!(text.get(place + 1), Some(b'1'..=b'9')) => {}
                                cell if cell < FOREIGN && self.spelling != Spelling::Numbers => {
                                    found(cell, place..place + 1);
                                }
                                _ => {
                                    scan.first_foreign = if scan.foreign == 0 { byte } else { scan.first_foreign };
                                    scan.foreign += 1;
                                }
                            }
                        }
                    }
                }
            }
            scan.words += 1;
            scan.groups.add(scan.cells - before);
        }
        if scan.cells > row_start {
            scan.rows.add(scan.cells - row_start);
        }
        scan
    }

    /// The cell that a whole word stands for, where that is not one for each character.
    #[inline]
    fn one_cell(&self, word: &[u8]) -> Option<u8> {
        match word {
            b"-1" if self.blank != b'-' => Some(0),
            b"null" | b"None" | b"nan" | b"NaN" => Some(0),
            // A data frame that has gaps writes its numbers so.
            [number @ .., b'.', b'0'] if self.blank != b'.' && word.len() <= 4 => self.number(number),
            _ if self.spelling != Spelling::Numbers => None,
            [blank] | [blank, _] if self.class(*blank) == 0 && word.last() == Some(blank) => Some(0),
            _ => self.number(word),
        }
    }

    pub(super) fn number(&self, word: &[u8]) -> Option<u8> {
        let number = match *word {
            [ones @ b'0'..=b'9'] => ones - b'0',
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if self.side > 9 => 10 * (tens - b'0') + ones - b'0',
            _ => return None,
        };
        (usize::from(number) <= self.side && self.spelling != Spelling::Hex).then_some(number)
    }

    /// Reads a field that is one cell. An empty field is a blank.
    #[inline(always)]
    pub(super) fn field_cell(&self, field: &[u8]) -> Option<u8> {
        match *field {
            [] => Some(0),
            [byte] if self.class(byte) < FOREIGN => Some(self.class(byte)),
            _ => {
                let mut cell = [0];
                self.fill(&fold(field), &mut cell).then_some(cell[0])
            }
        }
    }

    /// The character that a folded text writes its first blank with. A 0 counts only where there is no other.
    pub(super) fn blank_in(&self, text: &[u8]) -> Option<u8> {
        let is_blank = |at: usize| {
            // These are `-1` and `5.0`.
            let is_in_number = matches!(text[at..], [b'-', b'1', ..] | [b'.', b'0', ..])
                && text.get(at + 2).is_none_or(|&next| self.class(next) >= GAP);
            self.class(text[at]) == 0 && text[at] != b'0' && !is_in_number
        };
        let has_zero = || self.class(b'0') == 0 && (text.contains(&b'0') || text.contains(&b'-'));
        (0..text.len()).find(|&at| is_blank(at)).map(|at| text[at]).or_else(|| has_zero().then_some(b'0'))
    }

    fn finds_two_blanks(&self, text: &[u8]) -> bool {
        let mut seen = [false; 2];
        self.scan(text, |_, cell, place| seen[usize::from(text[place.start] == b'0')] |= cell == 0);
        seen == [true; 2] && self.spelling != Spelling::Marks
    }

    /// Whether `text` was meant as a board, whole or damaged: half a board of digits and one kind of blank, and
    /// little else. Prose, a hash or a dotted line was not.
    pub(super) fn looks_like_board(&self, text: &[u8]) -> bool {
        if text.len() < self.area() / 2 {
            return is_scientific(text);
        }
        let (mut digits, mut others) = (0, [0; 128]);
        for &byte in fold(text).iter() {
            match self.class(byte) {
                1..FOREIGN => digits += 1,
                GAP.. if byte != b' ' => {}
                _ => others[usize::from(byte)] += 1,
            }
        }
        let spaces = std::mem::take(&mut others[usize::from(b' ')]);
        let blanks = others.iter().copied().max().unwrap_or(0);
        let rest = others.iter().sum::<usize>() - blanks;
        let cells = digits + if blanks == 0 { spaces } else { blanks };
        digits >= self.area() / 16 && cells >= self.area() / 2 && 6 * rest <= cells
    }

    /// Why `text` is no board.
    #[cold]
    pub(super) fn damage(&self, text: &[u8]) -> Damage {
        let (folded, side) = (fold(text), self.side as u8);
        let scan = self.scan(&folded, |_, _, _| {});
        let is_bare_number = matches!(text, [b'1'..=b'9', ..]) && text.iter().all(u8::is_ascii_digit);
        if let Some(word) = our_word(text) {
            Damage::Word(word)
        } else if is_scientific(text) {
            Damage::Scientific
        } else if let Some(other) = Self::of_board(text).filter(|other| other.side != self.side) {
            Damage::Side { found: other.side as u8, side }
        } else if scan.cells == 729 && self.spelling != Spelling::Marks {
            Damage::PencilMarks
        } else if self.spelling == Spelling::Marks {
            Damage::NoPencilMarks
        } else if scan.foreign > 0 && scan.first_foreign == NOT_ASCII {
            let character = String::from_utf8_lossy(text).chars().find(|&it| ascii_twin(it) == NOT_ASCII);
            Damage::Character(character.unwrap_or(char::REPLACEMENT_CHARACTER))
        } else if scan.foreign > 0 {
            Damage::Character(scan.first_foreign.into())
        } else if scan.cells == 0 {
            Damage::Missing
        } else if scan.cells < self.area() && self.has_spaces_as_blanks(&folded) {
            Damage::SpaceBlanks
        } else if is_bare_number && text.contains(&b'0') && (self.area() / 2 + 1..self.area()).contains(&scan.cells) {
            Damage::LeadingZeros { found: scan.cells as u32, side }
        } else if scan.cells == self.area() {
            Damage::UnevenRows
        } else {
            Damage::Length { found: scan.cells as u32, side }
        }
    }

    pub(super) fn has_spaces_as_blanks(&self, text: &[u8]) -> bool {
        self.blank_in(text).is_none() && text.windows(2).any(|pair| pair == b"  ")
    }

    /// Copies `text`, which holds a board, with other cells in place of its own. Blanks are written as `blank`, or else
    /// as the text writes them. A frame or a size around the board is left out.
    pub(crate) fn replace(&self, text: &[u8], board: &[u8], blank: Option<u8>, out: &mut Vec<u8>) {
        let (text, symbols) = (fold(text), self.spelling.symbols());
        let own_blank = || self.blank_in(&text).unwrap_or(self.blank);
        if text.len() == board.len() || !self.fill(&text, &mut board.to_vec()) {
            let blank = blank.unwrap_or_else(|| if text.len() == board.len() { own_blank() } else { b'.' });
            return out.extend(board.iter().map(|&cell| symbols.character(cell, blank)));
        }
        let mut cells = Vec::with_capacity(board.len());
        let scan = self.scan(&text, |_, cell, place| cells.push((cell, place)));
        // In a list, a cell takes its quotes with it: the blanks may have some where the digits have none.
        let quotes =
            |place: &Range<usize>| text[..place.start].iter().rev().take_while(|&&it| self.class(it) == QUOTE).count();
        let with_quotes = |place: &Range<usize>| {
            let len = if scan.words == board.len() { quotes(place) } else { 0 };
            let is_closed = text[place.end..].starts_with(&text[place.start - len..place.start]);
            if is_closed { (place.start - len..place.end + len, len) } else { (place.clone(), 0) }
        };
        let first = |is_blank| cells.iter().find(|(cell, _)| (*cell == 0) == is_blank).map(|(_, it)| with_quotes(it));
        let quote = first(false).map_or(&[][..], |(place, len)| &text[place.start..][..len]);
        let is_list = text.starts_with(b"[") && scan.words == board.len();
        let blank = match (blank, first(true)) {
            (None, Some((place, _))) => text[place].to_vec(),
            (Some(b'.'), _) if is_list && quote.is_empty() => b"\".\"".to_vec(),
            (None, None) if is_list => [quote, b"0", quote].concat(),
            (blank, _) => [quote, &[blank.unwrap_or_else(own_blank)], quote].concat(),
        };
        let mut copied = 0;
        for ((_, place), &cell) in cells.iter().zip(board) {
            let (place, _) = with_quotes(place);
            let gap = &text[copied.min(place.start)..place.start];
            out.extend_from_slice(gap.strip_suffix(b"+").unwrap_or(gap));
            copied = place.end;
            if cell == 0 {
                out.extend_from_slice(&blank);
                continue;
            }
            out.extend_from_slice(quote);
            match self.spelling {
                Spelling::Numbers => out.extend_from_slice(itoa::Buffer::new().format(cell).as_bytes()),
                _ => out.push(symbols.character(cell, 0)),
            }
            out.extend_from_slice(quote);
        }
        out.extend_from_slice(&text[copied..]);
    }
}

impl Spelling {
    /// The characters that a board in this spelling is written with on a line.
    pub(crate) const fn symbols(self) -> Symbols {
        match self {
            Self::Hex => Symbols(b"0123456789ABCDEFGHIJKLMNO"),
            Self::Letters => Symbols(b"ABCDEFGHIJKLMNOPQRSTUVWXY"),
            Self::Digits | Self::Numbers | Self::Marks => Symbols::FROM_ONE,
        }
    }
}

const fn is_usual_blank(byte: u8) -> bool {
    matches!(byte, b'0' | b'.' | b'_' | b'*' | b'-' | b'x' | b'X')
}

/// Whether the zeros of a 16×16 board or row are digits: it has other blanks, or just one zero for each row.
fn has_zero_as_digit(text: &[u8], blank: u8) -> bool {
    let count = |wanted: fn(&u8) -> bool| text.iter().copied().filter(wanted).count();
    let zeros = count(|&byte| byte == b'0');
    zeros > 0 && (blank != b'0' || 16 * zeros == count(u8::is_ascii_alphanumeric))
}

/// Where the `""` or `" "` at `start` ends, if it is an item of a list. In a quoted field, its quotes are doubled.
fn empty_string_end(text: &[u8], start: usize) -> Option<usize> {
    let quote = text[start];
    let len = text[start..].iter().take(5).take_while(|&&byte| byte == quote || byte == b' ').count();
    let item = text[start..start + len].trim_ascii_end();
    let is_item = matches!(text[..start].last(), Some(b'[' | b',' | b' '))
        && matches!(text.get(start + len), Some(b',' | b']' | b'\r' | b'\n'));
    (is_item && item.len() > 1).then_some(start + item.len())
}

/// Whether `text` is like `4.3E+78`: a board that a spreadsheet took for a number.
fn is_scientific(text: &[u8]) -> bool {
    let [mantissa @ .., b'E' | b'e', b'+', b'4'..=b'8', b'0'..=b'9'] = text else { return false };
    !mantissa.is_empty() && mantissa.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte))
}

/// It has no early way out, so that the compiler can vectorise it.
#[inline(always)]
pub(super) fn any_blank(cells: &[u8]) -> bool {
    cells.iter().fold(false, |any, &cell| any | (cell == 0))
}

/// Whether a board is a puzzle. One with only a few blanks is more likely a damaged solution.
pub(super) fn is_open(board: &[u8]) -> bool {
    board.iter().filter(|&&cell| cell == 0).count() > board.len() / 25
}

/// Whether `board` has every clue of `other`.
pub(crate) fn has_clues_of(board: &[u8], other: &[u8]) -> bool {
    board.iter().zip(other).all(|(&cell, &clue)| clue == 0 || clue == cell)
}

/// Whether one of two boards is full, and has every clue of the other.
pub(crate) fn is_either_a_completion(one: &[u8], other: &[u8]) -> bool {
    let completes = |full: &[u8], part| !full.contains(&0) && has_clues_of(full, part);
    one.len() == other.len() && (completes(one, other) || completes(other, one))
}
