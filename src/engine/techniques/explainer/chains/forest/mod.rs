//! Dynamic chains in two phases: grow a branch for each assumption, then combine the branches.
//!
//! The first phase is nearly all of the work, and its branches do not depend on each other, so it
//! can be sliced among threads. Where it may, it leaves the offs to the second, which needs few.

mod combine;

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use self::combine::Tally;
use super::bits::{Bits, Node};
use super::branch::{Branch, Entry, Outcome};
use super::findings::{Cases, Finding, Findings};
use super::footprint::{Footprint, Help};
use super::grower::{Grower, Level};
use super::position::{Position, Statement};
use super::tables::make_room;
use crate::engine::cancel::{Interrupt, Watch};
use crate::engine::techniques::{Goal, Inference};

/// What is kept of a branch.
#[derive(Clone, Default)]
pub(super) struct Grown<const W: usize> {
    is_grown: bool,
    /// Whether it was grown to its end, without a conflict.
    is_whole: bool,
    /// The offs and the ons, as sets and in order of derivation. Until it is grown, the sets are
    /// the most that it can hold.
    held: [Bits<W>; 2],
    entries: [Vec<Entry>; 2],
    /// As in [`Branch`]; `helped` has the identity and size of each.
    inner_chains: Vec<Bits<W>>,
    helped: Vec<(u64, u32)>,
    /// The complexity of its conflict, if it ended in one.
    conflict: Option<u32>,
    conflict_footprint: Footprint<W>,
}

impl<const W: usize> Grown<W> {
    #[inline(always)]
    fn reset(&mut self, most: Bits<W>) {
        (self.is_grown, self.is_whole) = (false, false);
        (self.held, self.conflict) = ([most; 2], None);
    }

    #[inline(always)]
    fn record(&mut self, branch: &Branch<W>, outcome: &Outcome, level: Level) {
        (self.is_grown, self.held) = (true, branch.held);
        self.is_whole = matches!(outcome, Outcome::Stalled) && branch.is_whole();
        if level != Level::Nishio {
            for on in [false, true] {
                self.entries[usize::from(on)].clear();
                self.entries[usize::from(on)].extend_from_slice(branch.entries(on));
            }
        }
        self.inner_chains.clear();
        if !branch.inner_chains.is_empty() {
            self.inner_chains.extend_from_slice(&branch.inner_chains);
            self.helped.clear();
            self.helped.extend(branch.helped.iter().map(|helped| (helped.identity, helped.size)));
        }
        if let Outcome::Conflict([on, off]) = *outcome {
            let inner = (self.chains_behind(on) | self.chains_behind(off)).nodes();
            let inner_size: u32 = inner.map(|index| self.helped[usize::from(index)].1).sum();
            self.conflict = Some(u32::from(on.size() + off.size()) + inner_size);
        }
    }

    #[inline(always)]
    fn chains_behind(&self, entry: Entry) -> Bits<W> {
        self.inner_chains.get(usize::from(entry.support())).copied().unwrap_or(Bits::EMPTY)
    }
}

/// What all slices of one search share.
pub(super) struct Plan<'a, const W: usize> {
    pub(super) position: Position<'a, W>,
    pub(super) level: Level,
    /// The statements that are worth assuming: the offs and the ons.
    pub(super) assumptions: [Bits<W>; 2],
    /// The smallest contradiction so far, if only the best deduction is wanted.
    pub(super) bound: Option<&'a AtomicU32>,
    pub(super) watch: &'a Watch,
    /// Whether the chains are to help a branch, which needs their footprints.
    pub(super) is_inner: bool,
    /// See [`Grower::is_monotone`].
    pub(super) is_monotone: bool,
}

