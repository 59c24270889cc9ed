//! Follows a sentence's chains on the marks. Each check panics if a link doesn't hold.

use super::marks::*;
use super::patterns;

type Node = (Mark, bool);

/// Splits at the separators that are not in brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let is_between = |character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == separator && depth == 0
    };
    text.split(is_between).map(|clause| clause.trim_start().trim_start_matches("and ")).collect()
}

/// What has been deduced from an assumption.
struct Chain {
    marks: Marks,
    nodes: Vec<Node>,
    is_contradictory: bool,
    /// Whether each node follows from the one before it alone.
    is_static: bool,
    has_sets: bool,
    has_inner_chains: bool,
}

impl Chain {
    /// Follows `if A, then B, C, and D`.
    fn of(text: &str, board: &Marks) -> Self {
        let chain = Self::inner(text, board);
        assert!(chain.nodes.iter().all(|&(mark, _)| board.has(mark)), "a candidate is not on the board: {text}");
        chain
    }

    /// The same within another chain. It may name candidates that the outer one has struck without saying so.
    fn inner(text: &str, board: &Marks) -> Self {
        let (assumption, rest) = cut(&text["if ".len()..], ", then ");
        let (marks, nodes) = (board.clone(), Vec::new());
        let mut chain =
            Self { marks, nodes, is_contradictory: false, is_static: true, has_sets: false, has_inner_chains: false };
        chain.note(node(assumption));
        for clause in split(rest, ',').into_iter().filter(|&clause| clause != "nothing is left to show") {
            assert!(!chain.is_contradictory, "the chain goes on after its contradiction");
            chain.follow(clause, board);
        }
        chain
    }

    fn note(&mut self, (mark, is_on): Node) {
        if is_on {
            self.marks.assume(mark)
        } else {
            self.marks.remove(mark)
        }
        self.nodes.push((mark, is_on));
    }

    fn follow(&mut self, clause: &str, board: &Marks) {
        if let Some((subject, rest)) = clause.split_once(" has no ").filter(|_| !clause.contains('(')) {
            let unit = match rest.strip_prefix("place for ") {
                Some(digit) => house_unit(&house(subject), one(digits(digit))),
                None => cell_unit(one(cells(subject))),
            };
            assert!(!board.left(&unit).is_empty() && self.marks.left(&unit).is_empty(), "{clause}");
            return self.is_contradictory = true;
        }
        let (claim, why) = clause.split_once(" (").map_or((clause, ""), |(claim, why)| (claim, &why[..why.len() - 1]));
        let ((mark, is_on), (before, was_on)) = (node(claim), self.last());
        if is_on {
            let mut others = match why {
                "last candidate" => cell_unit(mark.0),
                _ => house_unit(&house(cut(why, "last place in ").1), mark.1),
            };
            others.retain(|&other| other != mark);
            assert!(others.len() == 8 && self.marks.left(&others).is_empty(), "{clause}");
            self.is_static &= !was_on && board.left(&others) == [before];
        } else if why.is_empty() {
            assert!(!self.marks.has(mark), "{clause}");
            self.is_static &= was_on && are_rivals(before, mark);
        } else if why.starts_with("if ") || why.contains("All cases agree") {
            // An inner chain may place another digit in the cell.
            let (why, goal) = why.split_once(". So ").map_or((why, (mark, false)), |(why, goal)| (why, node(goal)));
            assert!(goal == (mark, false) || goal.1 && are_rivals(goal.0, mark), "{clause}");
            proof(why, &self.marks, goal, Chain::inner);
            (self.is_static, self.has_inner_chains) = (false, true);
        } else {
            assert!(patterns::set(why, &self.marks).1.contains(&mark), "{clause}");
            (self.is_static, self.has_sets) = (false, true);
        }
        self.note((mark, is_on));
    }

    fn last(&self) -> Node {
        *self.nodes.last().unwrap()
    }

    fn is_on_one_digit(&self) -> bool {
        self.nodes.iter().all(|(mark, _)| mark.1 == self.nodes[0].0.1)
    }
}

/// The tenths that so many nodes add to a base.
fn bonus(nodes: usize) -> u8 {
    [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130].iter().filter(|&&most| nodes > most).count() as u8
}

/// Returns the value in tenths.
pub fn forcing_chain(text: &str, marks: &Marks, removed: Mark) -> u8 {
    let chain = Chain::of(cut(text, ". That contradicts the assumption").0, marks);
    assert!(chain.is_static && chain.nodes[0] == (removed, true) && chain.last() == (removed, false));
    assert!(!chain.is_on_one_digit() || chain.nodes.len() > 6, "so short a chain has a name");
    (if chain.is_on_one_digit() { 66 } else { 70 }) + bonus(chain.nodes.len())
}

