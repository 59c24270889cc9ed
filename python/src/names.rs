//! The values of options that go by a name.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::fmt::Display;
use std::str::FromStr;

/// What `name` stands for as a value of `option`.
pub fn named<T: FromStr<Err: Display>>(option: &str, name: &str) -> PyResult<T> {
    name.parse().map_err(|cause| PyValueError::new_err(format!("{option}={name:?}: {cause}")))
}
