//! The settings of the whole process, and what it does when a signal ends it.
#![allow(unsafe_code)]

pub(super) use imp::*;

#[cfg(unix)]
mod imp {
    use crate::Cancel;
    use std::ffi::{CString, c_int};
    use std::os::unix::ffi::OsStrExt;
    use std::path::Path;
    use std::sync::OnceLock;
    use std::sync::atomic::{AtomicI32, AtomicPtr, Ordering::SeqCst};
    use std::{mem, ptr};

    /// A list of the files that a fatal signal removes. Nothing in it is ever freed: a handler may be reading it.
    static LITTER: AtomicPtr<Litter> = AtomicPtr::new(ptr::null_mut());

    /// Once this is set, a signal only cancels it, and is noted in [`POSTPONED`].
    static RUN: OnceLock<Cancel> = OnceLock::new();
    static POSTPONED: AtomicI32 = AtomicI32::new(0);

    struct Litter {
        path: CString,
        next: AtomicPtr<Litter>,
    }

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
                    action.sa_sigaction = handle as extern "C" fn(c_int) as libc::sighandler_t;
                    action.sa_flags = libc::SA_RESTART;
                    libc::sigfillset(&mut action.sa_mask);
                    libc::sigaction(signal, &action, ptr::null_mut());
                }
            }
        }
    }

    extern "C" fn handle(signal: c_int) {
        // After a fault the process can't go on, and SIGQUIT is the user's way to insist. A second signal is no such
        // sign, since `timeout` and others send theirs twice.
        match RUN.get().filter(|_| ![libc::SIGQUIT, libc::SIGABRT, libc::SIGBUS].contains(&signal)) {
            Some(run) => {
                POSTPONED.store(signal, SeqCst);
                run.cancel();
            }
            None => clean_up_and_die(signal),
        }
    }

    fn clean_up_and_die(signal: c_int) {
        const SHRUNK: &str = "sudoku: an input file shrank or failed while it was mapped; read it with --no-mmap\n";
        // SAFETY: every call is async-signal-safe, and each pointer of the list is null or to an entry that is never freed.
        unsafe {
            let mut next = LITTER.load(SeqCst);
            while let Some(litter) = next.as_ref() {
                libc::unlink(litter.path.as_ptr());
                next = litter.next.load(SeqCst);
            }
            if signal == libc::SIGBUS {
                libc::write(libc::STDERR_FILENO, SHRUNK.as_ptr().cast(), SHRUNK.len());
                libc::_exit(2);
            }
        }
        die_of(signal);
    }

    /// Dying of the signal itself lets the shell see why, and stop a loop at Ctrl-C.
    fn die_of(signal: c_int) {
        // SAFETY: both calls are async-signal-safe, and the default action runs none of our code.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    /// From now on a signal cancels `run`, and lets the command put its files in order.
    pub(crate) fn postpone_signals(run: &Cancel) {
        RUN.get_or_init(|| run.clone());
    }

    /// Call it at the end of a command.
    pub(crate) fn die_of_postponed_signal() {
        if let signal @ 1.. = POSTPONED.load(SeqCst) {
            die_of(signal);
        }
    }

    /// Names a temporary file, to be removed if a signal ends the process.
    pub(crate) fn remove_on_signal(path: &Path) {
        let Ok(path) = CString::new(path.as_os_str().as_bytes()) else { return };
        let litter: &Litter = Box::leak(Box::new(Litter { path, next: AtomicPtr::default() }));
        let put_in_front = |first| {
            litter.next.store(first, SeqCst);
            Some(ptr::from_ref(litter).cast_mut())
        };
        let _ = LITTER.fetch_update(SeqCst, SeqCst, put_in_front);
    }
}

#[cfg(not(unix))]
mod imp {
    pub(crate) fn prepare_process() {}

    pub(crate) fn postpone_signals(_: &crate::Cancel) {}

    pub(crate) fn die_of_postponed_signal() {}

    pub(crate) fn remove_on_signal(_: &std::path::Path) {}
}
