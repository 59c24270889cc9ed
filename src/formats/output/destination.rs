//! Where the bytes go. A file is replaced only by an output that is whole.

use super::system;
use super::temporary::{Identity, Temporary, Together, partial_name, put_in_place};
use crate::formats::error::{Error, ErrorKind};
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, IoSlice, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// An open file or stream. Dropping it without [`Destination::commit`] leaves the old file as it was.
pub(crate) struct Destination<'a> {
    name: String,
    end: End<'a>,
    together: Option<Together>,
}

enum End<'a> {
    Temporary(File, Temporary),
    /// Standard output, a FIFO or a device.
    Direct(Arc<File>),
    Callers(Box<dyn Write + Send + 'a>),
}

/// Lets another thread see that nobody reads an output any more, even while nothing is being written.
pub(crate) struct Watch(Option<Arc<File>>);

impl Watch {
    pub(crate) fn reader_has_left(&self) -> bool {
        self.0.as_deref().is_some_and(system::reader_has_left)
    }
}

impl<'a> Destination<'a> {
    /// Opens `path`, where `-` is standard output. It refuses to be one of `inputs`, where `-` is standard input.
    /// `announce` is told the name of a temporary file before that is made.
    pub(crate) fn open(path: &Path, inputs: &[PathBuf], announce: fn(&Path)) -> Result<Self, Error> {
        let is_standard = path == Path::new("-");
        let name = if is_standard { "standard output".into() } else { path.display().to_string() };
        let fail = |error: io::Error| Error::from(error).in_file(&name);
        let target = if is_standard { Target::StandardOutput } else { Target::of(path).map_err(fail)? };
        let direct = |file: io::Result<File>| {
            let file = file.map_err(fail)?;
            if let Ok(metadata) = file.metadata() {
                refuse_inputs(&name, (Some(path).filter(|_| !is_standard), &metadata), inputs)?;
            }
            system::widen_pipe(&file);
            Ok::<_, Error>(End::Direct(Arc::new(file)))
        };
        let end = match target {
            Target::StandardOutput => direct(system::standard_output())?,
            Target::Direct(path) => direct(OpenOptions::new().append(true).open(path))?,
            Target::File(target, old) => {
                if let Some(old) = &old {
                    refuse_inputs(&name, (Some(&target), old), inputs)?;
                }
                let (file, temporary) = Temporary::create(path, target, old.as_ref(), announce)?;
                End::Temporary(file, temporary)
            }
        };
        Ok(Self { name, end, together: None })
    }

    /// Refuses a `path` that is one of `inputs`, as [`Destination::open`] would, without making anything.
    pub(crate) fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> Result<(), Error> {
        match (!inputs.is_empty()).then(|| path.metadata()) {
            Some(Ok(metadata)) => refuse_inputs(&path.display().to_string(), (Some(path), &metadata), inputs),
            _ => Ok(()),
        }
    }

    /// Where the first run that ended early kept what it had written for `path`.
    pub(crate) fn partial_path(path: &Path) -> PathBuf {
        path.with_file_name(partial_name(path, 1))
    }

    /// A stream of the library's caller.
    pub(crate) fn from_writer(writer: impl Write + Send + 'a) -> Self {
        Self { name: "the output".into(), end: End::Callers(Box::new(writer)), together: None }
    }

    /// Has a file wait for [`Together::commit`] once it is finished. It refuses to be one of the others.
    pub(crate) fn join(&mut self, together: &Together) -> Result<(), Error> {
        let stream = |metadata| Identity { name: self.name.clone(), path: None, metadata };
        together.admit(match &self.end {
            End::Temporary(_, temporary) => Identity::of_temporary(temporary).map_err(|error| self.failure(error))?,
            End::Direct(file) => stream(file.metadata().ok()),
            End::Callers(_) => stream(None),
        })?;
        self.together = Some(together.clone());
        Ok(())
    }

    /// Whether it is a file that gets its name only at the end, so that a failed run would lose what was written.
    pub(crate) fn is_temporary(&self) -> bool {
        matches!(self.end, End::Temporary(..))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(&self.end, End::Direct(file) if file.is_terminal())
    }

    pub(crate) fn watch(&self) -> Watch {
        Watch(if let End::Direct(file) = &self.end { Some(Arc::clone(file)) } else { None })
    }

