//! Sets of cells as bitboards, in two widths.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::sync::{Arc, OnceLock};

use super::{Cell, Geometry, Layout};

/// A set of cells. It iterates in grid order, and `a - b` is the difference.
pub(crate) trait CellSet:
    Copy
    + Eq
    + Hash
    + Debug
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + SubAssign
{
    const EMPTY: Self;
    /// The largest grid, in cells, that fits.
    const CAPACITY: usize;

    fn insert(&mut self, cell: Cell);
    fn remove(&mut self, cell: Cell);
    fn contains(self, cell: Cell) -> bool;
    fn len(self) -> usize;
    fn pop_first(&mut self) -> Option<Cell>;
    /// The first 128 cells. Bit 0 is the first.
    fn low_bits(self) -> u128;
    /// Where a layout keeps its tables for this width.
    fn geometry_of(layout: &Layout) -> &OnceLock<Arc<Geometry<Self>>>;

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    #[inline(always)]
    fn only(cell: Cell) -> Self {
        Self::of([cell])
    }

    #[inline(always)]
    fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }

    #[inline(always)]
    fn cells(self) -> Cells<Self> {
        Cells(self)
    }
}

#[derive(Clone)]
pub(crate) struct Cells<S>(S);

impl<S: CellSet> Iterator for Cells<S> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        self.0.pop_first()
    }
}

/// Grids up to 11x11.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Narrow(u128);

/// Grids up to 25x25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wide([u64; 10]);

impl Narrow {
    /// Bit 0 is the first cell.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u128) -> Self {
        Self(bits)
    }
}

impl CellSet for Narrow {
    const EMPTY: Self = Self(0);
    const CAPACITY: usize = 128;

    #[inline(always)]
    fn insert(&mut self, cell: Cell) {
        self.0 |= 1 << cell.index();
    }

    #[inline(always)]
    fn remove(&mut self, cell: Cell) {
        self.0 &= !(1 << cell.index());
    }

    #[inline(always)]
    fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 != 0
    }

    #[inline(always)]
    fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    fn pop_first(&mut self) -> Option<Cell> {
        let rest = self.0 & self.0.checked_sub(1)?;
        let first = Cell::new(self.0.trailing_zeros() as usize);
        self.0 = rest;
        Some(first)
    }

    #[inline(always)]
    fn low_bits(self) -> u128 {
        self.0
    }

    fn geometry_of(layout: &Layout) -> &OnceLock<Arc<Geometry<Self>>> {
        &layout.tables().narrow
    }
}

impl CellSet for Wide {
    const EMPTY: Self = Self([0; 10]);
    const CAPACITY: usize = 640;

    #[inline]
    fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= 1 << (cell.index() % 64);
    }

    #[inline]
    fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    #[inline]
    fn contains(self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn pop_first(&mut self) -> Option<Cell> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let first = Cell::new(index * 64 + word.trailing_zeros() as usize);
        *word &= *word - 1;
        Some(first)
    }

    fn low_bits(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }

    fn geometry_of(layout: &Layout) -> &OnceLock<Arc<Geometry<Self>>> {
        &layout.tables().wide
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident, $assign:ident $assign_method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $assign for Narrow {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                let ($a, $b) = (self.0, other.0);
                self.0 = $bits;
            }
        }

        impl $assign for Wide {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $bits;
                }
            }
        }

        set_operator!(Narrow: $op $method, $assign $assign_method);
        set_operator!(Wide: $op $method, $assign $assign_method);
    };
    ($set:ident: $op:ident $method:ident, $assign:ident $assign_method:ident) => {
        impl $op for $set {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                $assign::$assign_method(&mut self, other);
                self
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