/// Returns the value in tenths.
pub fn cycle(text: &str, marks: &Marks, removed: &[Mark]) -> u8 {
    let (links, conclusion) = cut(text, ". That puts ");
    let ring = links.strip_suffix(" again. Around this loop, either all of these hold or none does");
    let (chain, digit) = (Chain::of(ring.unwrap_or(links), marks), one(digits(conclusion)));
    let nodes = &chain.nodes[..chain.nodes.len() - usize::from(ring.is_some())];
    // Unless the chain closes, it tells only of its ends.
    let known = if ring.is_some() { nodes } else { &[nodes[0], chain.last()] };
    assert!(chain.is_static && !nodes[0].1 && (ring.is_none() || nodes[0] == chain.last()));
    let pairs = cells(conclusion);
    for pair in pairs.chunks(2) {
        assert!([true, false].iter().all(|&side| pair.iter().any(|&cell| known.contains(&((cell, digit), side)))));
    }
    assert!(
        removed.iter().all(|&mark| pairs.chunks(2).any(|pair| pair.iter().all(|&it| are_rivals(mark, (it, digit)))))
    );
    let is_in_cells = links.matches("(last candidate)").count() == nodes.len() / 2;
    (if chain.is_on_one_digit() || is_in_cells { 65 } else { 70 }) + bonus(nodes.len())
}

/// Two links on one digit, and the name that goes with their shape.
pub fn turbot_fish(text: &str, marks: &Marks, removed: &[Mark]) {
    let ((name, rest), digit) = (cut(text, ". In "), removed[0].1);
    let (links, conclusion) = cut(rest, ". As ");
    let (inner, outer) = (cells(conclusion)[..2].to_vec(), cells(conclusion)[2..].to_vec());
    assert!(sees(inner[0], inner[1]) && digits(conclusion) == [digit; 2] && digits(links)[1] == digit);
    let mut kinds = Vec::new();
    for link in links.split(", and in ") {
        let (kind, ends) = (cut(link, " ").0, cells(link));
        assert_eq!(marks.left(&house_unit(&house(&link[..kind.len() + 2]), digit)), house_unit(&ends, digit));
        assert!([&inner, &outer].iter().all(|side| side.iter().filter(|cell| ends.contains(cell)).count() == 1));
        kinds.push(kind);
    }
    assert!(removed.iter().all(|&mark| outer.iter().all(|&end| are_rivals(mark, (end, digit)))));
    let expected = match kinds[..] {
        ["row", "row"] if inner[0] % 9 == inner[1] % 9 => "a Skyscraper",
        ["column", "column"] if inner[0] / 9 == inner[1] / 9 => "a Skyscraper",
        ["column", "row"] if box_of(inner[0]) == box_of(inner[1]) => "a Two-String Kite",
        _ => "a Turbot Fish",
    };
    assert_eq!(name, expected);
}

/// Returns the value in tenths.
pub fn multiple_chains(text: &str, marks: &Marks, effect: Node) -> u8 {
    let branches = cases(text, marks, effect, Chain::of);
    assert!(branches.len() >= 3 && branches.iter().all(|branch| branch.is_static));
    80 + bonus(branches.iter().map(|branch| branch.nodes.len()).sum())
}

/// A Nishio, a dynamic chain or a nested one. Returns the lowest base, in tenths, that allows what it does.
pub fn dynamic(text: &str, marks: &Marks, effect: Node) -> u8 {
    let chains = proof(text, marks, effect, Chain::of);
    let base = |chain: &Chain| match chain {
        Chain { has_inner_chains: true, .. } => 95,
        Chain { has_sets: true, .. } => 90,
        _ if chain.is_contradictory && chain.is_on_one_digit() => 75,
        _ => 85,
    };
    chains.iter().map(base).max().unwrap()
}

/// A contradiction of the effect's opposite, or cases that all lead to it.
fn proof(text: &str, marks: &Marks, effect: Node, follow: fn(&str, &Marks) -> Chain) -> Vec<Chain> {
    if !text.starts_with("if ") {
        return cases(text, marks, effect, follow);
    }
    let chain = follow(text, marks);
    assert!(chain.is_contradictory && chain.nodes[0] == (effect.0, !effect.1), "{text}");
    vec![chain]
}

/// A choice, and a chain from each of its alternatives to the effect.
fn cases(text: &str, marks: &Marks, effect: Node, follow: fn(&str, &Marks) -> Chain) -> Vec<Chain> {
    let mut sentences = split(text, '.').into_iter().take_while(|it| !it.starts_with("All cases agree"));
    let choice = sentences.next().unwrap();
    let alternatives: Vec<Node> = if let Some(claim) = choice.strip_suffix(" or it is not") {
        vec![node(claim), (node(claim).0, false)]
    } else {
        let (unit, named) = match choice.split_once(" is in ") {
            Some((subject, places)) => {
                let (digit, name) = cut(subject, " of ");
                (house_unit(&house(name), one(digits(digit))), house_unit(&cells(places), one(digits(digit))))
            }
            None => {
                (cell_unit(one(cells(choice))), digits(choice).iter().map(|&it| (one(cells(choice)), it)).collect())
            }
        };
        assert!(marks.left(&unit).iter().all(|mark| named.contains(mark)), "{choice}");
        named.into_iter().map(|mark| (mark, true)).collect()
    };
    let chains: Vec<Chain> = sentences.map(|sentence| follow(sentence, marks)).collect();
    assert_eq!(chains.iter().map(|chain| chain.nodes[0]).collect::<Vec<_>>(), alternatives);
    assert!(chains.len() >= 2 && chains.iter().all(|chain| chain.last() == effect));
    chains
}
