//! Every fast path reads what the general parser reads, whatever stands among the lines that it is made for.

use super::samples;
use crate::Backend;
use crate::formats::text::transcript::{assert_fast_paths_change_nothing, plan_of};
use crate::random::Random;

#[test]
fn fast_paths_agree_with_the_general_parser() {
    let (pairs, mut random) = (samples::pairs(14, 4), Random::keyed(&[14]));
    let backends: Vec<Backend> = Backend::available().collect();
    let (puzzle, solution) = (pairs[0].0.to_string(), pairs[0].1.to_string());
    let pieces = [
        "", "0", "7", ".", "-", "-1", "+", "e", "\"", "\"\"", "\\", "\t", "\r", "\n", "\n\n", " ", ",", ";", ":", "|",
        "#", "%", "[", "]", "é", "4.3E+78", "null", "\n---\n", "\nend\n", &puzzle, &solution,
    ];
    for sample in samples::all(&pairs) {
        for text in [sample.text(), sample.text().replace('\n', "\r\n")] {
            let Some(plan) = plan_of(text.as_bytes(), random.below(2) == 0) else { continue };
            backends.iter().for_each(|&backend| assert_fast_paths_change_nothing(&plan, text.as_bytes(), backend));
            for round in 0..150 {
                let (bytes, at) = (text.as_bytes(), random.below(text.len()));
                let after = &bytes[bytes.len().min(at + [0, 1, 1, 2, 81][random.below(5)])..];
                let changed = [&bytes[..at], pieces[random.below(pieces.len())].as_bytes(), after].concat();
                assert_fast_paths_change_nothing(&plan, &changed, backends[round % backends.len()]);
            }
        }
        // Boards in each other's places.
        let Some(plan) = plan_of(sample.text().as_bytes(), true) else { continue };
        let (p, s) = &pairs[1];
        let swapped: String = [(s, p), (s, s), (p, p), (p, s)].map(|(p, s)| (sample.record)(1, p, s)).concat();
        let text = [sample.head, sample.records.concat(), swapped].concat();
        assert_fast_paths_change_nothing(&plan, text.as_bytes(), Backend::default());
    }
}

#[test]
fn fast_paths_agree_on_every_order_of_fields() {
    let (puzzle, solution) = samples::pairs(15, 1)[0];
    let fields = [puzzle.to_string(), solution.to_string(), String::new(), "1".to_owned()];
    let row = |code: usize, len| (0..len).map(|at| &fields[code >> (2 * at) & 3][..]).collect::<Vec<_>>().join(",");
    let rows: Vec<String> =
        (1..=3).flat_map(|len| (0..1 << (2 * len)).map(move |code| row(code, len) + "\n")).collect();
    for header in ["", "puzzle,solution,x\n", "a,b,c\n", "id,puzzle,parent\n"] {
        for first in &rows {
            if let Some(plan) = plan_of(format!("{header}{first}").as_bytes(), true) {
                let text = format!("{header}{first}{}", rows.concat());
                assert_fast_paths_change_nothing(&plan, text.as_bytes(), Backend::default());
            }
        }
    }
}

#[test]
fn fast_paths_agree_on_lines_of_small_boards() {
    for (side, end) in [4, 6, 8].into_iter().flat_map(|side| [(side, "\n"), (side, "\r\n")]) {
        let line = |cell: usize| format!("{}{side}{}{end}", ".".repeat(cell), "0".repeat(side * side - cell - 1));
        let head: String = (0..side * side).map(|cell| line(cell).replace('0', ".")).collect();
        let plan = plan_of(head.as_bytes(), false).unwrap();
        assert_eq!(plan.notation.side, side);
        for cell in 0..side * side + end.len() {
            for piece in ["", ".", "1", &(side + 1).to_string(), "/", "-", "x", " ", "\r", "\n", "11"] {
                let mut changed = line(cell % side);
                changed.replace_range(cell..=cell, piece);
                let text = [line(1), changed, line(2)].concat();
                Backend::available().for_each(|it| assert_fast_paths_change_nothing(&plan, text.as_bytes(), it));
            }
        }
    }
}
