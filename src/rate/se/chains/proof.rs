//! What a trial knows about a fact: why it holds, and how many facts its proof takes.

use crate::rate::se::finds::{Rules, Set};
use crate::rate::se::geometry::{CANDIDATES, bits};

/// A candidate, and whether it is on.
pub(in crate::rate::se) type Node = (usize, bool);

/// How a chain reaches its conclusion. Between chains of one value and size, the earlier form is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::rate::se) enum Form {
    /// It follows whether this candidate is true or not.
    EitherWay(u16),
    Cycle,
    /// A static chain leads to it from its opposite.
    Chain,
    /// It follows from each member of this unit.
    EveryMember(u16),
    /// Its opposite ends in a contradiction.
    Contradiction,
}

/// The direct cause of a fact.
#[derive(Clone, Copy)]
pub(in crate::rate::se) enum Reason {
    Assumed,
    /// It is off because this candidate is on.
    Rival(u16),
    /// It is on as the last member of this unit.
    Last(u16),
    /// It is off by the trial's [`Inference`] of this number.
    Inferred(u16),
}

/// What a trial did when it had run out of singles.
#[derive(Clone, Copy)]
pub(in crate::rate::se) enum Inference {
    Set(Set),
    /// An inner chain under these rules proved `goal`. It started from the outer trial's first `known` facts.
    Inner {
        rules: Rules,
        known: usize,
        form: Form,
        goal: Node,
    },
}

const WORDS: usize = CANDIDATES.div_ceil(64);

/// A set of facts, with a bit for each candidate of the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Proof([u64; WORDS]);

impl Proof {
    #[inline(always)]
    pub(super) fn with(self, fact: u16) -> Self {
        // A table, since changing one word of a vector in memory stalls the next load of it.
        static ALONE: [Proof; CANDIDATES] = {
            let (mut alone, mut fact) = ([Proof([0; WORDS]); CANDIDATES], 0);
            while fact < CANDIDATES {
                alone[fact].0[fact / 64] = 1 << (fact % 64);
                fact += 1;
            }
            alone
        };
        self.join(ALONE[usize::from(fact)])
    }

    #[inline(always)]
    pub(super) fn has(self, fact: u16) -> bool {
        self.0[usize::from(fact) / 64] >> (fact % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn join(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
        self
    }

    #[inline(always)]
    pub(super) fn shared_with(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= other);
        self
    }

    #[inline(always)]
    pub(super) fn each_fact(self, mut visit: impl FnMut(usize)) {
        for (word, facts) in self.0.into_iter().enumerate() {
            for bit in bits(facts) {
                visit(64 * word + bit);
            }
        }
    }

    #[inline(always)]
    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pencil marks can leave nearly every candidate on the board.
    #[test]
    fn no_two_candidates_share_a_bit() {
        assert_eq!((0..729).fold(Proof::default(), Proof::with).len(), 729);
    }
}