impl<'a, const W: usize> Plan<'a, W> {
    /// Assumes every candidate that shares its cell on, and off too if that leads anywhere.
    #[inline(always)]
    pub(super) fn new(position: Position<'a, W>, level: Level, watch: &'a Watch) -> Self {
        let graph = position.graph;
        let (mut linked, mut starts) = (Bits::EMPTY, Bits::EMPTY);
        for &constraint in &graph.constraints {
            if position.mask(constraint).count_ones() == 2 {
                linked |= graph.row(constraint);
            }
            if graph.is_cell(constraint) && position.is_choice(constraint) {
                starts |= graph.row(constraint) & position.live;
            }
        }
        let offs = if matches!(level, Level::Dynamic(1..)) { starts } else { starts & linked };
        Self {
            position,
            level,
            assumptions: [offs, starts],
            bound: None,
            watch,
            is_inner: false,
            is_monotone: false,
        }
    }
}

#[derive(Default)]
pub(super) struct Forest<const W: usize> {
    pub(super) grower: Grower<W>,
    /// Per statement.
    pub(super) grown: Vec<Grown<W>>,
    pub(super) findings: Findings,
    /// Of the branches grown, for looking at the watch now and then.
    count: u32,
    tallies: Vec<Tally>,
    cases: Vec<Statement>,
    distinct_chains: Vec<(u64, u32)>,
}

