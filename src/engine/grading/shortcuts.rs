//! The search for the next step of a classic grid, with the shortcuts of a [`Plan`].

use super::applier::Applier;
use super::plan::Plan;
use crate::engine::cancel::Interrupt;
use crate::engine::cpu::accelerated;
use crate::engine::grid::{Board, CellSet, Digit, Mark, Narrow, Time};
use crate::engine::techniques::{Basic, Basics, Goal, Places, Truth, screens};

pub(super) enum Progress {
    /// This rung has deductions, which are to be applied.
    Found(usize),
    /// The rest of the solve cannot change the rating. The board has not been told.
    Settled,
    Stuck,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// Every step will show in the result.
    EachStep,
    /// Only the rating counts, and the hardest step so far has this score.
    Free(Option<u16>),
}

pub(super) struct Shortcuts<'a> {
    plan: &'a Plan,
    solution: &'a [u8],
    truth: Truth,
    /// How many of the first rungs are known to have nothing in the position at hand.
    fruitless: usize,
    /// Whether it is proved that no step after the last one found is harder.
    is_settled: bool,
    /// When the screen last ruled out aligned triples.
    without_triples: Time,
}

impl<'a> Shortcuts<'a> {
    pub(super) fn new(plan: &'a Plan, solution: &'a [u8], fruitless: usize) -> Self {
        Self {
            plan,
            solution,
            truth: Truth::new(solution),
            fruitless,
            is_settled: false,
            without_triples: Time::default(),
        }
    }

    /// Like [`Applier::search_ladder`], but at a free pace it may fill in singles first.
    pub(super) fn search_ladder(
        &mut self,
        applier: &mut Applier<'_, Narrow>,
        pace: Pace,
        rungs: usize,
    ) -> Result<Progress, Interrupt> {
        let (plan, first) = (self.plan, std::mem::take(&mut self.fruitless));
        let (is_free, score) = match pace {
            Pace::EachStep => (false, None),
            Pace::Free(score) => (true, score),
        };
        if self.is_settled
            || plan.limit.is_some_and(|(rung, highest)| rung < rungs && score >= Some(highest))
        {
            return Ok(Progress::Settled);
        }
        let mut hopeless = Basics::EMPTY;
        if let Some(paid) = score.and_then(|score| plan.paid(score).checked_sub(1)) {
            let free = plan.exhausted[paid];
            hopeless = free - plan.levels[paid].allowed;
            if Basics::HIDDEN_SINGLES.is_subset(free) {
                hopeless |= free & Basics::SINGLES;
                let naked = free.contains(Basic::NakedSingle);
                if first <= paid
                    && fill_singles(&mut applier.board, &self.truth, self.solution, naked)
                {
                    return Ok(Progress::Settled);
                }
            }
        }
        let mut screened = Basics::EMPTY;
        for (rung, &finds) in plan.finds[..rungs].iter().enumerate().skip(first) {
            if !finds.is_empty() {
                // The order-free rungs below have found nothing, or are covered by one to come.
                let below = plan.exhausted[..rung.min(plan.levels.len())].last();
                let below = below.copied().unwrap_or(Basics::EMPTY);
                if !finds.is_subset(hopeless | screened) {
                    let (tested, ruled_out) = screen(
                        &applier.board,
                        self.solution,
                        finds,
                        below | hopeless,
                        &mut self.without_triples,
                    );
                    (screened, hopeless) = (screened | tested, hopeless | ruled_out);
                }
                if finds.is_subset(hopeless | below) {
                    continue;
                }
            }
            let goal = if is_free && rung < plan.levels.len() {
                Goal::All
            } else {
                applier.context.ladder.goal()
            };
            let chains = plan.chains.filter(|chains| is_free && chains.0 == rung);
            let paid = score.unwrap_or(0);
            if applier.search_rung(rung, goal, chains.map(|_| paid))? {
                if let (Some((_, highest_below)), [chain]) = (chains, applier.found()) {
                    self.is_settled = chain.suffices && paid.max(chain.score) >= highest_below;
                }
                return Ok(Progress::Found(rung));
            }
        }
        Ok(Progress::Stuck)
    }
}

/// Runs the screen for a rung, if it has one. Returns what that has tested, and what it rules out.
fn screen(
    board: &Board<Narrow>,
    solution: &[u8],
    finds: Basics,
    fruitless: Basics,
    without_triples: &mut Time,
) -> (Basics, Basics) {
    use Basic::*;
    const POINTING: Basics = Basics::of(&[Pointing, DirectPointing]);
    const CLAIMING: Basics = Basics::of(&[Claiming, DirectClaiming]);
    const SUBSETS: Basics = Basics::of(&[
        LockedPair,
        LockedTriple,
        NakedPair,
        NakedTriple,
        NakedQuad,
        HiddenPair,
        HiddenTriple,
        HiddenQuad,
    ]);
    const FISH: Basics = Basics::of(&[XWing, Swordfish, Jellyfish]);
    const WINGS: Basics = Basics::of(&[XyWing, XyzWing, AlignedPair]);
    let unless = |may_find: bool, basics: Basics| if may_find { Basics::EMPTY } else { basics };
    accelerated(
        #[inline(always)]
        || {
            if finds.is_subset(POINTING | CLAIMING) {
                let (pointing, claiming) = screens::intersections(board);
                (POINTING | CLAIMING, unless(pointing, POINTING) | unless(claiming, CLAIMING))
            } else if finds.is_subset(SUBSETS | FISH) {
                let (subsets, fish) = screens::subsets_and_fish(board, solution);
                (SUBSETS | FISH, unless(subsets, SUBSETS) | unless(fish, FISH))
            } else if finds.is_subset(WINGS) {
                (WINGS, WINGS - screens::wings_and_aligned_pairs(board, fruitless))
            } else if finds.contains(AlignedTriple)
                && (POINTING | CLAIMING | SUBSETS | Basics::only(AlignedPair)).is_subset(fruitless)
            {
                let may_find = screens::aligned_triples(board, *without_triples);
                if !may_find {
                    *without_triples = board.now();
                }
                (finds, unless(may_find, finds))
            } else {
                (Basics::EMPTY, Basics::EMPTY)
            }
        },
    )
}

/// Fills hidden singles, and `naked` ones, until there are none. If they would fill the grid, it
/// says so instead, which is the usual end of a solve and far cheaper.
fn fill_singles(board: &mut Board<Narrow>, truth: &Truth, solution: &[u8], naked: bool) -> bool {
    accelerated(
        #[inline(always)]
        || {
            let filled = truth.singles(&mut Places::of(board), naked);
            if filled == board.empty_cells() {
                return true;
            }
            for cell in filled.cells() {
                board.place(Mark {
                    cell,
                    digit: Digit::new(usize::from(solution[cell.index()]) - 1),
                });
            }
            false
        },
    )
}
