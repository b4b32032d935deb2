//! A dynamic branch: what follows from one assumption, on a working copy of the grid.
//!
//! The oldest unexpanded on goes first, and only then the oldest unexpanded off. A statement keeps
//! its first derivation, and the branch stops at its first conflict. Proofs are therefore often
//! not the shortest, and the scale depends on that.

use super::bits::{Bits, Node};
use super::footprint::{Footprint, Help};
use super::graph::Constraint;
use super::position::{MET, Position, Statement};
use super::tables::{make_room, refill};
use crate::engine::techniques::{Inference, Scale};

/// A statement that the branch holds.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Entry {
    pub(super) node: Node,
    /// The support of an on is its own. An off shares that of the on or helper that gave it.
    pub(super) support: u16,
    /// The number of statements in its proof.
    pub(super) size: u16,
}

/// The last inference of a support.
#[derive(Clone, Copy, Default)]
enum Cause {
    #[default]
    Assumption,
    /// The rest of the constraint is off, so the node is on.
    Link(Node, Constraint),
    /// By its index in [`Branch::helped`].
    Helper(u16),
}

/// A helper's deduction that the branch has used.
#[derive(Clone, Copy)]
pub(super) struct Helped<const W: usize> {
    premises: Bits<W>,
    technique: &'static str,
    pub(super) identity: u64,
    pub(super) size: u32,
}

pub(super) enum Outcome {
    /// Nothing is left to expand, or nothing that could still be within the bound.
    Stalled,
    /// The two ends of the conflict: the on, then the off.
    Conflict([Entry; 2]),
}

#[derive(Default)]
pub(super) struct Branch<const W: usize> {
    /// The working copy. A candidate leaves it when its off is expanded.
    pub(super) masks: Vec<u32>,
    /// Per node, 1 until it is off; and the same before any assumption.
    is_open: Vec<u8>,
    was_open: Vec<u8>,
    /// The offs and the ons, in order of derivation. The first `heads` of `ends` are expanded.
    queues: [Vec<Entry>; 2],
    heads: [usize; 2],
    ends: [usize; 2],
    pub(super) held: [Bits<W>; 2],
    assumption: Statement,
    /// Per node whose off has been expanded.
    support_of: Vec<u16>,
    /// Per support: the candidates in its proof, and its last inference.
    proofs: Vec<Bits<W>>,
    causes: Vec<Cause>,
    supports: usize,
    pub(super) helped: Vec<Helped<W>>,
    /// Per support, once a chain has helped: the indices in `helped` of the chains in its proof.
    pub(super) inner_chains: Vec<Bits<W>>,
}

