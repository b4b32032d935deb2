//! The shortcuts that a ladder allows, worked out from what its rungs declare.
//!
//! The first rungs of most ladders are *order-free*: each comes after the techniques that it needs
//! to reach the same grid in any order, and none scores less than the one before. Such a rung is
//! first used just when those below it have done all they can, however they did it. So the rating
//! and the hardest technique stay the same if the rungs that the rating has paid for are applied in
//! any order and all at once.

use super::grade::Peak;
use super::ladder::Rung;
use super::{Grader, Ladder};
use crate::Layout;
use crate::engine::techniques::{Basic, Basics, Declaration, IN_LANES, Level};

/// A level's number is kept in a byte.
const MOST_LEVELS: usize = 255;

/// These seldom finish a puzzle, so the lanes run them only on the way to another technique.
const CHEAPER_TO_SCREEN: Basics = {
    use Basic::*;
    Basics::of(&[NakedTriple, HiddenTriple, Swordfish, NakedQuad, HiddenQuad, Jellyfish])
};

pub(super) struct Plan {
    /// What each rung of the ladder finds, as far as it has declared that.
    pub(super) finds: Vec<Basics>,
    /// The order-free rungs, each with all that it and those below it have to search for.
    pub(super) levels: Vec<Level>,
    /// For each of those, all that they find and all that this leaves nothing for.
    pub(super) exhausted: Vec<Basics>,
    /// How many of the first rungs are singles, and how many run in vector lanes.
    pub(super) singles: usize,
    pub(super) in_lanes: usize,
    /// The first rung that always makes progress, and the highest score of any step. With that rung
    /// in reach and that score paid, nothing can change the rating.
    pub(super) limit: Option<(usize, u16)>,
    /// A rung of simple chains, and the highest score of those below it, which include all singles.
    /// With that score paid, a solve ends once the chains are proved to suffice.
    pub(super) chains: Option<(usize, u16)>,
}

impl Plan {
    pub(super) fn of(ladder: &Ladder) -> Self {
        let declarations =
            Vec::from_iter(ladder.rungs().iter().map(|it| it.detector.declaration()));
        let (mut levels, mut exhausted) = (Vec::<Level>::new(), Vec::new());
        let mut found = Basics::EMPTY;
        // A sum depends on every step.
        let most_levels = if ladder.adds_up() { 0 } else { MOST_LEVELS };
        for (rung, declared) in ladder.rungs().iter().zip(&declarations).take(most_levels) {
            let score = rung.scores.of(0, 0);
            let is_order_free =
                declared.needs.is_some_and(|needs| needs.is_subset(found | found.covered()));
            if !is_order_free || levels.last().is_some_and(|below| score < below.score) {
                break;
            }
            found |= declared.finds;
            levels.push(Level { allowed: found - found.covered(), score });
            exhausted.push(found | found.covered());
        }
        let finds = Vec::from_iter(declarations.iter().map(|declared| declared.finds));
        let singles = finds[..levels.len()].iter().take_while(|it| it.is_subset(Basics::SINGLES));
        let in_lanes = levels.iter().take_while(|level| level.allowed.is_subset(IN_LANES)).count();
        let last = finds[..in_lanes].iter().rposition(|finds| !finds.is_subset(CHEAPER_TO_SCREEN));
        Self {
            singles: singles.count(),
            in_lanes: last.map_or(0, |rung| rung + 1),
            limit: ladder.limit(),
            chains: chains(ladder, &declarations),
            finds,
            levels,
            exhausted,
        }
    }

    /// The number of order-free rungs that a score has paid for.
    #[inline]
    pub(super) fn paid(&self, score: u16) -> usize {
        self.levels.partition_point(|level| level.score <= score)
    }
}

/// See [`Plan::chains`].
fn chains(ladder: &Ladder, declarations: &[Declaration]) -> Option<(usize, u16)> {
    let chains = declarations.iter().position(|it| it.finds.contains(Basic::SimpleChain))?;
    let (mut found, mut highest) = (Basics::EMPTY, 0);
    for (rung, declared) in ladder.rungs().iter().zip(&declarations[..chains]) {
        if *declared == Declaration::NONE {
            return None;
        }
        found |= if declared.needs.is_some() { declared.finds } else { Basics::EMPTY };
        let scores = (0..rung.kinds.len()).map(|kind| rung.scores.of(kind, declared.largest));
        highest = scores.fold(highest, u16::max);
    }
    (!ladder.adds_up() && Basics::SINGLES.is_subset(found | found.covered()))
        .then_some((chains, highest))
}

impl Grader {
    /// The singles that it may use on a classic grid, if it may use nothing else.
    pub(crate) fn only_singles(&self) -> Option<Basics> {
        let rungs = self.options.reach(&self.ladder, Layout::classic()).rungs;
        Some(self.plan.levels[..self.plan.singles].get(rungs.checked_sub(1)?)?.allowed)
    }
}

impl Ladder {
    /// See [`Plan::limit`].
    pub(super) fn limit(&self) -> Option<(usize, u16)> {
        let guesses = |rung: &Rung| rung.detector.declaration().finds.contains(Basic::BruteForce);
        let last_resort = self.rungs().iter().position(guesses).filter(|_| !self.adds_up());
        last_resort.map(|rung| (rung, *self.span().end()))
    }

    /// A step of an order-free rung, as the hardest so far.
    pub(super) fn peak(&self, rung: usize) -> Peak {
        let rung = &self.rungs()[rung];
        let (base, technique) = (rung.scores.bases[0], rung.kinds[0].technique);
        Peak { rating: self.rating(rung.scores.of(0, 0)), technique, kind: 0, base }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(ladder: &Ladder) -> [&'static str; 3] {
        let plan = Plan::of(ladder);
        [plan.singles, plan.in_lanes, plan.levels.len()]
            .map(|count| ladder.peak(count - 1).technique)
    }

    #[test]
    fn the_shortcuts_reach_as_far_as_the_rungs_allow() {
        let (se, named) = (Ladder::se(), |name| Ladder::named(name).unwrap());
        assert_eq!(reach(&se), ["hidden-single", "hidden-pair", "xyz-wing"]);
        assert_eq!(reach(&se.without_uniqueness().unwrap())[2], "hidden-quad");
        assert_eq!(reach(&se.without(["x-wing"]).unwrap())[1], "hidden-pair");
        assert_eq!(reach(&se.without(["x-wing"]).unwrap())[2], "naked-triple");
        assert_eq!(reach(&named("wiki")), ["hidden-single", "x-wing", "x-wing"]);
        assert_eq!(reach(&named("hodoku"))[1], "x-wing");
        assert_eq!(reach(&named("qqwing"))[1], "hidden-pair");
    }
}
