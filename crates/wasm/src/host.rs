//! What `engine.js` provides. It touches only the bytes that it is given, and only during the call.

#![expect(unsafe_code, reason = "these are calls into JavaScript")]

use ponghauki_solver::Progress;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn input(start: *mut u8, length: usize);
    fn output(start: *const u8, length: usize);
    fn random(start: *mut u8, length: usize);
    safe fn progress(share: f64);
}

pub fn next_input(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    // SAFETY: The vector has `length` bytes.
    unsafe { input(bytes.as_mut_ptr(), length) };
    bytes
}

pub fn send(json: &str) {
    // SAFETY: These are the bytes of the text.
    unsafe { output(json.as_ptr(), json.len()) };
}

pub fn report(Progress { done, total, .. }: Progress) {
    progress(done as f64 / total.max(1) as f64);
}

/// The backend that `.cargo/config.toml` has `getrandom` look for.
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(start: *mut u8, length: usize) -> Result<(), getrandom::Error> {
    // SAFETY: `getrandom` passes `length` bytes that may be written.
    unsafe { random(start, length) };
    Ok(())
}
