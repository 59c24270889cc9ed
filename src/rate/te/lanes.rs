//! Trial and error of depth 1, as one fixpoint. Each candidate has a lane in which it is assumed.
//!
//! ```text
//!                 lane of a   lane of b   lane of c
//!   candidate a     placed      alive        .          The lanes follow their singles side by side. When that of c
//!   candidate b       .         placed      alive       fails, c is struck out in all of them, and they go on from
//!   candidate c     alive         .         placed      where they are. If all fail, the board has no solution.
//! ```
//!
//! Where a word has too few lanes, there are several *groups* of lanes, each with its own copy of the candidates.

use crate::rate::cells::Cells;
use crate::simd::Word;

/// The open candidates of a board, numbered, and the *units* that they form: a cell, or a digit in a house.
pub(super) struct Layout {
    /// Each is `81 * digit + cell`. The wrong ones come first, and then the one right candidate of each open cell.
    pub(super) candidates: Vec<u16>,
    pub(super) wrong: usize,
    /// For each size from 1 to 9, the members of all such units, one unit after another.
    units: [Vec<u16>; 9],
    /// For each candidate, the size of the smallest of its units.
    pub(super) smallest_unit: Vec<u8>,
}

impl Layout {
    /// `wrong` and `right` hold the open cells of each digit.
    pub(super) fn new(wrong: &[Cells; 9], right: &[Cells; 9]) -> Self {
        let (mut candidates, mut members, mut sizes) = (Vec::with_capacity(320), [[0; 9]; 324], [0u8; 324]);
        for (digit, cells) in wrong.iter().enumerate().chain(right.iter().enumerate()) {
            cells.for_each(|cell| {
                let (row, column) = (cell / 9, cell % 9);
                let house = |number| 81 + 27 * digit + number;
                for unit in [cell, house(row), house(9 + column), house(18 + row / 3 * 3 + column / 3)] {
                    members[unit][usize::from(sizes[unit])] = candidates.len() as u16;
                    sizes[unit] += 1;
                }
                candidates.push((81 * digit + cell) as u16);
            });
        }
        let mut units: [Vec<u16>; 9] = std::array::from_fn(|size| Vec::with_capacity(if size < 6 { 384 } else { 0 }));
        let mut smallest_unit = vec![9; candidates.len()];
        for (members, size) in members.iter().zip(sizes.map(usize::from)).filter(|&(_, size)| size > 0) {
            units[size - 1].extend(&members[..size]);
            for &member in &members[..size] {
                smallest_unit[usize::from(member)] = smallest_unit[usize::from(member)].min(size as u8);
            }
        }
        Self { candidates, wrong: wrong.iter().map(|cells| cells.count() as usize).sum(), units, smallest_unit }
    }

    pub(super) fn open_cells(&self) -> usize {
        self.candidates.len() - self.wrong
    }
}

/// The lanes in which a candidate has not been struck out, and those in which it has been placed.
#[derive(Clone, Copy)]
pub(super) struct Node<W> {
    pub(super) alive: W,
    placed: W,
}

#[derive(Clone)]
pub(super) struct Group<W> {
    /// One for each candidate, and a last one that is never alive.
    pub(super) nodes: Vec<Node<W>>,
    /// The lanes that have met a contradiction, or are not in use.
    pub(super) failed: W,
    /// Those of them whose candidate has been struck out everywhere.
    struck: W,
    /// Whether a sweep may find anything new.
    pub(super) has_changed: bool,
}

#[derive(Clone)]
pub(super) struct Lanes<W> {
    pub(super) groups: Vec<Group<W>>,
}

impl<W: Word> Lanes<W> {
    /// Gives a lane to each of the first `tried` candidates.
    pub(super) fn new(layout: &Layout, tried: usize) -> Self {
        let group = |first: usize| {
            let mut nodes = vec![Node { alive: W::ONES, placed: W::ZERO }; layout.candidates.len() + 1];
            nodes[layout.candidates.len()].alive = W::ZERO;
            let mut failed = W::ONES;
            for (lane, node) in nodes[first..tried].iter_mut().take(W::LANES).enumerate() {
                node.placed.set(lane);
                failed.clear(lane);
            }
            Group { nodes, failed, struck: failed, has_changed: true }
        };
        Self { groups: (0..tried).step_by(W::LANES).map(group).collect() }
    }

    /// How many of the candidates that are tried have not failed.
    #[inline(always)]
    pub(super) fn living(&self) -> usize {
        let mut living = 0;
        for group in &self.groups {
            living += W::LANES - group.failed.count();
        }
        living
    }

    #[inline(always)]
    pub(super) fn has_failed(&self, candidate: usize) -> bool {
        self.groups[candidate / W::LANES].failed.has(candidate % W::LANES)
    }

