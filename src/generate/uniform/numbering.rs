//! From a grid's number to the decisions that make it.

use super::classes::{CLASSES, Class, Classes, Filling, Member, Shape};
use super::completions::{Completion, Completions};
use super::partitions::{LowerBox, PARTITIONS, Partitions};
use crate::Board;
use crate::simd::{Nine, prefetch};
use std::sync::OnceLock;

pub(super) const FRAMES: u64 = PARTITIONS as u64 * (2 * 6 * 6) * (2 * 6 * 6) * 2;

/// The number of grids, as Felgenhauer and Jarvis counted it, over the first digits and the frames. The tables are
/// built without it, and must come to the same.
pub(super) const CORES: u64 = (6_670_903_752_021_072_936_960 / 9 / FRAMES as u128) as u64;

/// The cores fall into some thousands of stretches. More would seldom spare a step, and take room in the cache.
const STRETCH_BITS: u32 = CORES.ilog2() - 12;

/// A grid's number, in two parts: `first digit * CORES + core`, and the frame.
pub(super) type Number = (u64, u64);

/// The decisions in a frame's number. Orders index [`ORDERS`](crate::generate::ORDERS).
pub(super) struct Frame {
    pub(super) partition: usize,
    /// The first is 0 or 1: one of the two orders that begin with the first digit's row.
    pub(super) row_orders: [usize; 3],
    /// Likewise.
    pub(super) column_orders: [usize; 3],
    pub(super) trade_lower_bands: bool,
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(number: u64) -> Self {
        let rest = number as u32 / 2;
        let orders = |number: u32| THREE_ORDERS[number as usize % THREE_ORDERS.len()].map(usize::from);
        Self {
            trade_lower_bands: number % 2 == 1,
            row_orders: orders(rest),
            column_orders: orders(rest / (2 * 6 * 6)),
            partition: (rest / (2 * 6 * 6) / (2 * 6 * 6)) as usize,
        }
    }
}

/// The orders of three bands' rows or three stacks' columns, by their number. Looking them up spares six divisions.
static THREE_ORDERS: [[u8; 3]; 2 * 6 * 6] = {
    let (mut orders, mut number) = ([[0; 3]; 2 * 6 * 6], 0);
    while (number as usize) < orders.len() {
        orders[number as usize] = [number % 2, number / 2 % 6, number / 12];
        number += 1;
    }
    orders
};

/// The decisions in a core's number.
#[derive(Clone, Copy)]
pub(super) struct Core<'a> {
    completions: &'a Completions,
    completion: Completion,
    shape: &'a Shape,
    /// For each stack, the middle and the bottom box.
    pub(super) lower_boxes: [&'a [LowerBox; 2]; 3],
    /// The top, the middle and the bottom one.
    pub(super) bands: [Band<'a>; 3],
}

/// A band: a filling of its class's model, and how its shape is made from that model.
#[derive(Clone, Copy)]
pub(super) struct Band<'a> {
    pub(super) class: &'a Class,
    pub(super) filling: &'a Filling,
    pub(super) member: &'a Member,
}

/// All the tables: about 14 MB.
pub(super) struct Numbering {
    pub(super) partitions: Partitions,
    pub(super) classes: Classes,
    pub(super) completions: Vec<Completions>,
    /// Each class's first core.
    pub(super) class_starts: [u64; CLASSES],
    /// For each stretch of cores, the class of its first. Few stretches hold a second class.
    first_classes: Vec<u8>,
}

