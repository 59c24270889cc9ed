//! From blocks to a file.

mod access;
mod destination;
mod frame;
mod system;
mod temporary;

pub(crate) use destination::{Destination, Watch};
pub(crate) use frame::{Beginning, Output};
pub(crate) use temporary::Together;
