//! The lower bands that fit under the model of a class, numbered.
//!
//! A choice for each stack fixes the shapes of both lower bands, and weighs the product of their fillings. Running
//! totals of those weights lead from a completion's number to its choices, a stack at a time.

use super::classes::{Class, Classes};
use super::partitions::{CHOICES, Partition, Partitions};
use crate::simd::prefetch;
use std::array::from_fn;

/// The other half of the first stack's choices would only trade the lower bands, which the frame does.
pub(super) const FIRST_CHOICES: usize = CHOICES / 2;

/// The last stack has a total for each group of this many choices, and the weights in a group are worked out when
/// they are needed. Smaller groups would mean less of that, but tables that outgrow the cache.
pub(super) const GROUP: usize = 7;

/// For each option of a decision, the weight of all those before it.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Starts<const N: usize>(pub(super) [u32; N]);

impl<const N: usize> Starts<N> {
    /// The starts of options with these weights, and their total.
    fn new(mut weight: impl FnMut(usize) -> u32) -> (Self, u32) {
        let (mut starts, mut total) = ([0; N], 0);
        for (option, start) in starts.iter_mut().enumerate() {
            *start = total;
            total += weight(option);
        }
        (Self(starts), total)
    }

    /// The option that `number` falls in. What is left of `number` counts from its start.
    #[inline(always)]
    fn take(&self, number: &mut u32) -> usize {
        let option = self.0[1..].partition_point(|&start| start <= *number);
        *number -= self.0[option];
        option
    }
}

/// A completion, or as much of it as has been found.
#[derive(Clone, Copy, Default)]
pub(super) struct Completion {
    /// Its number among those that agree in all that has been found.
    pub(super) rest: u32,
    pub(super) choices: [usize; 3],
    /// Of the middle and the bottom band.
    pub(super) fillings: [u32; 2],
}

pub(super) struct Completions {
    pub(super) total: u32,
    pub(super) first: Starts<FIRST_CHOICES>,
    pub(super) second: Vec<Starts<CHOICES>>,
    pub(super) groups: Vec<[Starts<{ CHOICES / GROUP }>; CHOICES]>,
    /// By the first stack's choice, then by the second or third's: the partitions of the middle and the bottom box
    /// there, once their band's first box is made standard.
    shapes: Vec<[[[Partition; 2]; CHOICES]; 2]>,
}

impl Completions {
    pub(super) fn new(class: &Class, partitions: &Partitions, classes: &Classes) -> Self {
        let [left, others @ ..] = class.model.map(|partition| &partitions.below[usize::from(partition)]);
        let relative = |left: Partition, other: Partition| partitions.relative[usize::from(left)][usize::from(other)];
        let shapes = (left[..FIRST_CHOICES].iter())
            .map(|left| {
                others
                    .map(|stack| stack.map(|it| [0, 1].map(|band| relative(left[band].partition, it[band].partition))))
            })
            .collect();
        let mut all = Self { total: 0, first: Starts([0; _]), second: Vec::new(), groups: Vec::new(), shapes };
        (all.first, all.total) = Starts::new(|first| {
            let mut groups = [Starts([0; _]); CHOICES];
            let (starts, total) = Starts::new(|second| {
                let (starts, total) = Starts::new(|group| {
                    let fillings = all.fillings_in_group(classes, [first, second, GROUP * group]);
                    fillings.iter().map(|[middle, bottom]| middle * bottom).sum()
                });
                groups[second] = starts;
                total
            });
            all.second.push(starts);
            all.groups.push(groups);
            total
        });
        all
    }

    /// The shapes of the middle and the bottom band.
    #[inline(always)]
    pub(super) fn shapes(&self, [first, second, third]: [usize; 3]) -> [[Partition; 2]; 2] {
        let (second, third) = (self.shapes[first][0][second], self.shapes[first][1][third]);
        [[second[0], third[0]], [second[1], third[1]]]
    }

    /// How many fillings the middle and the bottom band have, for the group that begins with these choices.
    #[inline(always)]
    pub(super) fn fillings_in_group(&self, classes: &Classes, choices: [usize; 3]) -> [[u32; 2]; GROUP] {
        let [seconds, thirds] = &self.shapes[choices[0]];
        let [middle, bottom] = seconds[choices[1]];
        let (middle, bottom) = (classes.half_fillings(middle), classes.half_fillings(bottom));
        let thirds = &thirds[choices[2]..][..GROUP];
        from_fn(|at| {
            [2 * u32::from(middle[usize::from(thirds[at][0])]), 2 * u32::from(bottom[usize::from(thirds[at][1])])]
        })
    }

    #[inline(always)]
    pub(super) fn find_first_choice(&self, it: &mut Completion) {
        it.choices[0] = self.first.take(&mut it.rest);
        // A binary search will start with these.
        for quarter in 1..4 {
            prefetch(&self.second[it.choices[0]].0[quarter * CHOICES / 4]);
        }
    }

    #[inline(always)]
    pub(super) fn find_second_choice(&self, it: &mut Completion) {
        it.choices[1] = self.second[it.choices[0]].take(&mut it.rest);
        prefetch(&self.groups[it.choices[0]][it.choices[1]]);
        prefetch(&self.shapes[it.choices[0]][0][it.choices[1]]);
    }

    #[inline(always)]
    pub(super) fn find_group(&self, it: &mut Completion) {
        it.choices[2] = GROUP * self.groups[it.choices[0]][it.choices[1]].take(&mut it.rest);
        prefetch(&self.shapes[it.choices[0]][1][it.choices[2]]);
    }

    #[inline(always)]
    pub(super) fn find_third_choice_and_fillings(&self, classes: &Classes, it: &mut Completion) {
        let fillings = self.fillings_in_group(classes, it.choices);
        let (starts, _) = Starts::<GROUP>::new(|at| fillings[at][0] * fillings[at][1]);
        let at = starts.take(&mut it.rest);
        it.choices[2] += at;
        it.fillings = [it.rest % fillings[at][0], it.rest / fillings[at][0]];
    }
}
