//! What the two library interfaces pass. The bridge is their host and the plug-in is a library, so
//! both use this.

use std::ffi::{CStr, c_char};

pub mod checkerboard;
pub mod kallisto;

/// The text at `pointer`, which is empty for a null pointer.
///
/// # Safety
/// A pointer that is not null must lead to a NUL-terminated string.
pub unsafe fn text_at(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(pointer) };
    damka_files::decode_line(text.to_bytes()).into_owned()
}
