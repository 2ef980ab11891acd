//! The instructions that the solver's loops may use, found at run time.
//!
//! A loop is written once. [`Cpu::run`] compiles it for each kind of processor, with the `Cpu` that
//! it hands over as a constant, so the tests of its fields cost nothing.

#![allow(unsafe_code, reason = "instructions found at run time can be reached in no other way")]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64 as x86;
use std::sync::LazyLock;

use crate::bits::subsets::{bits_of, low_bits};

/// A vector of eight numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Lanes(pub [u32; 8]);

/// [`Cpu::filter`] may write this far past what it keeps.
pub(crate) const SPARE_LANES: usize = 4;

/// For each choice among four words, the order of their halves that gathers those at the front.
#[cfg(target_arch = "x86_64")]
static GATHERINGS: [Lanes; 16] = {
    let (mut orders, mut case) = ([Lanes([0; 8]); 16], 0_u32);
    while case < 64 {
        let (choice, word) = (case / 4, case % 4);
        let place = 2 * (choice & ((1 << word) - 1)).count_ones() as usize;
        orders[choice as usize].0[place] = 2 * word;
        orders[choice as usize].0[place + 1] = 2 * word + 1;
        case += 1;
    }
    orders
};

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

    /// The least lane of the union of `parts`.
    #[inline(always)]
    pub fn least(self, parts: [&Lanes; 4]) -> u32 {
        #[cfg(target_feature = "simd128")]
        return simd128::least(parts);
        let all = union(parts);
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: AVX2 was detected, and any eight numbers are a vector.
            return unsafe {
                let all = std::mem::transmute::<Lanes, x86::__m256i>(all);
                let min = x86::_mm256_min_epu32(all, x86::_mm256_permute2x128_si256::<1>(all, all));
                let min = x86::_mm256_min_epu32(min, x86::_mm256_shuffle_epi32::<0b0100_1110>(min));
                let min = x86::_mm256_min_epu32(min, x86::_mm256_shuffle_epi32::<0b1011_0001>(min));
                x86::_mm256_cvtsi256_si32(min) as u32
            };
        }
        all.0.into_iter().fold(u32::MAX, u32::min)
    }

    /// A bit for each lane in which the union of `parts` is `wanted`.
    #[inline(always)]
    pub fn equal(self, parts: [&Lanes; 4], wanted: u32) -> u32 {
        #[cfg(target_feature = "simd128")]
        return simd128::equal(parts, wanted);
        let all = union(parts);
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            // SAFETY: AVX2 was detected, and any eight numbers are a vector.
            return unsafe {
                let all = std::mem::transmute::<Lanes, x86::__m256i>(all);
                let equal = x86::_mm256_cmpeq_epi32(all, x86::_mm256_set1_epi32(wanted as i32));
                x86::_mm256_movemask_ps(x86::_mm256_castsi256_ps(equal)) as u32
            };
        }
        (0..8).fold(0, |lanes, lane| lanes | u32::from(all.0[lane] == wanted) << lane)
    }

    /// Copies to `kept` the sets that hold no point of `mask`, and returns their number.
    #[inline(always)]
    pub fn filter(self, sets: &[u64], mask: u64, kept: &mut [u64]) -> usize {
        assert!(kept.len() >= sets.len() + SPARE_LANES);
        let (mut rest, mut count) = (sets, 0);
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            let fours;
            (fours, rest) = sets.as_chunks::<4>();
            // SAFETY: AVX2 was detected. `count` never exceeds the sets read, so `kept` has room.
            unsafe {
                let mask = x86::_mm256_set1_epi64x(mask as i64);
                let held = x86::_mm256_setzero_si256();
                for four in fours {
                    let four = x86::_mm256_loadu_si256(four.as_ptr().cast());
                    let wanted = x86::_mm256_cmpeq_epi64(x86::_mm256_and_si256(four, mask), held);
                    let choice = x86::_mm256_movemask_pd(x86::_mm256_castsi256_pd(wanted));
                    let order = *std::ptr::from_ref(&GATHERINGS[choice as usize % 16]).cast();
                    let front = x86::_mm256_permutevar8x32_epi32(four, order);
                    x86::_mm256_storeu_si256(kept.as_mut_ptr().add(count).cast(), front);
                    count += choice.count_ones() as usize;
                }
            }
        }
        for &set in std::mem::take(&mut rest) {
            kept[count] = set;
            count += usize::from(set & mask == 0);
        }
        count
    }

    /// Asks for the cache line of `address`. Any address will do.
    #[inline(always)]
    pub fn prefetch(self, address: usize) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has it, and it reads nothing.
        unsafe {
            x86::_mm_prefetch::<{ x86::_MM_HINT_T0 }>(std::ptr::without_provenance(address))
        };
        _ = address;
    }
}

/// WebAssembly's vectors have four lanes, and the compiler does not find these by itself.
#[cfg(target_feature = "simd128")]
mod simd128 {
    use std::arch::wasm32::*;

    use super::Lanes;

    #[inline(always)]
    fn union([a, b, c, d]: [&Lanes; 4], at: usize) -> v128 {
        let four = |Lanes(all): &Lanes| u32x4(all[at], all[at + 1], all[at + 2], all[at + 3]);
        v128_or(v128_or(four(a), four(b)), v128_or(four(c), four(d)))
    }

    #[inline(always)]
    pub fn least(parts: [&Lanes; 4]) -> u32 {
        let min = u32x4_min(union(parts, 0), union(parts, 4));
        let min = u32x4_min(min, u32x4_shuffle::<2, 3, 0, 1>(min, min));
        u32x4_extract_lane::<0>(u32x4_min(min, u32x4_shuffle::<1, 0, 3, 2>(min, min)))
    }

    #[inline(always)]
    pub fn equal(parts: [&Lanes; 4], wanted: u32) -> u32 {
        let [low, high] = [union(parts, 0), union(parts, 4)];
        let wanted = u32x4_splat(wanted);
        u16x8_bitmask(i16x8_narrow_i32x4(u32x4_eq(low, wanted), u32x4_eq(high, wanted))).into()
    }
}

#[inline(always)]
fn union([a, b, c, d]: [&Lanes; 4]) -> Lanes {
    let mut all = *a;
    for lane in 0..8 {
        all.0[lane] |= b.0[lane] | c.0[lane] | d.0[lane];
    }
    all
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
