//! Cycles and forcing chains: single paths of alternating links on a grid that does not change.
//!
//! A *forcing chain* leads from a statement to its opposite, which is therefore true. A *cycle*
//! leads from an on back to itself, so either all its ons or all its offs are true, and a cell
//! outside it that sees a digit in both roles does not have that digit.

use super::anchors::Anchors;
use super::bits::Bits;
use super::cycles::Cycles;
use super::footprint::{Footprint, Help};
use super::links::{Family, Links};
use super::position::{Position, Statement};
use super::ranking::{Chain, Form, Ranking, TECHNIQUES, Wanted, kinds};
use super::reach::{Reach, Web};
use super::trace::Tracer;
use crate::engine::techniques::Scores;

#[derive(Default)]
pub(super) struct Simple<const W: usize> {
    links: Links<W>,
    /// One per family.
    reaches: [Reach<W>; 3],
    /// The edition of the graph and the candidates that those are for.
    entered: Option<(u64, Bits<W>)>,
    anchors: Anchors<W>,
    cycles: Cycles<W>,
    pub(super) tracer: Tracer<W>,
    pub(super) chains: Vec<Chain>,
}

impl<const W: usize> Simple<W> {
    /// Fills [`chains`](Self::chains), best first.
    pub(super) fn search(&mut self, position: &Position<'_, W>, scores: &Scores, wanted: Wanted) {
        let mut chains = std::mem::take(&mut self.chains);
        let mut ranking = Ranking::new(&mut chains, scores, wanted);
        self.enter(position);
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                self.cycles.clear();
                // The narrow families tend to win, but they have nothing if the mixed one has not.
                let families = match wanted {
                    Wanted::Best => [Family::X, Family::Y, Family::Mixed],
                    Wanted::Useful | Wanted::All => [Family::Mixed, Family::X, Family::Y],
                };
                for family in families {
                    self.search_family(position, family, &mut ranking);
                    if family == Family::Mixed && ranking.chains.is_empty() {
                        break;
                    }
                }
            },
        );
        chains.sort_unstable();
        self.chains = chains;
    }

    /// Starts on a position.
    pub(super) fn enter(&mut self, position: &Position<'_, W>) {
        self.entered = Some((position.graph.edition, position.live));
        self.reaches.iter_mut().for_each(Reach::clear);
        Bits::<W>::tuned(
            #[inline(always)]
            || self.links.find(position),
        );
    }

    /// A family's chains of up to `depth` strong links or more. It goes on from the last search, if
    /// that had the same candidates. Their graph must be the same one, or a later edition of it.
    pub(super) fn web<'a>(
        &'a mut self,
        position: &'a Position<'a, W>,
        family: Family,
        depth: u32,
    ) -> Web<'a, W> {
        if self.entered != Some((position.graph.edition, position.live)) {
            self.enter(position);
        }
        let (links, reach) = (&self.links, &mut self.reaches[family as usize]);
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                if reach.depth() == 0 {
                    reach.start(position, links, family);
                }
                while reach.depth() < depth && reach.deepen(links, family) {}
            },
        );
        Web { position, links, reach, family }
    }

    #[inline(always)]
    fn search_family(
        &mut self,
        position: &Position<'_, W>,
        family: Family,
        ranking: &mut Ranking<'_>,
    ) {
        let (cycle_kind, chain_kind) = kinds(family);
        let admits_chain = |ranking: &Ranking<'_>, size| {
            chain_kind.filter(|&kind| ranking.admits(kind, size, family, 0))
        };
        let admits_any = |ranking: &Ranking<'_>, size| {
            ranking.admits(cycle_kind, size, family, 0) || admits_chain(ranking, size).is_some()
        };
        if !admits_any(ranking, 4) {
            return;
        }
        let (links, reach) = (&self.links, &mut self.reaches[family as usize]);
        reach.start(position, links, family);
        let (mut listed, mut longest_chain) = ([Bits::EMPTY; 2], 0);
        for size in (4..).step_by(2) {
            if (reach.refuted() - listed[0]).any() {
                longest_chain = size;
            }
            if let Some(kind) = admits_chain(ranking, size).filter(|_| longest_chain > 0) {
                let web = Web { position, links, reach, family };
                list_chains(&web, (kind, size), &mut listed, ranking);
            }
            listed[0] = reach.refuted();
            if !admits_any(ranking, size + 2) {
                break;
            } else if !reach.deepen(links, family) {
                // Whatever a cycle removes is refuted too.
                if longest_chain == 0 {
                    return;
                }
                break;
            }
        }
        // A mixed cycle loses to the chain that refutes its victim, if that is shorter.
        let (limit, surplus) = match (ranking.wanted, family) {
            (Wanted::Useful, Family::Mixed) => (longest_chain / 2, 1),
            (Wanted::All, Family::Mixed) => (longest_chain / 2, u32::MAX),
            _ => (links.nodes(family).len() as u32, u32::MAX),
        };
        let web = Web { position, links, reach, family };
        let mut most = ranking.longest_cycle(family, 0, limit);
        self.anchors.find(&web);
        let mut starts = self.anchors.on_cycles(&web, most, surplus);
        if starts.any() {
            self.cycles.enter(&web);
        }
        // A cycle has two strong links or more.
        while let Some(start) = starts.nodes().next().filter(|_| most >= 2) {
            if !ranking.admits(cycle_kind, 2 * most, family, start) {
                most = ranking.longest_cycle(family, start, most);
                starts &= self.anchors.on_cycles(&web, most, surplus);
                continue;
            }
            let first = self.cycles.found().len();
            self.cycles.search_from(&web, start, most);
            for (index, cycle) in self.cycles.found().iter().enumerate().skip(first) {
                ranking.add(cycle_kind, cycle.size(), family, start, Form::Cycle(index as u32));
            }
            starts -= position.graph.unit(start);
        }
    }

    /// What a forcing chain concludes, or what a cycle removes.
    #[inline(always)]
    pub(super) fn effect(&self, chain: &Chain) -> Result<Statement, Bits<W>> {
        match chain.form {
            Form::Cycle(index) => Err(self.cycles.removals(index as usize)),
            Form::FromOn => Ok(Statement::off(chain.start)),
            Form::FromOff => Ok(Statement::on(chain.start)),
        }
    }

    /// Puts the statements of a chain in the path of the [`tracer`](Self::tracer).
    #[inline(always)]
    pub(super) fn trace(&mut self, position: &Position<'_, W>, chain: &Chain) {
        if let Form::Cycle(index) = chain.form {
            return self.cycles.path(position, index as usize, &mut self.tracer.path);
        }
        let end = Statement { node: chain.start, on: chain.form == Form::FromOff };
        let (links, family) = (&self.links, chain.family);
        let web = Web { position, links, reach: &self.reaches[family as usize], family };
        self.tracer.aim(&web, end);
        self.tracer.trace(&web, end.opposite());
    }

    /// Lists, best first, the chains found that remove something which no better one does.
    pub(super) fn help(&mut self, position: &Position<'_, W>, helps: &mut Vec<Help<W>>) {
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                let mut supplied = Bits::EMPTY;
                for index in 0..self.chains.len() {
                    let chain = self.chains[index];
                    let removals =
                        self.effect(&chain).map_or_else(|all| all, |end| position.removals(end));
                    if (removals - supplied).any() {
                        supplied |= removals;
                        self.trace(position, &chain);
                        let mut footprint = Footprint::default();
                        footprint.add_path(position.graph, &self.tracer.path);
                        helps.push(Help {
                            technique: TECHNIQUES[chain.kind],
                            removals,
                            is_by_columns: false,
                            footprint,
                            size: chain.size,
                        });
                    }
                }
            },
        );
    }
}

/// Adds the forcing chains whose conclusions, offs and ons, are not yet `listed`.
#[inline(always)]
fn list_chains<const W: usize>(
    web: &Web<'_, W>,
    (kind, size): (usize, u32),
    listed: &mut [Bits<W>; 2],
    ranking: &mut Ranking<'_>,
) {
    let Web { position, links, reach, family } = *web;
    for node in (reach.refuted() - listed[0]).nodes() {
        ranking.add(kind, size, family, node, Form::FromOn);
    }
    for (end, &node) in (0..).zip(links.nodes(family)) {
        if (reach.if_off(end) & links.all_partners(end)).any()
            && (reach.if_off(end) & web.partners(node)).any()
            && !listed[1].contains(node)
        {
            listed[1] |= position.graph.unit(node);
            if position.cell_size(node) >= 2 {
                ranking.add(kind, size, family, node, Form::FromOff);
            }
        }
    }
}
