//! Finding whole boards inside other text: a link, a program, a prompt or a model's answer.
//!
//! The text is read once, a word at a time. Words of cells with nothing but gaps between them form a *run*. A run that
//! has a row's cells is a row, and as many rows as the side, with no prose between them, are a board.

use super::lines::{NOT_ASCII, fold};
use super::notation::{FOREIGN, GAP, Notation, Spelling};

/// The signs that may be blanks, and may as well be a bullet, emphasis, a frame or the end of a sentence. The last
/// stands for an empty cell of a table.
const SIGNS: [u8; 7] = *b"._x?*-|";

/// In a run, a sign is this plus its index in [`SIGNS`].
const FIRST_SIGN: u8 = 32;
const DASH: u8 = FIRST_SIGN + 5;
const EMPTY_CELL: u8 = FIRST_SIGN + 6;

/// The words that may stand before a row, with or without a number.
const ROW_WORDS: [&[u8]; 18] = [
    b"row", b"line", b"first", b"second", b"third", b"fourth", b"fifth", b"sixth", b"seventh", b"eighth", b"ninth",
    b"st", b"nd", b"rd", b"th", b"is", b"td", b"strong",
];

/// Finds the answer in a text: its last whole board, or that of its last `<answer>` block if it has one.
///
/// Says whether there is one, and puts it into `board`. The time is linear in the text.
pub(crate) fn find_answer(text: &[u8], notation: &Notation, board: &mut [u8]) -> bool {
    let mut read = |text: &[u8]| {
        let mut is_found = false;
        find_boards(text, notation, |found| {
            board.copy_from_slice(found);
            is_found = true;
        });
        // A text of nothing but a board's cells and white space is that board, however the lines fall.
        is_found || {
            let cells: Vec<u8> =
                text.iter().copied().filter(|it| !it.is_ascii_whitespace()).take(board.len() + 1).collect();
            cells.len() == board.len() && notation.read_packed(&cells, board)
        }
    };
    let (mut open, mut closed) = (None, None);
    for at in memchr::memchr_iter(b'<', text) {
        let is_at = |tag: &[u8]| text[at..].get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
        if is_at(b"<answer>") {
            open = Some(at + b"<answer>".len());
        } else if is_at(b"</answer>") {
            closed = open.take().map(|start| start..at).or(closed);
        }
    }
    match (open, closed) {
        (None, None) => read(text),
        // A tag that is never closed was cut off, or is only spoken of.
        (open, closed) => open.is_some_and(|start| read(&text[start..])) || closed.is_some_and(|it| read(&text[it])),
    }
}

/// Calls `visit` with the cells of each whole board in `text`, in order. Pencil marks are not looked for.
pub(crate) fn find_boards(text: &[u8], notation: &Notation, visit: impl FnMut(&[u8])) {
    if text.len() >= notation.area() && notation.spelling != Spelling::Marks {
        BoardFinder {
            notation,
            visit,
            run: Run::default(),
            rows: Vec::new(),
            blank: 0,
            are_labelled: false,
            is_first_row_apart: false,
            since_row: Between::default(),
        }
        .read(&fold(text));
    }
}

struct BoardFinder<'a, F> {
    notation: &'a Notation,
    visit: F,
    run: Run,
    /// The cells of the rows that follow each other so far.
    rows: Vec<u8>,
    /// The sign that the latest of them with any has for a blank.
    blank: u8,
    /// Whether a number stands before each of them. Otherwise a row that is too long could pass for one with a label.
    are_labelled: bool,
    /// Whether an empty line or a rule stood between the first of them and the second.
    is_first_row_apart: bool,
    since_row: Between,
}

#[derive(Default)]
struct Run {
    /// Cells and signs.
    symbols: Vec<u8>,
    /// The first word as a number, and how many symbols it has. It may be the row's label.
    label: Option<(usize, usize)>,
    /// Whether it has a word that is made of digits, and yet is no cell at this side.
    is_spoilt: bool,
    /// Whether it is a list that has gone on over the end of a line.
    is_wrapped: bool,
}

/// What has come since the last row.
#[derive(Default)]
struct Between {
    line_ends: usize,
    /// Whether there is prose that parts that row from the next.
    has_prose: bool,
    /// Whether that row came after prose on its line. If not, the rest of its line is a comment on it.
    is_in_sentence: bool,
}

