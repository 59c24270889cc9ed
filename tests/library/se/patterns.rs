//! Checks what a sentence says about a pattern against the marks. Each check panics if it is not so.

use super::marks::*;
use sudoku_batch::Technique::{self, *};

/// The technique of a set such as `in box 1, the 4s lie only in row 1`, the marks that it rules out, and its own.
pub fn set(text: &str, marks: &Marks) -> (Technique, Vec<Mark>, Vec<Mark>) {
    let (place, claim) = (cut(text, "in ").1, text.rsplit_once(" only ").unwrap().1);
    let in_houses = |houses: &str, digits: &[usize]| -> Vec<Unit> {
        super::marks::houses(houses).iter().flat_map(|house| digits.iter().map(|&it| house_unit(house, it))).collect()
    };
    let in_cells = |text: &str| -> Vec<Unit> { cells(text).into_iter().map(cell_unit).collect() };
    let (bases, covers, techniques) = if let Some(digits_text) = claim.strip_prefix("be ") {
        let (house, cells) = cut(place, ", ");
        (in_cells(cells), in_houses(house, &digits(digits_text)), [NakedSingle, NakedPair, NakedTriple, NakedQuad])
    } else {
        let ((base, rest), cover) = (cut(place, ", the "), cut(claim, "in ").1);
        let digits = digits(cut(rest, " lie only").0);
        let locked = if base.starts_with("box") { Pointing } else { Claiming };
        match cells(cover)[..] {
            [] => (in_houses(base, &digits), in_houses(cover, &digits), [locked, XWing, Swordfish, Jellyfish]),
            _ => (in_houses(base, &digits), in_cells(cover), [HiddenSingle, HiddenPair, HiddenTriple, HiddenQuad]),
        }
    };
    let (inside, covered) = (marks.left(&bases.concat()), marks.left(&covers.concat()));
    assert_eq!(bases.len(), covers.len());
    assert!(bases.iter().all(|base| !marks.left(base).is_empty()), "a part of the set is settled");
    assert!(inside.iter().all(|mark| covered.contains(mark)), "the set is not on the board");
    (techniques[bases.len() - 1], covered.into_iter().filter(|mark| !inside.contains(mark)).collect(), inside)
}

/// `box 3 has one place left for 5` and the like. Returns the value in tenths.
pub fn single(technique: Technique, text: &str, marks: &Marks, placed: Mark) -> u8 {
    let (subject, rest) = cut(text, " has one ");
    let (unit, value) = match (technique, rest) {
        (LastCell, "open cell left") => (house(subject).into_iter().flat_map(cell_unit).collect(), 10),
        (NakedSingle, "candidate left") => (cell_unit(one(cells(subject))), 23),
        _ => {
            let digit = one(digits(cut(rest, "place left for ").1));
            assert_eq!(technique, HiddenSingle);
            (house_unit(&house(subject), digit), if subject.starts_with("box") { 12 } else { 15 })
        }
    };
    assert_eq!(marks.left(&unit), [placed]);
    value
}

/// Returns the plain form of the technique.
pub fn direct(text: &str, marks: &Marks, placed: Mark) -> Technique {
    let (pattern, rest) = (cut(text, ", which ").0, cut(text, ". Then ").1);
    let ((technique, removed, _), (name, digit)) = (set(pattern, marks), cut(rest, " has one place left for "));
    let mut left = marks.left(&house_unit(&house(name), one(digits(digit))));
    left.retain(|mark| !removed.contains(mark));
    assert_eq!(left, [placed]);
    technique
}

pub fn wing(text: &str, marks: &Marks, removed: &[Mark]) -> Technique {
    let (pattern, conclusion) = (cut(text, ". Whichever digit ").0, cut(text, " takes, ").1);
    let (three, holders, digit) = (cells(pattern), cells(conclusion), one(digits(conclusion)));
    assert_eq!(digits(pattern), three.iter().flat_map(|&cell| marks.digits(cell)).collect::<Vec<_>>());
    assert!(three.len() == 3 && three[1..].iter().all(|&it| sees(three[0], it) && marks.digits(it).len() == 2));
    assert!(marks.fillings(&three).iter().all(|filling| holders.iter().any(|&it| filling.contains(&(it, digit)))));
    assert!(removed.iter().all(|&mark| holders.iter().all(|&holder| are_rivals(mark, (holder, digit)))));
    [XyWing, XyzWing][marks.digits(three[0]).len() - 2]
}

