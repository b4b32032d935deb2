//! The walk from a puzzle to its solution, and the record of its hardest steps.

use std::sync::Arc;

use super::applier::Applier;
use super::grade::{Details, Effects, Grade, Peak, Step};
use super::ladder::Rung;
use super::shortcuts::{Pace, Progress};
use super::{Detail, Ladder, Rating};
use crate::engine::cancel::Interrupt;
use crate::engine::grid::{Board, Mark};
use crate::engine::techniques::{Deduction, Growth, Width};
use crate::{Candidate, Error, Layout, Limit, Puzzle, Solution};

/// Above 9x9 a ladder ends before these techniques, unless nested chains are asked for.
const NESTED: [&str; 2] = ["dynamic-forcing-chain-plus", "nested-forcing-chain"];

/// Where a walk may end before the grid is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stop {
    #[default]
    Solved,
    /// When the pearl is known.
    FirstPlacement,
    /// When the diamond is known.
    FirstStep,
    /// After the first step that is harder than the pearl.
    AbovePearl,
    /// After the first step that is harder than the diamond.
    AboveDiamond,
}

/// What is wanted of a walk.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WalkOptions {
    pub(super) detail: Detail,
    pub(super) stop: Stop,
    pub(super) max_rating: Option<Rating>,
    pub(super) nested: bool,
}

impl WalkOptions {
    /// Whether nothing is wanted but the rating and the hardest technique.
    pub(super) fn rating_only(&self) -> bool {
        self.detail == Detail::Rating && self.stop == Stop::Solved
    }

    /// Refuses a rating that is above the maximum.
    pub(super) fn allow(&self, rating: Rating) -> Result<(), Error> {
        self.max_rating.filter(|&most| rating > most).map_or(Ok(()), |most| Err(above(most)))
    }

    #[inline]
    pub(super) fn reach(&self, ladder: &Ladder, layout: &Layout) -> Reach {
        // A rung above the maximum must still be searched if a cheaper one stands behind it.
        let is_allowed =
            |rung: &Rung| self.max_rating.is_none_or(|most| rung.scores.lowest() <= most.score());
        let rungs = ladder.rungs().iter().rposition(is_allowed).map_or(0, |last| last + 1);
        let is_nested = |rung: &Rung| NESTED.contains(&rung.technique.id);
        let stops_short = layout.size() > 9 && !self.nested;
        let short_end =
            if stops_short { ladder.rungs()[..rungs].iter().position(is_nested) } else { None };
        Reach { rungs: short_end.unwrap_or(rungs), lacks_nested: short_end.is_some() }
    }

    /// The error for a position in which no rung within reach finds anything.
    pub(super) fn why_stuck(&self, ladder: &Ladder, reach: Reach) -> Error {
        match self.max_rating {
            _ if reach.lacks_nested => Error::BeyondLadder(Limit::Nested),
            Some(most) if reach.rungs < ladder.rungs().len() => above(most),
            _ => ladder.stuck(),
        }
    }
}

impl Ladder {
    /// The ladder [for a puzzle](Self::for_puzzle), unless that knows nothing of its clues.
    #[inline]
    pub(crate) fn able_for(&self, puzzle: &Puzzle) -> Result<&Self, Error> {
        let ladder = self.for_puzzle(puzzle);
        if puzzle.has_clues() && !ladder.knows_clues() {
            return Err(Error::BeyondLadder(Limit::Constraints {
                ladder: ladder.to_string().into(),
            }));
        }
        Ok(ladder)
    }

    /// The error for a position in which no rung finds anything.
    pub(crate) fn stuck(&self) -> Error {
        Error::BeyondLadder(Limit::Techniques { ladder: self.to_string().into() })
    }
}

/// How far up a ladder the options let a search go.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) rungs: usize,
    lacks_nested: bool,
}

fn above(most: Rating) -> Error {
    Error::BeyondLadder(Limit::MaxRating(most))
}

/// What has been seen of the path so far.
#[derive(Default)]
pub(super) struct Record {
    hardest: Option<Peak>,
    /// The rating so far, on a ladder that adds up.
    sum: Option<Rating>,
    details: Details,
}

impl Record {
    fn rating(&self) -> Option<Rating> {
        self.sum.or(self.hardest.map(|hardest| hardest.rating))
    }

    /// That of a path of which only the hardest step is known.
    pub(super) fn up_to(hardest: Option<Peak>) -> Self {
        Self { hardest, ..Self::default() }
    }

    /// That of a path of singles, each with the index of its rung among the `peaks`.
    pub(super) fn of_singles(singles: Vec<(u8, Candidate)>, peaks: &Arc<[Peak]>) -> Self {
        let peak = |rung: u8| peaks[usize::from(rung)];
        // Scores do not fall from rung to rung, but they may tie.
        let highest = singles.iter().map(|single| single.0).max().map(|rung| peak(rung).rating);
        let mut all = singles.iter().map(|single| peak(single.0));
        let (first, hardest) = (all.clone().next(), all.find(|peak| Some(peak.rating) == highest));
        let single_peaks = Some(Arc::clone(peaks));
        let details =
            Details { pearl: first, diamond: first, singles, single_peaks, ..Details::default() };
        Self { hardest, sum: None, details }
    }

