//! Vectors of 32-bit words. All `unsafe` code is in `x86`, `neon` and `simd128`, behind [`Lanes`].

#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128"),
))]
mod byte_sources;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
mod position;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod stack;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub(crate) use position::*;
pub(crate) use stack::Stack;

use crate::engine::cpu::{self, Isa};

/// A set of lanes: bit 0 is the first.
pub(crate) type LaneSet = u32;

/// A vector of words. Operators work lane by lane, and arithmetic wraps.
///
/// Code that is generic over this trait gets the vector instructions only where it is inlined
/// into [`Kernel::run`]. So it is marked `#[inline(always)]`, and has loops in place of closures.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const COUNT: usize;
    const ALL: LaneSet = (1 << Self::COUNT) - 1;

    fn splat(word: u32) -> Self;

    /// The first [`COUNT`](Self::COUNT) words of a slice.
    fn load(words: &[u32]) -> Self;

    fn words(&self) -> &[u32];

    fn max(self, other: Self) -> Self;

    /// Keeps the lanes in which `a` and `b` are equal, and zeroes the others.
    fn where_equal(self, a: Self, b: Self) -> Self;

    fn equal_lanes(self, other: Self) -> LaneSet;

    /// A bit for each byte that is 0, from the lowest byte of the first word.
    fn zero_bytes(self) -> u64;

    /// Moves the words of `lanes` to the front, in order. What follows them is unspecified.
    fn pack(self, lanes: LaneSet) -> Self;

    /// Replaces the words of `lanes` by the first words of `packed`, in order.
    fn unpack(self, lanes: LaneSet, packed: Self) -> Self;

    /// The bits that are set in two of the three, or in all.
    #[inline(always)]
    fn majority(a: Self, b: Self, c: Self) -> Self {
        a & b | c & (a | b)
    }

    /// The position of the set bit that has `skipped` others below it. There must be one.
    #[inline(always)]
    fn nth_bit(bits: u64, skipped: u32) -> u32 {
        (0..skipped).fold(bits, |rest, _| rest & (rest - 1)).trailing_zeros()
    }
}

/// Work that is written once and compiled for every kind of vector.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Lanes>(self) -> Self::Output;
}

/// Runs a kernel on the widest vectors that both `ceiling` and the processor allow.
pub(crate) fn dispatch<K: Kernel>(ceiling: Isa, kernel: K) -> K::Output {
    match ceiling.min(cpu::isa()) {
        // SAFETY: `cpu::isa` has seen every feature of this level.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        Isa::Avx512 => unsafe { x86::run_avx512(kernel) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        Isa::Avx2 => unsafe { x86::run_avx2(kernel) },
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        Isa::Neon => kernel.run::<neon::Neon>(),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        _ => kernel.run::<simd128::Simd128>(),
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        _ => kernel.run::<portable::Portable>(),
    }
}

/// The positions of the set bits, from the lowest.
#[inline(always)]
pub(crate) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// For each set of `N` lanes, the lane that each lane takes its word from in [`Lanes::pack`].
pub(crate) const fn packing_table<const N: usize, const SETS: usize>() -> [[u8; N]; SETS] {
    let mut table = [[0; N]; SETS];
    let mut entry = 0;
    while entry < SETS * N {
        let (set, lane) = (entry / N, entry % N);
        if set >> lane & 1 != 0 {
            table[set][rank(set, lane)] = lane as u8;
        }
        entry += 1;
    }
    table
}

/// The number of lanes of a set that come before `lane`.
const fn rank(set: usize, lane: usize) -> usize {
    (set & ((1 << lane) - 1)).count_ones() as usize
}