impl Numbering {
    /// Built on first use.
    pub(super) fn get() -> &'static Self {
        static NUMBERING: OnceLock<Numbering> = OnceLock::new();
        NUMBERING.get_or_init(Self::new)
    }

    fn new() -> Self {
        let partitions = Partitions::new();
        let classes = Classes::new(&partitions);
        let completions = Completions::of_every_class(&partitions, &classes);
        let (mut class_starts, mut cores) = ([0; CLASSES], 0);
        for ((start, class), completions) in class_starts.iter_mut().zip(&classes.all).zip(&completions) {
            *start = cores;
            cores += (class.shapes.len() * class.fillings.len()) as u64 * u64::from(completions.total);
        }
        assert_eq!(cores, CORES, "the tables must count every grid once");
        let class_of = |core: u64| class_starts[1..].partition_point(|&start| start <= core) as u8;
        let first_classes = (0..=CORES >> STRETCH_BITS).map(|stretch| class_of(stretch << STRETCH_BITS)).collect();
        Self { partitions, classes, completions, class_starts, first_classes }
    }

    /// Writes the grids with these numbers. `cores` is room to work in.
    #[inline(always)]
    pub(super) fn grids<'a, N: Nine>(&'a self, numbers: &[Number], cores: &mut Vec<Core<'a>>, boards: &mut [Board]) {
        cores.clear();
        for (high, _) in numbers {
            cores.push(self.top_band(high % CORES));
        }
        for core in &mut *cores {
            core.completions.find_first_choice(&mut core.completion);
        }
        for core in &mut *cores {
            core.completions.find_second_choice(&mut core.completion);
        }
        for core in &mut *cores {
            core.completions.find_third_choice(&mut core.completion);
        }
        for core in &mut *cores {
            self.find_members(core);
        }
        for core in &mut *cores {
            self.find_lower_fillings(core);
        }
        for ((core, &(high, low)), board) in cores.iter().zip(numbers).zip(boards) {
            self.paint::<N>((high / CORES) as usize, core, &Frame::new(low), board);
        }
    }

    /// Within a class, cores count through the completions fastest, then the top band's fillings, then its shapes.
    #[inline(always)]
    fn top_band(&self, number: u64) -> Core<'_> {
        let mut which = usize::from(self.first_classes[(number >> STRETCH_BITS) as usize]);
        while self.class_starts.get(which + 1).is_some_and(|&start| start <= number) {
            which += 1;
        }
        let (class, completions) = (&self.classes.all[which], &self.completions[which]);
        let (rest, total) = (number - self.class_starts[which], u64::from(completions.total));
        let (band, fillings) = ((rest / total) as u32, class.fillings.len() as u32);
        let filling = &class.fillings[(band % fillings) as usize];
        // Later steps find the members, the lower boxes and the lower bands; any value will do until then.
        Core {
            completions,
            completion: Completion { choices: [0; 3], rest: (rest % total) as u32 },
            shape: prefetch(&class.shapes[(band / fillings) as usize]),
            lower_boxes: [&self.partitions.below[0][0]; 3],
            bands: [Band { class, filling, member: self.classes.member([0, 0]) }; 3],
        }
    }

    #[inline(always)]
    fn find_members<'a>(&'a self, core: &mut Core<'a>) {
        let (model, choices) = (&core.bands[0].class.model, &core.completion.choices);
        let below = |stack: usize| &self.partitions.below[usize::from(model[stack])][usize::from(choices[stack])];
        let (left, centre, right) = (below(0), below(1), below(2));
        let (centres, rights) = (self.partitions.relative_to(left, centre), self.partitions.relative_to(left, right));
        core.lower_boxes = [left, centre, right];
        core.bands[0].member = prefetch(self.classes.member(*core.shape));
        core.bands[1].member = prefetch(self.classes.member([centres[0], rights[0]]));
        core.bands[2].member = prefetch(self.classes.member([centres[1], rights[1]]));
    }

    /// The middle band's fillings count fastest.
    #[inline(always)]
    fn find_lower_fillings<'a>(&'a self, core: &mut Core<'a>) {
        let [top, middle, bottom] = &mut core.bands;
        middle.class = &self.classes.all[usize::from(middle.member.class)];
        bottom.class = &self.classes.all[usize::from(bottom.member.class)];
        let (pair, fillings) = (core.completion.rest, middle.class.fillings.len() as u32);
        middle.filling = prefetch(&middle.class.fillings[(pair % fillings) as usize]);
        bottom.filling = prefetch(&bottom.class.fillings[(pair / fillings) as usize]);
        prefetch(top.filling);
    }
}
