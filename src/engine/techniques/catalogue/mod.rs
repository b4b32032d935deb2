//! The techniques that players know by name, with what a reader needs to know about each.
//!
//! Under [`Goal::All`] each detector here reports a set of effects that no scan order defines,
//! except for those that follow HoDoKu.

#[cfg(test)]
mod checks;
mod links;
mod patterns;
mod position;

pub(crate) use links::evidence as linkage;
pub(super) use links::{HodokuSets, SetRule, SharedExclusion};
pub(crate) use patterns::{ConjugatePair, Escape, Pattern};
pub(super) use patterns::{HodokuRectangle, RectangleRule};
pub(crate) use position::{Position, parse_marks};

use super::registry::Builder;
use super::{AnyDetector, Deduction, Goal, Growth, Halt, Request, Scores, Scratch, Search, Width};
use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::grid::{Board, Time};

/// One technique of the catalogue.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) id: &'static str,
    pub(super) build: Builder,
    pub(crate) name: &'static str,
    pub(crate) other_names: &'static [&'static str],
    /// One sentence for users.
    pub(crate) summary: &'static str,
    pub(crate) assumes_unique: bool,
    /// A [`Position`] in which it finds something with its default options.
    pub(crate) example: &'static str,
}

pub(crate) fn entries() -> impl Iterator<Item = &'static Entry> {
    patterns::ENTRIES.iter().chain(links::ENTRIES)
}

/// Everything that a detector finds in a position, with its evidence and without scores.
pub(crate) fn find_all<S: Width>(
    detector: &dyn AnyDetector,
    board: &Board<S>,
    watch: &Watch,
) -> Result<Vec<Deduction>, Interrupt> {
    let kinds = detector.kinds();
    let request = Request {
        kinds: &kinds,
        scores: &Scores { bases: vec![0; kinds.len()], growth: Growth::None },
        goal: Goal::All,
        paid: None,
        wants_evidence: true,
        since: Time::default(),
        solution: None,
        watch,
        workers: None,
    };
    let mut found = Vec::new();
    let mut keep = |deduction: &Deduction| {
        found.push(deduction.clone());
        Ok(())
    };
    match S::search(detector, board, &mut Search::new(request, &mut Scratch::default(), &mut keep))
    {
        Err(Halt::Interrupted(interrupt)) => Err(interrupt),
        Ok(()) | Err(Halt::Enough) => Ok(found),
    }
}
