//! The techniques of the scale, their names, and the ratings that each can set.

use std::fmt;
use std::str::FromStr;

/// The value of a hidden single in a row or a column, in tenths.
pub(super) const HIDDEN_IN_LINE: u8 = 15;

/// Declares the enum together with each technique's name and title, so that the lists can't drift apart.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident $name:literal $title:literal,)*) => {
        /// A way to make progress on a puzzle. They are ordered as the rater tries them.
        ///
        /// ```
        /// use sudoku_batch::Technique;
        ///
        /// let technique: Technique = "x-wing".parse()?;
        /// assert_eq!((technique, technique.number()), (Technique::XWing, 11));
        /// assert_eq!(technique.to_string(), "x-wing");
        /// # Ok::<(), sudoku_batch::ParseTechniqueError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// The techniques, in the order of their numbers.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name that [`str::parse`] and `--technique` take.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The name that starts a sentence.
            pub(super) const fn title(self) -> &'static str {
                match self {
                    $(Self::$variant => $title,)*
                }
            }
        }
    };
}

techniques! {
    /// 1.0: a house has one open cell left.
    LastCell "last-cell" "Last Cell",
    /// 1.2 in a box and 1.5 in a line: a digit has one place left in a house.
    HiddenSingle "hidden-single" "Hidden Single",
    /// 1.7: pointing that leaves a hidden single in another box.
    DirectPointing "direct-pointing" "Direct Pointing",
    /// 1.9: claiming that leaves a hidden single in a parallel line.
    DirectClaiming "direct-claiming" "Direct Claiming",
    /// 2.0: a hidden pair that leaves a hidden single in its house.
    DirectHiddenPair "direct-hidden-pair" "Direct Hidden Pair",
    /// 2.3: a cell has one candidate left.
    NakedSingle "naked-single" "Naked Single",
    /// 2.5: a hidden triple that leaves a hidden single in its house.
    DirectHiddenTriple "direct-hidden-triple" "Direct Hidden Triple",
    /// 2.6: a box has a digit only in one line.
    Pointing "pointing" "Pointing",
    /// 2.8: a line has a digit only in one box.
    Claiming "claiming" "Claiming",
    /// 3.0: two cells of a house have only two digits between them.
    NakedPair "naked-pair" "Naked Pair",
    /// 3.2: two rows have a digit only in two columns, or the reverse.
    XWing "x-wing" "X-Wing",
    /// 3.4: two digits have only two places in a house.
    HiddenPair "hidden-pair" "Hidden Pair",
    /// 3.6: three cells of a house have only three digits between them.
    NakedTriple "naked-triple" "Naked Triple",
    /// 3.8: three rows have a digit only in three columns, or the reverse.
    Swordfish "swordfish" "Swordfish",
    /// 4.0: three digits have only three places in a house.
    HiddenTriple "hidden-triple" "Hidden Triple",
    /// 4.2: a cell with the candidates xy sees one with xz and one with yz.
    XyWing "xy-wing" "XY-Wing",
    /// 4.4: a cell with the candidates xyz sees one with xz and one with yz.
    XyzWing "xyz-wing" "XYZ-Wing",
    /// 4.5 to 4.8: four cells must not be left with two digits that could trade places.
    UniqueRectangle "unique-rectangle" "Unique Rectangle",
    /// 4.6 to 5.3: the same with six cells or more.
    UniqueLoop "unique-loop" "Unique Loop",
    /// 5.0: four cells of a house have only four digits between them.
    NakedQuad "naked-quad" "Naked Quad",
    /// 5.2: four rows have a digit only in four columns, or the reverse.
    Jellyfish "jellyfish" "Jellyfish",
    /// 5.4: four digits have only four places in a house.
    HiddenQuad "hidden-quad" "Hidden Quad",
    /// 5.6 to 6.2: the bivalue universal grave, where every choice would be between two, must not arise.
    Bug "bug" "BUG",
    /// 6.2: a candidate fits no way to fill its cell and one other.
    AlignedPair "aligned-pair" "Aligned Pair",
    /// 6.5 and up: a chain of implications that closes on itself.
    Cycle "cycle" "Cycle",
    /// 6.6 and up: a chain of implications from a candidate to its own denial.
    ForcingChain "forcing-chain" "Forcing Chain",
    /// 7.5: a candidate fits no way to fill its cell and two others.
    AlignedTriple "aligned-triple" "Aligned Triple",
    /// 7.5 and up: an assumption leads to a contradiction on its own digit.
    Nishio "nishio" "Nishio",
    /// 8.0 and up: chains from every candidate of a cell, or every place of a digit in a house, agree.
    MultipleChains "multiple-chains" "Multiple Chains",
    /// 8.5 and up: chains whose links rest on what earlier links ruled out. From 9.0, they may use simple patterns.
    DynamicChain "dynamic-chain" "Dynamic Chain",
    /// 9.5 and up: dynamic chains with other chains inside them.
    NestedChain "nested-chain" "Nested Chain",
}

