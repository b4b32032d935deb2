//! The vocabulary of the game.
//!
//! A *cell* holds a *digit*. A *house* is a set of cells that holds every digit once: a row, a
//! column, a box or an extra one. Cells that must differ are *peers*, and *see* each other. A
//! *given* is a digit that the puzzle supplies, and a *candidate* one that an empty cell may
//! still take. The *places* of a digit are the cells that have it as a candidate. A *clue* is
//! a cage, a line, a dot or the like.

mod board;
mod cell_set;
pub(crate) mod clues;
mod geometry;
mod layout;
mod layout_cache;
mod pencil;
mod puzzle;
mod rules;
mod small_set;
mod transform;
mod units;

pub(crate) use board::Board;
pub(crate) use cell_set::{CellSet, Narrow, Wide};
pub(crate) use clues::{Clue, ClueKind};
pub(crate) use geometry::{Crossing, Geometry};
pub use layout::Layout;
pub(crate) use layout::{HouseKind, Seat};
pub(crate) use layout_cache::LayoutCache;
pub(crate) use pencil::{Pencil, Time};
pub use puzzle::{Puzzle, Solution};
pub(crate) use rules::{LARGEST_SIZE, squarest_box};
pub use rules::{Rule, Rules, Variant};
pub(crate) use small_set::{DigitSet, Element, SlotSet, SmallSet};
pub(crate) use transform::{Disguise, shuffle};
pub use units::Candidate;
pub(crate) use units::{Cell, Digit, House, Mark};
