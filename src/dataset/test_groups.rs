//! Choosing whole groups of records for a test set, by their lots.

use super::error::DatasetError;
use std::collections::BTreeMap;

/// So many more groups are kept than a test set of single records would need, for where some don't fit.
const SPARE_GROUPS: u64 = 1024;
/// How many of the first groups may be passed over, where the others then come nearer to the size.
const RESTARTS: usize = 64;

/// Counts the records of the groups with the smallest lots. The order in which they are entered doesn't matter.
///
/// A group that has been pushed out can never come back, so those that are left have been counted in full.
pub(crate) struct Draw {
    wanted: u64,
    sizes: BTreeMap<u64, u64>,
    records: u64,
}

/// The groups of a test set.
pub(crate) struct TestGroups {
    /// Ascending.
    lots: Vec<u64>,
    records: u64,
}

impl TestGroups {
    pub(crate) fn contains(&self, lot: u64) -> bool {
        self.lots.last().is_some_and(|&last| lot <= last) && self.lots.binary_search(&lot).is_ok()
    }
}

impl Draw {
    /// For a test set of about `wanted` records.
    pub(super) fn new(wanted: u64) -> Self {
        Self { wanted, sizes: BTreeMap::new(), records: 0 }
    }

    /// Enters a record of the group with this lot.
    pub(crate) fn enter(&mut self, lot: u64) {
        self.records += 1;
        let is_full = self.sizes.len() as u64 >= self.wanted.saturating_add(SPARE_GROUPS);
        if is_full && !self.sizes.contains_key(&lot) {
            if self.sizes.last_key_value().is_some_and(|(&last, _)| lot > last) {
                return;
            }
            self.sizes.pop_last();
        }
        *self.sizes.entry(lot).or_default() += 1;
    }

    /// The groups for the test set. Their size may be off by a fifth of the smaller set.
    pub(crate) fn choose(self) -> Result<TestGroups, DatasetError> {
        let Self { wanted, records, .. } = self;
        if wanted >= records {
            return Err(DatasetError::TooFewRecords { wanted, records });
        }
        let slack = wanted.min(records - wanted) / 5;
        let mut nearest = 0u64;
        for passed_over in 0..self.sizes.len().min(RESTARTS) {
            let groups = self.fill(passed_over);
            if groups.records.abs_diff(wanted) <= slack && groups.records > 0 {
                return Ok(groups);
            }
            if groups.records.abs_diff(wanted) < nearest.abs_diff(wanted) {
                nearest = groups.records;
            }
        }
        Err(DatasetError::TooFewGroups { wanted, nearest })
    }

    /// Takes each group that still fits, by their lots, and then the smallest other one if that comes nearer.
    fn fill(&self, passed_over: usize) -> TestGroups {
        let (mut lots, mut room, mut smallest_other) = (Vec::new(), self.wanted, (u64::MAX, 0));
        for (&lot, &size) in self.sizes.iter().skip(passed_over) {
            if size <= room {
                lots.push(lot);
                room -= size;
            } else {
                smallest_other = smallest_other.min((size, lot));
            }
        }
        let (mut records, (size, lot)) = (self.wanted - room, smallest_other);
        if size - room < room {
            lots.insert(lots.partition_point(|&earlier| earlier < lot), lot);
            records += size;
        }
        TestGroups { lots, records }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// The size of the test set, where the groups have these sizes in the order of their lots.
    fn chosen(sizes: &[u64], wanted: u64) -> Result<u64, DatasetError> {
        let mut lots: Vec<u64> = (0..).zip(sizes).flat_map(|(lot, &size)| (0..size).map(move |_| lot)).collect();
        Random::keyed(&[wanted]).shuffle(&mut lots);
        let mut groups = Draw::new(wanted);
        lots.iter().for_each(|&lot| groups.enter(lot));
        assert!(groups.sizes.len() as u64 <= wanted + SPARE_GROUPS);
        let groups = groups.choose()?;
        assert_eq!(lots.iter().filter(|&&lot| groups.contains(lot)).count() as u64, groups.records);
        Ok(groups.records)
    }

    #[test]
    fn the_size_is_met_as_nearly_as_whole_groups_allow() {
        assert_eq!(chosen(&[1; 5000], 77), Ok(77));
        assert_eq!(chosen(&[7; 5000], 150), Ok(147));
        assert_eq!(chosen(&[7; 5000], 152), Ok(154));
        assert_eq!(chosen(&[900, 2, 500, 3, 5, 4], 10), Ok(10));
        assert_eq!(chosen(&[3, 10, 10, 10], 10), Ok(10));
    }

    #[test]
    fn a_size_that_is_far_off_or_leaves_nothing_is_refused() {
        assert_eq!(chosen(&[1000], 100), Err(DatasetError::TooFewGroups { wanted: 100, nearest: 0 }));
        assert_eq!(chosen(&[1000], 950), Err(DatasetError::TooFewGroups { wanted: 950, nearest: 1000 }));
        assert_eq!(chosen(&[130, 130, 130], 100), Err(DatasetError::TooFewGroups { wanted: 100, nearest: 130 }));
        assert_eq!(chosen(&[1; 10], 10), Err(DatasetError::TooFewRecords { wanted: 10, records: 10 }));
        assert_eq!(chosen(&[], 10), Err(DatasetError::TooFewRecords { wanted: 10, records: 0 }));
    }
}
