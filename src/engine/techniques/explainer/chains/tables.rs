//! Ways to reuse a vector from one search to the next.

use crate::engine::lanes::packing_table;

#[inline(always)]
pub(super) fn refill<T: Clone>(list: &mut Vec<T>, len: usize, value: T) {
    list.clear();
    list.resize(len, value);
}

/// Lengthens a table to `len` entries. What it holds does not matter.
#[inline(always)]
pub(super) fn make_room<T: Clone + Default>(table: &mut Vec<T>, len: usize) {
    if table.len() < len {
        table.resize(len, T::default());
    }
}

/// Lists the indices of the masks that pass. The tests run in vector lanes.
#[inline(always)]
pub(super) fn list_where(indices: &mut Vec<u16>, masks: &[u32], passes: impl Fn(u32) -> bool) {
    make_room(indices, masks.len() + 8);
    let (slots, mut count) = (indices.as_mut_slice(), 0);
    let (whole, rest) = masks.as_chunks::<32>();
    for (index, masks) in whole.iter().enumerate() {
        let mut bits = 0u32;
        for (bit, &mask) in masks.iter().enumerate() {
            bits |= u32::from(passes(mask)) << bit;
        }
        count = write_bits(slots, count, 32 * index, bits.to_le_bytes());
    }
    for (index, &mask) in (32 * whole.len() as u16..).zip(rest) {
        slots[count] = index;
        count += usize::from(passes(mask));
    }
    indices.truncate(count);
}

/// Adds the positions of the set bits to a list.
#[inline(always)]
pub(super) fn append_bits(list: &mut Vec<u16>, words: &[u64]) {
    let mut count = list.len();
    list.resize(count + 64 * words.len(), 0);
    for (index, word) in words.iter().enumerate().filter(|(_, word)| **word != 0) {
        count = write_bits(list, count, 64 * index, word.to_le_bytes());
    }
    list.truncate(count);
}

/// Writes eight positions for each byte and keeps the right ones, which takes no branch.
#[inline(always)]
fn write_bits<const N: usize>(
    list: &mut [u16],
    mut count: usize,
    first: usize,
    bytes: [u8; N],
) -> usize {
    for (index, byte) in bytes.into_iter().enumerate() {
        let mut positions = [(first + 8 * index) as u16; 8];
        for (position, &bit) in positions.iter_mut().zip(&SET_BITS[usize::from(byte)]) {
            *position += u16::from(bit);
        }
        list[count..count + 8].copy_from_slice(&positions);
        count += byte.count_ones() as usize;
    }
    count
}

/// The positions of the bits of each byte.
static SET_BITS: [[u8; 8]; 256] = packing_table();
