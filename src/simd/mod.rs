//! Machine words, transposes and the choice of back end. The home of `unsafe`.
#![allow(unsafe_code)]

mod backend;

pub(crate) use backend::Kind;
pub use backend::{Backend, BackendError};
