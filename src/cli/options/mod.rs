//! The groups of options that commands share. A command flattens those that make sense for it.

mod copies;
mod indices;
mod input;
mod limit;
mod output;
mod results;
mod rules;
mod run;
mod split;

pub(super) use copies::{Boards, CopyArgs};
pub(super) use indices::RangeArgs;
pub(super) use input::{InputArgs, Needs};
pub(super) use limit::Limit;
pub(super) use output::{OutputArgs, formats};
pub(super) use results::ResultArgs;
pub(super) use rules::RulesArgs;
pub(super) use run::{RunArgs, SeedArgs, one_of, threads};
pub(super) use split::{NoSplitArgs, SplitArgs};