    /// Whether a candidate is placed in every lane that has not failed.
    #[inline(always)]
    pub(super) fn is_placed(&self, candidate: usize) -> bool {
        let mut elsewhere = W::ZERO;
        for group in &self.groups {
            elsewhere |= !(group.nodes[candidate].placed | group.failed);
        }
        !elsewhere.any()
    }

    /// Becomes `other` with a candidate placed in every lane.
    pub(super) fn assume(&mut self, other: &Self, candidate: usize) {
        for (group, other) in self.groups.iter_mut().zip(&other.groups) {
            group.nodes.copy_from_slice(&other.nodes);
            group.nodes[candidate].placed = W::ONES;
            (group.struck, group.has_changed) = (other.struck, true);
            W::enter(
                group,
                #[inline(always)]
                |group| group.failed = other.failed | !other.nodes[candidate].alive,
            );
        }
    }

    /// Strikes a candidate out in every lane.
    #[inline(always)]
    pub(super) fn strike_out(&mut self, candidate: usize) {
        for group in &mut self.groups {
            let node = &mut group.nodes[candidate];
            group.failed |= node.placed;
            group.has_changed |= (node.alive & !group.failed).any();
            node.alive = W::ZERO;
        }
    }

    /// Follows the singles of each lane on its own, until none is left or at most `enough` lanes are living.
    pub(super) fn follow_singles(&mut self, layout: &Layout, enough: usize) {
        while self.living() > enough
            && let Some(group) = self.groups.iter_mut().find(|group| group.has_changed)
        {
            group.sweep(layout);
        }
    }

    /// Follows singles and strikes out failures until neither is left, or at most `enough` lanes are living.
    pub(super) fn settle(&mut self, layout: &Layout, enough: usize) {
        loop {
            while self.strike_out_failures() {}
            if self.living() <= enough {
                return;
            }
            let Some(group) = self.groups.iter_mut().find(|group| group.has_changed) else { return };
            group.sweep(layout);
        }
    }

    /// Strikes out the candidates whose lanes have failed since the last time. False if there are none.
    pub(super) fn strike_out_failures(&mut self) -> bool {
        W::enter(
            self,
            #[inline(always)]
            |lanes| {
                // Striking out a candidate can make further lanes fail, which must wait for the next time.
                let (mut new, mut count) = ([0; 729], 0);
                for (number, group) in lanes.groups.iter_mut().enumerate() {
                    for lane in (group.failed & !group.struck).lanes() {
                        new[count] = (number * W::LANES + lane) as u16;
                        count += 1;
                    }
                    group.struck = group.failed;
                }
                for &candidate in &new[..count] {
                    lanes.strike_out(candidate.into());
                }
                count > 0
            },
        )
    }
}

impl<W: Word> Group<W> {
    fn sweep(&mut self, layout: &Layout) {
        W::enter(
            self,
            #[inline(always)]
            |group| group.sweep_all_units(layout),
        );
    }

    #[inline(always)]
    fn sweep_all_units(&mut self, layout: &Layout) {
        let changed = self.sweep_units::<1>(layout)
            | self.sweep_units::<2>(layout)
            | self.sweep_units::<3>(layout)
            | self.sweep_units::<4>(layout)
            | self.sweep_units::<5>(layout)
            | self.sweep_units::<6>(layout)
            | self.sweep_units::<7>(layout)
            | self.sweep_units::<8>(layout)
            | self.sweep_units::<9>(layout);
        self.has_changed = (changed & !self.failed).any();
    }

    /// In each unit of one size, strikes out the rivals of a placed member, and places a last one. Returns the lanes in
    /// which that did anything.
    #[inline(always)]
    fn sweep_units<const SIZE: usize>(&mut self, layout: &Layout) -> W {
        let (mut changed, mut failed, nodes) = (W::ZERO, self.failed, &mut self.nodes[..]);
        for members in layout.units[SIZE - 1].as_chunks::<SIZE>().0 {
            let (mut unit, mut one_placed) = ([Node { alive: W::ZERO, placed: W::ZERO }; SIZE], W::ZERO);
            let (mut one_alive, mut two_alive) = (W::ZERO, W::ZERO);
            for (node, &member) in unit.iter_mut().zip(members) {
                *node = nodes[usize::from(member)];
                failed |= one_placed & node.placed;
                one_placed |= node.placed;
                two_alive |= one_alive & node.alive;
                one_alive |= node.alive;
            }
            failed |= !one_alive;
            changed |= !(one_placed ^ two_alive);
            for (&Node { alive, placed }, &member) in unit.iter().zip(members) {
                let node = Node { alive: alive & (placed | !one_placed), placed: placed | alive & !two_alive };
                nodes[usize::from(member)] = node;
            }
        }
        self.failed = failed;
        changed
    }
}
