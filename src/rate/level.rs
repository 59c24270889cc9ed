//! The four levels of difficulty and their names.

use std::fmt;
use std::str::FromStr;

/// The weakest set of techniques that finishes a puzzle. These are the levels of the program qqwing.
///
/// ```
/// use sudoku_batch::Level;
///
/// let level: Level = "easy".parse()?;
/// assert!(Level::Simple < level && level < Level::Expert);
/// assert_eq!(level.to_string(), "easy");
/// # Ok::<(), sudoku_batch::ParseLevelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Naked singles.
    Simple,
    /// Naked and hidden singles.
    Easy,
    /// Singles, naked and hidden pairs, pointing and box-line reduction.
    Intermediate,
    /// Those are not enough.
    Expert,
}

impl Level {
    /// The levels, easiest first.
    pub const ALL: [Self; 4] = [Self::Simple, Self::Easy, Self::Intermediate, Self::Expert];

    /// The name that [`str::parse`] and `--level` take.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Simple => "simple",
            Self::Easy => "easy",
            Self::Intermediate => "intermediate",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a level's name, in either case.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name));
        level.ok_or_else(|| ParseLevelError { name: name.to_owned() })
    }
}

/// A name that is no [`Level`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseLevelError {
    name: String,
}

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no level is called {:?}; choose from simple, easy, intermediate, expert", self.name)
    }
}

impl std::error::Error for ParseLevelError {}
