//! A chain costs its technique's base, and 0.1 for each of these that its nodes exceed: 6, 8, 10, 14, 18, 26, 34, 50,
//! and so on. Two of them are what the list starts from; the rest double every second time.

use crate::rate::se::finds::Finds;

/// No proof has more nodes than this many tenths allow.
const HIGHEST_BONUS: u8 = 24;

/// The most nodes that a chain may have for a bonus of so many tenths.
#[inline(always)]
fn most_nodes(bonus: u8) -> u32 {
    2 + (if bonus.is_multiple_of(2) { 4 } else { 6 } << (bonus / 2))
}

#[inline(always)]
pub(super) fn price(base: u8, nodes: u32) -> u8 {
    base + (0..HIGHEST_BONUS).find(|&bonus| nodes <= most_nodes(bonus)).unwrap_or(HIGHEST_BONUS)
}

/// The most nodes that a chain with this base may have and still be applied.
#[inline(always)]
pub(super) fn budget(base: u8, finds: &Finds) -> u32 {
    finds.bound().checked_sub(base).map_or(0, |bonus| most_nodes(bonus.min(HIGHEST_BONUS)))
}
