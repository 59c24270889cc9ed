//! The way from a back end to its word.

use super::{Backend, Kind, Word};

/// Something that can be done with any word.
pub(crate) trait WithWord {
    type Output;
    fn with<W: Word>(self) -> Self::Output;
}

impl Backend {
    /// Runs `task` with this back end's word. The vector words are private, so this is the only way to them.
    pub(crate) fn with_word<T: WithWord>(self, task: T) -> T::Output {
        match self.kind() {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => task.with::<super::vectors::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Vl => task.with::<super::vectors::Avx512Vl>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => task.with::<super::vectors::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => task.with::<super::vectors::Sse2>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => task.with::<super::vectors::Neon>(),
            Kind::Portable => task.with::<u64>(),
        }
    }
}
