//! The techniques that follow implications.
//!
//! A *node* is a candidate that is on or off. On switches its rivals off. Off switches its partner in a *link*, a unit
//! with two members left, on. A *static* chain uses only the links of the board. In a *dynamic* one the offs add up,
//! and make new links. A chain's value grows with its nodes.
//!
//! | file | job |
//! |---|---|
//! | `price` | From nodes to a value, and back |
//! | `implications` | The static implications of 64 assumptions at once |
//! | `forcing` | Cycles and forcing chains |
//! | `multiple` | Multiple chains |
//! | `screen` | Which assumptions Nishio refutes at all |
//! | `proof` | A fact and the facts that it rests on |
//! | `simple_sets` | The patterns that a dynamic chain may use |
//! | `inner` | The choice among inner chains |
//! | `trial` | Follows one assumption, and measures the proof of each fact |
//! | `cases` | Facts that hold in every case |
//! | `inner_static`, `inner_dynamic` | The searches for inner chains |
//! | `nested` | A trial that uses them |
//! | `dynamic` | Nishio, dynamic and nested chains |
#![allow(clippy::result_large_err, reason = "a contradiction is the usual end of a trial, so a box would cost more")]

mod cases;
pub(super) mod dynamic;
pub(super) mod forcing;
pub(super) mod implications;
mod inner;
mod inner_dynamic;
mod inner_static;
pub(super) mod multiple;
pub(super) mod nested;
mod price;
pub(super) mod proof;
mod screen;
pub(super) mod simple_sets;
pub(super) mod trial;