    /// The grade, if the path ends here.
    #[inline]
    pub(super) fn grade(
        self,
        ladder: &Ladder,
        solution: Solution,
        options: &WalkOptions,
    ) -> Result<Grade, Error> {
        let rating = self.rating().unwrap_or(ladder.rating(0));
        options.allow(rating)?;
        let details = (!options.rating_only()).then(|| Box::new(self.details));
        Ok(Grade { solution, rating, hardest: self.hardest, details })
    }

    fn note<S: Width>(
        &mut self,
        ladder: &Ladder,
        rung: usize,
        board: &Board<S>,
        deduction: &Deduction,
        detail: Detail,
    ) {
        let rating = ladder.rating_of_step(rung, deduction.score);
        let (rung, technique) = (&ladder.rungs()[rung], deduction.technique);
        if ladder.adds_up() {
            self.sum = Some(self.sum.map_or(rating, |sum| sum.with_step(rating)));
        }
        if self.hardest.is_none_or(|hardest| rating.hardness() > hardest.rating.hardness()) {
            let (kind, base) = (deduction.kind as u8, rung.scores.bases[deduction.kind]);
            self.hardest = Some(Peak { rating, technique, kind, base });
        }
        self.details.diamond = self.details.diamond.or(self.hardest);
        if !deduction.placements.is_empty() {
            self.details.pearl = self.details.pearl.or(self.hardest);
        }
        if detail == Detail::Steps {
            let list = |marks: &[Mark]| {
                let open = marks.iter().filter(|&&mark| board.has(mark));
                let mut candidates: Vec<_> =
                    open.map(|&mark| board.layout().candidate(mark)).collect();
                candidates.sort_unstable();
                candidates
            };
            let complexity =
                if rung.scores.growth == Growth::ChainLength { deduction.size } else { 0 };
            let effects = match (&deduction.placements[..], &deduction.eliminations[..]) {
                (&[only], []) => Effects::Placement(board.layout().candidate(only)),
                (placements, eliminations) => Effects::new(list(placements), list(eliminations)),
            };
            self.details.later_steps.push(Step {
                technique,
                rating,
                complexity,
                kind: deduction.kind as u8,
                base: rung.scores.bases[deduction.kind],
                code: deduction.code,
                effects,
            });
        }
    }

    fn has_reached(&self, stop: Stop) -> bool {
        let is_passed = |peak: Option<Peak>| peak.is_some() && peak != self.hardest;
        match stop {
            Stop::Solved => false,
            Stop::FirstPlacement => self.details.pearl.is_some(),
            Stop::FirstStep => self.details.diamond.is_some(),
            Stop::AbovePearl => is_passed(self.details.pearl),
            Stop::AboveDiamond => is_passed(self.details.diamond),
        }
    }

    /// Whether the order of the easy steps from here on would show in the result.
    fn needs_each_step(&self, options: &WalkOptions) -> bool {
        !options.rating_only() && (options.detail == Detail::Steps || self.details.pearl.is_none())
    }
}

/// A quicker search for the next step, given the pace and the number of rungs to try.
pub(super) type Shortcut<'a, S> =
    &'a mut dyn FnMut(&mut Applier<'_, S>, Pace, usize) -> Result<Progress, Interrupt>;

/// Steps until the grid is full, or until the options say to stop. `record` has the steps that led
/// to the board.
pub(super) fn walk<S: Width>(
    mut applier: Applier<'_, S>,
    mut record: Record,
    solution: &Solution,
    options: &WalkOptions,
    mut shortcut: Option<Shortcut<'_, S>>,
) -> Result<Grade, Error> {
    let ladder = applier.context.ladder.clone();
    let reach = options.reach(&ladder, applier.board.layout());
    let rungs = reach.rungs;
    while !applier.board.is_full() && !record.has_reached(options.stop) {
        let rating = record.rating();
        rating.map_or(Ok(()), |rating| options.allow(rating))?;
        applier.context.watch.check()?;
        let paid = (!record.needs_each_step(options)).then(|| rating.map(Rating::score));
        let found = match &mut shortcut {
            Some(shortcut) => {
                shortcut(&mut applier, paid.map_or(Pace::EachStep, Pace::Free), rungs)?
            }
            None => applier.search_ladder(rungs)?.map_or(Progress::Stuck, Progress::Found),
        };
        let rung = match found {
            Progress::Found(rung) => rung,
            Progress::Settled => break,
            Progress::Stuck => return Err(options.why_stuck(&ladder, reach)),
        };
        applier
            .apply(|board, deduction| record.note(&ladder, rung, board, deduction, options.detail));
        let is_last = rung + 1 == ladder.rungs().len() && options.rating_only();
        if is_last && ladder.limit() == record.rating().map(|rating| (rung, rating.score())) {
            break;
        }
    }
    record.grade(&ladder, solution.clone(), options)
}
