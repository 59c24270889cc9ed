//! The shapes of a band, sorted into classes, and each class's fillings.
//!
//! Only a class's first shape, its *model*, has its fillings listed. Every other member records how to rename the
//! model's digits and reorder its boxes to become it, and takes its fillings from there.

use super::partitions::{IDENTITY, Map, PARTITIONS, Partition, Partitions, balanced_maps, compose, invert};
use crate::simd::lasting_table;
use std::array::from_fn;

pub(super) const CLASSES: usize = 44;

/// A shape whose first box has been relabelled to the standard partition: the partitions of the other two.
pub(super) type Shape = [Partition; 2];

/// A band's three rows, each a map from columns to digits. Its six orders of rows count as one filling.
pub(super) type Filling = [Map; 3];

/// How a shape is made from the model of its class.
#[derive(Clone, Copy, Default)]
// One prefetch then fetches all of it.
#[repr(align(32))]
pub(super) struct Member {
    pub(super) class: u8,
    /// Which of the model's boxes each of ours is.
    pub(super) boxes: [u8; 3],
    /// From the model's digits to ours.
    pub(super) from_model: Map,
    pub(super) to_model: Map,
}

pub(super) struct Class {
    pub(super) model: [Partition; 3],
    /// For each box of the model, the column of the band that each digit is in.
    pub(super) column_of: [Map; 3],
    pub(super) shapes: Vec<Shape>,
    pub(super) fillings: Vec<Filling>,
}

pub(super) struct Classes {
    pub(super) all: Vec<Class>,
    members: &'static mut [[Member; PARTITIONS]],
    /// Each shape's number of fillings, which is always even, over two. Weighing the completions reads millions of
    /// these, and in bytes they stay in the cache.
    half_fillings: Vec<[u8; PARTITIONS]>,
}

impl Classes {
    pub(super) fn new(partitions: &Partitions) -> Self {
        let (mut walk, row_maps) = (Walk::new(partitions), balanced_maps());
        let mut all = Vec::new();
        let mut half_fillings = vec![[0; PARTITIONS]; PARTITIONS];
        for second in 0..PARTITIONS as Partition {
            for third in 0..PARTITIONS as Partition {
                if walk.has_seen([second, third]) {
                    continue;
                }
                let model = [0, second, third];
                let column_of = from_fn(|at| partitions.column_of(model[at]).map(|column| 3 * at as u8 + column));
                let shapes = walk.class_of([second, third], all.len() as u8);
                let fillings = fillings(&column_of, &row_maps);
                for &[second, third] in &shapes {
                    half_fillings[usize::from(second)][usize::from(third)] = (fillings.len() / 2) as u8;
                }
                all.push(Class { model, column_of, shapes, fillings });
            }
        }
        Self { all, members: walk.members, half_fillings }
    }

    #[inline(always)]
    pub(super) fn member(&self, [second, third]: Shape) -> &Member {
        &self.members[usize::from(second)][usize::from(third)]
    }

    /// Half the number of fillings of each shape whose second box is `second`, by its third.
    #[inline(always)]
    pub(super) fn half_fillings(&self, second: Partition) -> &[u8; PARTITIONS] {
        &self.half_fillings[usize::from(second)]
    }
}

/// Between them, these give every relabelling that keeps the standard partition.
const RELABELLINGS: [Map; 4] = [
    [1, 0, 2, 3, 4, 5, 6, 7, 8],
    [1, 2, 0, 3, 4, 5, 6, 7, 8],
    [3, 4, 5, 0, 1, 2, 6, 7, 8],
    [3, 4, 5, 6, 7, 8, 0, 1, 2],
];

/// A breadth-first walk from a model to all that relabelling and reordering make of it.
struct Walk<'a> {
    partitions: &'a Partitions,
    /// What each of `RELABELLINGS` does to each partition.
    images: [[Partition; PARTITIONS]; 4],
    seen: Vec<[bool; PARTITIONS]>,
    members: &'static mut [[Member; PARTITIONS]],
}

impl<'a> Walk<'a> {
    fn new(partitions: &'a Partitions) -> Self {
        Self {
            partitions,
            images: RELABELLINGS.map(|relabelling| partitions.relabelled(&relabelling)),
            seen: vec![[false; PARTITIONS]; PARTITIONS],
            members: lasting_table(PARTITIONS, [Member::default(); PARTITIONS]),
        }
    }

    fn has_seen(&self, [second, third]: Shape) -> bool {
        self.seen[usize::from(second)][usize::from(third)]
    }

    /// The shapes of a new class, in the order that they are reached.
    fn class_of(&mut self, model: Shape, class: u8) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let itself = Member { class, boxes: [0, 1, 2], from_model: IDENTITY, to_model: IDENTITY };
        self.visit(&mut shapes, model, &itself, &IDENTITY, [0, 1, 2]);
        let mut next = 0;
        while let Some(&shape) = shapes.get(next) {
            next += 1;
            let [second, third] = shape.map(usize::from);
            let member = self.members[second][third];
            for (relabelling, which) in RELABELLINGS.iter().zip(0..) {
                let image = [self.images[which][second], self.images[which][third]];
                self.visit(&mut shapes, image, &member, relabelling, [0, 1, 2]);
            }
            self.visit(&mut shapes, [shape[1], shape[0]], &member, &IDENTITY, [0, 2, 1]);
            // The second box comes first, and so has to be made standard.
            let Partitions { relative, to_standard, .. } = self.partitions;
            let image = [relative[second][0], relative[second][third]];
            self.visit(&mut shapes, image, &member, &to_standard[second], [1, 0, 2]);
        }
        shapes
    }

    /// Records `shape`, if it is new, as `parent` relabelled and with its boxes in this order.
    #[inline]
    fn visit(&mut self, shapes: &mut Vec<Shape>, shape: Shape, parent: &Member, relabelling: &Map, order: [usize; 3]) {
        let [second, third] = shape.map(usize::from);
        if !std::mem::replace(&mut self.seen[second][third], true) {
            let from_model = compose(&parent.from_model, relabelling);
            let boxes = order.map(|at| parent.boxes[at]);
            self.members[second][third] = Member { boxes, from_model, to_model: invert(&from_model), ..*parent };
            shapes.push(shape);
        }
    }
}

/// Every way to give each digit a different row in each box, with the digits 0, 1 and 2 of the first box in order.
fn fillings(column_of: &[Map; 3], row_maps: &[Map]) -> Vec<Filling> {
    let fills_box = |at: usize, row_of: &Map| {
        (0..9).fold(0, |cells, digit| cells | 1 << (3 * row_of[digit] + column_of[at][digit] % 3)) == 0b1_1111_1111
    };
    let seconds: Vec<&Map> = row_maps.iter().filter(|row_of| fills_box(1, row_of)).collect();
    let mut fillings = Vec::new();
    for first in row_maps.iter().filter(|row_of| row_of[..3] == [0, 1, 2] && fills_box(0, row_of)) {
        for second in seconds.iter().filter(|second| (0..9).all(|digit| first[digit] != second[digit])) {
            let third = from_fn(|digit| 3 - first[digit] - second[digit]);
            if fills_box(2, &third) {
                let mut rows = [[0; 9]; 3];
                for (row_of, column_of) in [first, second, &third].into_iter().zip(column_of) {
                    for digit in 0..9 {
                        rows[usize::from(row_of[digit])][usize::from(column_of[digit])] = digit as u8;
                    }
                }
                fillings.push(rows);
            }
        }
    }
    fillings
}