impl Technique {
    /// Its place in [`ALL`](Self::ALL), counted from 1.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    /// The value of its cheapest instance, in tenths.
    pub(super) const fn base(self) -> u8 {
        self.values().0
    }

    /// Whether a puzzle might get this rating, in tenths, from this technique. If not, none ever does.
    pub(crate) fn can_set(self, tenths: u8) -> bool {
        let (lowest, highest) = self.values();
        match self {
            Self::HiddenSingle => tenths == lowest || tenths == highest,
            // Wherever it applies, direct pointing or a hidden single places the same digit for less.
            Self::DirectClaiming => false,
            _ => (lowest..=highest).contains(&tenths),
        }
    }

    /// The lowest and highest value of an instance. A chain's highest follows from the most nodes that fit on a board.
    const fn values(self) -> (u8, u8) {
        match self {
            Self::LastCell => (10, 10),
            Self::HiddenSingle => (12, HIDDEN_IN_LINE),
            Self::DirectPointing => (17, 17),
            Self::DirectClaiming => (19, 19),
            Self::DirectHiddenPair => (20, 20),
            Self::NakedSingle => (23, 23),
            Self::DirectHiddenTriple => (25, 25),
            Self::Pointing => (26, 26),
            Self::Claiming => (28, 28),
            Self::NakedPair => (30, 30),
            Self::XWing => (32, 32),
            Self::HiddenPair => (34, 34),
            Self::NakedTriple => (36, 36),
            Self::Swordfish => (38, 38),
            Self::HiddenTriple => (40, 40),
            Self::XyWing => (42, 42),
            Self::XyzWing => (44, 44),
            Self::UniqueRectangle => (45, 48),
            Self::UniqueLoop => (46, 53),
            Self::NakedQuad => (50, 50),
            Self::Jellyfish => (52, 52),
            Self::HiddenQuad => (54, 54),
            Self::Bug => (56, 62),
            Self::AlignedPair => (62, 62),
            Self::Cycle => (65, 86),
            Self::ForcingChain => (66, 86),
            Self::AlignedTriple => (75, 75),
            Self::Nishio => (75, 85),
            Self::MultipleChains => (80, 103),
            Self::DynamicChain => (85, 111),
            Self::NestedChain => (95, 129),
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes a technique's name, in either case.
impl FromStr for Technique {
    type Err = ParseTechniqueError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let technique = Self::ALL.iter().find(|technique| technique.name().eq_ignore_ascii_case(name));
        technique.copied().ok_or_else(|| ParseTechniqueError { name: name.to_owned() })
    }
}

/// A name that is no [`Technique`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseTechniqueError {
    name: String,
}

impl fmt::Display for ParseTechniqueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Technique::ALL.iter().map(|technique| technique.name()).collect();
        write!(f, "no technique is called {:?}; choose from {}", self.name, names.join(", "))
    }
}

impl std::error::Error for ParseTechniqueError {}
