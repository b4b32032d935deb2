//! A fast path for classic grids: which singles are on offer, as true digits are filled in one by one.
//!
//! A blank's true digit has *rivals*: the other places for that digit in its box, column and row, and
//! the other candidates of its cell. Each of the four is a byte, and the blank is a single of that
//! kind once the byte is 0. Filling a cell strikes out the same rivals whenever it happens, so one
//! step is a few vector operations, without a branch.

use crate::engine::lanes::Lanes;

/// A classic puzzle with one solution has 17 givens or more.
pub(crate) const MOST_BLANKS: usize = 64;

/// The kinds of single, of which the hidden ones are in the order that detectors scan them.
pub(crate) const IN_BOX: usize = 0;
pub(crate) const IN_COLUMN: usize = 1;
pub(crate) const IN_ROW: usize = 2;
pub(crate) const NAKED: usize = 3;

/// The box, column and row of each cell, numbered through.
pub(crate) const HOUSES_OF: [[u8; 3]; 81] = {
    let (mut houses, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        houses[cell as usize] = [cell / 27 * 3 + cell % 9 / 3, 9 + cell % 9, 18 + cell / 9];
        cell += 1;
    }
    houses
};

/// The cells of each house, numbered as in [`HOUSES_OF`].
pub(super) const CELLS_OF: [[u8; 9]; 27] = {
    let (mut cells, mut counts, mut index) = ([[0; 9]; 27], [0; 27], 0);
    while index < 3 * 81 {
        let house = HOUSES_OF[index / 3][index % 3] as usize;
        cells[house][counts[house]] = (index / 3) as u8;
        (counts[house], index) = (counts[house] + 1, index + 1);
    }
    cells
};

/// For each kind of single, a byte per blank.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Rivals([[u32; MOST_BLANKS / 4]; 4]);

impl Rivals {
    const NONE: Self = Self([[0; _]; 4]);

    /// A bit for each blank that has no rival of a kind, filled or not, and for each unused seat.
    #[inline(always)]
    pub(crate) fn singles<V: Lanes>(&self, kind: usize) -> u64 {
        let mut singles = 0;
        for first in (0..MOST_BLANKS / 4).step_by(V::COUNT) {
            singles |= V::load(&self.0[kind][first..]).zero_bytes() << (4 * first);
        }
        singles
    }

    #[inline(always)]
    pub(crate) fn strike<V: Lanes>(&mut self, struck: &Self) {
        let (left, struck) = (self.0.as_flattened_mut(), struck.0.as_flattened());
        for first in (0..MOST_BLANKS / V::COUNT).map(|vector| vector * V::COUNT) {
            let words = V::load(&left[first..]) & !V::load(&struck[first..]);
            left[first..][..V::COUNT].copy_from_slice(words.words());
        }
    }
}

/// How the blanks are seated in the bytes of hidden singles. Those of naked ones are in grid order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seating {
    ByCell,
    ByHouseAndDigit,
}

/// What stays the same while a position is filled in.
pub(crate) struct Blanks {
    pub(crate) count: usize,
    /// For each kind, the cell in each seat, and the seat of each blank cell. Any byte can index them.
    pub(crate) cells: [[u8; 256]; 4],
    pub(crate) seats: [[u8; 256]; 4],
    /// The rivals that filling a blank strikes out, by its seat among the naked singles.
    pub(crate) strikes: [Rivals; MOST_BLANKS],
}

impl Blanks {
    pub(crate) const NONE: Self =
        Self { count: 0, cells: [[0; _]; 4], seats: [[0; _]; 4], strikes: [Rivals::NONE; _] };

