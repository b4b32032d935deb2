//! The result of grading one puzzle.

use std::sync::{Arc, OnceLock};

use super::Rating;
use crate::{Candidate, Solution};

/// How hard a puzzle is, with its solution and as much [`Detail`](super::Detail) as was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grade {
    pub(super) solution: Solution,
    pub(super) rating: Rating,
    pub(super) hardest: Option<Peak>,
    pub(super) details: Option<Box<Details>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Details {
    pub(super) pearl: Option<Peak>,
    pub(super) diamond: Option<Peak>,
    /// The opening singles, each as an index into `single_peaks` and what it places. Most callers
    /// only count them, so they become steps when those are asked for.
    pub(super) singles: Vec<(u8, Candidate)>,
    pub(super) single_peaks: Option<Arc<[Peak]>>,
    pub(super) later_steps: Vec<Step>,
    pub(super) all_steps: OnceLock<Vec<Step>>,
}

impl Details {
    fn steps(&self) -> &[Step] {
        let Some(peaks) = &self.single_peaks else { return &self.later_steps };
        self.all_steps.get_or_init(|| {
            let singles = self.singles.iter().map(|&(rung, placed)| {
                let (Peak { technique, rating, kind, base }, effects) =
                    (peaks[usize::from(rung)], Effects::Placement(placed));
                Step { technique, rating, complexity: 0, kind, base, code: 0, effects }
            });
            singles.chain(self.later_steps.iter().cloned()).collect()
        })
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        (self.pearl, self.diamond, self.steps()) == (other.pearl, other.diamond, other.steps())
    }
}

impl Eq for Details {}

/// The first step to reach some rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Peak {
    pub(crate) rating: Rating,
    pub(crate) technique: &'static str,
    /// The kind of deduction, and the score of that kind before its size is counted.
    pub(super) kind: u8,
    pub(super) base: u16,
}

impl Grade {
    /// The rating of the hardest step, or the sum of all on a ladder that
    /// [adds up](crate::Ladder::adds_up). It is 0 for a full grid. On the `se` ladder this is ER.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The technique of the first of the hardest steps, such as `x-wing`. A full grid has none.
    pub fn hardest(&self) -> Option<&'static str> {
        self.hardest.map(|peak| peak.technique)
    }

    /// The one solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }

    /// The highest rating up to and including the first placed digit: EP on the `se` ladder.
    /// It is there from [`Detail::Opening`](super::Detail::Opening) up.
    pub fn pearl(&self) -> Option<Rating> {
        self.details.as_ref().map(|details| details.pearl.map_or(self.rating, |peak| peak.rating))
    }

    /// The rating of the very first step: ED on the `se` ladder.
    /// It is there from [`Detail::Opening`](super::Detail::Opening) up.
    pub fn diamond(&self) -> Option<Rating> {
        self.details.as_ref().map(|details| details.diamond.map_or(self.rating, |peak| peak.rating))
    }

    /// The steps of the solve, if [`Detail::Steps`](super::Detail::Steps) was asked for.
    pub fn steps(&self) -> &[Step] {
        self.details.as_ref().map_or(&[], |details| details.steps())
    }

    /// The number of [`steps`](Self::steps).
    pub(crate) fn step_count(&self) -> usize {
        self.details.as_ref().map_or(0, |details| details.singles.len() + details.later_steps.len())
    }

    /// Each technique of the [`steps`](Self::steps) with its number of them, in no particular order.
    pub(crate) fn step_counts(&self) -> Vec<(&'static str, u64)> {
        let mut counts: Vec<(&str, u64)> = Vec::new();
        let mut add = |technique: &'static str, steps: usize| match counts
            .iter_mut()
            .find(|count| count.0 == technique)
        {
            Some(count) => count.1 += steps as u64,
            None if steps > 0 => counts.push((technique, steps as u64)),
            None => {}
        };
        let Some(details) = &self.details else { return counts };
        for (rung, peak) in (0..).zip(details.single_peaks.as_deref().unwrap_or_default()) {
            add(peak.technique, details.singles.iter().filter(|single| single.0 == rung).count());
        }
        details.later_steps.iter().for_each(|step| add(step.technique, 1));
        counts
    }

    /// The steps behind the rating, the pearl and the diamond.
    pub(crate) fn peaks(&self) -> [Option<Peak>; 3] {
        let details = self.details.as_ref();
        [
            self.hardest,
            details.and_then(|details| details.pearl),
            details.and_then(|details| details.diamond),
        ]
    }
}

/// One use of a technique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: &'static str,
    pub(super) rating: Rating,
    pub(super) complexity: u32,
    /// What Sukaku Explainer's name for it depends on: as in [`Peak`], and the deduction's code.
    pub(super) kind: u8,
    pub(super) base: u16,
    pub(super) code: u16,
    pub(super) effects: Effects,
}

/// What a step changes. Most steps place one digit, and those take no memory of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effects {
    Placement(Candidate),
    /// So many placements, and after them the eliminations.
    Others(u16, Box<[Candidate]>),
}

impl Effects {
    pub(super) fn new(placements: Vec<Candidate>, eliminations: Vec<Candidate>) -> Self {
        match (&placements[..], &eliminations[..]) {
            (&[only], []) => Self::Placement(only),
            ([], _) => Self::Others(0, eliminations.into()),
            (placed, removed) => {
                Self::Others(placed.len() as u16, [placed, removed].concat().into())
            }
        }
    }

    fn split(&self) -> (&[Candidate], &[Candidate]) {
        match self {
            Self::Placement(only) => (std::slice::from_ref(only), &[]),
            Self::Others(placed, all) => all.split_at(usize::from(*placed)),
        }
    }
}

impl Step {
    /// The id of the technique, such as `hidden-single`.
    pub fn technique(&self) -> &'static str {
        self.technique
    }

    /// How hard the step is.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// For a chain whose length counts towards its rating, its number of statements; otherwise 0.
    pub fn complexity(&self) -> u32 {
        self.complexity
    }

    /// The digits that it places, in grid order.
    pub fn placements(&self) -> &[Candidate] {
        self.effects.split().0
    }

    /// The candidates that it removes, in grid order. Those that a placement rules out are not listed.
    pub fn eliminations(&self) -> &[Candidate] {
        self.effects.split().1
    }
}
