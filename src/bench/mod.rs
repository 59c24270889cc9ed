//! What `sudoku bench` measures, and how. All of it runs in memory: no reading, parsing or writing is timed.

mod grids;
mod machine;
mod measure;
mod sample;
mod workload;

pub(crate) use machine::cpu_name;
pub(crate) use measure::{Measurement, REPEATS, measure};
pub(crate) use sample::Sample;
pub(crate) use workload::{BUILT_IN, Workload};
