//! `sudoku_batch._engine`: the library's operations, on NumPy arrays.
//!
//! The Python package checks the arguments, and cuts its input into pieces of `uint8` cells. Each function here takes
//! one piece to the public library. `sudoku_batch/_engine.pyi` has their Python types.

mod answers;
mod arrays;
mod datasets;
mod explaining;
mod files;
mod generating;
mod names;
mod rating;
mod rules;
mod solving;
mod strings;
mod threads;

use pyo3::prelude::*;

// The idle threads are safe from a fork only because the GIL is held whenever they are looked at.
#[pymodule(gil_used = true)]
mod _engine {
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::io::Write;

    #[pymodule_export]
    use crate::{
        answers::{candidates, extract, token_shift, verify},
        arrays::CellError,
        datasets::{Dedup, augment, augment_pairs, canon, minimize, split},
        explaining::{explain, trace},
        files::{Reader, Writer},
        generating::{BoardFamily, GridFamily, PuzzleGenerator},
        rating::{levels, rate, techniques},
        rules::Rules,
        solving::{count, solve, solve_all, solve_string},
        strings::{Style, from_strings, to_strings},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The `sudoku` command. It takes over the process's signals, and returns the exit status.
    #[pyfunction]
    fn run_command(arguments: Vec<OsString>) -> u8 {
        let status = sudoku_batch::run_with_arguments(arguments);
        // A Rust program does this as it ends, and likewise ignores a failure.
        let _ = std::io::stdout().flush();
        status
    }
}
