//! Where the output goes. A file is replaced only by a run that finished.

use super::{Compression, Error, system};
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, IoSlice, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempPath;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

/// An open output. Dropping it without [`Sink::commit`] leaves the old file as it was.
pub(crate) struct Sink {
    stream: Stream,
    compression: Option<Compression>,
    /// The temporary sibling, and the path that it is to take.
    pending: Option<(TempPath, PathBuf)>,
}

/// The writer's end of a [`Sink`].
#[derive(Clone)]
pub(super) struct Stream {
    file: Arc<File>,
    name: String,
}

impl Sink {
    /// Opens `path`, or standard output for `None`. It refuses to be one of `inputs`, where `-` is standard input.
    pub(crate) fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Self, Error> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard output".into(), |path| path.display().to_string());
        let fail = |error: io::Error| Error::io(&name, &error);
        let compression = path.and_then(Compression::of);

        let (file, pending) = match path.map_or(Ok(Target::StandardOutput), Target::of).map_err(fail)? {
            Target::StandardOutput => (system::standard_output().map_err(fail)?, None),
            Target::Direct(path) => (OpenOptions::new().append(true).open(path).map_err(fail)?, None),
            Target::File(path, old) => {
                if let Some(old) = &old {
                    refuse_inputs(&name, (Some(&path), old), inputs)?;
                    // A rename would get past the file's own write protection.
                    OpenOptions::new().write(true).open(&path).map_err(fail)?;
                }
                let (file, sibling) = create_sibling(&path, old.as_ref())
                    .map_err(|error| Error::io(format_args!("{name}: can't create a file in its directory"), &error))?;
                (file, Some((sibling, path)))
            }
        };
        if pending.is_none() {
            if let Ok(metadata) = file.metadata() {
                refuse_inputs(&name, (path, &metadata), inputs)?;
            }
            system::widen_pipe(&file);
        }
        Ok(Self { stream: Stream { file: Arc::new(file), name }, compression, pending })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.stream.file.is_terminal()
    }

    pub(super) fn compression(&self) -> Option<Compression> {
        self.compression
    }

    pub(super) fn stream(&self) -> Stream {
        self.stream.clone()
    }

    pub(super) fn reader_has_left(&self) -> bool {
        self.pending.is_none() && system::reader_has_left(&self.stream.file)
    }

    /// Writes a short text, such as a report, outside any run.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        let Some(compression) = self.compression else { return self.stream.write(&[], bytes) };
        self.stream.write(&[], &compression.pack_once(bytes)?)
    }

    /// Puts the finished output in its place.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let Stream { file, name } = self.stream;
        system::check_writes(&file).map_err(|error| Error::io(&name, &error))?;
        drop(file);
        let Some((sibling, path)) = self.pending else { return Ok(()) };
        sibling.persist(path).map_err(|failure| Error::io(name, &failure.error))
    }
}

impl Stream {
    /// Writes `first` and then `second`, in one call where the system allows.
    pub(super) fn write(&self, first: &[u8], second: &[u8]) -> Result<(), Error> {
        let mut slices = &mut [IoSlice::new(first), IoSlice::new(second)][..];
        IoSlice::advance_slices(&mut slices, 0);
        while !slices.is_empty() {
            match (&*self.file).write_vectored(slices) {
                Ok(0) => return Err(Error::io(&self.name, &io::ErrorKind::WriteZero.into())),
                Ok(written) => IoSlice::advance_slices(&mut slices, written),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => system::wait_until_writable(&self.file),
                Err(error) => return Err(Error::io(&self.name, &error)),
            }
        }
        Ok(())
    }
}

/// What an output path leads to.
enum Target {
    StandardOutput,
    /// A FIFO, a device, or a descriptor that the shell opened.
    Direct(PathBuf),
    /// A regular file, with its metadata if it exists.
    File(PathBuf, Option<Metadata>),
}

impl Target {
    /// Follows links one at a time, since the last may dangle and any may be the name of a descriptor.
    fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            if ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name)) {
                return Ok(Self::StandardOutput);
            }
            if path.starts_with("/dev/fd")
                || path.starts_with("/proc") && path.parent().is_some_and(|p| p.ends_with("fd"))
            {
                return Ok(Self::Direct(path));
            }
            let names_directory = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
            match fs::symlink_metadata(&path) {
                Ok(metadata) if metadata.is_symlink() => path = directory_of(&path).join(fs::read_link(&path)?),
                Ok(metadata) if metadata.is_file() => return Ok(Self::File(path, Some(metadata))),
                Ok(_) => return Ok(Self::Direct(path)),
                Err(error) if error.kind() == io::ErrorKind::NotFound && !names_directory => {
                    return Ok(Self::File(path, None));
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn create_sibling(path: &Path, old: Option<&Metadata>) -> io::Result<(File, TempPath)> {
    // Made here, not by `tempfile`, so that the umask decides its mode and no signal finds it unannounced.
    let create = |sibling: &Path| {
        system::remove_on_signal(sibling);
        File::create_new(sibling)
    };
    let (file, sibling) =
        tempfile::Builder::new().prefix(".sudoku-").suffix(".tmp").make_in(directory_of(path), create)?.into_parts();
    if let Some(old) = old {
        // Some file systems have no permissions to set, and a plain write works there.
        let _ = system::inherit(&file, old);
    }
    Ok((file, sibling))
}

fn refuse_inputs(name: &str, output: (Option<&Path>, &Metadata), inputs: &[PathBuf]) -> Result<(), Error> {
    let is_output = |input: &PathBuf| {
        let input = Some(input.as_path()).filter(|path| *path != Path::new("-"));
        system::input_metadata(input).is_ok_and(|metadata| system::is_same_file((input, &metadata), output))
    };
    if output.1.is_file() && inputs.iter().any(is_output) {
        return Err(Error::new(format_args!("{name} is also an input; name another output with -o")));
    }
    Ok(())
}
