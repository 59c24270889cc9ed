//! What an output's path leads to.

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

pub(super) fn directory_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
