//! The temporary file that an output is written to, and how it takes its place once it is whole.

use super::destination::directory_of;
use super::{access, system};
use crate::formats::compress::Compression;
use crate::formats::error::{Error, ErrorKind};
use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tempfile::TempPath;

/// A file in the directory of the one that it is to become. Dropping it removes it.
pub(super) struct Temporary {
    /// The output's path, as the user gave it.
    given: PathBuf,
    /// The same, with its links followed.
    target: PathBuf,
    path: TempPath,
}

impl Temporary {
    /// `old` is what `target` is now. `announce` is told the temporary name before the file is made.
    pub(super) fn create(
        given: &Path,
        target: PathBuf,
        old: Option<&Metadata>,
        announce: fn(&Path),
    ) -> Result<(File, Self), Error> {
        let fail = |what, error| Error::from(error).in_file(format_args!("{}{what}", given.display()));
        if old.is_some() {
            // A rename would get past the file's own write protection.
            OpenOptions::new().write(true).open(&target).map_err(|error| fail("", error))?;
        }
        // It is made here, not by `tempfile`, so that the umask decides the mode of a new file.
        let create = |path: &Path| {
            announce(path);
            access::create(path, old.is_some())
        };
        let made = tempfile::Builder::new().prefix(".sudoku-").suffix(".tmp").make_in(directory_of(&target), create);
        let (file, path) = made.map_err(|error| fail(": can't create a file in its directory", error))?.into_parts();
        if let Some(old) = old {
            access::inherit(&file, &target, old).map_err(|error| fail(": can't keep its access list", error))?;
        }
        Ok((file, Self { given: given.into(), target, path }))
    }

    /// Closes the file. One that will replace another goes to the disk first, or a power cut could lose both.
    pub(super) fn close(&self, file: File) -> io::Result<()> {
        if self.target.exists() {
            match file.sync_all() {
                // Some file systems can't be asked to.
                Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {}
                result => result?,
            }
        }
        system::check_writes(&file)
    }

    /// Renames it to `NAME.partial.ENDING`, or to `NAME.partial-2.ENDING` and so on if that is taken: the file there
    /// is earlier work, and may even be this run's input. Returns where it now is.
    pub(super) fn keep_as_partial(mut self) -> PathBuf {
        self.path.disable_cleanup(true);
        for number in 1.. {
            let partial = self.target.with_file_name(partial_name(&self.given, number));
            match self.path.persist_noclobber(&partial) {
                Ok(()) => return partial,
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => self.path = failure.path,
                Err(failure) => return failure.path.to_path_buf(),
            }
        }
        unreachable!("some name is free")
    }
}

pub(super) fn partial_name(path: &Path, number: u64) -> OsString {
    let (mut stem, mut endings) = (Path::new(path.file_name().unwrap_or_default()), Vec::new());
    for _ in 0..1 + usize::from(Compression::of(path).is_some()) {
        endings.extend(stem.extension());
        stem = Path::new(stem.file_stem().unwrap_or_default());
    }
    let mut name = stem.as_os_str().to_owned();
    name.push(if number == 1 { ".partial".into() } else { format!(".partial-{number}") });
    for ending in endings.into_iter().rev() {
        name.push(".");
        name.push(ending);
    }
    name
}

/// Renames all of these closed files to their targets, or none. After a failure they are kept, and the error names them.
pub(super) fn put_in_place(mut files: Vec<Temporary>) -> Result<(), Error> {
    files.iter_mut().for_each(|file| file.path.disable_cleanup(true));
    // Where there are several, all the old files move aside first. They can then be put back, and not even a crash
    // leaves a new file beside an old one.
    let replacing = files.iter().filter(|file| files.len() > 1 && file.target.is_file());
    let mut renames: Vec<_> = replacing.map(|it| (it, it.target.clone(), it.path.with_extension("old"))).collect();
    let old_files = renames.len();
    renames.extend(files.iter().map(|file| (file, file.path.to_path_buf(), file.target.clone())));

    for (done, (file, from, to)) in renames.iter().enumerate() {
        let Err(error) = fs::rename(from, to) else { continue };
        let mut cause = Error::from(error).to_string();
        for (_, from, to) in renames[..done].iter().rev() {
            if fs::rename(to, from).is_err() {
                cause += &format!("; {} could not be renamed back to {}", to.display(), from.display());
            }
        }
        for Temporary { given, path, .. } in files.iter().filter(|file| file.path.exists()) {
            cause += &format!("; the finished output for {} is kept as {}", given.display(), path.display());
        }
        return Err(Error::new(ErrorKind::Io, cause).in_file(file.given.display()));
    }
    for (_, _, old) in &renames[..old_files] {
        // The outputs are in place, whether or not this works.
        let _ = fs::remove_file(old);
    }
    Ok(())
}

