//! Sudoku Explainer's chains, from 6.5 up.
//!
//! A *statement* says that a candidate is *on* (true) or *off* (false). An on turns off the other
//! candidates of its cell and the same digit in its peers: a *weak* link. An off turns on the last
//! candidate of a cell, or the last place of a digit in a house: a *strong* link. Whatever follows
//! from an assumption is true if the assumption is, so a chain is sound if it refutes its
//! assumption, or if every case of a complete list of cases leads to the same conclusion. None
//! assumes a unique solution.
//!
//! | Files | Job |
//! |---|---|
//! | `bits`, `graph`, `lists`, `position`, `tables` | Number the candidates, so that a set of them is a few words |
//! | `links`, `reach`, `trace` | Follow links on a grid that does not change |
//! | `simple`, `anchors`, `cycles`, `multiple` | The static chains |
//! | `foresight` | Prove that no harder chain will be needed |
//! | `branch`, `patterns`, `grower` | Follow one assumption on a working copy, with helpers |
//! | `forest`, `nishio` | Grow the branches of all assumptions, and combine them |
//! | `ranking`, `findings`, `footprint` | Rank the results, and describe one to the branch around it |
//! | `detectors` | Offer all this to a ladder |

mod anchors;
mod bits;
mod branch;
mod cycles;
mod detectors;
mod findings;
mod footprint;
mod foresight;
mod forest;
mod graph;
mod grower;
mod links;
mod lists;
mod multiple;
mod nishio;
mod patterns;
mod position;
mod ranking;
mod reach;
mod simple;
mod tables;
mod trace;

pub(crate) use detectors::{BranchChains, MultipleChains, SimpleChains};
