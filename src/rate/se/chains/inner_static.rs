//! Inner cycles, forcing chains and multiple chains.
//!
//! Under an assumption there may be no solution, so these searches can't lean on it as those of the rounds do. They
//! grow a tree of shortest paths from each member of a link, assumed off:
//!
//! ```text
//!   A off → ... → B on      What is a rival of both A and B is false. If A and B are rivals, the path closes a cycle.
//!   A off → ... → A on      A is true.
//! ```

use super::forcing::base;
use super::inner::{Footprint, InnerChain, Shortlist};
use super::price::price;
use super::proof::{Form, Node};
use crate::rate::se::finds::Links;
use crate::rate::se::geometry::{CANDIDATES, UNITS, bits, members, size, units_of};
use crate::rate::se::position::Units;
use crate::rate::se::technique::Technique;
use std::ops::Range;

/// A set of candidates.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
struct Candidates([u64; 12]);

impl Candidates {
    #[inline(always)]
    fn add(&mut self, candidate: usize) {
        self.0[candidate / 64] |= 1 << (candidate % 64);
    }

    #[inline(always)]
    fn has(&self, candidate: usize) -> bool {
        self.0[candidate / 64] >> (candidate % 64) & 1 == 1
    }

    #[inline(always)]
    fn join(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
        self
    }

    #[inline(always)]
    fn shared_with(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        if self.0.iter().fold(0, |any, word| any | word) != 0 {
            for (word, &candidates) in self.0.iter().enumerate() {
                for bit in bits(candidates) {
                    visit(64 * word + bit);
                }
            }
        }
    }
}

/// A link, in one of its two directions.
#[derive(Clone, Copy)]
struct Link {
    off: u16,
    on: u16,
    unit: u16,
}

/// The last link of a shortest path.
#[derive(Clone, Copy)]
struct Tip {
    link: Link,
    /// The nodes of the whole path.
    nodes: u16,
    /// The tip before this one, unless this is the first.
    before: u32,
}

pub(super) struct StaticSearch {
    /// For each candidate, its rivals on an empty board.
    rivals: Vec<Candidates>,
    /// The candidates of the open cells.
    open: Candidates,
    /// The candidates that are in a link.
    linked: Vec<usize>,
    /// For each unit, the links that start from one of its members.
    links: [Vec<Link>; UNITS],
    /// The trees, one after another, and each breadth first.
    tips: Vec<Tip>,
    /// For each of `linked`, its tree of all links.
    trees: Vec<Range<usize>>,
    /// For each candidate, the number of the last tree in which it was on.
    last_tree: [u64; CANDIDATES],
    tree_number: u64,
    /// For each candidate, all that is off if it is on.
    implied: Vec<Candidates>,
}

impl StaticSearch {
    pub(super) fn new() -> Box<Self> {
        let rivals_of = |candidate| {
            let mut rivals = Candidates::default();
            let others = units_of(candidate).iter().flat_map(|&(unit, bit)| members(unit.into(), 0o777 & !bit));
            others.for_each(|rival| rivals.add(rival));
            rivals
        };
        Box::new(Self {
            rivals: (0..CANDIDATES).map(rivals_of).collect(),
            open: Candidates::default(),
            linked: Vec::new(),
            links: [const { Vec::new() }; UNITS],
            tips: Vec::new(),
            trees: Vec::new(),
            last_tree: [0; CANDIDATES],
            tree_number: 0,
            implied: vec![Candidates::default(); CANDIDATES],
        })
    }

    /// Lists the cycles and forcing chains of a board that has no singles.
    #[inline(always)]
    pub(super) fn find_single(&mut self, units: &Units, found: &mut Shortlist) {
        self.load(units);
        for links in [Links::All, Links::Houses, Links::Cells] {
            for start in 0..self.linked.len() {
                let start = self.linked[start];
                let tree = self.grow((start, false), links);
                self.conclude(start, tree.clone(), links, units, found);
                if links == Links::All {
                    self.trees.push(tree);
                }
            }
            // The narrower kinds are cheaper, but remove nothing more.
            if found.is_empty() {
                return;
            }
        }
    }

