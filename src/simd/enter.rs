//! Running code with a word's CPU features, in a function whose name shows in a profile.

/// What a word needs beyond the target's baseline.
pub(crate) enum Features {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Baseline,
}

/// Defines the function `$name::<W, _, _>(state, work)`, which is [`Word::enter`](super::Word::enter) under that name.
macro_rules! define_entry {
    ($name:ident) => {
        // `inline(never)` goes here, since rustc ignores it on a `target_feature` function.
        #[inline(never)]
        #[allow(unsafe_code)]
        fn $name<W: $crate::simd::Word, S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
            #[cfg(target_arch = "x86_64")]
            {
                #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx512<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
                    work(state)
                }
                #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
                fn avx2<S, R>(state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
                    work(state)
                }
                // The conditions are constants, so that only one copy of `work` is compiled for each word.
                if const { matches!(W::FEATURES, $crate::simd::Features::Avx512) } {
                    // SAFETY: a word can be named only once its features were detected; see `vectors`.
                    return unsafe { avx512(state, work) };
                }
                if const { matches!(W::FEATURES, $crate::simd::Features::Avx2) } {
                    // SAFETY: as above.
                    return unsafe { avx2(state, work) };
                }
            }
            work(state)
        }
    };
}
pub(crate) use define_entry;

/// Calls a method in a function of its own with the features of the word `W`. That function keeps its registers to
/// itself, and has the method's name.
macro_rules! enter {
    ($state:expr, $method:ident $(::<$flag:tt>)? ($($argument:ident),*)) => {{
        $crate::simd::define_entry!($method);
        $method::<W, _, _>($state, #[inline(always)] move |state| state.$method $(::<$flag>)? ($($argument),*))
    }};
}
pub(crate) use enter;

/// [`enter`] for code that wants a back end's features, but not its word.
macro_rules! enter_on {
    ($backend:expr, $state:expr, $method:ident($($argument:ident),*)) => {{
        use $crate::simd::{Backend, WithWord, Word};
        $crate::simd::define_entry!($method);
        struct Task<'a, S, F>(&'a mut S, F);
        impl<S, R, F: FnOnce(&mut S) -> R> WithWord for Task<'_, S, F> {
            type Output = R;
            #[inline(always)]
            fn with<W: Word>(self) -> R {
                $method::<W, S, R>(self.0, self.1)
            }
        }
        #[inline(always)]
        fn dispatch<S, R>(backend: Backend, state: &mut S, work: impl FnOnce(&mut S) -> R) -> R {
            backend.with_word(Task(state, work))
        }
        dispatch($backend, $state, #[inline(always)] move |state| state.$method($($argument),*))
    }};
}
pub(crate) use enter_on;
