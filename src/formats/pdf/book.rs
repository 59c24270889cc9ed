//! The pages of a book. All lengths are in points, and heights count from the foot of the page.

use super::entry::{Entry, check_count, puzzle_field};
use crate::Rules;
use crate::formats::batch::Status;
use crate::formats::error::Error;
use crate::formats::layout::Layout;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str};
use std::io::Write;

const MARGIN: f32 = 44.0;
/// Between two boards.
const GAP: f32 = 22.0;
/// The room for a board's number above it, and for the heading of a page of answers.
const CAPTION: f32 = 17.0;
const HEADING: f32 = 28.0;
/// The font's size for the rules in words, and the distance between their lines.
const WORDS_SIZE: f32 = 8.5;
const WORDS_LINE: f32 = 10.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Paper {
    #[default]
    A4,
    Letter,
}

/// The user's choices for a book.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PageSetup {
    /// 1, 2, 4 or 6. By default, it goes by the boards' side.
    pub(crate) per_page: Option<usize>,
    pub(crate) paper: Paper,
}

/// Gathers the entries of one file.
pub(in crate::formats) struct Book {
    entries: Vec<Entry>,
    side: usize,
    per_page: usize,
    width: f32,
    height: f32,
}

/// How the pages of the puzzles, or those of the answers, are divided.
#[derive(Clone, Copy)]
struct Section {
    is_answers: bool,
    columns: usize,
    rows: usize,
}

impl Book {
    /// `rows` is how many puzzles will come, where that is known.
    pub(in crate::formats) fn new(layout: &Layout, rows: Option<u64>) -> Result<Self, Error> {
        puzzle_field(layout)?;
        check_count(rows.unwrap_or(0))?;
        let (side, PageSetup { per_page, paper }) = (layout.boards.side(), layout.pages);
        let per_page = per_page.unwrap_or(match side {
            ..=10 => 4,
            11..=12 => 2,
            _ => 1,
        });
        let (width, height) = if paper == Paper::A4 { (595.28, 841.89) } else { (612.0, 792.0) };
        Ok(Self { entries: Vec::new(), side, per_page, width, height })
    }

    pub(in crate::formats) fn add(&mut self, entries: &mut Vec<Entry>) -> Result<(), Error> {
        check_count((self.entries.len() + entries.len()) as u64)?;
        self.entries.append(entries);
        Ok(())
    }

    /// Writes the file. It holds no date and nothing random, so the same entries give the same bytes.
    pub(in crate::formats) fn finish(self, out: &mut impl Write) -> Result<(), Error> {
        let columns = if self.per_page > 2 { 2 } else { 1 };
        let puzzles = Section { is_answers: false, columns, rows: self.per_page / columns };
        // Answers are smaller than their puzzles, but those of large boards must stay legible.
        let (columns, rows) = match (self.side, self.per_page) {
            (25, 1) => (1, 2),
            (25, 2) => (2, 2),
            (16.., ..=4) => (2, 3),
            _ => (3, 4),
        };
        let answers = Section { is_answers: true, columns, rows };
        // A file without a page would not open.
        let notice = self.entries.is_empty().then(|| self.page_with_heading("No puzzles"));

        let (mut pdf, mut last_id, mut pages) = (Pdf::new(), Ref::new(1), Vec::new());
        let [catalog, tree, regular, bold] = [(); 4].map(|()| last_id.bump());
        for mut content in self.pages(puzzles).chain(self.pages(answers)).chain(notice) {
            let number = (pages.len() + 1).to_string();
            let left = (self.width - number.len() as f32 * DIGIT_WIDTH * 9.0) / 2.0;
            write_line(&mut content, (left, MARGIN - 20.0), &[(REGULAR, 9.0, &number)]);
            let packed = sirocco::compress(sirocco::Format::Zlib, sirocco::deflate::Level::new(3), &content.finish());
            let (page, stream) = (last_id.bump(), last_id.bump());
            pdf.page(page).parent(tree).contents(stream);
            pdf.stream(stream, &packed).filter(Filter::FlateDecode);
            pages.push(page);
        }
        // Every reader of PDF has these two fonts, so they needn't be embedded.
        for (id, font) in [(regular, REGULAR), (bold, BOLD)] {
            pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
        }
        pdf.pages(tree)
            .count(pages.len() as i32)
            .kids(pages)
            .media_box(Rect::new(0.0, 0.0, self.width, self.height))
            .resources()
            .fonts()
            .pairs([(REGULAR, regular), (BOLD, bold)]);
        pdf.catalog(catalog).pages(tree);
        Ok(out.write_all(&pdf.finish())?)
    }

