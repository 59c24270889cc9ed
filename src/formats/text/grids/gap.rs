//! The lines between two rows.

use crate::formats::skipped::Skip;

/// A kind of line in a gap. The first that stands between grids and not inside them is what parts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Empty,
    Label,
    Comment,
    Rule,
}

impl Mark {
    const ALL: [Self; 4] = [Self::Empty, Self::Label, Self::Comment, Self::Rule];
}

/// How many lines of each kind stand between two rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gap([u32; 4]);

impl Gap {
    pub(super) const NONE: Self = Self([0; 4]);
    /// A record of another form, which no grid reaches across.
    pub(super) const STRAY: Self = Self([0, 100, 0, 0]);

    /// The gap of one line.
    pub(super) fn of(reason: Skip) -> Self {
        let mark = match reason {
            Skip::Empty => Mark::Empty,
            Skip::Comment => Mark::Comment,
            Skip::Rule => Mark::Rule,
            _ => Mark::Label,
        };
        Self(Mark::ALL.map(|it| u32::from(it == mark)))
    }

    pub(super) fn count(self, mark: Mark) -> u32 {
        self.0[mark as usize]
    }

    pub(super) fn lines(self) -> u32 {
        self.0.iter().sum()
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self(Mark::ALL.map(|mark| self.count(mark) + other.count(mark)))
    }

    /// The smallest gap that both fit in.
    pub(super) fn or(self, other: Self) -> Self {
        Self(Mark::ALL.map(|mark| self.count(mark).max(other.count(mark))))
    }

    /// The first kind of line that this has more of than `other`.
    pub(super) fn beyond(self, other: Self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.count(mark) > other.count(mark))
    }

    pub(super) fn fits_in(self, other: Self) -> bool {
        self.beyond(other).is_none()
    }
}

/// The gaps inside an intact grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Frame {
    /// Between two rows of a band.
    pub(super) rows: Gap,
    pub(super) bands: Gap,
}

impl Frame {
    /// The gap above a row, counted from 0.
    pub(super) fn above(self, row: usize) -> Gap {
        if row.is_multiple_of(3) { self.bands } else { self.rows }
    }

    pub(super) fn widest(self) -> Gap {
        self.rows.or(self.bands)
    }
}
