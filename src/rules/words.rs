//! Rules as text: words joined by `+`.

use std::fmt;

use super::Rules;
use super::definition::default_box_rows;

/// The symbols that regions are written with.
const REGION_SYMBOLS: &[u8; 25] = b"123456789ABCDEFGHIJKLMNOP";

/// Well-known variants that have no place among the rules, so that a message can name them.
const OTHER_VARIANTS: [&str; 19] = [
    "killer",
    "cage",
    "thermo",
    "arrow",
    "sandwich",
    "kropki",
    "xv",
    "samurai",
    "consecutive",
    "nonconsecutive",
    "greaterthan",
    "evenodd",
    "oddeven",
    "littlekiller",
    "whisper",
    "renban",
    "palindrome",
    "disjoint",
    "antiqueen",
];

/// Why there are no such [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are named as in the variants' comments")]
pub enum RulesError {
    /// A side that is not one of [`Rules::SIDES`].
    Side(usize),
    /// A word that names no rule.
    Unknown(String),
    /// A word that names a variant which is not supported, such as `killer`.
    Unsupported(String),
    /// A word that starts with `box` or `jigsaw`, but lacks a well-formed value.
    Value(String),
    /// Boxes of `rows` by `columns` cells don't have `side` cells.
    BoxShape { rows: usize, columns: usize, side: usize },
    /// A jigsaw of that `side` has another number of cells than the labels `found`.
    RegionLength { found: usize, side: usize },
    /// The region of `cell` has `size` cells, and not `side`.
    RegionSize { cell: usize, size: usize, side: usize },
    /// Two words give different boxes or regions.
    TwoLayouts,
    /// Windoku at a side that is not a square number.
    Windoku(usize),
}

impl fmt::Display for RulesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const KNOWN: &str = "the rules are classic, diagonal, windoku, anti-knight, anti-king, box=ROWSxCOLUMNS and \
                             jigsaw=REGIONS, joined by +";
        match self {
            Self::Side(side) => {
                write!(f, "a side of {side} is not supported: the sides are 4, 6, 8, 9, 10, 12, 16 and 25")
            }
            Self::Unknown(word) => write!(f, "{word:?} is not a rule: {KNOWN}"),
            Self::Unsupported(word) => write!(f, "{word} Sudoku is not supported: {KNOWN}"),
            Self::Value(word) => {
                write!(f, "{word:?} lacks its value: write box=2x3, or jigsaw= and a region's symbol for each cell")
            }
            Self::BoxShape { rows, columns, side } => {
                write!(f, "box={rows}x{columns} doesn't fit a {side}x{side} board, whose boxes have {side} cells")
            }
            Self::RegionLength { found, side } => {
                write!(f, "the jigsaw has regions for {found} cells, but a {side}x{side} board has {}", side * side)
            }
            Self::RegionSize { cell, size, side } => write!(
                f,
                "the jigsaw's regions are of unequal size: that of r{}c{} has {size} cells, and each must have {side}",
                cell / side + 1,
                cell % side + 1
            ),
            Self::TwoLayouts => write!(f, "the rules give two different sets of boxes or regions"),
            Self::Windoku(side) => write!(f, "windoku needs a side of 4, 9, 16 or 25, not {side}"),
        }
    }
}

impl std::error::Error for RulesError {}

/// One of the words.
enum Word<'a> {
    Classic,
    Diagonal,
    Windoku,
    AntiKnight,
    AntiKing,
    Boxes(usize, usize),
    Jigsaw(&'a [u8]),
}

