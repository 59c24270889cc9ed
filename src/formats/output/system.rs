//! The calls to the operating system that writing needs, each with a fallback where the system is not Unix.
#![allow(unsafe_code)]

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use std::ffi::c_int;
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::{AsFd, AsRawFd, IntoRawFd};
    use std::os::unix::fs::MetadataExt;
    use std::path::Path;

    /// Standard output without the standard library's line buffer.
    pub(crate) fn standard_output() -> io::Result<File> {
        io::stdout().as_fd().try_clone_to_owned().map(File::from)
    }

    /// A network file system may report a failed write only when a descriptor is closed, and `File` ignores that.
    pub(crate) fn check_writes(file: &File) -> io::Result<()> {
        let descriptor = file.try_clone()?.into_raw_fd();
        // SAFETY: the descriptor is a new one, which nothing else owns.
        if unsafe { libc::close(descriptor) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
    }

    /// What the file at `path`, or else standard input, is.
    pub(crate) fn input_metadata(path: Option<&Path>) -> io::Result<Metadata> {
        match path {
            Some(path) => path.metadata(),
            None => File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata(),
        }
    }

    /// Whether two files are one, under whatever names.
    pub(crate) fn is_same_file(a: (Option<&Path>, &Metadata), b: (Option<&Path>, &Metadata)) -> bool {
        (a.1.dev(), a.1.ino()) == (b.1.dev(), b.1.ino())
    }

    /// Whether a name has stood for the same file all along. Renaming a file, and back, sets its time of change.
    pub(crate) fn is_unchanged(before: &Metadata, after: &Metadata) -> bool {
        let marks = |it: &Metadata| (it.dev(), it.ino(), it.ctime(), it.ctime_nsec());
        marks(before) == marks(after)
    }

    /// Whether `file` is a regular file that was not opened for appending.
    pub(crate) fn writes_where_it_seeks(file: &File) -> bool {
        // SAFETY: the descriptor is open, and this command takes no argument.
        let flags = unsafe { libc::fcntl(file.as_raw_fd(), libc::F_GETFL) };
        flags & libc::O_APPEND == 0 && file.metadata().is_ok_and(|metadata| metadata.is_file())
    }

    /// Lets a pipe hold several blocks, so that writer and reader take turns less often. Other files refuse.
    pub(crate) fn widen_pipe(file: &File) {
        #[cfg(target_os = "linux")]
        // SAFETY: the descriptor is open, and this command takes an integer.
        unsafe {
            libc::fcntl(file.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20)
        };
        let _ = file;
    }

    fn poll(file: &File, events: libc::c_short, milliseconds: c_int) -> libc::c_short {
        let mut request = libc::pollfd { fd: file.as_raw_fd(), events, revents: 0 };
        // SAFETY: the pointer is to one live `pollfd`.
        unsafe { libc::poll(&mut request, 1, milliseconds) };
        request.revents
    }

    /// Whether `file` is a pipe that nobody reads any more.
    pub(crate) fn reader_has_left(file: &File) -> bool {
        use std::os::unix::fs::FileTypeExt;
        poll(file, 0, 0) & (libc::POLLERR | libc::POLLHUP) != 0
            && file.metadata().is_ok_and(|m| m.file_type().is_fifo())
    }

    /// Waits for room in a pipe that its other users left in non-blocking mode.
    pub(crate) fn wait_until_writable(file: &File) {
        poll(file, libc::POLLOUT, -1);
    }
}

#[cfg(not(unix))]
mod imp {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    #[cfg(windows)]
    pub(crate) fn standard_output() -> io::Result<File> {
        std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned().map(File::from)
    }

    #[cfg(not(windows))]
    pub(crate) fn standard_output() -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn input_metadata(path: Option<&Path>) -> io::Result<Metadata> {
        path.ok_or(io::ErrorKind::Unsupported)?.metadata()
    }

    pub(crate) fn is_same_file(a: (Option<&Path>, &Metadata), b: (Option<&Path>, &Metadata)) -> bool {
        let real = |path: Option<&Path>| path.and_then(|path| path.canonicalize().ok());
        real(a.0).is_some_and(|a| Some(a) == real(b.0))
    }

    pub(crate) fn is_unchanged(_: &Metadata, _: &Metadata) -> bool {
        true
    }

    pub(crate) fn writes_where_it_seeks(_: &File) -> bool {
        false
    }

    pub(crate) fn check_writes(_: &File) -> io::Result<()> {
        Ok(())
    }

    pub(crate) fn widen_pipe(_: &File) {}

    pub(crate) fn reader_has_left(_: &File) -> bool {
        false
    }

    pub(crate) fn wait_until_writable(_: &File) {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
}
