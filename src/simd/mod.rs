//! Machine words, transposes and the choice of back end. The home of `unsafe`.
#![allow(unsafe_code)]

mod autovec;
mod backend;
mod cache;
mod dispatch;
mod enter;
mod nine;
mod quad;
mod quads;
mod relabel;
mod scan;
mod sixteen;

#[allow(clippy::needless_range_loop)]
mod transpose;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
mod vectors;
mod word;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use backend::Kind;
pub use backend::{Backend, BackendError};

pub(crate) use cache::{lasting_table, prefetch};
pub(crate) use dispatch::WithWord;
pub(crate) use enter::{Features, define_entry, enter, enter_on};
pub(crate) use nine::{Nine, NineTask};
pub(crate) use quad::Quad;
pub(crate) use quads::Quads;
pub(crate) use scan::first_of;
pub(crate) use sixteen::{Plain, Sixteen, SixteenTask};
pub(crate) use transpose::{transpose_bits, transpose_squares};
pub(crate) use word::Word;
