//! One board, drawn with its rules.

use crate::Rules;
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Name, Str};

pub(super) const REGULAR: Name<'_> = Name(b"Helvetica");
pub(super) const BOLD: Name<'_> = Name(b"Helvetica-Bold");

/// The size of every digit in both fonts, as a share of the font's size.
pub(super) const DIGIT_WIDTH: f32 = 0.556;
const DIGIT_HEIGHT: f32 = 0.7;

/// How light the shading is, from 0 for black to 1 for white. A diagonal still shows where it crosses a window.
const DIAGONAL_GRAY: f32 = 0.78;
const WINDOW_GRAY: f32 = 0.9;
/// On a screen, all lines may be one pixel wide. The boxes then still show, since theirs are black.
const THIN_LINE_GRAY: f32 = 0.5;

/// Draws a board of `size` points, down and to the right from a corner. In an `answer`, the givens are bold.
pub(super) fn draw(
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
pub(super) fn in_words(rules: &Rules) -> String {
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
