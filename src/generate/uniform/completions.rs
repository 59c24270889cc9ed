//! The lower bands that fit under the model of a class, numbered.
//!
//! A choice for each stack fixes the shapes of both lower bands, and weighs the product of their fillings. Running
//! totals of those weights lead from a completion's number to its choices, a stack at a time.

use super::classes::{CLASSES, Class, Classes};
use super::partitions::{CHOICES, Partitions};
use crate::simd::{lasting_table, prefetch};

/// The other half of the first stack's choices would only trade the lower bands, which the frame does.
pub(super) const FIRST_CHOICES: usize = CHOICES / 2;

/// Every shape has an even number of fillings, so weights are kept in fours. The largest table then fits 16 bits.
pub(super) const UNIT: u32 = 4;

/// For each choice, the weight of all those before it, in units.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Starts<T, const N: usize>(pub(super) [T; N]);

impl<T: Copy + Default + Into<u32> + TryFrom<u32>, const N: usize> Starts<T, N> {
    /// The starts of choices with these weights, and their total.
    #[inline(always)]
    fn new(mut weight: impl FnMut(usize) -> u32) -> (Self, u32) {
        let (mut starts, mut total) = ([T::default(); N], 0);
        for (choice, start) in starts.iter_mut().enumerate() {
            *start = T::try_from(total).ok().expect("a table's entries are wide enough for its totals");
            total += weight(choice);
        }
        (Self(starts), total)
    }

    /// The choice that `number` falls in. What is left of `number` counts from its start.
    #[inline(always)]
    fn take(&self, number: &mut u32) -> usize {
        let choice = self.0[1..].partition_point(|&start| start.into() <= *number / UNIT);
        *number -= UNIT * self.0[choice].into();
        choice
    }

    #[inline(always)]
    fn prefetch(&self) {
        for start in (0..N).step_by(64 / size_of::<T>()) {
            prefetch(&self.0[start]);
        }
    }
}

/// A completion, or as much of it as has been found.
#[derive(Clone, Copy)]
pub(super) struct Completion {
    pub(super) choices: [u8; 3],
    /// Its number among those that share the choices found so far. In the end, that numbers a pair of fillings.
    pub(super) rest: u32,
}

type Thirds = [[Starts<u16, CHOICES>; CHOICES]; FIRST_CHOICES];

pub(super) struct Completions {
    pub(super) total: u32,
    pub(super) first: Starts<u32, FIRST_CHOICES>,
    /// By the first choice.
    pub(super) second: Vec<Starts<u32, CHOICES>>,
    /// By the first and the second.
    pub(super) third: &'static Thirds,
}

impl Completions {
    pub(super) fn of_every_class(partitions: &Partitions, classes: &Classes) -> Vec<Self> {
        let (thirds, _) = lasting_table(CLASSES * FIRST_CHOICES, [Starts([0; CHOICES]); CHOICES]).as_chunks_mut();
        classes.all.iter().zip(thirds).map(|(class, third)| Self::new(class, partitions, classes, third)).collect()
    }

    fn new(class: &Class, partitions: &Partitions, classes: &Classes, third: &'static mut Thirds) -> Self {
        let [left, centre, right] = class.model.map(|partition| &partitions.below[usize::from(partition)]);
        let mut second = Vec::with_capacity(FIRST_CHOICES);
        let (first, total) = Starts::new(|choice| {
            let centres = centre.map(|boxes| partitions.relative_to(&left[choice], &boxes));
            let rights = right.map(|boxes| partitions.relative_to(&left[choice], &boxes));
            let thirds = &mut third[choice];
            let (starts, total) = Starts::new(|choice| {
                let [middle, bottom] = centres[choice].map(|partition| classes.half_fillings(partition));
                let (starts, total) = Starts::new(|choice| {
                    let [in_middle, in_bottom] = rights[choice];
                    u32::from(middle[usize::from(in_middle)]) * u32::from(bottom[usize::from(in_bottom)])
                });
                thirds[choice] = starts;
                total
            });
            second.push(starts);
            total
        });
        Self { total: UNIT * total, first, second, third }
    }

    #[inline(always)]
    pub(super) fn find_first_choice(&self, it: &mut Completion) {
        let first = self.first.take(&mut it.rest);
        self.second[first].prefetch();
        it.choices[0] = first as u8;
    }

    #[inline(always)]
    pub(super) fn find_second_choice(&self, it: &mut Completion) {
        let first = usize::from(it.choices[0]);
        let second = self.second[first].take(&mut it.rest);
        self.third[first][second].prefetch();
        it.choices[1] = second as u8;
    }

    #[inline(always)]
    pub(super) fn find_third_choice(&self, it: &mut Completion) {
        it.choices[2] = self.third[usize::from(it.choices[0])][usize::from(it.choices[1])].take(&mut it.rest) as u8;
    }
}
