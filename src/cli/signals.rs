//! Ctrl-C and its like.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::CancelToken;

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static HAS_HAD_CTRL_C: AtomicBool = AtomicBool::new(false);

/// The token that Ctrl-C, SIGTERM and SIGHUP cancel, once they are caught.
pub(crate) fn token() -> &'static CancelToken {
    &TOKEN
}

/// Until this, as while reading, a signal ends the process. After it only a second Ctrl-C does. The
/// other two do not, since shells and schedulers often send them twice.
pub(crate) fn begin_catching() {
    LazyLock::force(&TOKEN);
    catch();
}

pub(crate) fn is_cancelled() -> bool {
    TOKEN.is_cancelled()
}

/// Ends the process if Ctrl-C was pressed. A shell leaves its loop only if the signal did that.
pub(crate) fn pass_on_ctrl_c() {
    if HAS_HAD_CTRL_C.load(Ordering::Relaxed) {
        end_by_ctrl_c();
    }
}

fn on_signal(is_ctrl_c: bool) {
    if is_ctrl_c && HAS_HAD_CTRL_C.swap(true, Ordering::Relaxed) {
        end_by_ctrl_c();
    }
    TOKEN.cancel();
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn end_by_ctrl_c() {
    // SAFETY: both may be called at any moment. In the handler, the signal waits for its return.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
}

/// A signal that the parent ignored, as `nohup` does, or that the host program handles, stays so.
#[cfg(unix)]
#[allow(unsafe_code)]
fn catch() {
    extern "C" fn handle(signal: libc::c_int) {
        on_signal(signal == libc::SIGINT);
    }

    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: zeros are a valid `sigaction` with an empty mask, and each pointer is valid or null.
        // `TOKEN` is already made, so the handler only uses atomics and `end_by_ctrl_c`, as one may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            let is_default = libc::sigaction(signal, std::ptr::null(), &mut action) == 0
                && action.sa_sigaction == libc::SIG_DFL;
            if is_default {
                action.sa_sigaction = handle as extern "C" fn(libc::c_int) as libc::sighandler_t;
                action.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &action, std::ptr::null_mut());
            }
        }
    }
}

#[cfg(not(unix))]
fn end_by_ctrl_c() {
    std::process::exit(3);
}

#[cfg(not(unix))]
fn catch() {
    // If the host program has a handler of its own, that one stays.
    #[cfg(windows)]
    let _ = ctrlc::try_set_handler(|| on_signal(true));
}
