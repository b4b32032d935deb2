//! Sets of candidates, by their numbers in a graph.
//!
//! On x86-64 a set of four words is an AVX2 register. The compiler cannot be left to see that: it
//! takes the words apart wherever one of them is tested.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{self as x86, __m256i};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::engine::cpu::{self, Isa};

/// The number of a candidate. Numbers ascend by cell, then by digit.
pub(super) type Node = u16;

/// A set of up to `64 * W` nodes. Use no width that is not [usable](Self::is_usable).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub(super) struct Bits<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> Bits<W> {
    pub(super) const EMPTY: Self = Self([0; W]);
    pub(super) const CAPACITY: usize = 64 * W;
    /// Nearly every 9x9 position fits a narrow width. Unrolling the wider ones would double the
    /// build time for little gain.
    const IS_NARROW: bool = W < 8;
    const IS_REGISTER: bool = cfg!(target_arch = "x86_64") && W == 4;

    /// Whether the processor has the instructions of this width.
    #[inline(always)]
    pub(super) fn is_usable() -> bool {
        !Self::IS_REGISTER || cpu::isa() >= Isa::Avx2
    }

    /// Runs a search in code that is compiled for the instructions of this width.
    #[inline(always)]
    pub(super) fn tuned<R, Search: FnOnce() -> R>(search: Search) -> R {
        #[cfg(target_arch = "x86_64")]
        if Self::IS_REGISTER {
            // SAFETY: the width is usable.
            return unsafe { <Search as cpu::Accelerator>::with_avx2(search) };
        }
        search()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn register(&self) -> __m256i {
        // SAFETY: a set has four words or more, and any bits are a valid register.
        unsafe { std::mem::transmute_copy(self) }
    }

    /// The words, with their number hidden from the compiler unless loops over them should unroll.
    #[inline(always)]
    pub(super) fn words(&self) -> &[u64] {
        if Self::IS_NARROW { &self.0 } else { std::hint::black_box(&self.0[..]) }
    }

    pub(super) fn only(node: Node) -> Self {
        let mut set = Self::EMPTY;
        set.insert(node);
        set
    }

    /// The first `count` nodes.
    pub(super) fn first(count: usize) -> Self {
        let word = |index: usize| ((1u128 << count.saturating_sub(64 * index).min(64)) - 1) as u64;
        Self(std::array::from_fn(word))
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, node: Node) {
        self.0[usize::from(node) / 64 % W] |= 1 << (node % 64);
    }

    #[inline(always)]
    pub(super) fn contains(&self, node: Node) -> bool {
        self.0[usize::from(node) / 64 % W] >> (node % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn any(&self) -> bool {
        #[cfg(target_arch = "x86_64")]
        if Self::IS_REGISTER {
            // SAFETY: the width is usable.
            return unsafe { x86::_mm256_testz_si256(self.register(), self.register()) == 0 };
        }
        if Self::IS_NARROW {
            self.0.iter().fold(0, |all, word| all | word) != 0
        } else {
            self.0 != [0; W]
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.words().iter().fold(0, |count, word| count + word.count_ones())
    }

    /// The nodes in ascending order.
    #[inline(always)]
    pub(super) fn nodes(self) -> Nodes<W> {
        #[cfg(target_arch = "x86_64")]
        if Self::IS_REGISTER {
            // SAFETY: the width is usable.
            let empty = unsafe {
                let empty = x86::_mm256_cmpeq_epi64(self.register(), x86::_mm256_setzero_si256());
                x86::_mm256_movemask_pd(x86::_mm256_castsi256_pd(empty))
            };
            return Nodes { words: self.0, filled: empty as u64 ^ 0b1111 };
        }
        let filled =
            self.words().iter().rev().fold(0, |filled, &word| filled << 1 | u64::from(word != 0));
        Nodes { words: self.0, filled }
    }
}

pub(super) struct Nodes<const W: usize> {
    words: [u64; W],
    /// One bit per word that is not yet used up, so that moving to the next takes no branch.
    filled: u64,
}

impl<const W: usize> Iterator for Nodes<W> {
    type Item = Node;

    #[inline(always)]
    fn next(&mut self) -> Option<Node> {
        if self.filled == 0 {
            return None;
        }
        let index = self.filled.trailing_zeros() as usize % W;
        let word = self.words[index];
        let rest = word & word.wrapping_sub(1);
        self.words[index] = rest;
        self.filled &= self.filled - u64::from(rest == 0);
        Some((index * 64) as Node + word.trailing_zeros() as Node)
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! word_by_word {
    ($($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $word:expr, $register:expr;)*) => {$(
        impl<const W: usize> $assign for Bits<W> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                #[cfg(target_arch = "x86_64")]
                if Self::IS_REGISTER {
                    let ($a, $b) = (self.register(), other.register());
                    // SAFETY: the width is usable, and the set is as large as the register.
                    *self = unsafe { std::mem::transmute_copy(&$register) };
                    return;
                }
                #[inline(always)]
                fn combine(words: &mut [u64], others: &[u64]) {
                    for (word, &$b) in words.iter_mut().zip(others) {
                        let $a = *word;
                        *word = $word;
                    }
                }
                #[inline(never)]
                fn combine_apart(words: &mut [u64], others: &[u64]) {
                    combine(words, others);
                }
                if Self::IS_NARROW { combine(&mut self.0, &other.0) } else { combine_apart(&mut self.0, &other.0) }
            }
        }

        impl<const W: usize> $op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                $assign::$assign_method(&mut self, other);
                self
            }
        }
    )*};
}

word_by_word! {
    BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b, x86::_mm256_and_si256(a, b);
    BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b, x86::_mm256_or_si256(a, b);
    Sub sub, SubAssign sub_assign, |a, b| a & !b, x86::_mm256_andnot_si256(b, a);
}