impl<F: FnMut(&[u8])> BoardFinder<'_, F> {
    fn read(&mut self, text: &[u8]) {
        let mut at = 0;
        while at < text.len() {
            if self.rows.is_empty() && self.run.symbols.is_empty() {
                at = self.skip_prose(text, at);
            }
            let Some(&byte) = text.get(at) else { break };
            let len = text[at..].iter().take_while(|&&byte| is_in_word(byte)).count();
            at += match byte {
                _ if len > 0 => {
                    self.word(&text[at..at + len]);
                    len
                }
                b'\\' => self.escape(&text[at..]),
                _ => self.punctuation(&text[at..]),
            };
        }
        self.end_run();
        self.end_rows();
    }

    /// Goes on to the next word that may hold a cell. Most of a long text is passed over here.
    fn skip_prose(&mut self, text: &[u8], from: usize) -> usize {
        let may_be_cell = |(at, &byte): (usize, &u8)| {
            let is_cell = self.notation.class(byte) < FOREIGN && !byte.is_ascii_lowercase();
            (is_cell || matches!(byte, b'?' | b'x' | b'|' | b'['))
                && (at == 0 || !text[at - 1].is_ascii_lowercase() || byte.is_ascii_digit())
        };
        let next = text[from..text.len().min(from + 24)].trim_ascii_start();
        if [&b"null"[..], b"None", b"\"\"", b"''"].iter().any(|blank| next.starts_with(blank)) {
            return from;
        }
        let mut first = from;
        loop {
            let Some(len) = (first..).zip(&text[first..]).position(may_be_cell) else { return text.len() };
            first += len;
            match self.prose_before_a_row_is_full(&text[first..]) {
                Some(len) => first += len,
                None => break,
            }
        }
        // The word or two before it may be a label, or an escape.
        let mut start = first.saturating_sub(8).max(from);
        while start > from && (is_in_word(text[start - 1]) || text[start - 1] == b'\\') {
            start -= 1;
        }
        self.since_row.has_prose |= start > from;
        start
    }

    /// Where a word of prose starts, if one comes soon, and after too few cells for a row. So it is with most numbers
    /// and full stops in a sentence.
    fn prose_before_a_row_is_full(&self, text: &[u8]) -> Option<usize> {
        let mut cells = 0;
        for (at, bytes) in text.windows(3).take(64).enumerate() {
            cells += usize::from(self.notation.class(bytes[0]) < FOREIGN || matches!(bytes[0], b'?' | b'|' | b','));
            match bytes {
                _ if cells >= self.notation.side => return None,
                // This may be `null`, which is a blank.
                [b' ', b'n', b'u'] => return None,
                [b' ', b'a'..=b'w', b'a'..=b'z'] => return Some(at + 1),
                _ => {}
            }
        }
        None
    }

    fn word(&mut self, word: &[u8]) {
        let (side, area) = (self.notation.side, self.notation.area());
        let is_long = word.len() + 1 >= area;
        if is_long {
            self.end_run();
        }
        let word = match word {
            [b'*', b'*', bold @ .., b'*', b'*']
                if (1..=1 + side / 10).contains(&bold.len()) && bold[0].is_ascii_digit() =>
            {
                bold
            }
            _ => word,
        };
        let before = self.run.symbols.len();
        let number = word.strip_suffix(b".").unwrap_or(word);
        let number = (number.len() <= 2).then(|| str::from_utf8(number).ok()?.parse::<u8>().ok()).flatten();
        if word == b"-1" || word == b"null" || word == b"None" {
            self.run.symbols.push(0);
        } else if let Some(number) = number.filter(|_| side > 9 && self.notation.spelling != Spelling::Hex) {
            self.run.is_spoilt |= usize::from(number) > side;
            self.run.symbols.push(number.min(25));
        } else if word.len() > 2 && word.iter().all(|&byte| byte == b'-') {
            // This is part of a frame.
        } else if word.len() > 2 * area || !self.push_cells(word) {
            self.run.symbols.truncate(before);
            return self.prose(word);
        }
        if before == 0 {
            self.run.label = number.map(|number| (number.into(), self.run.symbols.len()));
        }
        if is_long {
            self.end_run();
        } else if self.run.symbols.len() > 8 * area {
            self.run.symbols.truncate(1);
            self.run.is_spoilt = true;
        }
    }

    fn push_cells(&mut self, word: &[u8]) -> bool {
        word.iter().all(|&byte| {
            let sign = SIGNS.iter().position(|&sign| sign == byte.to_ascii_lowercase());
            let symbol = sign.map_or(self.notation.class(byte), |sign| FIRST_SIGN + sign as u8);
            self.run.symbols.push(symbol);
            // Above side 9, many short words are made of the symbols' letters.
            symbol < FOREIGN && (sign.is_some() || !byte.is_ascii_lowercase() || word.len() >= self.notation.side)
        })
    }

    fn prose(&mut self, word: &[u8]) {
        let start = word.iter().position(u8::is_ascii_alphabetic).unwrap_or(word.len());
        let letters = &word[start..word.iter().rposition(u8::is_ascii_alphabetic).map_or(start, |last| last + 1)];
        // The tags of HTML's cells and of bold type stand between the cells of a row.
        if matches!(word, b"td" | b"b" | b"strong") {
            return;
        }
        self.end_run();
        if matches!(word, b"tr" | b"br") {
            return;
        }
        let is_column = matches!(letters, b"c" | b"C") && word.len() > 1;
        let is_label =
            (letters.len() == 1 && !is_column) || ROW_WORDS.iter().any(|it| it.eq_ignore_ascii_case(letters));
        let is_comment = !self.rows.is_empty() && self.since_row.line_ends == 0 && !self.since_row.is_in_sentence;
        self.since_row.has_prose |= !is_label;
        if !is_label && !is_comment {
            self.end_rows();
        }
    }

    /// Reads a command of LaTeX, or a line break as a string has it. Like the next, it returns the bytes that it took.
    fn escape(&mut self, text: &[u8]) -> usize {
        let name = &text[1..1 + text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
        match name {
            [b'n', ..] => {
                self.punctuation(b"\n");
                2
            }
            b"color" | b"textcolor" | b"cellcolor" | b"cline" => {
                text.iter().take(32).position(|&byte| byte == b'}').map_or(1 + name.len(), |end| end + 1)
            }
            [] if text.get(1) == Some(&b'\\') => {
                self.end_run();
                // The space below the row may follow, as in `[2pt]`.
                let space = text.iter().take(10).position(|&byte| byte == b']').filter(|_| text[2] == b'[');
                space.filter(|&end| text[end - 1].is_ascii_lowercase()).map_or(2, |end| end + 1)
            }
            _ => 1 + name.len(),
        }
    }

    fn punctuation(&mut self, text: &[u8]) -> usize {
        match text {
            [b'\r', b'\n', ..] => {}
            [b'|', rest @ ..]
                if rest.starts_with(b" ") && rest.iter().take(8).find(|&&it| it != b' ') == Some(&b'|') =>
            {
                self.run.symbols.push(EMPTY_CELL);
            }
            [b'"', b'"', b',' | b']', ..] | [b'\'', b'\'', b',' | b']', ..] => self.run.symbols.push(0),
            // A list goes on in the next line, as indented JSON does.
            [b',', b'\n', ..] | [b',', b'\r', b'\n', ..] if self.run.is_wrapped || self.is_within_row() => {
                self.run.is_wrapped = true;
                return if text[1] == b'\r' { 3 } else { 2 };
            }
            [b'\n' | b'\r', ..] => {
                self.end_run();
                self.since_row.line_ends += 1;
                self.since_row.has_prose = false;
            }
            [b'`', b'`', b'`', ..] => {
                self.end_run();
                self.end_rows();
            }
            // Brackets may also stand around a box, or around a cell.
            [b'[' | b']' | b'(' | b')', ..] if self.run.symbols.len() < self.notation.side => {}
            [b'[' | b']' | b'(' | b')', ..] => self.end_run(),
            [b':' | b'=' | b'#', ..] if self.run.symbols.len() <= 4 || self.run.symbols.len() >= self.notation.side => {
                self.end_run();
            }
            // Chinese and Japanese have no spaces between words. A single such character may be a mark or a label.
            [NOT_ASCII, NOT_ASCII, NOT_ASCII, ..] => self.prose(b"prose"),
            [byte, ..] if self.notation.class(*byte) >= GAP || b"<>$+`~".contains(byte) => {}
            _ => self.end_run(),
        }
        1
    }

    #[inline]
    fn end_run(&mut self) {
        if self.run.symbols.len() >= self.notation.side {
            self.take_run();
        } else if 2 * self.run.symbols.len() > self.notation.side.max(6) && self.digits_in_run() > 2 {
            // A row that is too short.
            self.rows.clear();
        }
        self.run.symbols.clear();
        (self.run.label, self.run.is_spoilt, self.run.is_wrapped) = (None, false, false);
    }

    /// Whether the run needs more cells to be whole rows, with or without a label.
    fn is_within_row(&self) -> bool {
        let (len, side) = (self.run.symbols.len(), self.notation.side);
        len % side != 0 && self.run.label.is_none_or(|(_, label)| len != label + side)
    }

    fn digits_in_run(&self) -> usize {
        self.run.symbols.iter().filter(|&&symbol| symbol < FIRST_SIGN).count()
    }

    /// Adds the run to the rows, if some reading of its signs and its first word makes it whole rows.
    fn take_run(&mut self) {
        let (side, area) = (self.notation.side, self.notation.area());
        // Dashes alone are a rule, as under a table's header, unless the rows above have them for blanks.
        if self.run.symbols.iter().all(|&symbol| symbol == DASH) && (self.rows.is_empty() || self.blank != DASH) {
            return;
        }
        let next_row = self.rows.len() / side % side;
        let label = self.run.label.filter(|&(number, _)| number <= 1 || number == next_row || number == next_row + 1);
        let has_full_stop = self.run.symbols.last() == Some(&FIRST_SIGN);
        // The readings are what to leave out at the start and at the end, and which sign is the blank.
        let trims = [Some((0, 0)), label.map(|(_, len)| (len, 0)), has_full_stop.then_some((0, 1))];
        let trims = trims.into_iter().chain([label.filter(|_| has_full_stop).map(|(_, len)| (len, 1))]).flatten();
        let mut best: Option<(usize, usize, u8, usize)> = None;
        for (start, end) in trims {
            let symbols = &self.run.symbols[start..self.run.symbols.len() - end];
            let mut counts = [0; 1 + SIGNS.len()];
            symbols.iter().for_each(|&symbol| counts[usize::from(symbol.saturating_sub(FIRST_SIGN - 1))] += 1);
            for (kind, &blanks) in counts.iter().enumerate() {
                let cells = counts[0] + if kind == 0 { 0 } else { blanks };
                // A board's only blank is no full stop.
                let is_full_stop = kind == 1 && blanks == 1 && end == 0 && has_full_stop && start + cells > side;
                let rows_at_once = if self.run.is_wrapped { 1 } else { side.isqrt() };
                let are_rows = cells == area || (cells > 0 && cells < area && cells % (side * rows_at_once) == 0);
                // Before more than a row, a bare number is a cell too many.
                let fits = cells == side || (are_rows && (start == 0 || self.run.symbols[start - 1] == FIRST_SIGN));
                // The reading that leaves the fewest signs unexplained is taken.
                let unexplained = symbols.len() - cells;
                if fits && !is_full_stop && best.is_none_or(|best| unexplained < best.3) {
                    best = Some((start, end, if kind == 0 { 0 } else { FIRST_SIGN + kind as u8 - 1 }, unexplained));
                }
            }
        }
        match best.filter(|_| !self.run.is_spoilt) {
            Some((start, end, blank, _)) => self.add_rows(start..self.run.symbols.len() - end, blank),
            None if self.digits_in_run() > 2 && self.rows.len().is_multiple_of(area) => self.end_rows(),
            None if self.digits_in_run() > 2 => self.rows.clear(),
            None => {}
        }
    }

    fn add_rows(&mut self, span: std::ops::Range<usize>, blank: u8) {
        let (side, area) = (self.notation.side, self.notation.area());
        let is_cell = |symbol: &u8| *symbol < FIRST_SIGN || *symbol == blank;
        let is_board = self.run.symbols[span.clone()].iter().filter(|it| is_cell(it)).count() == area;
        let (is_apart, is_labelled) = (self.since_row.line_ends > 1, span.start > 0);
        let follows_board = is_apart && self.rows.len().is_multiple_of(area);
        if is_board || self.since_row.has_prose || follows_board || is_labelled != self.are_labelled {
            self.end_rows();
        }
        self.are_labelled = is_labelled;
        if blank != 0 || self.rows.is_empty() {
            self.blank = blank;
        }
        if self.rows.len() <= side {
            self.is_first_row_apart = is_apart;
        } else if self.rows.len() == 2 * side {
            self.is_first_row_apart &= !is_apart;
        }
        let cells = self.run.symbols[span].iter().filter(|it| is_cell(it));
        self.rows.extend(cells.map(|&symbol| if symbol < FIRST_SIGN { symbol } else { 0 }));
        self.since_row = Between { is_in_sentence: self.since_row.has_prose, ..Between::default() };
        if is_board || self.rows.len() > 8 * area + side {
            self.end_rows();
        }
    }

    /// Hands over the rows so far, if they are whole boards.
    fn end_rows(&mut self) {
        let (side, area) = (self.notation.side, self.notation.area());
        let numbers_columns = |row: &[u8]| row.windows(2).all(|pair| pair[0] + 1 == pair[1]);
        let is_header = |row: &[u8]| self.is_first_row_apart || numbers_columns(row);
        let start = if self.rows.len() % area == side && is_header(&self.rows[..side]) { side } else { 0 };
        if (self.rows.len() - start).is_multiple_of(area) {
            self.rows[start..].chunks(area).for_each(&mut self.visit);
        }
        self.rows.clear();
    }
}

#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'?' | b'*' | b'-')
}