    fn page_with_heading(&self, heading: &str) -> Content {
        let mut page = Content::new();
        write_line(&mut page, (MARGIN, self.height - MARGIN - 14.0), &[(BOLD, 16.0, heading)]);
        page
    }

    fn pages(&self, Section { is_answers, columns, rows }: Section) -> impl Iterator<Item = Content> {
        let top = self.height - MARGIN - if is_answers { HEADING } else { 0.0 };
        let step_right = (self.width - 2.0 * MARGIN + GAP) / columns as f32;
        let step_down = (top - MARGIN + GAP) / rows as f32;
        // All the boards are of one size, which leaves room for the longest of their rules.
        let words_for = move |entry: &Entry| if is_answers { String::new() } else { in_words(&entry.rules) };
        let longest = self.entries.iter().map(words_for).max_by_key(String::len).unwrap_or_default();
        let size_above = |lines: usize| (step_right - GAP).min(step_down - GAP - CAPTION - lines as f32 * WORDS_LINE);
        let lines = (0..).find(|&lines| wrap(&longest, size_above(lines)).len() <= lines).expect("some number fits");
        let size = size_above(lines);
        let spare_height = step_down - GAP - CAPTION - size - lines as f32 * WORDS_LINE;

        self.entries.chunks(columns * rows).enumerate().map(move |(number, entries)| {
            let mut page = if is_answers { self.page_with_heading("Answers") } else { Content::new() };
            for (place, entry) in entries.iter().enumerate() {
                let left = MARGIN + (place % columns) as f32 * step_right + (step_right - GAP - size) / 2.0;
                let top = top - (place / columns) as f32 * step_down - spare_height / 3.0 - CAPTION;
                let remark = match entry.status {
                    Status::Invalid => "This record can't be read",
                    Status::Unsolvable => "No solution",
                    Status::Multiple => "More than one solution",
                    _ if is_answers => "",
                    _ => &entry.rating,
                };
                let caption = format!("{}   ", number * columns * rows + place + 1);
                let caption_size = if is_answers { 10.0 } else { 13.0 };
                write_line(&mut page, (left, top + 6.0), &[(BOLD, caption_size, &caption), (REGULAR, 9.0, remark)]);
                if (if is_answers { &entry.answer } else { &entry.puzzle }).is_empty() {
                    continue;
                }
                let answer = is_answers.then_some(&entry.answer[..]);
                draw_board(&mut page, (left, top, size), &entry.rules, &entry.puzzle, answer);
                for (line, words) in wrap(&words_for(entry), size).iter().enumerate() {
                    let baseline = top - size - 3.0 - (line + 1) as f32 * WORDS_LINE;
                    write_line(&mut page, (left, baseline), &[(REGULAR, WORDS_SIZE, words)]);
                }
            }
            page
        })
    }
}

