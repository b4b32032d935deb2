//! The solving techniques. A detector reads a board and reports deductions; it changes nothing.

mod basics;
mod brute_force;
mod catalogue;
mod clues;
pub(crate) mod custom;
mod deduction;
mod detector;
mod explainer;
mod fish;
mod hodoku;
mod in_lanes;
mod intersections;
mod locked_sets;
mod options;
mod registry;
mod scale;
mod scores;
pub(crate) mod screens;
mod singles;
mod singles_cascade;
mod singles_in_boxes;
mod singles_in_order;
pub(crate) mod singles_on_offer;
mod subsets;
mod wings;

pub(crate) use basics::{Basic, Basics, Declaration};
pub(crate) use catalogue::{ConjugatePair, Entry, Escape, Pattern, entries, find_all, linkage};
pub(crate) use catalogue::{Position, parse_marks};
pub(crate) use clues::evidence as arguments;
pub(crate) use deduction::{Deduction, Evidence, Inference};
pub(crate) use detector::{
    AnyDetector, Detector, Flow, Goal, Halt, Kind, Request, Scratch, Search, Slice, Width, Workers,
};
pub(crate) use explainer::LinkShape;
pub(crate) use in_lanes::{Ending, FILLED, IN_LANES, Level, climb};
pub(crate) use options::Options;
pub(crate) use registry::{build_detector, find_technique, technique, technique_name};
pub(crate) use registry::{families, look_up};
use scale::Scale;
pub(crate) use scores::{Growth, Scores};
pub(crate) use singles_cascade::{Places, Truth};
pub(crate) use singles_in_order::SinglesInOrder;
