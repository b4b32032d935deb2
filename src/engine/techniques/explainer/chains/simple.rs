//! Cycles and forcing chains: single paths of alternating links on a grid that does not change.
//!
//! A *forcing chain* leads from a statement to its opposite, which is therefore true. A *cycle*
//! leads from an on back to itself, so either all its ons or all its offs are true, and a cell
//! outside it that sees a digit in both roles does not have that digit.

use super::anchors::Anchors;
use super::bits::{Bits, Node};
use super::cycles::Cycles;
use super::footprint::{Footprint, Help};
use super::links::{Family, Links};
use super::position::{Position, Statement};
use super::reach::{Reach, Web};
use super::trace::Tracer;
use crate::engine::techniques::Scores;

pub(super) const TECHNIQUES: [&str; 5] = [
    "bidirectional-x-cycle",
    "forcing-x-chain",
    "bidirectional-y-cycle",
    "bidirectional-cycle",
    "forcing-chain",
];

/// The indices in [`TECHNIQUES`] of a family's cycles, and of its forcing chains if it has any.
fn kinds(family: Family) -> (usize, Option<usize>) {
    match family {
        Family::X => (0, Some(1)),
        Family::Y => (2, None),
        Family::Mixed => (3, Some(4)),
    }
}

/// What the start candidate is the start of, in the order of discovery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    /// By its index among the cycles found.
    Cycle(u32),
    FromOn,
    FromOff,
}

/// Ordered by rank: lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Chain {
    pub(super) score: u16,
    pub(super) size: u32,
    family: Family,
    pub(super) start: Node,
    pub(super) form: Form,
    pub(super) kind: usize,
}

/// Which chains a search must find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Best,
    /// The best for each removal, if a mixed cycle scores as much as a chain.
    Useful,
    All,
}

/// The chains found so far. If only the best is wanted, it bounds the search.
struct Ranking<'a> {
    chains: &'a mut Vec<Chain>,
    scores: &'a Scores,
    wanted: Wanted,
    bound: (u16, u32, Family, Node),
}

impl Ranking<'_> {
    #[inline(always)]
    fn admits(&self, kind: usize, size: u32, family: Family, start: Node) -> bool {
        self.wanted != Wanted::Best
            || (self.scores.of(kind, size), size, family, start) <= self.bound
    }

    #[inline(always)]
    fn add(&mut self, kind: usize, size: u32, family: Family, start: Node, form: Form) {
        if self.admits(kind, size, family, start) {
            let score = self.scores.of(kind, size);
            self.chains.push(Chain { score, size, family, start, form, kind });
            self.bound = (score, size, family, start);
        }
    }

    /// The most strong links, up to a `limit`, that a cycle from this start may have.
    #[inline(always)]
    fn longest_cycle(&self, family: Family, start: Node, limit: u32) -> u32 {
        let admits = |links: u32| self.admits(kinds(family).0, 2 * links, family, start);
        if admits(limit) {
            limit
        } else {
            (2..limit).take_while(|&it| admits(it)).count() as u32 + 1
        }
    }
}

#[derive(Default)]
pub(super) struct Simple<const W: usize> {
    links: Links<W>,
    /// One per family.
    reaches: [Reach<W>; 3],
    is_started: [bool; 3],
    /// The edition of the graph and the candidates for which the mixed reach is complete.
    completed: Option<(u64, Bits<W>)>,
    anchors: Anchors<W>,
    cycles: Cycles<W>,
    pub(super) tracer: Tracer<W>,
    pub(super) chains: Vec<Chain>,
}

impl<const W: usize> Simple<W> {
    /// Fills [`chains`](Self::chains), best first.
    pub(super) fn search(&mut self, position: &Position<'_, W>, scores: &Scores, wanted: Wanted) {
        let mut chains = std::mem::take(&mut self.chains);
        chains.clear();
        let bound = (u16::MAX, u32::MAX, Family::Mixed, Node::MAX);
        let mut ranking = Ranking { chains: &mut chains, scores, wanted, bound };
        (self.completed, self.is_started) = (None, [false; 3]);
        Bits::<W>::tuned(
            #[inline(always)]
            || {
                self.links.find(position);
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

    /// What forcing chains refute at a score of `paid` or less. Unless it `is_new`, the position is
    /// that of the last search.
    #[inline(always)]
    pub(super) fn refuted(
        &mut self,
        position: &Position<'_, W>,
        is_new: bool,
        scores: &Scores,
        paid: u16,
    ) -> Bits<W> {
        if is_new {
            (self.completed, self.is_started) = (None, [false; 3]);
            self.links.find(position);
        }
        let (links, mut refuted) = (&self.links, Bits::EMPTY);
        for family in [Family::Mixed, Family::X] {
            let is_paid = |links: u32| {
                kinds(family).1.is_some_and(|kind| scores.of(kind, 2 * links + 2) <= paid)
            };
            let reach = &mut self.reaches[family as usize];
            if !is_paid(1) || is_new && refuted.any() {
                continue;
            } else if !self.is_started[family as usize] {
                reach.start(position, links, family);
            }
            while is_paid(reach.depth() + 1) && reach.deepen(links, family) {}
            refuted |=
                reach.refuted_within((1..=reach.depth()).take_while(|&it| is_paid(it)).count());
        }
        refuted
    }

    /// All the mixed chains of a position, which the last search has mostly found already.
    pub(super) fn complete<'a>(&'a mut self, position: &'a Position<'a, W>) -> Web<'a, W> {
        let (family, this) = (Family::Mixed, Some((position.graph.edition, position.live)));
        let (links, reach) = (&mut self.links, &mut self.reaches[family as usize]);
        if std::mem::replace(&mut self.completed, this) != this {
            links.find(position);
            reach.start(position, links, family);
            while reach.deepen(links, family) {}
        }
        Web { position, links, reach, family }
    }

    /// [`complete`](Self::complete) for a position that may have any graph.
    pub(super) fn complete_anew<'a>(&'a mut self, position: &'a Position<'a, W>) -> Web<'a, W> {
        self.completed = None;
        self.complete(position)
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
        self.is_started[family as usize] = true;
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
                if family == Family::Mixed {
                    self.completed = Some((position.graph.edition, position.live));
                }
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
        while let Some(start) = starts.nodes().next() {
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
