//! A dynamic branch: what follows from one assumption, on a working copy of the grid.
//!
//! The oldest unexpanded on goes first, and only then the oldest unexpanded off. A statement keeps
//! its first derivation, and the branch stops at its first conflict. Proofs are therefore often
//! not the shortest, and the scale depends on that.

mod expand;
mod proofs;

use super::bits::{Bits, Node};
use super::footprint::Help;
use super::graph::{Constraint, with_tie_count};
use super::position::{MET, Position, Statement};
use crate::engine::techniques::Scale;

/// A statement that the branch holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u64);

impl Entry {
    /// One word, so that it takes one store.
    #[inline(always)]
    fn new(node: Node, support: u16, size: u16) -> Self {
        Self(u64::from(size) << 32 | u64::from(support) << 16 | u64::from(node))
    }

    #[inline(always)]
    pub(super) fn node(self) -> Node {
        self.0 as Node
    }

    /// The support of an on is its own. An off shares that of the on or helper that gave it.
    #[inline(always)]
    pub(super) fn support(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The number of statements in its proof.
    #[inline(always)]
    pub(super) fn size(self) -> u16 {
        (self.0 >> 32) as u16
    }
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
    /// Whether links within cells count.
    in_cells: bool,
    /// The working copy, as a counter per constraint. A candidate leaves it when its off is expanded.
    counters: Vec<i32>,
    counters_at_first: Vec<i32>,
    /// The working copy for the helpers, and how many offs and ons it has caught up with.
    masks: Vec<u32>,
    in_masks: Option<[usize; 2]>,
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
    #[inline(always)]
    fn hold(&mut self, position: &Position<'_, W>, entry: Entry, on: bool) {
        let side = usize::from(on);
        self.queues[side][self.ends[side]] = entry;
        self.ends[side] += 1;
        self.held[side] |= position.graph.unit(entry.node());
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
        let reasons = || premises.nodes().map(|node| self.support_of[usize::from(node)]);
        let mut proof = premises;
        for support in reasons() {
            proof |= self.proofs[usize::from(support)];
        }
        if !self.inner_chains.is_empty() {
            join_chains(&mut self.inner_chains, reasons());
        }
        let (support, size) = (self.supports as u16, proof.len() as u16);
        (self.proofs[self.supports], self.causes[self.supports]) = (proof, Cause::Helper(index));
        self.supports += 1;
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
            self.hold(position, Entry::new(node, support, size + 1), false);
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
            self.entries(statement.on).iter().rev().find(|entry| entry.node() == statement.node);
        found.copied().unwrap_or_default()
    }

    /// Brings the masks of a stalled branch up to date.
    #[inline(always)]
    pub(super) fn update_masks(&mut self, position: &Position<'_, W>) {
        let [offs, ons] = self.in_masks.replace(self.ends).unwrap_or_else(|| {
            self.masks.clear();
            self.masks.extend_from_slice(position.masks);
            [0; 2]
        });
        let (graph, masks) = (position.graph, &mut self.masks[..]);
        with_tie_count(
            graph.ties_per_node,
            #[inline(always)]
            |ties| {
                for off in &self.queues[0][offs..self.ends[0]] {
                    for tie in graph.counted_ties(off.node(), ties) {
                        masks[usize::from(tie.constraint)] &= !tie.bit;
                    }
                }
                for on in &self.queues[1][ons..self.ends[1]] {
                    for tie in graph.counted_ties(on.node(), ties) {
                        masks[usize::from(tie.constraint)] |= MET;
                    }
                }
            },
        );
    }

    /// The working copy with [updated](Self::update_masks) masks, as a position of its own.
    #[inline(always)]
    pub(super) fn working_copy<'a>(&'a self, position: &Position<'a, W>) -> Position<'a, W> {
        Position {
            masks: &self.masks,
            live: position.live - self.held[0] - self.held[1],
            ..*position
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
        let cell = graph.mark(off.node()).cell;
        let column = if help.is_by_columns { graph.layout.row_and_column(cell).1 } else { 0 };
        (cell.index() & (buckets - 1), column)
    });
}

/// Adds the inner chains behind a new support, from those behind the supports of its reasons.
#[inline(always)]
fn join_chains<const W: usize>(chains: &mut Vec<Bits<W>>, reasons: impl Iterator<Item = u16>) {
    chains.push(reasons.fold(Bits::EMPTY, |all, support| all | chains[usize::from(support)]));
}