    #[inline(always)]
    fn load(&mut self, units: &Units) {
        self.open = Candidates::default();
        self.links.iter_mut().for_each(Vec::clear);
        self.linked.clear();
        self.tips.clear();
        self.trees.clear();
        for cell in 0..81 {
            for off in members(cell, units[cell]) {
                self.open.add(off);
                let are_links = units_of(off)
                    .iter()
                    .rev()
                    .fold(0u8, |mask, &(unit, _)| mask << 1 | u8::from(size(units[usize::from(unit)]) == 2));
                for kind in bits(are_links) {
                    let (unit, bit) = units_of(off)[kind];
                    let on = members(unit.into(), units[usize::from(unit)] & !bit).next().unwrap_or(off);
                    for &(entry, _) in units_of(off) {
                        self.links[usize::from(entry)].push(Link { off: off as u16, on: on as u16, unit });
                    }
                }
                if are_links != 0 {
                    self.linked.push(off);
                }
            }
        }
    }

    /// Adds the tree of an assumption to `tips`. One that is on is itself the first tip.
    #[inline(always)]
    fn grow(&mut self, (start, is_on): Node, links: Links) -> Range<usize> {
        let (first, own) = (self.tips.len(), start as u16);
        let is_strong = |link: &Link| links == Links::All || (link.unit < 81) == (links == Links::Cells);
        self.tree_number += 1;
        let mut reach = |tips: &mut Vec<Tip>, tip: Tip| {
            let last_tree = &mut self.last_tree[usize::from(tip.link.on)];
            if std::mem::replace(last_tree, self.tree_number) != self.tree_number {
                tips.push(tip);
            }
        };
        if is_on {
            reach(&mut self.tips, Tip { link: Link { off: own, on: own, unit: 0 }, nodes: 1, before: 0 });
        } else {
            for &link in self.links[start / 9].iter().filter(|link| link.off == own && is_strong(link)) {
                reach(&mut self.tips, Tip { link, nodes: 2, before: 0 });
            }
        }
        let mut next = first;
        while let Some(&Tip { link: Link { on, .. }, nodes, .. }) = self.tips.get(next) {
            for &(entry, _) in &units_of(on.into())[links.weak_kinds()] {
                for &link in &self.links[usize::from(entry)] {
                    if link.off != on && is_strong(&link) {
                        reach(&mut self.tips, Tip { link, nodes: nodes + 2, before: next as u32 });
                    }
                }
            }
            next += 1;
        }
        first..next
    }

    /// The tips of a path, from its last to its first.
    #[inline(always)]
    fn path(&self, place: usize) -> impl Iterator<Item = Tip> {
        std::iter::successors(Some(self.tips[place]), |tip| (tip.nodes > 2).then(|| self.tips[tip.before as usize]))
    }

    /// Offers what follows from the tree of a candidate that is off.
    #[inline(always)]
    fn conclude(&self, start: usize, tree: Range<usize>, links: Links, units: &Units, found: &mut Shortlist) {
        let (rivals, chain_base) = (self.rivals[start].shared_with(&self.open), base(Technique::ForcingChain, links));
        for place in tree {
            let (end, nodes) = (usize::from(self.tips[place].link.on), u32::from(self.tips[place].nodes));
            let chain =
                |goal, nodes| InnerChain { value: price(chain_base, nodes), nodes, form: Form::Chain, goal, place };
            // Each path is found from both of its ends, and one of two nodes would be locked candidates.
            if end == start {
                found.offer(chain((start, true), nodes), units);
            } else if end > start && nodes > 2 {
                let mut first = None;
                rivals.shared_with(&self.rivals[end]).for_each(|victim| {
                    first.get_or_insert(victim);
                    found.offer_for(victim, chain((victim, false), nodes + 2));
                });
                if let Some(first) = first.filter(|_| rivals.has(end)) {
                    let value = price(base(Technique::Cycle, links), nodes);
                    self.close_cycle(
                        InnerChain { value, nodes, form: Form::Cycle, goal: (first, false), place },
                        found,
                    );
                }
            }
        }
    }

    /// A cycle removes the candidates outside its cells that see an on and an off.
    #[inline(always)]
    fn close_cycle(&self, cycle: InnerChain, found: &mut Shortlist) {
        let (mut seeing_on, mut seeing_off, mut cells) = (Candidates::default(), Candidates::default(), 0u128);
        for Tip { link: Link { off, on, .. }, .. } in self.path(cycle.place) {
            seeing_on = seeing_on.join(&self.rivals[usize::from(on)]);
            seeing_off = seeing_off.join(&self.rivals[usize::from(off)]);
            cells |= 1 << (on / 9) | 1 << (off / 9);
        }
        seeing_on.shared_with(&seeing_off).shared_with(&self.open).for_each(|victim| {
            if cells >> (victim / 9) & 1 == 0 {
                found.offer_for(victim, cycle);
            }
        });
    }

