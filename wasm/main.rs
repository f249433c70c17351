//! The engine of a game that is exported for the web. Its page's worker calls one function, with JSON.

#![allow(unsafe_code, reason = "the function is called from JavaScript")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};

use wyrmind::web::WebRuntime;

thread_local! {
    /// The runtime, and its last reply.
    static STATE: RefCell<(WebRuntime, CString)> = RefCell::default();
}

/// The reply lasts until the next call.
///
/// # Safety
/// `request` is a C string.
#[unsafe(no_mangle)]
unsafe extern "C" fn wyrmind_call(request: *const c_char) -> *const c_char {
    let request = unsafe { CStr::from_ptr(request) }.to_string_lossy();
    STATE.with_borrow_mut(|(runtime, reply)| {
        *reply = CString::new(runtime.call(&request)).expect("JSON has no NUL");
        reply.as_ptr()
    })
}

fn main() {
    // `export --web` looks for these bytes.
    std::hint::black_box(WebRuntime::STAMP);
}
