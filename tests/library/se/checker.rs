//! Replays an explanation on naive pencil marks, from its sentences.

use super::marks::*;
use super::{chains, patterns};
use std::panic::{AssertUnwindSafe, catch_unwind};
use sudoku_batch::Technique::{self, *};
use sudoku_batch::{Board, Candidate, Explanation, Step};

/// Each technique's title, and its value in tenths where it has only one.
const TITLES: [(&str, Option<u8>); 31] = [
    ("Last Cell", None),
    ("Hidden Single", None),
    ("Direct Pointing", Some(17)),
    ("Direct Claiming", Some(19)),
    ("Direct Hidden Pair", Some(20)),
    ("Naked Single", None),
    ("Direct Hidden Triple", Some(25)),
    ("Pointing", Some(26)),
    ("Claiming", Some(28)),
    ("Naked Pair", Some(30)),
    ("X-Wing", Some(32)),
    ("Hidden Pair", Some(34)),
    ("Naked Triple", Some(36)),
    ("Swordfish", Some(38)),
    ("Hidden Triple", Some(40)),
    ("XY-Wing", Some(42)),
    ("XYZ-Wing", Some(44)),
    ("Unique Rectangle", None),
    ("Unique Loop", None),
    ("Naked Quad", Some(50)),
    ("Jellyfish", Some(52)),
    ("Hidden Quad", Some(54)),
    ("BUG", None),
    ("Aligned Pair", Some(62)),
    ("Cycle", None),
    ("Forcing Chain", None),
    ("Aligned Triple", Some(75)),
    ("Nishio", None),
    ("Multiple Chains", None),
    ("Dynamic Chain", None),
    ("Nested Chain", None),
];

pub fn marks_of(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().map(|it| (usize::from(9 * (it.row - 1) + it.column - 1), it.digit.into())).collect()
}

/// Panics unless the steps end in the solution, the hardest has the rating, and the hint stands by itself.
pub fn check(puzzle: &Board, solution: &Board, explanation: &Explanation) {
    check_from(&Marks::of(puzzle), puzzle, solution, explanation);
}

/// The same for steps that start from pencil marks with these givens.
pub fn check_from(start: &Marks, puzzle: &Board, solution: &Board, explanation: &Explanation) {
    assert_eq!(&replay(start, puzzle, solution, explanation.steps()), solution.cells(), "{puzzle}");
    let (rating, hardest) = (explanation.rating(), explanation.steps().iter().rev().max_by_key(|step| step.tenths()));
    assert_eq!((rating.tenths(), rating.technique()), (hardest.map_or(0, Step::tenths), hardest.map(Step::technique)));

    replay(start, puzzle, solution, explanation.hint());
    let first_placement = |steps: &[Step]| steps.iter().position(|step| !step.place().is_empty());
    assert_eq!(first_placement(explanation.hint()), explanation.hint().len().checked_sub(1), "{puzzle}");
    assert_eq!(explanation.hint().is_empty(), explanation.steps().is_empty(), "{puzzle}");
}

/// Returns the cells after the steps. Panics unless each changes something, and holds on the board as it is by then, or
/// as it was before the step that it names.
fn replay(start: &Marks, puzzle: &Board, solution: &Board, steps: &[Step]) -> [u8; 81] {
    let (mut marks, mut cells, mut boards) = (start.clone(), *puzzle.cells(), Vec::new());
    let is_true = |&(cell, digit): &Mark| usize::from(solution.cells()[cell]) == digit;
    for (number, round) in (1..).zip(steps.chunk_by(|one, other| one.round() == other.round())) {
        for step in round {
            let (placed, removed) = (marks_of(step.place()), marks_of(step.remove()));
            let is_sound = placed.iter().all(is_true) && !removed.iter().any(is_true);
            let is_news =
                placed.is_empty() != removed.is_empty() && placed.iter().chain(&removed).all(|&it| marks.has(it));
            assert!(step.round() == number && is_sound && is_news, "{puzzle}: {step:?}");
            boards.push(marks.clone());
            let (text, board) = match step.text().split_once("on the board as it was before step ") {
                Some((title, rest)) => (title.to_owned() + cut(rest, ": ").1, &boards[digits(rest)[0] - 1]),
                None => (step.text().to_owned(), &marks),
            };
            assert!(holds(step, &text, board), "{puzzle}: {step}");
            removed.into_iter().for_each(|mark| marks.remove(mark));
            for mark in placed {
                marks.fill(mark);
                cells[mark.0] = mark.1 as u8;
            }
        }
    }
    cells
}