    /// Lists the multiple chains of the board on which [`find_single`](Self::find_single) has just found nothing.
    #[inline(always)]
    pub(super) fn find_multiple(&mut self, units: &Units, found: &mut Shortlist) {
        let mut goals = self.goals_of_units(units);
        goals.sort_unstable();
        goals.dedup();
        for goals in goals.chunk_by(|one, other| one.0 == other.0) {
            // A chain also holds backward: the goal's opposite switches each member of the unit off.
            let goal = goals[0].0;
            let tree = self.grow((goal.0, !goal.1), Links::All);
            for &(_, unit) in goals {
                let branch = |member| match member {
                    _ if (member, true) == goal => Some(1),
                    _ => self.first_rival(member, tree.start).map(|place| u32::from(self.tips[place].nodes) + 1),
                };
                if let Some(nodes) = members(unit, units[unit]).map(branch).sum() {
                    let (value, form) =
                        (price(Technique::MultipleChains.base(), nodes), Form::EveryMember(unit as u16));
                    found.offer(InnerChain { value, nodes, form, goal, place: tree.start }, units);
                }
            }
        }
    }

    /// Each off that all members of a unit imply, and each on that they may imply, with that unit.
    #[inline(always)]
    fn goals_of_units(&mut self, units: &Units) -> Vec<(Node, usize)> {
        let mut of_tree = Vec::with_capacity(self.trees.len());
        for tree in &self.trees {
            let mut offs = Candidates::default();
            for tip in &self.tips[tree.clone()] {
                offs = offs.join(&self.rivals[usize::from(tip.link.on)]);
            }
            of_tree.push(offs);
        }
        for (cell, &digits) in units[..81].iter().enumerate() {
            for candidate in members(cell, digits) {
                self.implied[candidate] = self.rivals[candidate];
            }
        }
        for (&start, offs) in self.linked.iter().zip(&of_tree) {
            for &(unit, bit) in units_of(start) {
                for rival in members(unit.into(), units[usize::from(unit)] & !bit) {
                    self.implied[rival] = self.implied[rival].join(offs);
                }
            }
        }
        let mut goals = Vec::new();
        for (unit, &mask) in units.iter().enumerate() {
            // Sudoku Explainer overlooks a digit in a house if its first place is a cell with two candidates.
            if members(unit, mask).next().is_none_or(|first| size(units[first / 9]) <= 2) {
                continue;
            }
            let mut offs = self.open;
            for member in members(unit, mask) {
                offs = offs.shared_with(&self.implied[member]);
            }
            offs.for_each(|off| {
                goals.push(((off, false), unit));
                let mut left = members(off / 9, units[off / 9]).filter(|&other| !offs.has(other));
                if let (Some(last), None) = (left.next(), left.next()) {
                    goals.push(((last, true), unit));
                }
            });
        }
        goals
    }

    /// The place of the first tip from `first` on that switches a candidate off.
    #[inline(always)]
    fn first_rival(&self, candidate: usize, first: usize) -> Option<usize> {
        let rivals = &self.rivals[candidate];
        self.tips[first..].iter().position(|tip| rivals.has(tip.link.on.into())).map(|ahead| first + ahead)
    }

    /// Describes a chain of the latest search.
    #[inline(always)]
    pub(super) fn retrace(&self, chain: &InnerChain, units: &Units, footprint: &mut Footprint) {
        let mut add_path = |place| {
            for Tip { link, .. } in self.path(place).filter(|tip| tip.nodes > 1) {
                footprint.add_node((link.off.into(), false));
                footprint.add_node((link.on.into(), true));
                footprint.units.push(link.unit.into());
            }
        };
        if let Form::EveryMember(unit) = chain.form {
            let unit = usize::from(unit);
            let others = members(unit, units[unit]).filter(|&member| (member, true) != chain.goal);
            others.filter_map(|member| self.first_rival(member, chain.place)).for_each(add_path);
            members(unit, units[unit]).for_each(|member| footprint.add_node((member, true)));
            footprint.units.push(unit);
        } else {
            add_path(chain.place);
        }
        footprint.add_node(chain.goal);
    }
}
