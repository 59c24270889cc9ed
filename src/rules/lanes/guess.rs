//! Guessing, backtracking, and giving a branch away.
//!
//! No board is saved. Each cell knows how many guesses are newer than it, and a level is undone by reopening the cells
//! that have none.

use super::bits::{Byte, any, decrement, increment, is_greater, set_value};
use super::cells::Cells;
use crate::simd::Word;

/// A lane can have 63 guesses open.
const AGE_BITS: usize = 6;

/// What the search remembers about a cell, besides its untried digits.
#[derive(Clone, Copy)]
pub(super) struct History<W> {
    /// How many of the open guesses were made after the cell was settled.
    age: [W; AGE_BITS],
    /// How often one of its houses was the first to fail.
    pub(super) weight: Byte<W>,
    /// Working space: the lanes in which the cell may still be chosen, and in which it has just two digits.
    eligible: W,
    is_pair: W,
}

/// The open guesses of all lanes.
pub(super) struct Guesses<W> {
    /// For each cell and digit, the lanes in which the cell was guessed and the digit is left to try.
    untried: Vec<W>,
    pub(super) histories: Vec<History<W>>,
}

/// The lanes that a step could not move on.
pub(super) struct Stepped<W> {
    /// They had no guess to take back.
    pub(super) exhausted: W,
    pub(super) too_deep: W,
}

impl<W: Word> Guesses<W> {
    pub(super) fn new(side: usize) -> Self {
        let history = History { age: [W::ZERO; AGE_BITS], weight: [W::ZERO; 8], eligible: W::ZERO, is_pair: W::ZERO };
        Self { untried: vec![W::ZERO; side * side * side], histories: vec![history; side * side] }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, lanes: W) {
        for word in &mut self.untried {
            *word &= !lanes;
        }
        for history in &mut self.histories {
            for word in &mut history.age {
                *word &= !lanes;
            }
            for word in &mut history.weight {
                *word &= !lanes;
            }
        }
    }

    /// In `lanes`, leaves eligible the open cells with the fewest digits, and of those the ones with the most weight.
    /// Four digits or more count as equally many.
    #[inline(always)]
    pub(super) fn choose(&mut self, cells: &mut Cells<'_, W>, lanes: W) {
        let (mut any_pair, mut any_triple) = (W::ZERO, W::ZERO);
        for (index, history) in self.histories.iter_mut().enumerate() {
            let (mut one, mut two, mut three, mut four) = (W::ZERO, W::ZERO, W::ZERO, W::ZERO);
            for &mut digit in cells.get(index).digits {
                (one, two, three, four) = (one | digit, two | one & digit, three | two & digit, four | three & digit);
            }
            (history.is_pair, history.eligible) = (two & !three, two & !four);
            any_pair |= history.is_pair;
            any_triple |= history.eligible;
        }
        let mut heavy = W::ZERO;
        for (index, history) in self.histories.iter_mut().enumerate() {
            let is_open = !*cells.get(index).settled;
            history.eligible = lanes & any_pair.pick(history.is_pair, any_triple.pick(history.eligible, is_open));
            heavy |= history.eligible & history.weight[7];
        }
        for bit in (0..8usize).rev() {
            let none_is_heavy = !std::mem::replace(&mut heavy, W::ZERO);
            for history in &mut self.histories {
                history.eligible &= history.weight[bit] | none_is_heavy;
                heavy |= history.eligible & history.weight[bit.saturating_sub(1)];
            }
        }
    }

    /// In the lanes of `forward`, guesses in the first eligible cell. In those of `back`, undoes the latest guess and
    /// tries its next digit.
    #[inline(always)]
    pub(super) fn step(&mut self, cells: &mut Cells<'_, W>, forward: W, back: W) -> Stepped<W> {
        let side = cells.side;
        let (mut choosing, mut retried, mut on_last_digit, mut too_deep) = (forward, W::ZERO, W::ZERO, W::ZERO);
        for (index, history) in self.histories.iter_mut().enumerate() {
            let (cell, untried) = (cells.get(index), &mut self.untried[side * index..][..side]);
            let chosen = choosing & history.eligible;
            choosing &= !chosen;
            let undone = back & !any(&history.age);
            let retry = undone & any(untried);
            let branches = chosen | retry;
            let (mut seen, mut has_more) = (W::ZERO, W::ZERO);
            for digit in 0..side {
                let option = chosen.pick(cell.digits[digit], untried[digit]);
                cell.digits[digit] = branches.pick(option & !seen, cell.digits[digit] | undone);
                untried[digit] = option & (seen | !branches);
                has_more |= option & seen;
                seen |= option;
            }
            too_deep |= increment(&mut history.age, forward & *cell.settled);
            *cell.settled = *cell.settled & !undone | branches;
            retried |= retry;
            on_last_digit |= retry & !has_more;
        }
        // A cell's last digit is no guess, so its level joins the one before.
        for history in &mut self.histories {
            let older = on_last_digit & any(&history.age);
            decrement(&mut history.age, older);
        }
        Stepped { exhausted: back & !retried, too_deep }
    }

    /// Takes an untried digit from the oldest guess of each of `lanes`, and writes that branch to `boards` as a puzzle.
    /// Returns the lanes that had one.
    #[inline(always)]
    pub(super) fn give_away(&mut self, cells: &mut Cells<'_, W>, lanes: W, boards: &mut [Byte<W>]) -> W {
        let (side, mut givers, mut oldest) = (cells.side, W::ZERO, [W::ZERO; AGE_BITS]);
        for (index, history) in self.histories.iter_mut().enumerate() {
            history.eligible = lanes & any(&self.untried[side * index..][..side]);
            givers |= history.eligible;
        }
        for bit in (0..AGE_BITS).rev() {
            for history in &self.histories {
                oldest[bit] |= history.eligible & history.age[bit];
            }
            for history in &mut self.histories {
                history.eligible &= history.age[bit] | !oldest[bit];
            }
        }
        for (index, history) in self.histories.iter().enumerate() {
            let (cell, untried) = (cells.get(index), &mut self.untried[side * index..][..side]);
            let (is_older, mut giving, mut byte) = (is_greater(&history.age, &oldest), history.eligible, [W::ZERO; 8]);
            for digit in 0..side {
                let given = untried[digit] & giving;
                untried[digit] ^= given;
                giving ^= given;
                set_value(&mut byte, cell.digits[digit] & is_older | given, digit + 1);
            }
            boards[index] = byte;
        }
        givers
    }
}