impl<const W: usize> Branch<W> {
    /// Readies the branch for assumptions in this position.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &Position<'_, W>) {
        let nodes = position.graph.len();
        self.was_open.clear();
        self.was_open.extend((0..nodes as Node).map(|node| u8::from(position.live.contains(node))));
        refill(&mut self.is_open, nodes, 0);
        refill(&mut self.masks, position.masks.len(), 0);
        for queue in &mut self.queues {
            make_room(queue, nodes + 1);
        }
        make_room(&mut self.support_of, nodes);
        make_room(&mut self.proofs, nodes + 2);
        make_room(&mut self.causes, nodes + 2);
    }

    #[inline(always)]
    pub(super) fn assume(&mut self, position: &Position<'_, W>, assumption: Statement) {
        self.masks.copy_from_slice(position.masks);
        self.is_open.copy_from_slice(&self.was_open);
        (self.heads, self.ends, self.held) = ([0; 2], [0; 2], [Bits::EMPTY; 2]);
        self.helped.clear();
        self.inner_chains.clear();
        (self.assumption, self.supports) = (assumption, 1);
        let (node, unit) = (assumption.node, position.graph.unit(assumption.node));
        (self.proofs[0], self.causes[0]) = (unit, Cause::Assumption);
        let entry = Entry { node, support: 0, size: 1 };
        if assumption.on { self.hold_on(position, entry) } else { self.hold_off(position, entry) }
    }

    #[inline(always)]
    fn hold_on(&mut self, position: &Position<'_, W>, entry: Entry) {
        self.queues[1][self.ends[1]] = entry;
        self.ends[1] += 1;
        self.held[1] |= position.graph.unit(entry.node);
        for tie in position.graph.ties(entry.node) {
            self.masks[usize::from(tie.constraint)] |= MET;
        }
    }

    #[inline(always)]
    fn hold_off(&mut self, position: &Position<'_, W>, entry: Entry) {
        self.queues[0][self.ends[0]] = entry;
        self.ends[0] += 1;
        self.held[0] |= position.graph.unit(entry.node);
        self.is_open[usize::from(entry.node)] = 0;
    }

    /// Follows links, within cells too if `in_cells`, while a complexity of `bound` is in reach.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        position: &Position<'_, W>,
        in_cells: bool,
        bound: u32,
    ) -> Outcome {
        let graph = position.graph;
        let rows = graph.rows(in_cells);
        // All that comes later stems from a waiting off, and has a larger proof than it.
        let mut useful_end = self.ends[0];
        loop {
            while self.heads[1] < self.ends[1] {
                let on = self.queues[1][self.heads[1]];
                self.heads[1] += 1;
                let (row, weak) = (rows[usize::from(on.node)], graph.weak(on.node, in_cells));
                if (row & self.held[1]).any() {
                    return self.clash(position, on, weak);
                }
                let (offs, is_open, mut end) =
                    (&mut self.queues[0][..], &mut self.is_open[..], self.ends[0]);
                for &node in weak {
                    offs[end] = Entry { node, support: on.support, size: on.size + 1 };
                    end += usize::from(std::mem::take(&mut is_open[usize::from(node)]));
                }
                self.ends[0] = end;
                self.held[0] |= row & position.live;
                if u32::from(on.size) + 3 <= bound {
                    useful_end = end;
                }
            }
            while self.heads[1] == self.ends[1] {
                if self.heads[0] >= useful_end {
                    return Outcome::Stalled;
                }
                let off = self.queues[0][self.heads[0]];
                self.heads[0] += 1;
                self.support_of[usize::from(off.node)] = off.support;
                for tie in &graph.ties(off.node)[usize::from(!in_cells)..] {
                    let mask = &mut self.masks[usize::from(tie.constraint)];
                    *mask &= !tie.bit;
                    if mask.is_power_of_two() {
                        let node = graph.first_member(tie.constraint, *mask);
                        let on = self.derive_on(position, node, tie.constraint);
                        if self.is_open[usize::from(node)] == 0 {
                            return Outcome::Conflict([on, self.entry(Statement::off(node))]);
                        }
                        self.hold_on(position, on);
                    }
                }
            }
        }
    }

    /// Expands an on that sees another on, up to that one.
    #[cold]
    fn clash(&mut self, position: &Position<'_, W>, on: Entry, weak: &[Node]) -> Outcome {
        for &node in weak {
            let off = Entry { node, support: on.support, size: on.size + 1 };
            if self.held[1].contains(node) {
                return Outcome::Conflict([self.entry(Statement::on(node)), off]);
            } else if self.is_open[usize::from(node)] != 0 {
                self.hold_off(position, off);
            }
        }
        Outcome::Stalled
    }

    /// Proves the last candidate of a constraint from the offs of all the others that it had.
    #[inline(always)]
    fn derive_on(
        &mut self,
        position: &Position<'_, W>,
        node: Node,
        constraint: Constraint,
    ) -> Entry {
        let graph = position.graph;
        let others = position.mask(constraint) ^ self.masks[usize::from(constraint)];
        let own = graph.row(constraint) & position.live;
        let (support, size) = self.add_support(
            own,
            || graph.members(constraint, others),
            Cause::Link(node, constraint),
        );
        Entry { node, support, size }
    }

    /// Joins the proofs of some expanded offs. Returns the new support and its size.
    #[inline(always)]
    fn add_support<I: Iterator<Item = Node>>(
        &mut self,
        mut proof: Bits<W>,
        reasons: impl Fn() -> I,
        cause: Cause,
    ) -> (u16, u16) {
        for reason in reasons() {
            proof |= self.proofs[usize::from(self.support_of[usize::from(reason)])];
        }
        if !self.inner_chains.is_empty() {
            let mut chains = Bits::EMPTY;
            for reason in reasons() {
                chains |= self.inner_chains[usize::from(self.support_of[usize::from(reason)])];
            }
            self.inner_chains.push(chains);
        }
        (self.proofs[self.supports], self.causes[self.supports]) = (proof, cause);
        self.supports += 1;
        (self.supports as u16 - 1, proof.len() as u16)
    }

    /// Takes the removals of a helper's deduction as new offs, if it rests on any of `removed`:
    /// the offs that the branch held when it stalled.
    #[inline(always)]
    pub(super) fn accept(&mut self, position: &Position<'_, W>, removed: Bits<W>, help: &Help<W>) {
        let (premises, new) = (help.footprint.locations & removed, help.removals - self.held[0]);
        if !premises.any() || !new.any() {
            return;
        }
        if help.size > 0 {
            self.inner_chains.resize(self.supports, Bits::EMPTY);
        }
        let index = self.helped.len() as u16;
        let (support, size) = self.add_support(premises, || premises.nodes(), Cause::Helper(index));
        if help.size > 0 {
            self.inner_chains[usize::from(support)].insert(index);
        }
        self.helped.push(Helped {
            premises,
            technique: help.technique,
            identity: help.footprint.identity,
            size: help.size,
        });
        let first = self.ends[0];
        for node in new.nodes() {
            self.hold_off(position, Entry { node, support, size: size + 1 });
        }
        if position.scale == Scale::Sukaku && self.ends[0] - first > 1 {
            sort_as_hashed(position, help, &mut self.queues[0][first..self.ends[0]]);
        }
    }

    /// Whether a stalled branch has nothing left to expand.
    #[inline(always)]
    pub(super) fn is_whole(&self) -> bool {
        self.heads == self.ends
    }

    /// The offs or the ons, in order of derivation.
    #[inline(always)]
    pub(super) fn entries(&self, on: bool) -> &[Entry] {
        &self.queues[usize::from(on)][..self.ends[usize::from(on)]]
    }

    /// The entry of a statement that the branch holds.
    #[inline(always)]
    pub(super) fn entry(&self, statement: Statement) -> Entry {
        let found =
            self.entries(statement.on).iter().rev().find(|entry| entry.node == statement.node);
        found.copied().unwrap_or_default()
    }

    /// The stalled working copy, as a position of its own.
    #[inline(always)]
    pub(super) fn working_copy<'a>(&'a self, position: &Position<'a, W>) -> Position<'a, W> {
        Position {
            masks: &self.masks,
            live: position.live - self.held[0] - self.held[1],
            ..*position
        }
    }

    /// Adds the proof of a statement, which may be the end of the conflict that was not taken in.
    #[inline(always)]
    pub(super) fn add_to_footprint(
        &self,
        position: &Position<'_, W>,
        end: Entry,
        on: bool,
        footprint: &mut Footprint<W>,
    ) {
        let (proof, unit) = (self.proofs[usize::from(end.support)], position.graph.unit(end.node));
        for entry in self.entries(true).iter().chain(on.then_some(&end)) {
            if let Cause::Link(node, constraint) = self.causes[usize::from(entry.support)]
                && proof.contains(node)
            {
                footprint.locations |= position.graph.row(constraint);
            }
        }
        let ons = if on { (proof & self.held[1]) | unit } else { proof & self.held[1] };
        footprint.add_proof(&ons, &((proof | unit) - ons), Statement { node: end.node, on });
    }

    /// The proof of a statement, with every reason before what it gives.
    pub(super) fn proof(&self, position: &Position<'_, W>, end: Entry, on: bool) -> Vec<Inference> {
        let proof = self.proofs[usize::from(end.support)];
        let held = [true, false]
            .into_iter()
            .flat_map(|on| self.entries(on).iter().map(move |&entry| (entry, on)));
        let mut steps: Vec<_> = held
            .filter(|(entry, _)| proof.contains(entry.node) && entry.node != end.node)
            .collect();
        steps.sort_by_key(|&(entry, on)| (entry.support, !on));
        steps.push((end, on));
        let index_of =
            |wanted: Statement| steps.iter().position(|(entry, _)| entry.node == wanted.node);
        let inference = |&(entry, on): &(Entry, bool)| {
            let statement = Statement { node: entry.node, on };
            let (reasons, technique) = self.reasons(position, statement, entry.support);
            Inference {
                technique,
                ..position.inference(statement, reasons.into_iter().filter_map(index_of).collect())
            }
        };
        steps.iter().map(inference).collect()
    }

    fn reasons(
        &self,
        position: &Position<'_, W>,
        statement: Statement,
        support: u16,
    ) -> (Vec<Statement>, Option<&'static str>) {
        match self.causes[usize::from(support)] {
            Cause::Assumption if statement == self.assumption => (Vec::new(), None),
            Cause::Assumption => (vec![self.assumption], None),
            Cause::Link(node, constraint) if statement.on => (
                position
                    .members(constraint)
                    .filter(|&other| other != node)
                    .map(Statement::off)
                    .collect(),
                None,
            ),
            Cause::Link(node, _) => (vec![Statement::on(node)], None),
            Cause::Helper(index) => {
                let helped = &self.helped[usize::from(index)];
                (helped.premises.nodes().map(Statement::off).collect(), Some(helped.technique))
            }
        }
    }
}

/// Sukaku Explainer takes the cells of a helper's deduction in the order of a hash table, which has
/// 16 buckets and doubles whenever it is more than three quarters full.
fn sort_as_hashed<const W: usize>(position: &Position<'_, W>, help: &Help<W>, offs: &mut [Entry]) {
    let (graph, mut last) = (position.graph, None);
    let cells = help.removals.nodes().map(|node| graph.mark(node).cell);
    let count = cells.filter(|&cell| last.replace(cell) != Some(cell)).count();
    let buckets = (count * 4).div_ceil(3).next_power_of_two().max(16);
    offs.sort_by_key(|off| {
        let cell = graph.mark(off.node).cell;
        let column = if help.is_by_columns { graph.layout.row_and_column(cell).1 } else { 0 };
        (cell.index() & (buckets - 1), column)
    });
}
