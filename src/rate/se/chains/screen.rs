//! Finds out which assumptions lead to a contradiction on their own digit, hundreds at once, without measuring any proof.
//! Most lead to none, and are spared their [`Trial`](super::trial::Trial).

use crate::rate::se::geometry::{CANDIDATES, members, size};
use crate::rate::se::position::Units;
use crate::simd::Backend;

/// One bit for each assumption. The compiler makes it one vector where it can.
type Lanes = [u64; 4];
const LANES: usize = 256;

#[inline(always)]
fn lanewise(limb: impl Fn(usize) -> u64) -> Lanes {
    [limb(0), limb(1), limb(2), limb(3)]
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Node {
    on: Lanes,
    off: Lanes,
}

#[derive(Default)]
pub(super) struct Screen {
    /// One for each candidate.
    nodes: Vec<Node>,
    /// The members of the open units, one unit after another, and how many each has.
    members: Vec<u16>,
    sizes: Vec<u8>,
}

impl Screen {
    /// Keeps the assumptions, each a candidate and whether it is on, that hidden singles refute.
    pub(super) fn sift(&mut self, backend: Backend, units: &Units, assumptions: &mut Vec<(usize, bool)>) {
        self.nodes.resize(CANDIDATES, Node::default());
        self.members.clear();
        self.sizes.clear();
        for (unit, &mask) in units.iter().enumerate().skip(81) {
            if size(mask) < 2 {
                continue;
            }
            self.members.extend(members(unit, mask).map(|member| member as u16));
            self.sizes.push(size(mask) as u8);
        }
        let mut kept = 0;
        for first in (0..assumptions.len()).step_by(LANES) {
            let some = first..assumptions.len().min(first + LANES);
            self.members.iter().for_each(|&member| self.nodes[usize::from(member)] = Node::default());
            for (lane, &(candidate, is_on)) in assumptions[some.clone()].iter().enumerate() {
                let node = &mut self.nodes[candidate];
                (if is_on { &mut node.on } else { &mut node.off })[lane / 64] |= 1 << (lane % 64);
            }
            let refuted = backend.vectorised(
                #[inline(always)]
                || self.refuted(),
            );
            for (lane, place) in some.enumerate() {
                assumptions[kept] = assumptions[place];
                kept += (refuted[lane / 64] >> (lane % 64) & 1) as usize;
            }
        }
        assumptions.truncate(kept);
    }

    /// Sweeps over the units until every lane has met a contradiction or has stopped changing.
    #[inline(always)]
    fn refuted(&mut self) -> Lanes {
        let mut refuted = Lanes::default();
        loop {
            let (mut changed, mut rest) = (Lanes::default(), &self.members[..]);
            for &count in &self.sizes {
                let members;
                (members, rest) = rest.split_at(count.into());
                let [mut one_on, mut two_on, mut one_left, mut two_left] = [Lanes::default(); 4];
                for &member in members {
                    let Node { on, off } = self.nodes[usize::from(member)];
                    two_on = lanewise(|i| two_on[i] | one_on[i] & on[i]);
                    one_on = lanewise(|i| one_on[i] | on[i]);
                    two_left = lanewise(|i| two_left[i] | one_left[i] & !off[i]);
                    one_left = lanewise(|i| one_left[i] | !off[i]);
                }
                refuted = lanewise(|i| refuted[i] | two_on[i] | !one_left[i]);
                let forced = lanewise(|i| !two_left[i]);
                changed = lanewise(|i| changed[i] | one_on[i] & two_left[i] | !one_on[i] & one_left[i] & forced[i]);
                for &member in members {
                    let node = &mut self.nodes[usize::from(member)];
                    let Node { on, off } = *node;
                    node.on = lanewise(|i| on[i] | forced[i] & !off[i]);
                    node.off = lanewise(|i| off[i] | one_on[i] & !on[i]);
                }
            }
            if lanewise(|i| changed[i] & !refuted[i]) == Lanes::default() {
                return refuted;
            }
        }
    }
}