    /// Takes on the position in which each cell has these candidates, and a filled one has none.
    /// Returns its rivals.
    #[inline(always)]
    pub(crate) fn set_up(
        &mut self,
        candidates: &[u16; 81],
        solution: &[u8; 81],
        seating: Seating,
    ) -> Rivals {
        // The cell where each digit belongs in each house.
        let mut homes = [[0u8; 16]; 32];
        for (cell, houses) in HOUSES_OF.iter().enumerate() {
            let digit = usize::from(solution[cell].wrapping_sub(1) % 16);
            for &house in houses {
                homes[usize::from(house % 32)][digit] = cell as u8;
            }
        }
        let mut is_blank = [0u8; 256];
        for (is_blank, &digits) in is_blank.iter_mut().zip(candidates) {
            *is_blank = u8::from(digits != 0);
        }
        for kind in (0..=NAKED).rev() {
            if kind != NAKED && seating == Seating::ByCell {
                (self.cells[kind], self.seats[kind]) = (self.cells[NAKED], self.seats[NAKED]);
                continue;
            }
            let mut count = 0u8;
            for house in 0..9 {
                #[expect(clippy::needless_range_loop, reason = "naked singles have no homes")]
                for slot in 0..9 {
                    let cell = if kind == NAKED {
                        9 * house + slot
                    } else {
                        homes[9 * kind + house][slot].into()
                    };
                    (self.cells[kind][usize::from(count)], self.seats[kind][cell]) =
                        (cell as u8, count);
                    count = count.wrapping_add(is_blank[cell]);
                }
            }
            self.count = count.into();
        }
        self.strikes[..self.count].fill(Rivals::NONE);

        let (mut wrong, mut count) = ([0u16; 1024], 0);
        for &cell in &self.cells[NAKED][..self.count] {
            let truth = 1 << solution[usize::from(cell)] >> 1;
            let mut digits = candidates[usize::from(cell)] & !truth;
            // Four at a time, whether or not there are so many, which spares most branches.
            while digits != 0 {
                for _ in 0..4 {
                    wrong[count % 1024] = u16::from(cell) << 8 | digits.trailing_zeros() as u16;
                    count += usize::from(digits != 0);
                    digits &= digits.wrapping_sub(1);
                }
            }
        }
        // A wrong candidate is a rival of four blanks, and filling any of them strikes it out.
        let mut rivals = Rivals::NONE;
        for [cell, digit] in wrong[..count].iter().map(|wrong| wrong.to_be_bytes()) {
            let mut rivalled = [usize::from(cell); 4];
            for (blank, &house) in rivalled.iter_mut().zip(&HOUSES_OF[usize::from(cell)]) {
                *blank = homes[usize::from(house % 32)][usize::from(digit % 16)].into();
            }
            let mut fills = [0; 4];
            for (fill, &blank) in fills.iter_mut().zip(&rivalled) {
                *fill = usize::from(self.seats[NAKED][blank]) % MOST_BLANKS;
            }
            for kind in 0..4 {
                let seat = usize::from(self.seats[kind][rivalled[kind]]) % MOST_BLANKS;
                let word = &mut rivals.0[kind][seat / 4];
                // The next free bit of the byte.
                let bit = word.wrapping_add(1 << (8 * (seat % 4))) & !*word;
                *word |= bit;
                for other in 1..4 {
                    self.strikes[fills[(kind + other) % 4]].0[kind][seat / 4] |= bit;
                }
            }
        }
        rivals
    }

    /// A bit for each seat.
    #[inline(always)]
    pub(crate) fn all(&self) -> u64 {
        ((1u128 << self.count) - 1) as u64
    }
}

/// The candidates of each blank of a classic grid, and none for a filled cell.
#[inline(always)]
pub(crate) fn candidates_in(values: &[u8; 81]) -> [u16; 81] {
    let (mut digits, mut candidates) = ([0u16; 81], [0; 81]);
    for (digit, &value) in digits.iter_mut().zip(values) {
        *digit = (1u32 << (value % 16) >> 1) as u16;
    }
    let (mut boxes, mut columns, mut rows) = ([0; 9], [0; 9], [0; 9]);
    for (row, digits) in digits.as_chunks::<9>().0.iter().enumerate() {
        for (stack, &[a, b, c]) in digits.as_chunks::<3>().0.iter().enumerate() {
            boxes[row / 3 * 3 + stack] |= a | b | c;
            rows[row] |= a | b | c;
        }
        for column in 0..9 {
            columns[column] |= digits[column];
        }
    }
    for row in 0..9 {
        for column in 0..9 {
            candidates[9 * row + column] =
                boxes[row / 3 * 3 + column / 3] | columns[column] | rows[row];
        }
    }
    for (seen, &digit) in candidates.iter_mut().zip(&digits) {
        *seen = if digit == 0 { 0x1ff & !*seen } else { 0 };
    }
    candidates
}
