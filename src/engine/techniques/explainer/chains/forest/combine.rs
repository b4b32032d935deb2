//! The second phase: the conflicts of the branches, and what all those of a set of cases hold.

use super::super::bits::Bits;
use super::super::findings::{Cases, Finding};
use super::super::grower::Level;
use super::super::position::{Position, Statement};
use super::super::tables::make_room;
use super::{Forest, Plan};
use crate::engine::cancel::Interrupt;
use crate::engine::techniques::Goal;

/// How the first branch of a set derived a common conclusion, and the sizes of all its proofs.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    size: u32,
    order: u16,
}

impl<const W: usize> Forest<W> {
    /// Fills [`findings`](Self::findings), best first, from the branches of all candidates.
    pub(in super::super) fn combine(
        &mut self,
        plan: &Plan<'_, W>,
        goal: Goal,
    ) -> Result<(), Interrupt> {
        let (position, graph) = (&plan.position, plan.position.graph);
        self.findings.reset(goal, graph.len());
        make_room(&mut self.tallies, graph.len());
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                if plan.is_monotone {
                    self.grow_doubtful_offs(plan)?;
                }
                for (index, grown) in self.grown[..2 * graph.len()].iter().enumerate() {
                    if let Some(size) = grown.conflict {
                        let conclusion = Statement::at(index).opposite();
                        let finding = Finding::of_candidate(Cases::Contradiction, conclusion);
                        self.findings.offer(Finding { size, ..finding });
                    }
                }
                if plan.level == Level::Nishio {
                    return Ok(());
                }
                for node in position.live.nodes() {
                    let [on, off] = [Statement::on(node), Statement::off(node)];
                    let [held, most] = [on, off].map(|case| self.grown[case.index()].held);
                    if ((held[0] & most[0]) | (held[1] & most[1])).any()
                        && position.cell_size(node) >= 3
                    {
                        if !self.grown[off.index()].is_grown {
                            self.grow_one(plan, off)?;
                        }
                        self.combine_cases(position, Finding::of_candidate(Cases::Double, on));
                    }
                }
                for &constraint in graph.constraints.iter().filter(|&&it| position.is_choice(it)) {
                    self.combine_cases(
                        position,
                        Finding::of_constraint(position, constraint, Statement::on(0)),
                    );
                }
                Ok::<_, Interrupt>(())
            },
        )?;
        self.findings.list.sort_unstable();
        Ok(())
    }

    /// Offers what all the branches of `cases` hold.
    #[inline(always)]
    fn combine_cases(&mut self, position: &Position<'_, W>, cases: Finding) {
        cases.assumptions(position, &mut self.cases);
        let mut common = [position.live; 2];
        for case in &self.cases {
            let held = &self.grown[case.index()].held;
            common = [common[0] & held[0], common[1] & held[1]];
        }
        for on in [true, false] {
            let common = common[usize::from(on)];
            if !common.any() {
                continue;
            }
            let entries = |case: &Statement| &self.grown[case.index()].entries[usize::from(on)];
            let tallies = &mut self.tallies[..];
            for (order, entry) in (0..).zip(entries(&self.cases[0])) {
                tallies[usize::from(entry.node())] = Tally { size: entry.size().into(), order };
            }
            for case in &self.cases[1..] {
                for entry in entries(case) {
                    let tally = &mut tallies[usize::from(entry.node())];
                    tally.size = tally.size.wrapping_add(entry.size().into());
                }
            }
            for node in common.nodes() {
                let (conclusion, Tally { size, order }) =
                    (Statement { node, on }, self.tallies[usize::from(node)]);
                if size <= self.findings.bound(conclusion) && (!on || position.cell_size(node) >= 2)
                {
                    let size = size + self.inner_size(conclusion);
                    self.findings.offer(Finding {
                        size,
                        is_second: !on,
                        order,
                        conclusion,
                        ..cases
                    });
                }
            }
        }
    }

    /// The complexity of the distinct inner chains behind a conclusion of the current cases.
    #[inline(always)]
    fn inner_size(&mut self, conclusion: Statement) -> u32 {
        self.distinct_chains.clear();
        for case in &self.cases {
            let grown = &self.grown[case.index()];
            if grown.inner_chains.is_empty() {
                continue;
            }
            let entries = &grown.entries[usize::from(conclusion.on)];
            for &entry in entries.iter().filter(|entry| entry.node() == conclusion.node) {
                for index in grown.chains_behind(entry).nodes() {
                    let chain = grown.helped[usize::from(index)];
                    if !self.distinct_chains.contains(&chain) {
                        self.distinct_chains.push(chain);
                    }
                }
            }
        }
        self.distinct_chains.iter().map(|chain| chain.1).sum()
    }
}
