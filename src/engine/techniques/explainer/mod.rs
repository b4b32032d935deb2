//! The techniques that define the Sudoku Explainer scale from 4.5 up, and those that Sukaku
//! Explainer adds to it.
//!
//! A rating on these scales comes from one greedy path, so scan orders, tie-breaks and even blind
//! spots are part of the definition. Several detectors here are incomplete on purpose.

mod chains;
mod digit_links;
mod exclusion;
mod grave;
mod large_wings;
mod loop_types;
mod loops;
mod strong_links;

pub(super) use chains::{BranchChains, MultipleChains, SimpleChains};
pub(super) use exclusion::{AlignedExclusion, barred_by, triple_excludes};
pub(super) use grave::Grave;
pub(super) use large_wings::LargeWing;
pub(super) use loops::UniqueLoops;
pub(crate) use strong_links::LinkShape;
pub(super) use strong_links::StrongLinks;
