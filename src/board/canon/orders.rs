//! The best orders of three columns, or three stacks, of which the first few are still tied.

/// The label of a digit that has none yet. It will get the next one, so it sorts after all the others; and as a row
/// holds no digit twice, rows compare with this mark just as they will with their labels.
pub(super) const NEW: u8 = 10;

/// The orders of three things. Those that leave the last in place come first.
pub(super) const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

/// The orders, as a bit each, that sort the first `tied` of three values. Zeros keep their order, since they stay tied.
pub(super) const fn sorting_orders(values: [u32; 3], tied: usize) -> u8 {
    const fn may_precede(values: [u32; 3], a: usize, b: usize) -> bool {
        values[a] <= values[b] && (values[b] != 0 || a < b)
    }
    if tied < 2 {
        return 1;
    }
    let (mut orders, mut index) = (0, 0);
    while index < if tied == 2 { 2 } else { 6 } {
        let [a, b, c] = ORDERS[index];
        orders |= ((may_precede(values, a, b) && (tied == 2 || may_precede(values, b, c))) as u8) << index;
        index += 1;
    }
    orders
}

/// Three cells of a row in one stack, at their smallest.
#[derive(Clone, Copy)]
pub(super) struct Triad {
    /// A label in each of three hexadecimal digits.
    pub(super) labels: u16,
    /// Which of [`ORDERS`] give that.
    pub(super) orders: u8,
}

/// How many triads of labels there are, counted in base 11.
const TRIAD_COUNT: usize = 11 * 11 * 11;

/// The smallest form of each triad, where at most one, two or all three of its columns are tied.
static TRIADS: [[Triad; TRIAD_COUNT]; 3] = {
    let mut triads = [[Triad { labels: 0, orders: 0 }; TRIAD_COUNT]; 3];
    let mut index = 0;
    while index < 3 * TRIAD_COUNT {
        let (table, triad) = (index / TRIAD_COUNT, index % TRIAD_COUNT);
        let labels = [triad as u32 / 121, triad as u32 / 11 % 11, triad as u32 % 11];
        let orders = sorting_orders(labels, table + 1);
        let [a, b, c] = ORDERS[orders.trailing_zeros() as usize];
        triads[table][triad] = Triad { labels: (labels[a] << 8 | labels[b] << 4 | labels[c]) as u16, orders };
        index += 1;
    }
    triads
};

/// Sorts the triads of one stack.
#[derive(Clone, Copy)]
pub(super) struct TriadSorter(&'static [Triad; TRIAD_COUNT]);

impl TriadSorter {
    /// For a stack whose first `tied` columns are tied.
    pub(super) fn new(tied: usize) -> Self {
        Self(&TRIADS[tied.saturating_sub(1)])
    }

    #[inline(always)]
    pub(super) fn sort(self, [a, b, c]: [u8; 3]) -> Triad {
        self.0[usize::from(a) * 121 + usize::from(b) * 11 + usize::from(c)]
    }
}