impl<'a> Word<'a> {
    /// Reads a word. Its name may be in either case, with or without hyphens, and with "sudoku" beside it.
    fn parse(word: &'a str) -> Result<Self, RulesError> {
        let word = word.trim();
        let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value.trim())));
        let letters = name.chars().filter(|letter| !matches!(letter, '-' | '_' | ' '));
        let name: String = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        let short = name.strip_prefix("sudoku").or(name.strip_suffix("sudoku")).unwrap_or(&name);
        let shape = |value: &str| {
            let (rows, columns) = value.split_once(['x', 'X', '×'])?;
            Some(Self::Boxes(rows.parse().ok()?, columns.parse().ok()?))
        };
        match (short, value) {
            ("classic" | "standard", None) => Ok(Self::Classic),
            ("diagonal" | "x", None) => Ok(Self::Diagonal),
            ("windoku" | "hyper", None) => Ok(Self::Windoku),
            ("antiknight", None) => Ok(Self::AntiKnight),
            ("antiking", None) => Ok(Self::AntiKing),
            ("jigsaw", Some(labels)) if labels.is_ascii() => Ok(Self::Jigsaw(labels.as_bytes())),
            ("box", Some(value)) => shape(value).ok_or_else(|| RulesError::Value(word.into())),
            ("box" | "jigsaw", _) => Err(RulesError::Value(word.into())),
            _ if OTHER_VARIANTS.contains(&short) => Err(RulesError::Unsupported(short.into())),
            _ => Err(RulesError::Unknown(word.into())),
        }
    }
}

impl Rules {
    /// Reads words joined by `+`: `classic`, `diagonal`, `windoku`, `anti-knight`, `anti-king`, `box=3x2` (rows by
    /// columns) and `jigsaw=REGIONS`, which has a symbol for each cell.
    pub fn parse(words: &str, side: usize) -> Result<Self, RulesError> {
        let mut rules = Self::classic(side)?;
        let mut has_layout = false;
        for word in words.split('+') {
            let mut laid_out = None;
            match Word::parse(word)? {
                Word::Classic => {}
                Word::Diagonal => rules.diagonal = true,
                Word::Windoku if side.isqrt().pow(2) != side => return Err(RulesError::Windoku(side)),
                Word::Windoku => rules.windoku = true,
                Word::AntiKnight => rules.anti_knight = true,
                Word::AntiKing => rules.anti_king = true,
                Word::Boxes(rows, columns) => laid_out = Some(rules.clone().with_boxes(rows, columns)?),
                Word::Jigsaw(labels) => laid_out = Some(rules.clone().with_regions(labels)?),
            }
            if let Some(laid_out) = laid_out {
                if has_layout && laid_out != rules {
                    return Err(RulesError::TwoLayouts);
                }
                (rules, has_layout) = (laid_out, true);
            }
        }
        Ok(rules)
    }

    /// The side that `box=` or `jigsaw=` among the words implies, if any. It fails on a word that is no rule at any
    /// side, so it can check words before their side is known.
    pub fn implied_side(words: &str) -> Result<Option<usize>, RulesError> {
        let mut side = None;
        for word in words.split('+') {
            match Word::parse(word)? {
                Word::Boxes(rows, columns) => side = side.or(Some(rows.saturating_mul(columns))),
                Word::Jigsaw(labels) => side = side.or(Self::side_of_cells(labels.len())),
                _ => {}
            }
        }
        Ok(side)
    }
}

/// Writes the words that [`Rules::parse`] reads, without the side. They have no space, comma or quote.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flags = [
            (self.diagonal, "diagonal"),
            (self.windoku, "windoku"),
            (self.anti_knight, "anti-knight"),
            (self.anti_king, "anti-king"),
        ];
        let mut words: Vec<String> = flags.iter().filter(|(is_set, _)| *is_set).map(|&(_, word)| word.into()).collect();
        if let Some((rows, columns)) = self.box_shape().filter(|&(rows, _)| rows != default_box_rows(self.side())) {
            words.push(format!("box={rows}x{columns}"));
        }
        if let Some(regions) = self.jigsaw() {
            let symbols = regions.iter().map(|&region| char::from(REGION_SYMBOLS[usize::from(region)]));
            words.push("jigsaw=".chars().chain(symbols).collect());
        }
        f.pad(&if words.is_empty() { "classic".into() } else { words.join("+") })
    }
}
