//! Singles.
//!
//! | value | rule |
//! |---|---|
//! | 1.0 | A house has one open cell left. |
//! | 1.2 | A digit has one place left in a box. |
//! | 1.5 | A digit has one place left in a row or a column. |
//! | 2.3 | A cell has one candidate left. |

use crate::rate::cells::Cells;
use crate::rate::se::finds::{Effect, Finds, Pattern};
use crate::rate::se::geometry::houses_of;
use crate::rate::se::position::Position;
use crate::rate::se::technique::{HIDDEN_IN_LINE, Technique};

/// Places singles, up to the value `ceiling`, until none is left. The order makes no difference to what remains.
#[inline(always)]
pub(in crate::rate::se) fn place_all(position: &mut Position, ceiling: u8) {
    loop {
        let [in_box, in_row, in_column] = hidden(position);
        let singles = if ceiling >= Technique::NakedSingle.base() {
            in_box | in_row | in_column | naked(position)
        } else if ceiling >= HIDDEN_IN_LINE {
            in_box | in_row | in_column
        } else if ceiling >= Technique::HiddenSingle.base() {
            position.open.alone().into_iter().fold(in_box, |singles, last| singles | last)
        } else {
            return;
        };
        if singles.is_empty() {
            return;
        }
        position.place(singles);
    }
}

/// The cheapest of last cells, hidden singles in boxes, and hidden singles in lines.
pub(in crate::rate::se) fn find_in_houses(position: &Position, finds: &mut Finds) {
    let hidden = hidden(position);
    let (last, in_box) = (Technique::LastCell, Technique::HiddenSingle);
    let choices = [
        (last, last.base(), position.open.alone(), 0..3),
        (in_box, in_box.base(), hidden, 0..1),
        (Technique::HiddenSingle, HIDDEN_IN_LINE, hidden, 1..3),
    ];
    for (technique, value, singles, kinds) in choices {
        for kind in kinds {
            for cell in singles[kind].iter() {
                finds.add_at(value, technique, Effect::Place(cell), Pattern::Single(houses_of(cell)[kind]));
            }
        }
        if finds.cheapest().is_some() {
            return;
        }
    }
}

pub(in crate::rate::se) fn find_naked(position: &Position, finds: &mut Finds) {
    naked(position)
        .iter()
        .for_each(|cell| finds.add(Technique::NakedSingle, Effect::Place(cell), Pattern::NakedSingle));
}

/// The hidden singles in boxes, in rows and in columns.
#[inline(always)]
fn hidden(position: &Position) -> [Cells; 3] {
    let mut singles = [Cells::NONE; 3];
    for places in &position.places {
        let [in_box, in_row, in_column] = places.alone();
        singles = [singles[0] | in_box, singles[1] | in_row, singles[2] | in_column];
    }
    singles
}

#[inline(always)]
fn naked(position: &Position) -> Cells {
    let [one, two, ..] = position.with_at_least();
    one & !two
}
