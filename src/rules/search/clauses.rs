//! The learned clauses, and what follows from them.
//!
//! A clause is a list of literals of which one must hold. It watches its first two, and is looked at only when one of
//! those turns false.

use super::position::{Conflict, Literal, Position, Reason};

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u16,
    /// The number of levels that it joined when it was learned. Fewer is better.
    glue: u16,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While that holds, the clause needs no look.
    blocker: Literal,
}

#[derive(Default)]
pub(super) struct Clauses {
    clauses: Vec<Clause>,
    literals: Vec<Literal>,
    /// For each literal, the clauses that watch it.
    watches: Vec<Vec<Watch>>,
}

impl Clauses {
    /// Drops all clauses, and makes room for those of a board with so many cells.
    pub(super) fn reset(&mut self, cells: usize) {
        self.literals.drain(..).for_each(|literal| self.watches[literal.index()].clear());
        self.clauses.clear();
        self.watches.resize_with(64 * cells, Vec::new);
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    #[inline(always)]
    pub(super) fn literals(&self, clause: u32) -> &[Literal] {
        let Clause { start, len, .. } = self.clauses[clause as usize];
        &self.literals[start as usize..][..len.into()]
    }

    /// Stores a clause, and returns it as a reason. One of a single literal needs no storing.
    pub(super) fn add(&mut self, literals: &[Literal], glue: u16) -> Reason {
        let [first, second, ..] = *literals else { return Reason::Assumed };
        let clause = self.clauses.len() as u32;
        self.watches[first.index()].push(Watch { clause, blocker: second });
        self.watches[second.index()].push(Watch { clause, blocker: first });
        self.clauses.push(Clause { start: self.literals.len() as u32, len: literals.len() as u16, glue });
        self.literals.extend_from_slice(literals);
        Reason::Clause(clause)
    }

    /// Drops the worse half. No reason may refer to a clause.
    pub(super) fn forget(&mut self) {
        let (mut clauses, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        literals.iter().for_each(|literal| self.watches[literal.index()].clear());
        clauses.sort_by_key(|clause| (clause.glue, clause.len));
        for clause in &clauses[..clauses.len().div_ceil(2)] {
            self.add(&literals[clause.start as usize..][..clause.len.into()], clause.glue);
        }
    }

    /// Looks at the clauses that watch a literal which has just turned false.
    #[inline(always)]
    pub(super) fn visit(&mut self, gone: Literal, position: &mut Position) -> Result<(), Conflict> {
        if self.watches[gone.index()].is_empty() {
            return Ok(());
        }
        let (mut watches, mut outcome) = (std::mem::take(&mut self.watches[gone.index()]), Ok(()));
        watches.retain_mut(|watch| {
            if position.holds(watch.blocker) || outcome.is_err() {
                return true;
            }
            let Clause { start, len, .. } = self.clauses[watch.clause as usize];
            let clause = &mut self.literals[start as usize..][..len.into()];
            watch.blocker = if clause[0] == gone { clause[1] } else { clause[0] };
            if position.holds(watch.blocker) {
                return true;
            }
            (clause[0], clause[1]) = (watch.blocker, gone);
            let Some(other) = clause[2..].iter().position(|literal| !position.holds(literal.opposite())) else {
                outcome = position.imply(watch.blocker, Reason::Clause(watch.clause));
                return true;
            };
            clause.swap(1, other + 2);
            self.watches[clause[1].index()].push(*watch);
            false
        });
        self.watches[gone.index()] = watches;
        outcome
    }
}