/// Breaks our own words into lines. Their letters are less than half as wide as the font's size, on average.
fn wrap(text: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| (line.len() + 1 + word.len()) as f32 * WORDS_SIZE * 0.47 <= width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// Writes texts one after another, each in its font and size. A character that the fonts lack becomes `?`.
fn write_line(page: &mut Content, (left, baseline): (f32, f32), texts: &[(Name<'_>, f32, &str)]) {
    let byte = |character: char| match *encoding_rs::WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).0 {
        [byte] if !character.is_control() => byte,
        _ => b'?',
    };
    page.begin_text().next_line(left, baseline);
    for &(font, size, text) in texts {
        page.set_font(font, size).show(Str(&text.chars().map(byte).collect::<Vec<u8>>()));
    }
    page.end_text();
}

const REGULAR: Name<'_> = Name(b"Helvetica");
const BOLD: Name<'_> = Name(b"Helvetica-Bold");

/// The size of every digit in both fonts, as a share of the font's size.
const DIGIT_WIDTH: f32 = 0.556;
const DIGIT_HEIGHT: f32 = 0.7;

/// How light the shading is, from 0 for black to 1 for white. A diagonal still shows where it crosses a window.
const DIAGONAL_GRAY: f32 = 0.78;
const WINDOW_GRAY: f32 = 0.9;
/// On a screen, all lines may be one pixel wide. The boxes then still show, since theirs are black.
const THIN_LINE_GRAY: f32 = 0.5;

/// Draws a board of `size` points, down and to the right from a corner. In an `answer`, the givens are bold.
fn draw_board(
    page: &mut Content,
    (left, top, size): (f32, f32, f32),
    rules: &Rules,
    puzzle: &[u8],
    answer: Option<&[u8]>,
) {
    let side = rules.side();
    let (edge, cell_size) = (side as f32, size / side as f32);
    // From here on the unit is one cell, and a cell's place is its lower left corner.
    page.save_state().transform([cell_size, 0.0, 0.0, cell_size, left, top - size]);
    let places = || (0..side * side).map(|cell| (cell, (cell % side) as f32, (side - 1 - cell / side) as f32));

    let is_on_diagonal = |cell| rules.is_diagonal() && [cell / side, side - 1 - cell / side].contains(&(cell % side));
    for (cell, x, y) in places().filter(|&(cell, ..)| is_on_diagonal(cell) || rules.window_of(cell).is_some()) {
        page.set_fill_gray(if is_on_diagonal(cell) { DIAGONAL_GRAY } else { WINDOW_GRAY });
        page.rect(x, y, 1.0, 1.0).fill_nonzero();
    }

    let thick = (cell_size * 0.09).clamp(1.3, 2.8) / cell_size;
    page.set_stroke_gray(THIN_LINE_GRAY).set_line_width(thick / 4.0);
    for line in (1..side).map(|line| line as f32) {
        page.move_to(line, 0.0).line_to(line, edge).move_to(0.0, line).line_to(edge, line);
    }
    page.stroke().set_stroke_gray(0.0).set_line_width(thick).set_line_cap(LineCapStyle::ProjectingSquareCap);
    for (cell, x, y) in places() {
        if x > 0.0 && rules.region_of(cell) != rules.region_of(cell - 1) {
            page.move_to(x, y).line_to(x, y + 1.0);
        }
        if y > 0.0 && rules.region_of(cell) != rules.region_of(cell + side) {
            page.move_to(x, y).line_to(x + 1.0, y);
        }
    }
    page.rect(0.0, 0.0, edge, edge).stroke();

    let font_size = if side > 9 { 0.58 } else { 0.66 };
    page.set_fill_gray(0.0).begin_text();
    for (cell, x, y) in places() {
        let number @ 1.. = answer.unwrap_or(puzzle)[cell] else { continue };
        let digits = number.to_string();
        let (width, height) = (digits.len() as f32 * DIGIT_WIDTH * font_size, DIGIT_HEIGHT * font_size);
        page.set_font(if answer.is_some() && puzzle[cell] != 0 { BOLD } else { REGULAR }, font_size);
        page.set_text_matrix([1.0, 0.0, 0.0, 1.0, x + (1.0 - width) / 2.0, y + (1.0 - height) / 2.0]);
        page.show(Str(digits.as_bytes()));
    }
    page.end_text().restore_state();
}

/// What a player must be told beside the drawing. Classic 9×9 needs no words.
fn in_words(rules: &Rules) -> String {
    if rules.is_classic_9x9() {
        return String::new();
    }
    let mut houses = vec!["row", "column", if rules.jigsaw().is_some() { "region" } else { "box" }];
    houses.extend(rules.is_diagonal().then_some("shaded diagonal"));
    houses.extend(rules.is_windoku().then_some("shaded window"));
    let last = houses.pop().expect("there are three or more");
    let mut words = format!("Each {} and {last} holds 1 to {} once.", houses.join(", "), rules.side());
    if rules.is_anti_knight() {
        words += " Cells a chess knight's move apart must differ.";
    }
    if rules.is_anti_king() {
        words += " Cells that touch at a corner must differ.";
    }
    words
}
