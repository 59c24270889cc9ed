//! The ways to part the nine digits among the three columns of a box. Digits count from 0 here.

use std::array::from_fn;

/// A map from `0..9`: from digits or columns, to digits, columns or rows.
pub(super) type Map = [u8; 9];

pub(super) const IDENTITY: Map = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// 9! / 3!^3 ways to fill three columns, over the 3! orders of the columns.
pub(super) const PARTITIONS: usize = 280;

/// The ways to give the box below other columns, so that the box below that gets three digits in each too.
pub(super) const CHOICES: usize = 56;

/// A partition's number. Partition 0 is the *standard* one: 012, 345, 678.
pub(super) type Partition = u16;

/// `first`, then `second`.
#[inline(always)]
pub(super) fn compose(first: &Map, second: &Map) -> Map {
    let mut both = *first;
    both.iter_mut().for_each(|value| *value = second[usize::from(*value)]);
    both
}

pub(super) fn invert(map: &Map) -> Map {
    let mut inverse = [0; 9];
    for (from, &to) in (0..).zip(map) {
        inverse[usize::from(to)] = from;
    }
    inverse
}

/// Every map of the digits to 0, 1 and 2 that uses each three times, lexicographically.
pub(super) fn balanced_maps() -> Vec<Map> {
    let from_ternary = |code: u32| from_fn(|digit| (code / 3u32.pow(8 - digit as u32) % 3) as u8);
    let is_balanced = |map: &Map| (0..2).all(|third| map.iter().filter(|&&value| value == third).count() == 3);
    (0..3u32.pow(9)).map(from_ternary).filter(is_balanced).collect()
}

fn ternary(column_of: &Map) -> usize {
    column_of.iter().fold(0, |code, &column| 3 * code + usize::from(column))
}

/// One box of the middle or the bottom band.
#[derive(Clone, Copy)]
pub(super) struct LowerBox {
    pub(super) partition: Partition,
    /// A partition doesn't order its columns, so here is a digit from each, in order, once for every stack.
    pub(super) witnesses: Map,
}

pub(super) struct Partitions {
    /// For each partition, the relabelling that makes it the standard one: its column `c` gets `3c..3c + 3`.
    pub(super) to_standard: [Map; PARTITIONS],
    pub(super) from_standard: [Map; PARTITIONS],
    /// `[p][q]` is what `q` becomes under the relabelling that makes `p` standard.
    pub(super) relative: Vec<[Partition; PARTITIONS]>,
    /// For each partition and choice, the middle and the bottom box. Trading the two turns each choice of the first
    /// half into one of the second.
    pub(super) below: Vec<[[LowerBox; 2]; CHOICES]>,
    /// By the digits' columns, read as a ternary number.
    numbers: Vec<Partition>,
}

impl Partitions {
    pub(super) fn new() -> Self {
        let maps = balanced_maps();
        let mut numbers = vec![0; 3usize.pow(9)];
        let mut to_standard = Vec::new();
        for column_of in &maps {
            // Of a partition's six maps, this one comes first, and stands for it.
            let first_digits = [0, 1, 2].map(|column| column_of.iter().position(|&other| other == column));
            if first_digits.is_sorted() {
                for order in crate::generate::ORDERS {
                    let reordered = column_of.map(|column| order[usize::from(column)]);
                    numbers[ternary(&reordered)] = to_standard.len() as Partition;
                }
                let mut by_column = IDENTITY;
                by_column.sort_by_key(|&digit| column_of[usize::from(digit)]);
                to_standard.push(invert(&by_column));
            }
        }
        let to_standard: [Map; PARTITIONS] = from_fn(|partition| to_standard[partition]);
        let from_standard = to_standard.each_ref().map(invert);
        let mut all = Self { to_standard, from_standard, relative: Vec::new(), below: Vec::new(), numbers };
        all.relative = to_standard.iter().map(|relabelling| all.relabelled(relabelling)).collect();

        let top = all.column_of(0);
        let below_standard: Vec<[Map; 2]> = (maps.iter())
            .filter(|middle| (0..9).all(|digit| middle[digit] != top[digit]))
            .map(|&middle| [middle, from_fn(|digit| 3 - top[digit] - middle[digit])])
            .collect();
        let below = |relabelling: &Map| {
            from_fn(|choice| below_standard[choice].map(|column_of| all.lower_box(&compose(relabelling, &column_of))))
        };
        all.below = to_standard.iter().map(below).collect();
        all
    }

    /// The partition that puts each digit in these columns.
    pub(super) fn number(&self, column_of: &Map) -> Partition {
        self.numbers[ternary(column_of)]
    }

    /// The column of each digit.
    pub(super) fn column_of(&self, partition: Partition) -> Map {
        self.to_standard[usize::from(partition)].map(|digit| digit / 3)
    }

    /// What each partition becomes under `relabelling`.
    pub(super) fn relabelled(&self, relabelling: &Map) -> [Partition; PARTITIONS] {
        let back = invert(relabelling);
        from_fn(|partition| self.number(&compose(&back, &self.column_of(partition as Partition))))
    }

    /// What the middle and the bottom one of `boxes` become, once those of `firsts` are made standard.
    #[inline(always)]
    pub(super) fn relative_to(&self, firsts: &[LowerBox; 2], boxes: &[LowerBox; 2]) -> [Partition; 2] {
        let relative =
            |band: usize| self.relative[usize::from(firsts[band].partition)][usize::from(boxes[band].partition)];
        [relative(0), relative(1)]
    }

    fn lower_box(&self, column_of: &Map) -> LowerBox {
        let mut witnesses = [0; 3];
        for (digit, &column) in (0..).zip(column_of) {
            witnesses[usize::from(column)] = digit;
        }
        LowerBox { partition: self.number(column_of), witnesses: from_fn(|column| witnesses[column % 3]) }
    }
}
