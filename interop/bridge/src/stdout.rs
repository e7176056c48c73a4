//! Keeps what a library prints out of the protocol.

use std::ffi::c_int;
use std::fs::File;
use std::io;

const STDOUT: c_int = 1;
const STDERR: c_int = 2;

/// Takes standard output for the protocol, and sends what else is printed to standard error.
pub fn take_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let original = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?;
    #[cfg(windows)]
    let original = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    // SAFETY: a plain call on the standard descriptors.
    if unsafe { libc::dup2(STDERR, STDOUT) } < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(original.into())
}
