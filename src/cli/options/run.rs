//! The options that are about neither input nor output.

use crate::Backend;
use crate::cli::console::{Console, say};
use crate::cli::launch::Launch;
use crate::cli::number;
use crate::cli::verdict::refusal;
use crate::formats::{Error, Part};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::str::FromStr;

/// More threads than this are a slip of the finger, and would exhaust the system before doing any work.
const MAX_THREADS: usize = 1024;

#[derive(Args, Clone, Default)]
pub(crate) struct RunArgs {
    /// Worker threads [default: the CPUs that the process may use]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    #[arg(help_heading = "Running")]
    pub(crate) threads: Option<usize>,
    /// The instruction set: auto, avx512, avx512vl, avx2, sse2, neon or portable
    #[arg(long, value_name = "NAME", default_value = "auto", help_heading = "Running")]
    pub(crate) backend: Backend,
    /// Print the closing summary even without a terminal
    #[arg(long, overrides_with = "quiet", help_heading = "Running")]
    pub(crate) stats: bool,
    /// Print only errors and a drawn seed
    #[arg(short, long, overrides_with = "stats", help_heading = "Running")]
    pub(crate) quiet: bool,
}

impl RunArgs {
    /// Whether someone reads along at a terminal.
    pub(crate) fn is_watched(&self) -> bool {
        io::stderr().is_terminal() && !self.quiet
    }

    /// `noun` is what a record is called, in the singular. A bar would run into input that `is_typed`.
    pub(crate) fn launch(&self, noun: &'static str, is_typed: bool) -> Launch {
        let console = Console::new(noun, self.stats, self.quiet, self.is_watched());
        if is_typed {
            console.hide_bar();
        }
        Launch::new(self.threads, self.backend, console)
    }
}

pub(crate) fn threads(text: &str) -> Result<usize, String> {
    let threads = number::positive(text)?;
    if threads <= MAX_THREADS { Ok(threads) } else { Err(format!("at most {MAX_THREADS} threads can be used")) }
}

#[derive(Args, Clone, Copy, Default)]
pub(crate) struct SeedArgs {
    /// The same seed gives the same records, everywhere and always [default: drawn and printed]
    #[arg(long, value_name = "S", value_parser = number::whole::<u64>, allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,
}

impl SeedArgs {
    /// The seed given, or one drawn from the system and printed. Parts can't each draw their own.
    pub(crate) fn get_or_draw(self, part: Option<Part>) -> Result<u64, Error> {
        match (self.seed, part) {
            (Some(seed), _) => Ok(seed),
            (None, Some(_)) => Err(refusal("--part needs --seed: give every part the same one, as in --seed 1")),
            (None, None) => {
                // The standard library keys its hashers with the system's random bytes.
                let seed = RandomState::new().hash_one(());
                say(format_args!("sudoku: drew --seed {seed}"));
                Ok(seed)
            }
        }
    }
}

/// For an option whose value is one of these names, which its help then lists.
pub(crate) fn one_of<T>(names: impl IntoIterator<Item = &'static str>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync + 'static> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.parse::<T>())
}