/// Whether `text` is a true account of the step on this board.
pub fn holds(step: &Step, text: &str, board: &Marks) -> bool {
    catch_unwind(AssertUnwindSafe(|| check_sentence(step, text, board))).is_ok()
}

fn check_sentence(step: &Step, text: &str, board: &Marks) {
    let (technique, tenths) = (step.technique(), step.tenths());
    let (title, value) = TITLES[usize::from(technique.number()) - 1];
    let sentence = text.strip_prefix(&format!("{title} ({:.1}): ", step.value())).unwrap();
    let (why, effect) = sentence.strip_suffix('.').unwrap().rsplit_once(", so ").unwrap();
    let (placed, removed) = (marks_of(step.place()), marks_of(step.remove()));
    let decided = || if placed.is_empty() { (one(removed.clone()), false) } else { (one(placed.clone()), true) };
    if placed.is_empty() {
        assert_eq!(removals(effect), removed);
    } else {
        assert_eq!(node(effect), decided());
    }
    assert!(value.is_none_or(|value| value == tenths));
    // The cells to highlight are open, and those that the reason names are among them.
    let pattern: Vec<usize> = step.cells().iter().map(|&(row, column)| usize::from(9 * row + column - 10)).collect();
    assert!(!pattern.is_empty() && pattern.is_sorted() && pattern.iter().all(|&cell| board.is_open(cell)));
    assert!(cells(why).iter().all(|cell| pattern.contains(cell)));
    match technique {
        LastCell | HiddenSingle | NakedSingle => {
            assert_eq!(patterns::single(technique, why, board, one(placed)), tenths)
        }
        DirectPointing | DirectClaiming | DirectHiddenPair | DirectHiddenTriple => {
            assert_eq!(format!("direct-{}", patterns::direct(why, board, one(placed))), technique.name());
        }
        XyWing | XyzWing => assert_eq!(patterns::wing(why, board, &removed), technique),
        UniqueRectangle | UniqueLoop | Bug => assert_eq!(patterns::uniqueness(why, board, &removed), technique),
        AlignedPair | AlignedTriple => assert_eq!(patterns::aligned(why, board, one(removed)), technique),
        Cycle | ForcingChain if why.starts_with("a ") => {
            chains::turbot_fish(why, board, &removed);
            assert_eq!((tenths, pattern.len()), (if technique == Cycle { 65 } else { 66 }, 4));
        }
        Cycle => assert_eq!(chains::cycle(why, board, &removed), tenths),
        ForcingChain => assert_eq!(chains::forcing_chain(why, board, one(removed)), tenths),
        MultipleChains => assert_eq!(chains::multiple_chains(why, board, decided()), tenths),
        Nishio => assert_eq!(chains::dynamic(why, board, decided()), 75),
        DynamicChain => assert!(chains::dynamic(why, board, decided()) <= tenths.min(90)),
        NestedChain => assert!(chains::dynamic(why, board, decided()) <= tenths),
        _ => check_set(technique, why, board, &removed, &pattern),
    }
    assert!(step.place().is_empty() || technique <= DirectHiddenTriple || technique >= Nishio);
}

fn check_set(technique: Technique, why: &str, board: &Marks, removed: &[Mark], pattern: &[usize]) {
    let (named, ruled_out, inside) = patterns::set(cut(why, ", which ").0, board);
    assert!((0..81).all(|cell| pattern.contains(&cell) == inside.iter().any(|mark| mark.0 == cell)));
    assert!(named == technique && removed.iter().all(|mark| ruled_out.contains(mark)));
}

/// The marks in `r1c1 and r1c2 are not 3 or 4, and r1c5 is not 7`, in reading order.
fn removals(text: &str) -> Vec<Mark> {
    let (mut marks, mut subjects) = (Vec::new(), Vec::new());
    for part in text.split(" not ") {
        marks.extend(subjects.iter().flat_map(|&cell| digits(part).into_iter().map(move |digit| (cell, digit))));
        subjects = cells(part);
    }
    marks.sort_unstable();
    marks
}