/// Outputs that appear together or not at all. Each [joins](super::Destination::join) it, and is then finished as
/// usual. Dropping it without [`Together::commit`] leaves all the old files as they were.
#[derive(Clone, Default)]
pub(crate) struct Together(Arc<Mutex<Members>>);

#[derive(Default)]
struct Members {
    identities: Vec<Identity>,
    finished: Vec<Temporary>,
}

/// What tells one output from another, under whatever names.
pub(super) struct Identity {
    pub(super) name: String,
    /// For a regular file, its full path without links.
    pub(super) path: Option<PathBuf>,
    /// If it exists.
    pub(super) metadata: Option<Metadata>,
}

impl Identity {
    pub(super) fn of_temporary(temporary: &Temporary) -> io::Result<Self> {
        let Temporary { given, target, .. } = temporary;
        let path = directory_of(target).canonicalize()?.join(target.file_name().unwrap_or_default());
        Ok(Self { name: given.display().to_string(), path: Some(path), metadata: target.metadata().ok() })
    }

    fn is_same_as(&self, other: &Self) -> bool {
        let (path, other_path) = (self.path.as_deref(), other.path.as_deref());
        match (&self.metadata, &other.metadata) {
            (Some(metadata), Some(others)) if system::is_same_file((path, metadata), (other_path, others)) => true,
            _ => self.name == other.name || path.is_some() && path == other_path,
        }
    }
}

impl Together {
    pub(super) fn admit(&self, new: Identity) -> Result<(), Error> {
        let identities = &mut self.members().identities;
        if let Some(old) = identities.iter().find(|old| old.is_same_as(&new)) {
            let cause = format_args!("{} and {} are one file: give each output its own", old.name, new.name);
            return Err(Error::new(ErrorKind::Request, cause));
        }
        identities.push(new);
        Ok(())
    }

    pub(super) fn hold(&self, finished: Temporary) {
        self.members().finished.push(finished);
    }

    /// Puts all the finished outputs in their places.
    pub(crate) fn commit(self) -> Result<(), Error> {
        put_in_place(std::mem::take(&mut self.members().finished))
    }

    fn members(&self) -> MutexGuard<'_, Members> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::output::{Destination, Output};

    #[test]
    fn partial_goes_before_the_ending() {
        for (path, number, name) in [
            ("dir/a.csv", 1, "a.partial.csv"),
            ("se9.5.jsonl.zst", 1, "se9.5.partial.jsonl.zst"),
            ("a.gz", 2, "a.partial-2.gz"),
            (".hidden", 1, ".hidden.partial"),
        ] {
            assert_eq!(partial_name(Path::new(path), number), name);
        }
    }

    #[test]
    fn outputs_appear_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
        let write_both = || {
            let together = Together::default();
            for path in [&first, &second] {
                let mut destination = Destination::open(path, &[], |_| {}).unwrap();
                destination.join(&together).unwrap();
                Output::put(destination, None, b"new").unwrap();
            }
            together
        };
        let contents = || {
            let paths = fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
            let mut contents: Vec<_> = paths.filter_map(|path| fs::read_to_string(path).ok()).collect();
            contents.sort();
            contents
        };
        fs::write(&first, "old").unwrap();
        drop(write_both());
        assert_eq!(contents(), ["old"]);

        write_both().commit().unwrap();
        assert!(contents() == ["new", "new"] && first.exists() && second.exists());

        fs::write(&first, "old").unwrap();
        fs::remove_file(&second).unwrap();
        let together = write_both();
        fs::create_dir(&second).unwrap();
        assert_eq!(together.commit().unwrap_err().to_string().matches("is kept as").count(), 2);
        assert!(contents() == ["new", "new", "old"] && fs::read(&first).unwrap() == b"old");
    }

    #[test]
    fn one_file_cannot_be_two_outputs() {
        let (folder, together) = (tempfile::tempdir().unwrap(), Together::default());
        fs::create_dir(folder.path().join("sub")).unwrap();
        let join = |name| Destination::open(&folder.path().join(name), &[], |_| {}).unwrap().join(&together).is_ok();
        assert_eq!(["a", "b", "sub/../a"].map(join), [true, true, false]);
    }
}
