//! The library through its public interface, against a naive oracle.

mod boards;
mod canon;
mod check;
mod dataset;
#[cfg(feature = "formats")]
mod files;
mod grade;
mod marks;
mod oracle;
mod pins;
mod puzzles;
mod rate;
mod rules;
mod se;
mod search;
mod solver;
mod split;
mod uniformity;
