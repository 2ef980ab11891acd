//! The time. In WebAssembly the standard library has no clock, so the module imports `host.now`.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use imported::Instant;

#[cfg(target_family = "wasm")]
mod imported {
    use std::time::Duration;

    #[expect(unsafe_code, reason = "only the host has a clock")]
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        /// Milliseconds from any fixed moment, as `performance.now` gives them.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_secs_f64(now() / 1e3))
        }

        pub fn checked_add(self, time: Duration) -> Option<Self> {
            self.0.checked_add(time).map(Self)
        }

        pub fn elapsed(self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}
