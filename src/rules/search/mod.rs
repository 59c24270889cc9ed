//! One puzzle at a time, under any rules: singles and locked candidates on bit masks, and a clause learned from each
//! dead end.
//!
//! The rules are never written out as clauses. A deduction notes its reason in a few bytes, which is spelled out only
//! if a dead end leads back to it.
//!
//! | file | job |
//! |---|---|
//! | `position` | The candidates, what follows from them, and the way back to an earlier guess |
//! | `clauses` | The learned clauses, and what follows from those |
//! | `learn` | From a dead end to a clause |
//! | `solutions` | The search itself: what to guess, when to restart, and how to go on after a solution |

mod clauses;
mod learn;
mod position;
mod solutions;

pub(crate) use position::{Candidate, Inference, Position};
pub(crate) use solutions::{Found, Search};
