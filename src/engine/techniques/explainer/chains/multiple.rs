//! Cell and region chains on a grid that does not change.
//!
//! One candidate of a cell is true, and so is one place of a digit in a house. What each of them
//! leads to is true as well.
//!
//! A static branch that met a conflict would contain a forcing chain, and those are tried earlier.
//! So branches never stop early here, and their paths are shortest ones.

use super::bits::Bits;
use super::findings::{Cases, Finding, Findings};
use super::footprint::{Footprint, Help, Hop};
use super::graph::{Constraint, with_tie_count};
use super::position::{Position, Statement};
use super::reach::Web;
use super::tables::refill;
use super::trace::Tracer;
use crate::engine::techniques::Goal;

pub(super) const TECHNIQUES: [&str; 2] = ["cell-forcing-chain", "region-forcing-chain"];

/// An index into [`TECHNIQUES`].
pub(super) fn kind(finding: &Finding) -> usize {
    usize::from(finding.cases == Cases::Region)
}

#[derive(Default)]
pub(super) struct Multiple<const W: usize> {
    /// What each candidate turns off if it is on, and what all those of a constraint do.
    turned_off: Vec<Bits<W>>,
    common: Vec<Bits<W>>,
    /// The conclusions that a constraint may lead to: the statement's index, then the constraint.
    leads: Vec<u32>,
    tracer: Tracer<W>,
    pub(super) findings: Findings,
}

impl<const W: usize> Multiple<W> {
    /// Fills [`findings`](Self::findings), best first, from a complete web of mixed chains.
    pub(super) fn search(&mut self, web: &Web<'_, W>, goal: Goal) {
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                self.findings.reset(goal, web.position.graph.len());
                self.find_common(web);
                self.list_leads(web.position);
                self.measure_leads(web, goal);
            },
        );
        // Conclusions of the same branches and size go by the order of the first branch.
        self.findings.list.sort_unstable();
        let key = |finding: &Finding| (finding.size, finding.constraint, finding.is_second);
        for tied in self.findings.list.chunk_by_mut(|one, other| key(one) == key(other)) {
            tied.sort_by_cached_key(|finding| {
                self.tracer.aim(web, finding.conclusion);
                self.tracer.trace(web, Statement::on(finding.first));
                self.tracer.order(web)
            });
        }
    }

    #[inline(always)]
    fn find_common(&mut self, &Web { position, links, reach, family }: &Web<'_, W>) {
        let graph = position.graph;
        self.turned_off.clear();
        self.turned_off.extend_from_slice(&graph.weak_rows[..graph.len()]);
        refill(&mut self.common, position.masks.len(), position.live);
        let (turned_off, common) = (&mut self.turned_off[..], &mut self.common[..]);
        for (end, &node) in (0..).zip(links.nodes(family)) {
            let reached = reach.if_off(end);
            for &other in graph.weak(node, true) {
                turned_off[usize::from(other)] |= reached;
            }
        }
        with_tie_count(
            graph.ties_per_node,
            #[inline(always)]
            |ties_per_node| {
                for node in position.live.nodes() {
                    let reached = turned_off[usize::from(node)] - graph.unit(node);
                    for tie in graph.counted_ties(node, ties_per_node) {
                        common[usize::from(tie.constraint)] &= reached;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn list_leads(&mut self, position: &Position<'_, W>) {
        let graph = position.graph;
        self.leads.clear();
        for &constraint in &graph.constraints {
            let common = self.common[usize::from(constraint)];
            // The scale's quirk: a region is seen only from a first cell with three candidates.
            if !(common.any() & position.is_choice(constraint))
                || position.cell_size(graph.first_member(constraint, position.mask(constraint))) < 3
            {
                continue;
            }
            let lead =
                |conclusion: Statement| (conclusion.index() as u32) << 16 | u32::from(constraint);
            let mut last_cell = None;
            for node in common.nodes() {
                self.leads.push(lead(Statement::off(node)));
                let left = (graph.cell_row(node) & position.live) - common;
                if last_cell.replace(graph.mark(node).cell) != last_cell && left.len() == 1 {
                    let ons = (left - graph.row(constraint)).nodes();
                    self.leads.extend(ons.map(|node| lead(Statement::on(node))));
                }
            }
        }
        self.leads.sort_unstable();
    }

    #[inline(always)]
    fn measure_leads(&mut self, web: &Web<'_, W>, goal: Goal) {
        let position = web.position;
        for leads in self.leads.chunk_by(|one, other| one >> 16 == other >> 16) {
            let conclusion = Statement::at(leads[0] as usize >> 16);
            let bound = self.findings.bound(conclusion);
            self.tracer.aim(web, conclusion);
            let mut best: Option<Finding> = None;
            for &lead in leads {
                let mut cases = position.graph.row(lead as Constraint) & position.live;
                let mut size = cases.len() * (2 - u32::from(conclusion.on));
                for links in 0..=web.reach.depth() {
                    cases -= self.tracer.ring(web, links);
                    size += 2 * cases.len();
                    if !cases.any() || size > bound {
                        break;
                    }
                }
                if !cases.any() && size <= bound {
                    let finding = Finding::of_constraint(position, lead as Constraint, conclusion);
                    let finding = Finding { size, ..finding };
                    best = Some(best.map_or(finding, |best| best.min(finding)));
                }
            }
            if let Some(finding) = best {
                // Which of two tied conclusions comes first is settled later, so keep them both.
                if goal == Goal::Best && finding.size == bound {
                    self.findings.list.push(finding);
                } else {
                    self.findings.offer(finding);
                }
            }
        }
    }

    /// Visits the path from each case to the conclusion.
    #[inline(always)]
    pub(super) fn trace(
        &mut self,
        web: &Web<'_, W>,
        finding: &Finding,
        mut visit: impl FnMut(&[Hop]),
    ) {
        self.tracer.aim(web, finding.conclusion);
        for member in web.position.members(finding.constraint) {
            self.tracer.trace(web, Statement::on(member));
            visit(&self.tracer.path);
        }
    }

    /// Lists, best first, the findings that remove something which no better one does.
    pub(super) fn help(&mut self, web: &Web<'_, W>, helps: &mut Vec<Help<W>>) {
        let position = web.position;
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                let mut supplied = Bits::EMPTY;
                for index in 0..self.findings.list.len() {
                    let finding = &self.findings.list[index].clone();
                    let removals = position.removals(finding.conclusion);
                    if (removals - supplied).any() {
                        supplied |= removals;
                        let mut footprint = Footprint {
                            locations: position.graph.row(finding.constraint),
                            identity: 0,
                        };
                        self.trace(web, finding, |path| footprint.add_path(position.graph, path));
                        helps.push(Help {
                            technique: TECHNIQUES[kind(finding)],
                            removals,
                            is_by_columns: false,
                            footprint,
                            size: finding.size,
                        });
                    }
                }
            },
        );
    }
}