impl<const W: usize> Forest<W> {
    /// Grows the branches of some candidates into [`grown`](Self::grown). If the plan is monotone,
    /// their offs are left to [`combine`](Self::combine).
    pub(super) fn grow(&mut self, plan: &Plan<'_, W>, nodes: Range<Node>) -> Result<(), Interrupt> {
        let Plan { ref position, level, assumptions: [offs, ons], is_monotone, .. } = *plan;
        make_room(&mut self.grown, 2 * position.graph.len());
        self.count = 0;
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                self.grower.branch.enter(position, level != Level::Nishio);
                // A short contradiction of the last search is mostly still there, to set a bound.
                let (mut short, mut shortest) = (Bits::EMPTY, u32::MAX);
                for node in nodes.clone() {
                    let [on, off] = [Statement::on(node), Statement::off(node)];
                    if let Some(size) = self.grown[on.index()].conflict.filter(|&it| it <= shortest)
                    {
                        (short, shortest) = (short | position.graph.unit(node), size);
                    }
                    self.grown[on.index()].reset(Bits::EMPTY);
                    let is_put_off = is_monotone && offs.contains(node);
                    self.grown[off.index()].reset(if is_put_off {
                        position.live
                    } else {
                        Bits::EMPTY
                    });
                }
                let slice = Bits::first(nodes.end.into()) - Bits::first(nodes.start.into());
                let offs = if is_monotone { Bits::EMPTY } else { offs };
                for (on, group) in [(true, ons & short), (true, ons - short), (false, offs)] {
                    for node in (group & slice).nodes() {
                        self.grow_one(plan, Statement { node, on })?;
                    }
                }
                Ok(())
            },
        )
    }

    /// Takes over the branches that slices have grown.
    pub(super) fn adopt(&mut self, plan: &Plan<'_, W>, grown: Vec<Grown<W>>) {
        let shortest = grown.iter().filter_map(|grown| grown.conflict).min();
        if let Some((bound, shortest)) = plan.bound.zip(shortest) {
            bound.store(shortest, Ordering::Relaxed);
        }
        self.grown = grown;
        self.grower.branch.enter(&plan.position, plan.level != Level::Nishio);
    }

    /// Grows the offs that may end in a conflict. Any other lies within the whole branches that
    /// hold it, and so can hold no more than those.
    #[inline(always)]
    fn grow_doubtful_offs(&mut self, plan: &Plan<'_, W>) -> Result<(), Interrupt> {
        let ([offs, ons], mut safe) = (plan.assumptions, Bits::EMPTY);
        for node in ons.nodes() {
            let Grown { is_whole, held, .. } = self.grown[Statement::on(node).index()];
            if is_whole {
                safe |= held[0];
                for off in (held[0] & offs).nodes() {
                    let most = &mut self.grown[Statement::off(off).index()].held;
                    *most = [most[0] & held[0], most[1] & held[1]];
                }
            }
        }
        for node in (offs - safe).nodes() {
            self.grow_one(plan, Statement::off(node))?;
        }
        Ok(())
    }

    fn grow_one(&mut self, plan: &Plan<'_, W>, assumption: Statement) -> Result<(), Interrupt> {
        let Plan { ref position, level, watch, .. } = *plan;
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                if self.count.is_multiple_of(64) {
                    watch.check()?;
                }
                self.count += 1;
                let bound = plan.bound.map_or(u32::MAX, |bound| bound.load(Ordering::Relaxed));
                let outcome = self.grower.grow(position, level, assumption, bound, watch)?;
                let (grown, branch) = (&mut self.grown[assumption.index()], &self.grower.branch);
                grown.record(branch, &outcome, level);
                if let Some((shared, size)) =
                    plan.bound.zip(grown.conflict.filter(|&size| size < bound))
                {
                    shared.fetch_min(size, Ordering::Relaxed);
                }
                if let (true, Outcome::Conflict(ends)) = (plan.is_inner, outcome) {
                    grown.conflict_footprint = Footprint::default();
                    for (end, on) in ends.into_iter().zip([true, false]) {
                        branch.add_to_footprint(position, end, on, &mut grown.conflict_footprint);
                    }
                }
                Ok(())
            },
        )
    }

    /// Grows the branches of a finding again, and visits the end of each of its proofs.
    fn retrace(
        &mut self,
        plan: &Plan<'_, W>,
        finding: &Finding,
        visit: &mut dyn FnMut(&Branch<W>, Entry, bool),
    ) -> Result<(), Interrupt> {
        finding.assumptions(&plan.position, &mut self.cases);
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                for &case in &self.cases {
                    let outcome = self.grower.grow(
                        &plan.position,
                        plan.level,
                        case,
                        finding.size,
                        plan.watch,
                    )?;
                    let branch = &self.grower.branch;
                    if let (Cases::Contradiction, Outcome::Conflict([on, off])) =
                        (finding.cases, outcome)
                    {
                        visit(branch, on, true);
                        visit(branch, off, false);
                    } else {
                        visit(branch, branch.entry(finding.conclusion), finding.conclusion.on);
                    }
                }
                Ok(())
            },
        )
    }

    pub(super) fn proofs(
        &mut self,
        plan: &Plan<'_, W>,
        finding: &Finding,
    ) -> Result<Vec<Vec<Inference>>, Interrupt> {
        let mut proofs = Vec::new();
        self.grower.branch.enter(&plan.position, plan.level != Level::Nishio);
        self.retrace(plan, finding, &mut |branch, end, on| {
            proofs.push(branch.proof(&plan.position, end, on))
        })?;
        Ok(proofs)
    }

    /// Lists, best first, the chains in a working copy that remove something no better one does.
    pub(super) fn help(
        &mut self,
        copy: &Position<'_, W>,
        level: Level,
        watch: &Watch,
        helps: &mut Vec<Help<W>>,
    ) -> Result<(), Interrupt> {
        let mut plan = Plan { is_inner: true, ..Plan::new(*copy, level, watch) };
        plan.is_monotone = self.grower.is_monotone(copy, level);
        self.grow(&plan, 0..copy.graph.len() as Node)?;
        self.combine(&plan, Goal::All)?;
        let technique =
            if level.is_nested() { "nested-forcing-chain" } else { "dynamic-forcing-chain" };
        let mut supplied = Bits::EMPTY;
        for index in 0..self.findings.list.len() {
            let finding = self.findings.list[index];
            let removals = copy.removals(finding.conclusion);
            if !(removals - supplied).any() {
                continue;
            }
            supplied |= removals;
            let mut footprint = Footprint::default();
            match finding.cases {
                Cases::Contradiction => {
                    footprint = self.grown[finding.conclusion.opposite().index()].conflict_footprint
                }
                Cases::Double | Cases::Cell | Cases::Region => {
                    if finding.cases != Cases::Double {
                        footprint.locations = copy.graph.row(finding.constraint);
                    }
                    self.retrace(&plan, &finding, &mut |branch, end, on| {
                        branch.add_to_footprint(copy, end, on, &mut footprint)
                    })?;
                }
            }
            helps.push(Help {
                technique,
                removals,
                is_by_columns: false,
                footprint,
                size: finding.size,
            });
        }
        Ok(())
    }
}
