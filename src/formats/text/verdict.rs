//! What one line says about the layout of its file.

/// What is learnt from a line, if it is taken for the first record.
pub(super) enum Verdict<Layout> {
    Complete(Layout),
    /// Its only board is completed, and stands beside a gap. It may be a solution whose puzzle is lost.
    Tentative(Layout),
    /// It has a board, but not in the field that the user named. These are the fields' names.
    WrongColumn(Vec<String>),
    Incomplete,
}

impl<Layout> Verdict<Layout> {
    pub(super) fn map<Other>(self, change: impl FnOnce(Layout) -> Other) -> Verdict<Other> {
        match self {
            Self::Complete(layout) => Verdict::Complete(change(layout)),
            Self::Tentative(layout) => Verdict::Tentative(change(layout)),
            Self::WrongColumn(names) => Verdict::WrongColumn(names),
            Self::Incomplete => Verdict::Incomplete,
        }
    }
}