pub fn aligned(text: &str, marks: &Marks, removed: Mark) -> Technique {
    let (assumption, rest) = cut(text, ", then ");
    let (named, failures) = cut(rest, " can't be filled: ");
    let others = cells(named);
    assert_eq!(node(assumption), (removed, true));
    assert_eq!(digits(named), others.iter().flat_map(|&cell| marks.digits(cell)).collect::<Vec<_>>());
    let mut fillings = marks.fillings(&others);
    fillings.retain(|filling| !filling.iter().any(|&mark| are_rivals(mark, removed)));
    let mut failures = failures.split("; ");
    for filling in &fillings {
        let (choice, guard) = cut(failures.next().unwrap(), " there would leave nothing for ");
        assert_eq!(digits(choice), filling.iter().map(|mark| mark.1).collect::<Vec<_>>());
        assert_eq!(digits(guard), marks.digits(one(cells(guard))));
        let is_ruled_out = |mark: Mark| filling.iter().chain([&removed]).any(|&other| are_rivals(mark, other));
        assert!(marks.left(&cell_unit(one(cells(guard)))).into_iter().all(is_ruled_out));
    }
    let are_all = fillings.len() == others.iter().map(|&cell| marks.digits(cell).len()).product::<usize>();
    assert_eq!(failures.next(), (!are_all).then_some("any other choice would repeat a digit"));
    [AlignedPair, AlignedTriple][others.len() - 1]
}

/// A unique rectangle, a unique loop or a BUG.
pub fn uniqueness(text: &str, marks: &Marks, removed: &[Mark]) -> Technique {
    let (deadly, rest) = cut(text, ". Hence ");
    let (extras, sequel) = rest.split_once(". ").unwrap_or((rest, ""));
    let extras: Vec<Mark> =
        extras.split(", or ").flat_map(|it| digits(it).into_iter().map(|digit| (one(cells(it)), digit))).collect();
    let mut without = marks.clone();
    extras.iter().for_each(|&extra| without.remove(extra));
    assert_eq!(marks.left(&extras), extras);
    let technique = if deadly.contains(" could trade places") {
        deadly_loop(&cells(deadly), &digits(deadly), &without)
    } else {
        let named: Vec<Mark> = cells(deadly).into_iter().zip(digits(deadly)).collect();
        assert_eq!(named, extras);
        let in_houses = all_houses().into_iter().flat_map(|house| (1..=9).map(move |digit| house_unit(&house, digit)));
        let mut open = (0..81).map(cell_unit).chain(in_houses).filter(|unit| !marks.left(unit).is_empty());
        assert!(open.all(|unit| without.left(&unit).len() == 2), "the board is no grave");
        Bug
    };
    // Each removed mark must be at odds with every extra: by itself, or through the cells of one house.
    let house = (!sequel.is_empty()).then(|| house_of_sequel(sequel, marks, &extras));
    let open: Vec<usize> = house.into_iter().flatten().filter(|&cell| marks.is_open(cell)).collect();
    for &mark in removed {
        let mut assumed = marks.clone();
        assumed.assume(mark);
        let fillings = assumed.fillings(&open);
        let is_possible = |extra: &Mark| {
            assumed.has(*extra) && fillings.iter().any(|filling| !open.contains(&extra.0) || filling.contains(extra))
        };
        assert!(!extras.iter().any(is_possible), "{mark:?} goes with an extra");
    }
    technique
}

/// Without the extras, every way to fill the cells must stay one when the two digits trade places.
fn deadly_loop(cells: &[usize], pair: &[usize], without_extras: &Marks) -> Technique {
    assert!(pair.len() == 2 && cells.iter().all(|&cell| without_extras.digits(cell) == pair));
    assert!(all_houses().iter().all(|house| [0, 2].contains(&cells.iter().filter(|it| house.contains(it)).count())));
    assert_eq!(without_extras.fillings(cells).len(), 2);
    if cells.len() == 4 { UniqueRectangle } else { UniqueLoop }
}

/// Checks what a type 3 or 4 says about a house, and returns that house.
fn house_of_sequel(sequel: &str, marks: &Marks, extras: &[Mark]) -> Vec<usize> {
    let (sequel, filled) = sequel.split_once(". As one of the two is taken, they fill ").unwrap_or((sequel, sequel));
    assert_eq!(cells(sequel), cells(filled));
    let in_roof = |cell: usize| extras.iter().any(|extra| extra.0 == cell);
    let named: Vec<usize> = cells(sequel).into_iter().filter(|&cell| !in_roof(cell)).collect();
    if let Some((_, rest)) = sequel.split_once(", that cell uses up ") {
        let (used, name) = cut(rest, " in ");
        let held = named.iter().flat_map(|&cell| marks.digits(cell)).chain(extras.iter().map(|extra| extra.1));
        assert!(held.into_iter().all(|digit| digits(used).contains(&digit)) && digits(used).len() == named.len() + 1);
        return house(name);
    }
    let (held, name) = cut(sequel.split(" lie only").next().unwrap().rsplit_once("he ").unwrap().1, " of ");
    let places = digits(held).into_iter().flat_map(|digit| marks.left(&house_unit(&house(name), digit)));
    assert!(places.into_iter().all(|(cell, _)| in_roof(cell) || named.contains(&cell)));
    assert_eq!(digits(held).len(), named.len() + 1);
    house(name)
}
