//! A fast path for classic grids: all the singles that follow from one position, at once.
//!
//! Each value below holds one band of 27 cells per digit, so that the compiler can treat all
//! digits together in vector registers. The solution is known, so a cell need only ask whether its
//! true digit has any other place.
//!
//! ```text
//! bit    0  1  2 |  3  4  5 |  6  7  8
//!        9 10 11 | 12 13 14 | 15 16 17
//!       18 19 20 | 21 22 23 | 24 25 26
//! ```

use crate::engine::grid::{Board, CellSet, Digit, Mark, Narrow};

const FIRST_ROW: u32 = 0o777;
const FIRST_COLUMN: u32 = 0o001_001_001;
const BOX_STARTS: u32 = 0o111;

/// Per band, per digit. The lanes beyond 9 stay empty.
type Bands = [[u32; 16]; 3];

/// The candidates of a grid.
pub(crate) struct Places(Bands);

impl Places {
    #[inline(always)]
    pub(crate) fn of<S: CellSet>(board: &Board<S>) -> Self {
        let mut places: Bands = [[0; 16]; 3];
        for digit in 0..9 {
            let cells = board.places(Digit::new(digit)).low_bits();
            for (band, places) in places.iter_mut().enumerate() {
                places[digit] = (cells >> (27 * band)) as u32 & 0o777_777_777;
            }
        }
        Self(places)
    }

    #[inline(always)]
    pub(crate) fn has(&self, Mark { cell, digit }: Mark) -> bool {
        self.0[cell.index() / 27][digit.index() % 16] >> (cell.index() % 27) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, Mark { cell, digit }: Mark) {
        self.0[cell.index() / 27][digit.index() % 16] &= !(1 << (cell.index() % 27));
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_flattened().iter().fold(0, |all, cells| all | cells) == 0
    }
}

/// The cells where each digit belongs.
pub(crate) struct Truth(Bands);

impl Truth {
    pub(crate) fn new(solution: &[u8]) -> Self {
        let mut bands = [[0; 16]; 3];
        for (band, values) in bands.iter_mut().zip(solution.chunks(27)) {
            for (bit, value) in values.iter().enumerate() {
                band[usize::from(value.wrapping_sub(1)) % 16] |= 1 << bit;
            }
        }
        Self(bands)
    }

    /// Fills hidden singles, and `naked` ones, one after another. Returns their cells.
    #[inline(always)]
    pub(crate) fn singles(&self, Places(places): &mut Places, naked: bool) -> Narrow {
        let mut filled = [0; 3];
        loop {
            let mut rivals = [[0; 16]; 3];
            for band in 0..3 {
                for digit in 0..16 {
                    rivals[band][digit] = places[band][digit] & !self.0[band][digit];
                }
            }
            let found = singles(places, &rivals, naked);
            let cells = [union(&found[0]), union(&found[1]), union(&found[2])];
            if cells == [0; 3] {
                return Narrow::from_bits(
                    filled.iter().rev().fold(0, |all, &band| all << 27 | u128::from(band)),
                );
            }
            for digit in 0..16 {
                let columns = columns([found[0][digit], found[1][digit], found[2][digit]]);
                for band in 0..3 {
                    let placed = found[band][digit];
                    places[band][digit] &= !(cells[band] | columns | rows(placed) | boxes(placed));
                }
            }
            filled = [0, 1, 2].map(|band| filled[band] | cells[band]);
        }
    }
}

/// The true places that have no rival in their cell, or in one of their houses.
#[inline(always)]
fn singles(places: &Bands, rivals: &Bands, naked: bool) -> Bands {
    let mut contested = [u32::MAX; 3];
    if naked {
        contested = [union(&rivals[0]), union(&rivals[1]), union(&rivals[2])];
    }
    let mut found = [[0; 16]; 3];
    for digit in 0..16 {
        let columns = columns([rivals[0][digit], rivals[1][digit], rivals[2][digit]]);
        for band in 0..3 {
            let rivals = rivals[band][digit];
            found[band][digit] =
                places[band][digit] & !(contested[band] & columns & rows(rivals) & boxes(rivals));
        }
    }
    found
}

#[inline(always)]
fn union(digits: &[u32; 16]) -> u32 {
    digits.iter().fold(0, |all, cells| all | cells)
}

/// The three rows of a band laid over each other.
#[inline(always)]
fn flattened(cells: u32) -> u32 {
    (cells | cells >> 9 | cells >> 18) & FIRST_ROW
}

/// All cells of the columns that hold any of the cells.
#[inline(always)]
fn columns([top, middle, bottom]: [u32; 3]) -> u32 {
    flattened(top | middle | bottom) * FIRST_COLUMN
}

/// All cells of the rows that hold any of the cells.
#[inline(always)]
fn rows(cells: u32) -> u32 {
    let triples = cells | cells >> 1 | cells >> 2;
    ((triples | triples >> 3 | triples >> 6) & FIRST_COLUMN) * FIRST_ROW
}

/// All cells of the boxes that hold any of the cells.
#[inline(always)]
fn boxes(cells: u32) -> u32 {
    let flat = flattened(cells);
    ((flat | flat >> 1 | flat >> 2) & BOX_STARTS) * (7 * FIRST_COLUMN)
}
