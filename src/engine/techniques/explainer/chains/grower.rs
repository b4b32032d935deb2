//! Growing one branch to its end, with help whenever it stalls.

use std::sync::LazyLock;

use super::bits::Bits;
use super::branch::{Branch, Outcome};
use super::footprint::Help;
use super::forest::Forest;
use super::links::Family;
use super::multiple::Multiple;
use super::patterns::{Pattern, Patterns};
use super::position::{Position, Statement};
use super::ranking::Wanted;
use super::simple::Simple;
use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::techniques::{Goal, Growth, Scale, Scores};

/// How simple chains rank among themselves inside a branch. No grade is made of these.
static INNER_RANKS: LazyLock<Scores> =
    LazyLock::new(|| Scores { bases: vec![0, 1, 0, 5, 5], growth: Growth::ChainLength });

/// What a branch may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    /// Links in houses alone.
    Nishio,
    /// All links; from 1 the patterns too, and from 2 chains.
    Dynamic(usize),
}

#[derive(Clone, Copy)]
enum ChainHelper {
    Simple,
    Multiple,
    Dynamic(usize),
}

impl Level {
    fn chain_helpers(self, scale: Scale) -> &'static [ChainHelper] {
        match self {
            Self::Nishio | Self::Dynamic(..2) => &[],
            Self::Dynamic(2) => &[ChainHelper::Simple],
            Self::Dynamic(3) => &[ChainHelper::Simple, ChainHelper::Multiple],
            Self::Dynamic(4) => &[ChainHelper::Dynamic(0)],
            Self::Dynamic(_) if scale == Scale::Se => {
                &[ChainHelper::Dynamic(0), ChainHelper::Dynamic(2)]
            }
            // Sukaku Explainer tries level 4 again, with inner chains of a higher level.
            Self::Dynamic(5) => &[ChainHelper::Dynamic(1)],
            Self::Dynamic(6) => &[ChainHelper::Dynamic(2)],
            Self::Dynamic(_) => &[ChainHelper::Dynamic(3)],
        }
    }

    pub(super) fn is_nested(self) -> bool {
        matches!(self, Self::Dynamic(2..))
    }
}

#[derive(Default)]
pub(super) struct Grower<const W: usize> {
    pub(super) branch: Branch<W>,
    patterns: Patterns<W>,
    nested: Option<Box<Nested<W>>>,
}

/// The searches that run on a working copy.
#[derive(Default)]
struct Nested<const W: usize> {
    simple: Simple<W>,
    multiple: Multiple<W>,
    forest: Forest<W>,
    helps: Vec<Help<W>>,
}

impl<const W: usize> Grower<W> {
    /// Grows a branch in the position that [`Branch::enter`] was last given. It may stop once
    /// nothing with a complexity of `bound` or less can follow.
    #[inline(always)]
    pub(super) fn grow(
        &mut self,
        position: &Position<'_, W>,
        level: Level,
        assumption: Statement,
        bound: u32,
        watch: &Watch,
    ) -> Result<Outcome, Interrupt> {
        // A helper can turn old, small proofs to new use, so with helpers no bound holds.
        let has_helpers = matches!(level, Level::Dynamic(1..));
        let bound = if has_helpers {
            u32::MAX
        } else {
            largest_useful_off(position, level, assumption, bound)
        };
        self.branch.assume(position, assumption);
        self.patterns.restart();
        loop {
            let outcome = self.branch.expand(position, bound);
            if matches!(outcome, Outcome::Conflict(_))
                || !has_helpers
                || !(self.ask_patterns(position) || self.ask_chains(position, level, watch)?)
            {
                return Ok(outcome);
            }
        }
    }

    /// Whether a whole branch holds all that the branch of any of its statements would.
    ///
    /// A link, a pattern or a forcing chain is still there with fewer candidates, or has become
    /// singles. That fails for the higher helpers, and where the position itself has singles or
    /// chains, of which a branch makes no use.
    pub(super) fn is_monotone(&mut self, position: &Position<'_, W>, level: Level) -> bool {
        match level {
            Level::Nishio | Level::Dynamic(0) => true,
            _ if position.masks.iter().any(|mask| mask.is_power_of_two()) => false,
            Level::Dynamic(1) => true,
            Level::Dynamic(2) => {
                let simple = &mut self.nested.get_or_insert_default().simple;
                simple.enter(position);
                !simple.web(position, Family::Mixed, u32::MAX).reach.refuted().any()
            }
            Level::Dynamic(_) => false,
        }
    }

    /// Takes all deductions of the first pattern that has any, and tells whether one had.
    fn ask_patterns(&mut self, position: &Position<'_, W>) -> bool {
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                let removed = self.branch.held[0];
                self.branch.update_masks(position);
                for pattern in Pattern::ALL {
                    let (copy, offs) =
                        (self.branch.working_copy(position), self.branch.entries(false));
                    self.patterns.search(&copy, pattern, offs);
                    for help in self.patterns.found() {
                        self.branch.accept(position, removed, help);
                    }
                    if self.branch.held[0] != removed {
                        return true;
                    }
                }
                false
            },
        )
    }

    /// Takes all deductions of the first kind of chain that has any, and tells whether one had.
    fn ask_chains(
        &mut self,
        position: &Position<'_, W>,
        level: Level,
        watch: &Watch,
    ) -> Result<bool, Interrupt> {
        let removed = self.branch.held[0];
        for &helper in level.chain_helpers(position.scale) {
            watch.check()?;
            let nested = self.nested.get_or_insert_default();
            nested.search(&self.branch.working_copy(position), helper, watch)?;
            Bits::<W>::tuned(
                #[inline(always)]
                || {
                    for help in &nested.helps {
                        self.branch.accept(position, removed, help);
                    }
                },
            );
            if self.branch.held[0] != removed {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The largest proof of a waiting off from which a complexity of `bound` or less can still follow.
///
/// All that comes later stems from a waiting off, and has a larger proof than it. Both ends of a
/// conflict are waiting or come later. Any other conclusion needs the other cases too: one that adds
/// two statements or more, or else several that add two each to an off, and three to an on.
#[inline(always)]
fn largest_useful_off<const W: usize>(
    position: &Position<'_, W>,
    level: Level,
    assumption: Statement,
    bound: u32,
) -> u32 {
    let sizes = position
        .graph
        .ties(assumption.node)
        .iter()
        .map(|tie| position.mask(tie.constraint).count_ones());
    let added = match sizes.min() {
        _ if level == Level::Nishio => bound,
        Some(cases @ 3..) if assumption.on => 2 * cases,
        _ => 3,
    };
    bound.saturating_sub(added).max(bound / 2)
}

impl<const W: usize> Nested<W> {
    fn search(
        &mut self,
        copy: &Position<'_, W>,
        helper: ChainHelper,
        watch: &Watch,
    ) -> Result<(), Interrupt> {
        self.helps.clear();
        match helper {
            ChainHelper::Simple => {
                self.simple.search(copy, &INNER_RANKS, Wanted::Useful);
                self.simple.help(copy, &mut self.helps);
            }
            ChainHelper::Multiple => {
                let web = self.simple.web(copy, Family::Mixed, u32::MAX);
                self.multiple.search(&web, Goal::All);
                self.multiple.help(&web, &mut self.helps);
            }
            ChainHelper::Dynamic(level) => {
                self.forest.help(copy, Level::Dynamic(level), watch, &mut self.helps)?
            }
        }
        Ok(())
    }
}
