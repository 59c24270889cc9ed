//! The pipeline's calls to the operating system, each with a fallback where the system is not Unix.
#![allow(unsafe_code)]

pub(crate) use imp::*;

#[cfg(unix)]
mod imp {
    use std::ffi::{CString, c_char, c_int};
    use std::fs::{File, Metadata};
    use std::os::fd::{AsFd, AsRawFd, IntoRawFd};
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::Path;
    use std::sync::atomic::{AtomicPtr, Ordering};
    use std::{io, mem, ptr};

    /// The file that a fatal signal removes, or null. The string is leaked: a handler may be reading it.
    static LITTER: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());

    /// Settings of the whole process. Call it once, before any thread starts.
    pub(crate) fn prepare_process() {
        // Each of glibc's arenas reserves 64 MiB of addresses, and by default each thread gets one, which breaks
        // `ulimit -v`. Buffers are recycled, so threads seldom meet in the allocator.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: `mallopt` only sets a parameter of the allocator.
        unsafe {
            libc::mallopt(libc::M_ARENA_MAX, 4)
        };
        // SAFETY: ignoring a signal runs no code. A write past `ulimit -f` then fails like any other.
        unsafe { libc::signal(libc::SIGXFSZ, libc::SIG_IGN) };
        let fatal = [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGABRT, libc::SIGXCPU];
        for signal in fatal.into_iter().chain([libc::SIGALRM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGBUS]) {
            // SAFETY: all zeros is a valid `sigaction`, both pointers are to a live one or null, and the handler
            // makes only async-signal-safe calls.
            unsafe {
                let mut action: libc::sigaction = mem::zeroed();
                // What was ignored stays so: that is how `nohup` works.
                if libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction != libc::SIG_IGN {
                    action.sa_sigaction = clean_up_and_die as extern "C" fn(c_int) as libc::sighandler_t;
                    action.sa_flags = 0;
                    libc::sigfillset(&mut action.sa_mask);
                    libc::sigaction(signal, &action, ptr::null_mut());
                }
            }
        }
    }

    extern "C" fn clean_up_and_die(signal: c_int) {
        const SHRUNK: &str = "sudoku: an input file shrank or failed while it was mapped; read it with --no-mmap\n";
        let litter = LITTER.load(Ordering::SeqCst);
        // SAFETY: every call is async-signal-safe, and `litter` is null or a C string that is never freed.
        unsafe {
            if !litter.is_null() {
                libc::unlink(litter);
            }
            if signal == libc::SIGBUS {
                libc::write(libc::STDERR_FILENO, SHRUNK.as_ptr().cast(), SHRUNK.len());
                libc::_exit(2);
            }
            // Dying of the signal itself lets the shell see why, and stop a loop at Ctrl-C.
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    /// Names the file to remove if a signal ends the process.
    pub(crate) fn remove_on_signal(path: &Path) {
        let path = CString::new(path.as_os_str().as_bytes());
        LITTER.store(path.map_or(ptr::null_mut(), CString::into_raw), Ordering::SeqCst);
    }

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

    /// Gives `file` the permissions and, as far as allowed, the owners of the file that it replaces.
    pub(crate) fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
        use std::os::unix::fs::fchown;
        let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
        file.set_permissions(PermissionsExt::from_mode(old.mode() & 0o777))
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

    pub(crate) fn prepare_process() {}

    pub(crate) fn remove_on_signal(_: &Path) {}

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

    pub(crate) fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
        file.set_permissions(old.permissions())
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
