//! What an output's path leads to.

use super::system;
use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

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