    /// Writes `first` and then `second`, in one call where the system allows.
    pub(super) fn write_both(&mut self, first: &[u8], second: &[u8]) -> Result<(), Error> {
        let mut slices = &mut [IoSlice::new(first), IoSlice::new(second)][..];
        IoSlice::advance_slices(&mut slices, 0);
        while !slices.is_empty() {
            match self.write_vectored(slices) {
                Ok(0) => return Err(self.failure(io::ErrorKind::WriteZero.into())),
                Ok(written) => IoSlice::advance_slices(&mut slices, written),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(self.failure(error)),
            }
        }
        Ok(())
    }

    /// Puts the finished output in its place, unless it waits for others.
    pub(crate) fn commit(self) -> Result<(), Error> {
        let together = self.together.clone();
        match (self.close()?, together) {
            (Some(temporary), Some(together)) => together.hold(temporary),
            (Some(temporary), None) => put_in_place(vec![temporary])?,
            (None, _) => {}
        }
        Ok(())
    }

    /// Keeps a file beside the one that it was to replace, and says where. A stream has its bytes already.
    pub(super) fn keep_as_partial(self) -> Result<Option<PathBuf>, Error> {
        Ok(self.close()?.map(Temporary::keep_as_partial))
    }

    fn close(self) -> Result<Option<Temporary>, Error> {
        let result = match self.end {
            End::Temporary(file, temporary) => temporary.close(file).map(|()| Some(temporary)),
            End::Direct(file) => system::check_writes(&file).map(|()| None),
            End::Callers(mut writer) => writer.flush().map(|()| None),
        };
        result.map_err(|error| Error::from(error).in_file(self.name))
    }

    fn failure(&self, error: io::Error) -> Error {
        Error::from(error).in_file(&self.name)
    }
}

impl Write for Destination<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_vectored(&[IoSlice::new(bytes)])
    }

    fn write_vectored(&mut self, slices: &[IoSlice<'_>]) -> io::Result<usize> {
        match &mut self.end {
            End::Temporary(file, ..) => file.write_vectored(slices),
            End::Callers(writer) => writer.write_vectored(slices),
            End::Direct(file) => loop {
                match (&**file).write_vectored(slices) {
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => system::wait_until_writable(file),
                    result => return result,
                }
            },
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let End::Callers(writer) = &mut self.end { writer.flush() } else { Ok(()) }
    }
}

/// It fails on a pipe, and on a file that is being appended to, where a write would ignore it.
impl Seek for Destination<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        match &mut self.end {
            End::Temporary(file, ..) => file.seek(position),
            End::Direct(file) if system::writes_where_it_seeks(file) => (&**file).seek(position),
            _ => Err(io::ErrorKind::NotSeekable.into()),
        }
    }
}

fn refuse_inputs(name: &str, output: (Option<&Path>, &Metadata), inputs: &[PathBuf]) -> Result<(), Error> {
    let is_output = |input: &PathBuf| {
        let input = Some(input.as_path()).filter(|path| *path != Path::new("-"));
        system::input_metadata(input).is_ok_and(|metadata| system::is_same_file((input, &metadata), output))
    };
    if output.1.is_file() && inputs.iter().any(is_output) {
        let cause = format_args!("{name} is also an input: name another output");
        return Err(Error::new(ErrorKind::Request, cause));
    }
    Ok(())
}

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Target {
    StandardOutput,
    /// A FIFO, a device, or a descriptor that the shell opened.
    Direct(PathBuf),
    /// A regular file, with its metadata if it exists.
    File(PathBuf, Option<Metadata>),
}

impl Target {
    /// Follows links one at a time, since the last may dangle and any may be the name of a descriptor.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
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
                Ok(metadata) if metadata.is_symlink() => path = follow(&path, &metadata)?,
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

/// Where a link leads, if the system would follow it. Linux's `protected_symlinks` is one reason why it may not: a link
/// that another user has put in `/tmp` must not send our output to one of our own files.
fn follow(link: &Path, metadata: &Metadata) -> io::Result<PathBuf> {
    let target = directory_of(link).join(fs::read_link(link)?);
    match fs::metadata(link) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        // The link's owner could have taken it away just while the system was asked.
        _ if !system::is_unchanged(metadata, &fs::symlink_metadata(link)?) => {
            Err(io::Error::other("the symbolic link changed while it was followed"))
        }
        _ => Ok(target),
    }
}

pub(super) fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
