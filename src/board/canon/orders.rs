//! The orders of three things, and of nine columns of which some can trade places.

use super::lines::{IN_ORDER, Line};

/// The orders of three things. Those that leave the last in place come first.
pub(super) const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The nine columns in each order of the stacks.
pub(super) static STACK_ORDERS: [Line; 6] = {
    let (mut orders, mut index) = ([IN_ORDER; 6], 0);
    while index < 6 * 9 {
        let (order, place) = (index / 9, index % 9);
        orders[order][place] = (3 * ORDERS[order][place / 3] + place % 3) as u8;
        index += 1;
    }
    orders
};

/// Every order of the nine columns in which only neighbours that `may_swap` trade places, again and again. Bit `p`
/// stands for the columns `p - 1` and `p`, and counts only if they are in one stack.
#[inline(always)]
pub(super) fn orders_by_swapping(may_swap: u32) -> &'static [Line] {
    let pairs = (may_swap >> 1 & 3 | may_swap >> 2 & 3 << 2 | may_swap >> 3 & 3 << 4) as usize;
    &SWAPS.orders[usize::from(SWAPS.starts[pairs])..usize::from(SWAPS.starts[pairs + 1])]
}

/// The lists of [`orders_by_swapping`], end to end.
struct Swaps {
    starts: [u16; 65],
    orders: [Line; 11 * 11 * 11],
}

static SWAPS: Swaps = {
    /// Which of [`ORDERS`] a stack can take if no pair may swap, the first, the second, or both.
    const IN_STACK: [&[usize]; 4] = [&[0], &[0, 1], &[0, 2], &[0, 1, 2, 3, 4, 5]];
    let (mut swaps, mut pairs) = (Swaps { starts: [0; 65], orders: [IN_ORDER; 11 * 11 * 11] }, 0);
    while pairs < 64 {
        let [a, b, c] = [IN_STACK[pairs & 3], IN_STACK[pairs >> 2 & 3], IN_STACK[pairs >> 4]];
        let (start, count) = (swaps.starts[pairs] as usize, a.len() * b.len() * c.len());
        let mut index = 0;
        while index < 9 * count {
            let (number, place) = (index / 9, index % 9);
            let orders = [a[number % a.len()], b[number / a.len() % b.len()], c[number / a.len() / b.len()]];
            swaps.orders[start + number][place] = (place / 3 * 3 + ORDERS[orders[place / 3]][place % 3]) as u8;
            index += 1;
        }
        pairs += 1;
        swaps.starts[pairs] = (start + count) as u16;
    }
    swaps
};
