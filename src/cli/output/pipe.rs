//! Output that a stalled reader cannot hold up once a signal has come.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static HAS_DROPPED_OUTPUT: AtomicBool = AtomicBool::new(false);

pub(crate) fn has_dropped_output() -> bool {
    HAS_DROPPED_OUTPUT.load(Ordering::Relaxed)
}

/// Writes only when there is room. If none comes for a second after a signal, it drops its output,
/// so that the command can still save its files and end.
pub(crate) struct Pipe<W>(pub W);

#[cfg(unix)]
#[allow(unsafe_code)]
impl<W: std::os::fd::AsRawFd> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const MILLISECONDS_A_POLL: libc::c_int = 100;
        let mut polls_left = if has_dropped_output() { 0 } else { 10 };
        let mut pipe = libc::pollfd { fd: self.0.as_raw_fd(), events: libc::POLLOUT, revents: 0 };
        // SAFETY: the pointer is to one `pollfd`.
        while unsafe { libc::poll(&mut pipe, 1, MILLISECONDS_A_POLL * polls_left.min(1)) } <= 0 {
            if polls_left == 0 {
                HAS_DROPPED_OUTPUT.store(true, Ordering::Relaxed);
                return Ok(bytes.len());
            }
            polls_left -= i32::from(crate::cli::signals::is_cancelled());
        }
        // A pipe with any room has room for this much.
        let length = bytes.len().min(libc::PIPE_BUF);
        // SAFETY: `bytes` has at least `length` of them.
        let written = unsafe { libc::write(pipe.fd, bytes.as_ptr().cast(), length) };
        usize::try_from(written).map_err(|_| io::Error::last_os_error())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(not(unix))]
impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
