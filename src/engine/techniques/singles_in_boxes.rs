//! A fast path for classic grids: the hidden singles of boxes, as true digits are filled in one by one.
//!
//! Most easy puzzles need no others, and these take little to set up.

use super::singles_on_offer::{CELLS_OF, HOUSES_OF};
use crate::engine::lanes::{DIGITS, FIELD, GUARDS, Lanes, ONES};

/// Three words to a box, and a field to a digit, with a bit for each slot of the box.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Slots([u32; 32]);

/// For each cell, its own slot and those of its peers in other boxes, with every digit.
static AROUND: [[Slots; 2]; 81] = {
    let (mut around, mut entry) = ([[Slots([0; 32]); 2]; 81], 0);
    while entry < 81 * 81 * 3 {
        let (cell, other, word) = (entry / 243, entry / 3 % 81, entry % 3);
        let is_in_line = cell / 9 == other / 9 || cell % 9 == other % 9;
        if cell == other || is_in_line && box_of(cell) != box_of(other) {
            let slots = &mut around[cell][(cell != other) as usize];
            slots.0[3 * box_of(other) + word] |= ONES << (other / 9 % 3 * 3 + other % 3);
        }
        entry += 1;
    }
    around
};

/// For each value, all its slots.
static OF_VALUE: [Slots; 16] = {
    let (mut of_value, mut entry) = ([Slots([0; 32]); 16], 0);
    while entry < 81 {
        of_value[entry % 9 + 1].0[entry / 3] = 0x1ff << (entry as u32 % 3 * FIELD);
        entry += 1;
    }
    of_value
};

const fn box_of(cell: usize) -> usize {
    HOUSES_OF[cell][0] as usize
}

pub(super) struct BoxSingles<'a> {
    solution: &'a [u8; 81],
    /// Where each digit is a wrong candidate, or is placed. So a single is an empty field.
    rivals: Slots,
    /// The cell of each value in each box, nine to a box.
    homes: [u8; 128],
}

impl<'a> BoxSingles<'a> {
    #[inline(always)]
    pub(super) fn new<V: Lanes>(givens: &[u8; 81], solution: &'a [u8; 81]) -> Self {
        let (mut rivals, mut homes) = (Slots([DIGITS; 32]), [0; 128]);
        let (mut given, mut count) = ([0; 128], 0);
        for (index, cells) in CELLS_OF[..9].iter().enumerate() {
            let mut own = [0; 16];
            for (slot, &cell) in cells.iter().enumerate() {
                let digit = usize::from(solution[usize::from(cell)].wrapping_sub(1) % 16);
                (own[digit], homes[9 * index + digit], given[count % 128]) =
                    (1 << slot, cell, cell);
                count += usize::from(givens[usize::from(cell)] != 0);
            }
            for (word, &[low, middle, high]) in own[..9].as_chunks().0.iter().enumerate() {
                rivals.0[3 * index + word] ^= low | middle << FIELD | high << (2 * FIELD);
            }
        }
        let mut grid = Self { solution, rivals, homes };
        for &cell in &given[..count] {
            grid.fill::<V>(cell.into());
        }
        grid
    }

    /// Whether there is a single, and if so the first: by box, then by digit.
    #[inline(always)]
    pub(super) fn first<V: Lanes>(&self) -> (bool, u8) {
        let (guards, mut offered) = (V::splat(GUARDS), 0);
        for first in (0..32).step_by(V::COUNT) {
            let empty = (guards - V::load(&self.rivals.0[first..])) & guards;
            offered |= (V::ALL & !empty.equal_lanes(V::splat(0))) << first;
        }
        let word = offered.trailing_zeros() as usize % 32;
        let field = ((GUARDS - self.rivals.0[word]) & GUARDS).trailing_zeros() / FIELD;
        (offered != 0, self.homes[3 * word + field as usize])
    }

    #[inline(always)]
    pub(super) fn fill<V: Lanes>(&mut self, cell: usize) {
        let ([own, peers], value) =
            (&AROUND[cell], &OF_VALUE[usize::from(self.solution[cell] % 16)]);
        for first in (0..32).step_by(V::COUNT) {
            let (own, value) = (V::load(&own.0[first..]), V::load(&value.0[first..]));
            let struck = own | V::load(&peers.0[first..]) & value;
            let rivals = V::load(&self.rivals.0[first..]) & !struck | own & value;
            self.rivals.0[first..][..V::COUNT].copy_from_slice(rivals.words());
        }
    }
}
