//! From a dead end to a clause that prevents it.

use super::clauses::Clauses;
use super::position::{Candidate, Conflict, Literal, Position, Reason};
use crate::rules::tables::bits;

/// What is known about a candidate while a clause is being learned.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Mark {
    #[default]
    Unseen,
    /// Its value is in the clause, or follows from what is.
    Covered,
    NotCovered,
}

/// Working memory for learning.
#[derive(Default)]
pub(super) struct Learner {
    marks: Vec<Mark>,
    /// The candidates that have a mark.
    marked: Vec<Candidate>,
    stack: Vec<Candidate>,
}

impl Learner {
    pub(super) fn reset(&mut self, cells: usize) {
        self.marks.resize(32 * cells, Mark::Unseen);
    }

    /// Follows a conflict back until just one cause is left on the latest level, which must have a single guess. Fills
    /// `clause` with the opposites of the causes, that one first. Returns all candidates met on the way.
    pub(super) fn analyze(
        &mut self,
        Conflict(literal, mut reason): Conflict,
        position: &Position,
        clauses: &Clauses,
        clause: &mut Vec<Literal>,
    ) -> &[Candidate] {
        self.marked.drain(..).for_each(|candidate| self.marks[candidate.index()] = Mark::Unseen);
        let false_literal = |candidate: Candidate| {
            if position.holds(candidate.placed()) { candidate.struck() } else { candidate.placed() }
        };
        let (mut latest, mut on_latest_level) = (literal.candidate(), 0);
        let mut trail = position.trail().iter().rev().map(|literal| literal.candidate());
        clause.clear();
        self.stack.push(latest);
        loop {
            push_causes(latest, reason, position, clauses, &mut self.stack);
            for mut cause in self.stack.drain(..) {
                // One placement strikes many candidates, so naming it in their stead makes the clause shorter.
                if let Reason::Rival(rival) = position.reason_for(cause)
                    && position.level_of(cause) < position.level()
                {
                    cause = rival;
                }
                if self.marks[cause.index()] == Mark::Unseen && position.level_of(cause) > 0 {
                    self.marks[cause.index()] = Mark::Covered;
                    self.marked.push(cause);
                    if position.level_of(cause) == position.level() {
                        on_latest_level += 1;
                    } else {
                        clause.push(false_literal(cause));
                    }
                }
            }
            latest = trail.find(|cause| self.marks[cause.index()] == Mark::Covered).expect("a cause is on the trail");
            reason = position.reason_for(latest);
            on_latest_level -= 1;
            if on_latest_level == 0 {
                break;
            }
        }
        clause.retain(|literal| !self.follows(literal.candidate(), position, clauses));
        clause.insert(0, false_literal(latest));
        &self.marked
    }

    /// Whether the value of a candidate follows from those that are covered.
    fn follows(&mut self, candidate: Candidate, position: &Position, clauses: &Clauses) -> bool {
        /// This bounds the use of the thread's stack.
        const MOST_PENDING: usize = 1000;
        let (reason, base) = (position.reason_for(candidate), self.stack.len());
        if matches!(reason, Reason::Assumed) || base > MOST_PENDING {
            return false;
        }
        push_causes(candidate, reason, position, clauses, &mut self.stack);
        let follows = (base..self.stack.len()).all(|index| {
            let cause = self.stack[index];
            if self.marks[cause.index()] == Mark::Unseen && position.level_of(cause) > 0 {
                let follows = self.follows(cause, position, clauses);
                self.marks[cause.index()] = if follows { Mark::Covered } else { Mark::NotCovered };
                self.marked.push(cause);
            }
            self.marks[cause.index()] != Mark::NotCovered
        });
        self.stack.truncate(base);
        follows
    }
}

/// Adds the candidates whose values forced that of `effect`. What was ruled out before the first guess is left unsaid.
#[inline(always)]
fn push_causes(effect: Candidate, reason: Reason, position: &Position, clauses: &Clauses, causes: &mut Vec<Candidate>) {
    match reason {
        Reason::Assumed => {}
        Reason::Rival(rival) => causes.push(rival),
        Reason::Within { group, places } => {
            for place in bits(position.open_at_first(group.into()) & !places) {
                causes.push(position.member(group.into(), place));
            }
        }
        Reason::Clause(clause) => {
            let all = clauses.literals(clause).iter().map(|literal| literal.candidate());
            causes.extend(all.filter(|&cause| cause != effect));
        }
    }
}
