//! From a grid's number to the decisions that make it.

use super::classes::{CLASSES, Class, Classes, Filling, Member, Shape};
use super::completions::{Completion, Completions};
use super::partitions::{PARTITIONS, Partitions};
use crate::Board;
use crate::simd::{Nine, prefetch};
use std::sync::OnceLock;

pub(super) const FRAMES: u64 = PARTITIONS as u64 * (2 * 6 * 6) * (2 * 6 * 6) * 2;

/// The number of grids, as Felgenhauer and Jarvis counted it, over the first digits and the frames. The tables are
/// built without it, and must come to the same.
pub(super) const CORES: u64 = (6_670_903_752_021_072_936_960 / 9 / FRAMES as u128) as u64;

/// How many grids go through each step together. One grid is a chain of cache misses and divisions, but those of
/// different grids overlap. More would push the decisions out of the L1 cache.
pub(super) const BATCH: usize = 64;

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
        let mut rest = number as u32;
        let mut take = |options: u32| {
            let digit = rest % options;
            rest /= options;
            digit as usize
        };
        Self {
            trade_lower_bands: take(2) == 1,
            row_orders: [take(2), take(6), take(6)],
            column_orders: [take(2), take(6), take(6)],
            partition: rest as usize,
        }
    }
}

/// The decisions in a core's number.
#[derive(Clone, Copy)]
pub(super) struct Core<'a> {
    pub(super) class: &'a Class,
    completions: &'a Completions,
    shape: &'a Shape,
    pub(super) top_filling: &'a Filling,
    pub(super) completion: Completion,
    /// How the top, middle and bottom bands' shapes are made from their models.
    pub(super) members: [&'a Member; 3],
}

/// All the tables: about 5 MB.
pub(super) struct Numbering {
    pub(super) partitions: Partitions,
    pub(super) classes: Classes,
    pub(super) completions: Vec<Completions>,
    /// Each class's first core.
    pub(super) class_starts: [u64; CLASSES],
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
        let completions: Vec<_> =
            classes.all.iter().map(|class| Completions::new(class, &partitions, &classes)).collect();
        let (mut class_starts, mut cores) = ([0; CLASSES], 0);
        for ((start, class), completions) in class_starts.iter_mut().zip(&classes.all).zip(&completions) {
            *start = cores;
            cores += (class.shapes.len() * class.fillings.len()) as u64 * u64::from(completions.total);
        }
        assert_eq!(cores, CORES, "the tables must count every grid once");
        Self { partitions, classes, completions, class_starts }
    }

    /// Writes the grids with these numbers, of which there are at most `BATCH`.
    #[inline(always)]
    pub(super) fn grids<N: Nine>(&self, numbers: &[Number], boards: &mut [Board]) {
        let mut cores = [self.top_band(0); BATCH];
        let cores = &mut cores[..numbers.len()];
        for (core, (high, _)) in cores.iter_mut().zip(numbers) {
            *core = self.top_band(high % CORES);
        }
        for core in &mut *cores {
            core.completions.find_first_choice(&mut core.completion);
        }
        for core in &mut *cores {
            core.completions.find_second_choice(&mut core.completion);
        }
        for core in &mut *cores {
            core.completions.find_group(&mut core.completion);
            core.members[0] = prefetch(self.classes.member(*core.shape));
        }
        for core in &mut *cores {
            core.completions.find_third_choice_and_fillings(&self.classes, &mut core.completion);
            let [middle, bottom] = core.completions.shapes(core.completion.choices);
            core.members[1] = prefetch(self.classes.member(middle));
            core.members[2] = prefetch(self.classes.member(bottom));
        }
        for ((core, &(high, low)), board) in cores.iter().zip(numbers).zip(boards) {
            self.paint::<N>((high / CORES) as usize, core, &Frame::new(low), board);
        }
    }

    /// Within a class, cores count through the completions fastest, then the top band's fillings, then its shapes.
    #[inline(always)]
    fn top_band(&self, number: u64) -> Core<'_> {
        let which = self.class_starts[1..].partition_point(|&start| start <= number);
        let (class, completions) = (&self.classes.all[which], &self.completions[which]);
        let (rest, total) = (number - self.class_starts[which], u64::from(completions.total));
        let (band, fillings) = ((rest / total) as u32, class.fillings.len() as u32);
        Core {
            class,
            completions,
            shape: prefetch(&class.shapes[(band / fillings) as usize]),
            top_filling: prefetch(&class.fillings[(band % fillings) as usize]),
            completion: Completion { rest: (rest % total) as u32, ..Completion::default() },
            members: [self.classes.member([0, 0]); 3],
        }
    }
}
