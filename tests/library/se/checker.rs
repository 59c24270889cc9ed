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

fn marks_of(candidates: &[Candidate]) -> Vec<Mark> {
    candidates.iter().map(|it| (usize::from(9 * (it.row - 1) + it.column - 1), it.digit.into())).collect()
}

/// Panics unless every step holds and changes something, the steps end in the solution, and the hardest has the rating.
pub fn check(puzzle: &Board, solution: &Board, explanation: &Explanation) {
    let (mut marks, mut cells) = (Marks::of(puzzle), *puzzle.cells());
    let is_true = |&(cell, digit): &Mark| usize::from(solution.cells()[cell]) == digit;
    for (number, round) in (1..).zip(explanation.steps().chunk_by(|one, other| one.round() == other.round())) {
        let board = marks.clone();
        for step in round {
            let (placed, removed) = (marks_of(step.place()), marks_of(step.remove()));
            let is_sound = placed.iter().all(is_true) && !removed.iter().any(is_true);
            let is_news =
                placed.is_empty() != removed.is_empty() && placed.iter().chain(&removed).all(|&it| marks.has(it));
            assert!(step.round() == number && is_sound && is_news, "{puzzle}: {step:?}");
            assert!(holds(step, step.text(), &board), "{puzzle}: {step}");
            removed.into_iter().for_each(|mark| marks.remove(mark));
            for mark in placed {
                marks.fill(mark);
                cells[mark.0] = mark.1 as u8;
            }
        }
    }
    assert_eq!(&cells, solution.cells(), "{puzzle}");
    let (rating, hardest) = (explanation.rating(), explanation.steps().iter().rev().max_by_key(|step| step.tenths()));
    assert_eq!((rating.tenths(), rating.technique()), (hardest.map_or(0, Step::tenths), hardest.map(Step::technique)));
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
        Cycle => assert_eq!(chains::cycle(why, board, &removed), tenths),
        ForcingChain => assert_eq!(chains::forcing_chain(why, board, one(removed)), tenths),
        MultipleChains => assert_eq!(chains::multiple_chains(why, board, decided()), tenths),
        Nishio => assert_eq!(chains::dynamic(why, board, decided()), 75),
        DynamicChain => assert!(chains::dynamic(why, board, decided()) <= tenths.min(90)),
        NestedChain => assert!(chains::dynamic(why, board, decided()) <= tenths),
        _ => check_set(technique, why, board, &removed),
    }
    assert!(step.place().is_empty() || technique <= DirectHiddenTriple || technique >= Nishio);
}

fn check_set(technique: Technique, why: &str, board: &Marks, removed: &[Mark]) {
    let (named, ruled_out) = patterns::set(why, board);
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
