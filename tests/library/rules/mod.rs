//! Other sides and rules.

mod definition;
mod generators;
mod naive;
mod solving;
