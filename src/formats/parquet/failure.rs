//! The `parquet` crate's errors and panics, as our errors.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::{fmt, io};

use parquet::errors::ParquetError;

use crate::formats::error::{Error, ErrorKind};

pub(super) fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Damaged, format!("this Parquet file is damaged ({cause}): fetch or write it again"))
}

pub(super) fn unsupported(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, cause)
}

/// What the crate's error means to someone who reads a file.
fn of_reading(error: ParquetError) -> Error {
    match error {
        ParquetError::External(cause) => match cause.downcast::<Error>().map_err(|it| it.downcast::<io::Error>()) {
            Ok(ours) => *ours,
            Err(Ok(system)) if system.raw_os_error().is_some() => (*system).into(),
            Err(Ok(cause)) => damaged(cause),
            Err(Err(cause)) => damaged(cause),
        },
        ParquetError::General(cause) | ParquetError::EOF(cause) | ParquetError::NYI(cause) => damaged(cause),
        other => damaged(other),
    }
}

/// The crate refuses to write only what is past the format's limits.
pub(super) fn of_writing(error: ParquetError) -> Error {
    unsupported(format!("can't be written as Parquet: {error}"))
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Lets the crate read from a file. It panics on some kinds of damage, which is then reported like the other kinds.
///
/// So that such a panic prints nothing, the first call wraps the process's panic hook. All other panics still reach it.
pub(super) fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, Error> {
    static WRAP_HOOK: Once = Once::new();
    WRAP_HOOK.call_once(|| {
        let hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_GUARDED.get() {
                hook(info);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    outcome.map_err(|_| damaged("its data contradicts its headers"))?.map_err(of_reading)
}
