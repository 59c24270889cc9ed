//! The neighbours {-R+A} of a puzzle, each once and in a fixed order.
//!
//! A new clue may be one that was just removed, so {-R+A} also holds {-(R-1)+(A-1)}, and so on down. Taking those in
//! turn, and never putting a removed clue back, reaches each neighbour in exactly one way. All but the last new clue
//! are written into a [`Base`]; which last clues make it unique is the real work.

use super::additions::{Base, Clues};
use crate::board::Board;
use crate::cancel::{Cancel, Cancelled};
use crate::generate::givens::{Givens, clues_of, with};
use crate::generate::questions::Clue;
use crate::generate::removal::FEWEST_CLUES;

/// The most neighbours that are handed over, or tested for being minimal, at a time.
pub(super) const PIECE: usize = 4096;

/// Which neighbours [`Solver::neighbors`](crate::Solver::neighbors) lists. By default, all of {-1+1}.
///
/// ```
/// use sudoku_batch::NeighborOptions;
///
/// assert_eq!(NeighborOptions::new(1, 1), Some(NeighborOptions::default()));
/// assert_eq!(NeighborOptions::new(4, 1), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeighborOptions {
    remove: usize,
    add: usize,
    pub(super) minimal: bool,
}

impl NeighborOptions {
    pub(crate) const MOST_REMOVED: usize = 3;
    pub(crate) const MOST_ADDED: usize = 2;

    /// The puzzles that come from removing so many clues, and then adding so many. `None` if `remove` is above 3 or
    /// `add` above 2.
    pub const fn new(remove: usize, add: usize) -> Option<Self> {
        let is_allowed = remove <= Self::MOST_REMOVED && add <= Self::MOST_ADDED;
        if is_allowed { Some(Self { remove, add, minimal: false }) } else { None }
    }

    /// Whether to keep only those from which no clue can be removed.
    #[must_use]
    pub const fn minimal(self, minimal: bool) -> Self {
        Self { minimal, ..self }
    }

    /// About how many puzzles of 25 clues give one thread a few hundredths of a second of work, with its lanes full.
    pub(crate) fn share(&self) -> usize {
        let bases = [1, 25, 300, 2300][self.remove] * if self.add == 2 { 200 } else { 1 };
        (2048 / bases).max(1)
    }

    fn bases(self, puzzle: &Board) -> impl Iterator<Item = Base> {
        let has_any = puzzle.clues() + self.add >= FEWEST_CLUES + self.remove;
        let sizes = (0..=self.remove.min(self.add)).map(move |fewer| (self.remove - fewer, self.add - fewer));
        sizes.filter(move |&size| has_any && size != (0, 0)).flat_map(move |(remove, add)| {
            reductions(puzzle, remove)
                .filter_map(move |board| base(puzzle, board))
                .flat_map(move |base| bases(base, add))
        })
    }
}

impl Default for NeighborOptions {
    fn default() -> Self {
        Self { remove: 1, add: 1, minimal: false }
    }
}

/// `puzzle` without each set of `count` clues, lexicographically by their cells.
fn reductions(puzzle: &Board, count: usize) -> impl Iterator<Item = Board> {
    let cells: Vec<u8> = clues_of(puzzle).map(|clue| clue.cell).collect();
    let len = cells.len();
    let sets = std::iter::successors(Some([0, 1, 2]), move |set: &[usize; NeighborOptions::MOST_REMOVED]| {
        let moved = (0..count).rfind(|&i| set[i] + count - i < len)?;
        Some(std::array::from_fn(|i| if i < moved { set[i] } else { set[moved] + 1 + i - moved }))
    });
    sets.map(move |set| set[..count].iter().fold(*puzzle, |board, &i| with(board, Clue { cell: cells[i], digit: 0 })))
}

/// What is left of `puzzle`, with every clue that fits a blank and that `puzzle` lacks. `None` if its givens clash.
fn base(puzzle: &Board, board: Board) -> Option<Base> {
    let givens = board.clash().is_none().then(|| Givens::new(&board))?;
    let choices = |cell: usize| givens.candidates(cell) & !((1 << puzzle.0[cell]) >> 1);
    Some(Base { board, choices: Clues(std::array::from_fn(|cell| if board.0[cell] == 0 { choices(cell) } else { 0 })) })
}

/// The bases whose last clue completes `add` new ones. Two new clues come in the order of their cells.
fn bases(base: Base, add: usize) -> impl Iterator<Item = Base> {
    let whole = match add {
        0 => clues_of(&base.board).next().map(|kept| {
            let mut choices = Clues::NONE;
            choices.insert(kept);
            Base { choices, ..base }
        }),
        1 => Some(base),
        _ => None,
    };
    let firsts = if add == 2 { base.choices } else { Clues::NONE };
    whole.into_iter().chain(firsts.iter().map(move |first| {
        let board = with(base.board, first);
        let givens = Givens::new(&board);
        let later = |cell: usize| if cell > first.cell.into() { givens.candidates(cell) } else { 0 };
        Base { board, choices: Clues(std::array::from_fn(|cell| base.choices.0[cell] & later(cell))) }
    }))
}

/// Hands the neighbours of `puzzles` to `take`, with the place of their parent. `complete` is given up to `group`
/// bases at a time, and finds the last clues of each.
pub(super) fn list<E: From<Cancelled>>(
    puzzles: &[Board],
    options: &NeighborOptions,
    group: usize,
    cancel: &Cancel,
    mut complete: impl FnMut(&[Base], &mut [Clues]) -> Result<(), Cancelled>,
    mut take: impl FnMut(usize, &[Board]) -> Result<(), E>,
) -> Result<(), E> {
    // A long run of puzzles may give no base at all.
    let parents = puzzles.iter().enumerate().take_while(|_| !cancel.is_cancelled());
    let mut all = parents.flat_map(|(parent, puzzle)| options.bases(puzzle).map(move |base| (parent, base)));
    let mut piece = Vec::new();
    loop {
        let (parents, bases): (Vec<usize>, Vec<Base>) = all.by_ref().take(group).unzip();
        cancel.check()?;
        if bases.is_empty() {
            return Ok(());
        }
        let mut last_clues = vec![Clues::NONE; bases.len()];
        complete(&bases, &mut last_clues)?;
        for (place, (base, clues)) in bases.iter().zip(last_clues).enumerate() {
            piece.extend(clues.iter().map(|clue| with(base.board, clue)));
            let is_full = piece.len() + 9 * 81 > PIECE;
            if !piece.is_empty() && (is_full || parents.get(place + 1) != Some(&parents[place])) {
                take(parents[place], &piece)?;
                piece.clear();
            }
        }
    }
}
