//! Quick tests, for classic grids, that spare a detector a search which would find nothing.
//!
//! Each may raise a false alarm, but none misses a deduction.

mod aligned_pairs;
mod aligned_triples;
mod intersections;
mod subsets;

pub(crate) use aligned_pairs::wings_and_aligned_pairs;
pub(crate) use aligned_triples::aligned_triples;
pub(crate) use intersections::intersections;
pub(crate) use subsets::subsets_and_fish;
