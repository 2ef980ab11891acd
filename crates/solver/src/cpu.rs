//! The instructions that the solver's loops may use, found at run time.
//!
//! A loop is written once. [`Cpu::run`] compiles it for each kind of processor, with the `Cpu` that
//! it hands over as a constant, so the tests of its fields cost nothing.

#![allow(unsafe_code, reason = "instructions found at run time can be reached in no other way")]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;
use std::sync::LazyLock;

use crate::subsets::{bits_of, low_bits};

/// The images of a set of up to 32 points under eight symmetries.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Images(pub [u32; 8]);

/// A field is set only where the processor has those instructions.
#[derive(Clone, Copy)]
pub(crate) struct Cpu {
    avx2: bool,
    /// PEXT and PDEP, unless they are microcoded.
    pext: bool,
}

impl Cpu {
    const PORTABLE: Self = Self { avx2: false, pext: false };

    pub fn new(portable: bool) -> Self {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(detect);
        if portable { Self::PORTABLE } else { *DETECTED }
    }

    /// Runs `work`, which must be `#[inline(always)]` to gain anything.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce(Self) -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn with_avx2<const PEXT: bool, T>(work: impl FnOnce(Cpu) -> T) -> T {
                work(Cpu { avx2: true, pext: PEXT })
            }
            // SAFETY: `avx2` is set only where all five features were detected.
            return unsafe {
                if self.pext { with_avx2::<true, T>(work) } else { with_avx2::<false, T>(work) }
            };
        }
        work(Self::PORTABLE)
    }

    /// Closes up `set`, a subset of `universe`, so that its bits count the members of `universe`.
    #[inline(always)]
    pub fn squeeze(self, set: u64, universe: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.pext {
            // SAFETY: `pext` is set only where BMI2 was detected.
            return unsafe { x86::_pext_u64(set, universe) };
        }
        let mut squeezed = 0;
        for bit in bits_of(set) {
            squeezed |= 1 << (universe & low_bits(bit)).count_ones();
        }
        squeezed
    }

    /// The inverse of [`Cpu::squeeze`], for the universe of all points but `holes`.
    #[inline(always)]
    pub fn spread(self, mut squeezed: u64, holes: u64) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if self.pext {
            // SAFETY: `pext` is set only where BMI2 was detected.
            return unsafe { x86::_pdep_u64(squeezed, !holes) };
        }
        for hole in bits_of(holes) {
            squeezed = squeezed.wrapping_add(squeezed & u64::MAX << hole);
        }
        squeezed
    }

    /// The least of the union of `parts`, lane by lane, and a bit for each lane that has it.
    #[inline(always)]
    pub fn least(self, parts: [&Images; 4]) -> (u32, u32) {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: AVX2 was detected, and `Images` has the size and alignment of a vector.
            return unsafe {
                let [a, b, c, d] = parts.map(|part| *std::ptr::from_ref(part).cast());
                let all =
                    x86::_mm256_or_si256(x86::_mm256_or_si256(a, b), x86::_mm256_or_si256(c, d));
                let min = x86::_mm256_min_epu32(all, x86::_mm256_permute2x128_si256::<1>(all, all));
                let min = x86::_mm256_min_epu32(min, x86::_mm256_shuffle_epi32::<0b0100_1110>(min));
                let min = x86::_mm256_min_epu32(min, x86::_mm256_shuffle_epi32::<0b1011_0001>(min));
                let lanes = x86::_mm256_castsi256_ps(x86::_mm256_cmpeq_epi32(all, min));
                (x86::_mm256_cvtsi256_si32(min) as u32, x86::_mm256_movemask_ps(lanes) as u32)
            };
        }
        let all: [u32; 8] =
            std::array::from_fn(|lane| parts.iter().fold(0, |all, part| all | part.0[lane]));
        let min = all.into_iter().fold(u32::MAX, u32::min);
        (min, (0..8).fold(0, |lanes, lane| lanes | u32::from(all[lane] == min) << lane))
    }

    /// Asks for the cache line of `bytes[index]`. Any index will do.
    #[inline(always)]
    pub fn prefetch(self, bytes: &[u8], index: usize) {
        let address = bytes.as_ptr().wrapping_add(index);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has it, and it reads nothing.
        unsafe {
            x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(address.cast())
        };
        _ = address;
    }
}

#[cfg(target_arch = "x86_64")]
fn detect() -> Cpu {
    let avx2 = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    Cpu { avx2, pext: avx2 && has_fast_pext(x86::__cpuid(0).ebx, x86::__cpuid(1).eax) }
}

#[cfg(not(target_arch = "x86_64"))]
fn detect() -> Cpu {
    Cpu::PORTABLE
}

/// From the first letters of the vendor's name and the signature. Zen 3 is AMD's family 0x19, and
/// Hygon's processors are Zen 1.
#[cfg(target_arch = "x86_64")]
fn has_fast_pext(vendor: u32, signature: u32) -> bool {
    let family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    !matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") || family >= 0x19
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;

    #[test]
    fn pext_is_avoided_on_amd_before_zen_3() {
        let [amd, intel] = [*b"Auth", *b"Genu"].map(u32::from_le_bytes);
        let [zen_2, zen_3, ice_lake] = [0x0083_0f10, 0x00a0_0f11, 0x0006_06a6];
        assert!(!has_fast_pext(amd, zen_2));
        assert!(has_fast_pext(amd, zen_3) && has_fast_pext(intel, ice_lake));
    }
}
