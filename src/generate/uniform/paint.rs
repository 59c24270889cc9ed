//! From the decisions that make a grid to its cells.
//!
//! Each band is a filling of some model, with its digits renamed and its columns and rows reordered. The top band's
//! member and the frame say how the top model turns into the board. The lower bands were chosen under that model,
//! so their own models are turned into it first. In `a.at(b)`, map `b` applies first.

use super::classes::Filling;
use super::numbering::{Band, Core, Frame, Numbering};
use super::partitions::Map;
use crate::Board;
use crate::generate::ORDERS;
use crate::simd::Nine;

/// For each stack and order, the stack's columns in that order, three times over: for wherever the stack goes.
static COLUMNS: [[Map; 6]; 3] = {
    let mut columns = [[[0; 9]; 6]; 3];
    let mut entry = 0;
    while entry < 3 * 6 * 9 {
        let (stack, order, place) = (entry / 54, entry / 9 % 6, entry % 9);
        columns[stack][order][place] = 3 * stack as u8 + ORDERS[order][place % 3];
        entry += 1;
    }
    columns
};

/// How a model turns into the board.
#[derive(Clone, Copy)]
struct View<N> {
    /// From the model's digits to the board's.
    digits: N,
    /// From the board's columns to the model's.
    columns: N,
}

impl<N: Nine> View<N> {
    #[inline(always)]
    fn paint(self, filling: &Filling, row_order: usize, band: &mut [Map]) {
        for (row, which) in band.iter_mut().zip(ORDERS[row_order]) {
            self.digits.at(N::load(&filling[usize::from(which)]).at(self.columns)).store(row);
        }
    }
}

impl Numbering {
    #[inline(always)]
    pub(super) fn paint<N: Nine>(&self, first_digit: usize, core: &Core, frame: &Frame, board: &mut Board) {
        let Band { class, filling, member } = core.bands[0];
        let [left, centre, right] = member.boxes;

        // Where the model has the digit that must end up in the first cell.
        let digit = member.to_model[usize::from(self.partitions.to_standard[frame.partition][first_digit])];
        let column = usize::from(class.column_of[usize::from(left)][usize::from(digit)]);
        let row = usize::from(filling[1][column] == digit) + 2 * usize::from(filling[2][column] == digit);
        let left_order = 2 * (column - 3 * usize::from(left)) + frame.column_orders[0];

        let digits = N::load(&self.partitions.from_standard[frame.partition]).at(N::load(&member.from_model));
        let top = View {
            digits: N::load(&[1, 2, 3, 4, 5, 6, 7, 8, 9]).at(digits),
            columns: N::splice(
                N::load(&COLUMNS[usize::from(left)][left_order]),
                N::load(&COLUMNS[usize::from(centre)][frame.column_orders[1]]),
                N::load(&COLUMNS[usize::from(right)][frame.column_orders[2]]),
            ),
        };
        let (rows, _) = board.0.as_chunks_mut();
        top.paint(filling, 2 * row + frame.row_orders[0], &mut rows[..3]);
        let traded = usize::from(frame.trade_lower_bands);
        let (middle, bottom) = (self.lower_view(top, core, 0), self.lower_view(top, core, 1));
        middle.paint(core.bands[1].filling, frame.row_orders[1], &mut rows[3 + 3 * traded..][..3]);
        bottom.paint(core.bands[2].filling, frame.row_orders[2], &mut rows[6 - 3 * traded..][..3]);
    }

    /// The view of the middle band's model (0), or of the bottom one's (1).
    #[inline(always)]
    fn lower_view<N: Nine>(&self, top: View<N>, core: &Core, band: usize) -> View<N> {
        let [left, centre, right] = core.lower_boxes;
        let (left, centre, right) = (&left[band], &centre[band], &right[band]);
        let Band { class, member, .. } = core.bands[1 + band];
        let to_model = N::load(&member.to_model).at(N::load(&self.partitions.to_standard[usize::from(left.partition)]));
        let from_model =
            N::load(&self.partitions.from_standard[usize::from(left.partition)]).at(N::load(&member.from_model));

        // A column under the top model is the one of our own model that holds its witness, in the matching box.
        let witnesses = N::splice(N::load(&left.witnesses), N::load(&centre.witnesses), N::load(&right.witnesses));
        let witnesses = to_model.at(witnesses);
        let columns = N::splice(
            N::load(&class.column_of[usize::from(member.boxes[0])]).at(witnesses),
            N::load(&class.column_of[usize::from(member.boxes[1])]).at(witnesses),
            N::load(&class.column_of[usize::from(member.boxes[2])]).at(witnesses),
        );
        View { digits: top.digits.at(from_model), columns: columns.at(top.columns) }
    }
}
