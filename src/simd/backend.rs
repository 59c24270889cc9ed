//! Which instruction set to use, decided at run time.

#[cfg(target_arch = "x86_64")]
use super::x86;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// An instruction set that this CPU is known to have. Every back end gives the same results.
///
/// ```
/// use sudoku_batch::Backend;
///
/// let portable: Backend = "portable".parse()?;
/// assert!(Backend::available().any(|backend| backend == portable));
/// assert_eq!("auto".parse::<Backend>()?, Backend::default());
/// # Ok::<(), sudoku_batch::BackendError>(())
/// ```
// The `unsafe` in this folder relies on the field being private: a value proves that its features were detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Backend(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    /// F, BW, DQ and VL, and all that `Avx2` has.
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// The same features, on words of 256 bits.
    #[cfg(target_arch = "x86_64")]
    Avx512Vl,
    /// With BMI1, BMI2, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Sse2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    Neon,
    Portable,
}

impl Backend {
    /// Plain 64-bit integers, on any CPU.
    pub const PORTABLE: Self = Self(Kind::Portable);

    /// The back ends that this CPU can run. The first is the default.
    pub fn available() -> impl Iterator<Item = Self> {
        let kinds = [
            #[cfg(target_arch = "x86_64")]
            x86::avx512_is_wide().map(|is_wide| if is_wide { Kind::Avx512 } else { Kind::Avx512Vl }),
            #[cfg(target_arch = "x86_64")]
            x86::avx512_is_wide().map(|is_wide| if is_wide { Kind::Avx512Vl } else { Kind::Avx512 }),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(Kind::Avx2),
            #[cfg(target_arch = "x86_64")]
            Some(Kind::Sse2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Some(Kind::Neon),
            Some(Kind::Portable),
        ];
        kinds.into_iter().flatten().map(Self)
    }

    /// The name that [`str::parse`] and `--backend` take.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Vl => "avx512vl",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Kind::Sse2 => "sse2",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            Kind::Neon => "neon",
            Kind::Portable => "portable",
        }
    }

    /// The same instructions on the narrowest word that has `lanes`, which takes less of the cache.
    pub(crate) fn fitted_to(self, lanes: usize) -> Self {
        match (self.0, lanes) {
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, ..=256) => Self(Kind::Avx512Vl),
            _ => self,
        }
    }

    pub(crate) fn kind(self) -> Kind {
        self.0
    }
}

/// The back end that should be fastest on this CPU.
impl Default for Backend {
    #[inline]
    fn default() -> Self {
        // Asking again would show in the time of one quick puzzle.
        static FASTEST: LazyLock<Backend> = LazyLock::new(|| Backend::available().next().unwrap_or(Backend::PORTABLE));
        *FASTEST
    }
}

/// Takes `auto`, or the name of an available back end.
impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::available()
            .find(|backend| name == "auto" || name == backend.name())
            .ok_or_else(|| BackendError { name: name.to_owned() })
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no back end, or one that can't run here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackendError {
    name: String,
}

impl fmt::Display for BackendError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            name @ ("avx512" | "avx512vl" | "avx2" | "sse2" | "neon") => write!(f, "this CPU can't run {name}")?,
            name => write!(f, "no back end is called {name:?}")?,
        }
        write!(f, "; choose from auto")?;
        Backend::available().try_for_each(|backend| write!(f, ", {backend}"))
    }
}

impl std::error::Error for BackendError {}
