//! A dynamic branch: what follows from one assumption, on a working copy of the grid.
//!
//! The oldest unexpanded on goes first, and only then the oldest unexpanded off. A statement keeps
//! its first derivation, and the branch stops at its first conflict. Proofs are therefore often
//! not the shortest, and the scale depends on that.

use std::hint::select_unpredictable;

use super::bits::{Bits, Node};
use super::footprint::{Footprint, Help};
use super::graph::{Constraint, NO_NODE, with_tie_count};
use super::position::{MET, Position, Statement};
use super::tables::{make_room, refill};
use crate::engine::techniques::{Inference, Scale};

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

/// A constraint's counter starts at minus one minus this, and each candidate adds this less its own
/// number. So it turns negative when one candidate is left, and is then the complement of its number.
const CANDIDATE: i32 = 1 << 18;
/// The counter of a constraint that gives no on.
const NEVER: i32 = 1 << 30;
/// The support of a candidate that was gone before the assumption. Its proof is empty.
const NO_SUPPORT: u16 = 0;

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
    /// Readies the branch for assumptions in this position, with links within cells if `in_cells`.
    #[inline(always)]
    pub(super) fn enter(&mut self, position: &Position<'_, W>, in_cells: bool) {
        let (graph, counters) = (position.graph, &mut self.counters_at_first);
        refill(counters, position.masks.len(), -1 - CANDIDATE);
        let (counters, lists) = (&mut counters[..], graph.lists());
        for node in position.live.nodes() {
            for &constraint in lists.constraints(node) {
                counters[usize::from(constraint)] += CANDIDATE - i32::from(node);
            }
        }
        for (counter, &mask) in counters.iter_mut().zip(position.masks) {
            *counter = if (*counter < 0) | (mask & MET != 0) { NEVER } else { *counter };
        }
        if !in_cells {
            counters[..graph.cell_count].fill(NEVER);
        }
        self.in_cells = in_cells;
        for queue in &mut self.queues {
            make_room(queue, Bits::<W>::CAPACITY);
        }
        refill(&mut self.support_of, Bits::<W>::CAPACITY, NO_SUPPORT);
        make_room(&mut self.proofs, graph.len() + 3);
        make_room(&mut self.causes, graph.len() + 3);
    }

    #[inline(always)]
    pub(super) fn assume(&mut self, position: &Position<'_, W>, assumption: Statement) {
        self.counters.clone_from(&self.counters_at_first);
        (self.heads, self.ends, self.held) = ([0; 2], [0; 2], [Bits::EMPTY; 2]);
        self.helped.clear();
        self.inner_chains.clear();
        (self.assumption, self.supports, self.in_masks) = (assumption, 2, None);
        (self.proofs[1], self.causes[1]) =
            (position.graph.unit(assumption.node), Cause::Assumption);
        self.hold(position, Entry::new(assumption.node, 1, 1), assumption.on);
        if assumption.on {
            for &constraint in position.graph.lists().constraints(assumption.node) {
                self.counters[usize::from(constraint)] = NEVER;
            }
        }
    }

    #[inline(always)]
    fn hold(&mut self, position: &Position<'_, W>, entry: Entry, on: bool) {
        let side = usize::from(on);
        self.queues[side][self.ends[side]] = entry;
        self.ends[side] += 1;
        self.held[side] |= position.graph.unit(entry.node());
    }

    /// Follows links while a complexity of `bound` is in reach.
    #[inline(always)]
    pub(super) fn expand(&mut self, position: &Position<'_, W>, bound: u32) -> Outcome {
        let lists = position.graph.lists();
        let stop = match lists.constraints_in_fours() {
            Some(fours) => {
                self.follow_links(position, bound, move |node| &fours[usize::from(node)])
            }
            None => self.follow_links(position, bound, move |node| lists.constraints(node)),
        };
        match stop {
            None => Outcome::Stalled,
            Some((on, true)) => Outcome::Conflict([on, self.entry(Statement::off(on.node()))]),
            Some((on, false)) => self.clash(position, on),
        }
    }

    /// Returns the on that it stopped at, and whether that is off already. If not, it sees an on.
    #[inline(always)]
    fn follow_links<'a>(
        &mut self,
        position: &Position<'_, W>,
        bound: u32,
        constraints_of: impl Fn(Node) -> &'a [Constraint],
    ) -> Option<(Entry, bool)> {
        let (graph, live, in_cells) = (position.graph, position.live, self.in_cells);
        let (rows, lists) = (graph.rows(in_cells), graph.lists());
        // Copies, so that the compiler can keep them in registers and drop the bounds checks.
        let ([mut off_head, mut on_head], [mut off_end, mut on_end]) = (self.heads, self.ends);
        let ([mut held_off, mut held_on], mut supports) = (self.held, self.supports);
        let (capacity, [offs, ons]) = (Bits::<W>::CAPACITY, &mut self.queues);
        let (offs, ons) = (&mut offs[..capacity], &mut ons[..capacity]);
        let support_of = &mut self.support_of[..capacity];
        let (counters, proofs) = (&mut self.counters[..], &mut self.proofs[..]);
        let at = |node: Node| usize::from(node) % Bits::<W>::CAPACITY;
        // All that comes later stems from a waiting off, and has a larger proof than it.
        let mut useful_end = off_end;
        let stop = 'stop: loop {
            while on_head < on_end {
                let on = ons[on_head % capacity];
                on_head += 1;
                let row = rows[usize::from(on.node())];
                if (row & held_on).any() {
                    break 'stop Some((on, false));
                }
                let (new, off) =
                    ((row & live) - held_off, Entry::new(0, on.support(), on.size() + 1));
                for &node in lists.weak(on.node(), in_cells) {
                    offs[off_end % capacity] = Entry(off.0 | u64::from(node));
                    off_end += usize::from(new.contains(node));
                }
                held_off |= new;
                useful_end =
                    select_unpredictable(u32::from(on.size()) + 3 <= bound, off_end, useful_end);
            }
            while on_head == on_end {
                if off_head >= useful_end {
                    break 'stop None;
                }
                let off = offs[off_head % capacity];
                off_head += 1;
                support_of[at(off.node())] = off.support();
                let (constraints, mut signs) = (constraints_of(off.node()), 0);
                for &constraint in constraints {
                    let counter = &mut counters[usize::from(constraint)];
                    *counter -= CANDIDATE - i32::from(off.node());
                    signs |= *counter;
                }
                while signs < 0 {
                    let (mut constraint, mut node) = (0, 0);
                    for &other in constraints.iter().rev() {
                        let counter = counters[usize::from(other)];
                        constraint = select_unpredictable(counter < 0, other, constraint);
                        node = select_unpredictable(counter < 0, !counter as Node, node);
                    }
                    for &constraint in constraints_of(node) {
                        counters[usize::from(constraint)] = NEVER;
                    }
                    signs = constraints
                        .iter()
                        .fold(0, |signs, &other| signs | counters[usize::from(other)]);
                    // Its proof joins those of all the others that the constraint had.
                    support_of[at(node)] = NO_SUPPORT;
                    let (four, mut proof) =
                        (lists.members[usize::from(constraint)], graph.row(constraint) & live);
                    if four[0] == NO_NODE {
                        for member in position.members(constraint) {
                            proof |= proofs[usize::from(support_of[at(member)])];
                        }
                    } else {
                        for member in four {
                            proof |= proofs[usize::from(support_of[at(member)])];
                        }
                    }
                    if !self.inner_chains.is_empty() {
                        let support_of = &*support_of;
                        join_chains(
                            &mut self.inner_chains,
                            position.members(constraint).map(move |it| support_of[usize::from(it)]),
                        );
                    }
                    (proofs[supports], self.causes[supports]) =
                        (proof, Cause::Link(node, constraint));
                    let on = Entry::new(node, supports as u16, proof.len() as u16);
                    supports += 1;
                    if held_off.contains(node) {
                        break 'stop Some((on, true));
                    }
                    (ons[on_end % capacity], on_end) = (on, on_end + 1);
                    held_on |= graph.unit(node);
                }
            }
        };
        (self.heads, self.ends) = ([off_head, on_head], [off_end, on_end]);
        (self.held, self.supports) = ([held_off, held_on], supports);
        stop
    }

    /// Expands an on that sees another on, up to that one.
    #[inline(always)]
    fn clash(&mut self, position: &Position<'_, W>, on: Entry) -> Outcome {
        for &node in position.graph.weak(on.node(), self.in_cells) {
            let off = Entry::new(node, on.support(), on.size() + 1);
            if self.held[1].contains(node) {
                return Outcome::Conflict([self.entry(Statement::on(node)), off]);
            } else if (position.live - self.held[0]).contains(node) {
                self.hold(position, off, false);
            }
        }
        Outcome::Stalled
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

    /// Adds the proof of a statement, which may be the end of the conflict that was not taken in.
    #[inline(always)]
    pub(super) fn add_to_footprint(
        &self,
        position: &Position<'_, W>,
        end: Entry,
        on: bool,
        footprint: &mut Footprint<W>,
    ) {
        let (proof, unit) =
            (self.proofs[usize::from(end.support())], position.graph.unit(end.node()));
        for entry in self.entries(true).iter().chain(on.then_some(&end)) {
            if let Cause::Link(node, constraint) = self.causes[usize::from(entry.support())]
                && proof.contains(node)
            {
                footprint.locations |= position.graph.row(constraint);
            }
        }
        let ons = if on { (proof & self.held[1]) | unit } else { proof & self.held[1] };
        footprint.add_proof(&ons, &((proof | unit) - ons), Statement { node: end.node(), on });
    }

    /// The proof of a statement, with every reason before what it gives.
    pub(super) fn proof(&self, position: &Position<'_, W>, end: Entry, on: bool) -> Vec<Inference> {
        let proof = self.proofs[usize::from(end.support())];
        let held = [true, false]
            .into_iter()
            .flat_map(|on| self.entries(on).iter().map(move |&entry| (entry, on)));
        let mut steps: Vec<_> = held
            .filter(|(entry, _)| proof.contains(entry.node()) && entry.node() != end.node())
            .collect();
        steps.sort_by_key(|&(entry, on)| (entry.support(), !on));
        steps.push((end, on));
        let index_of =
            |wanted: Statement| steps.iter().position(|(entry, _)| entry.node() == wanted.node);
        let inference = |&(entry, on): &(Entry, bool)| {
            let statement = Statement { node: entry.node(), on };
            let (reasons, technique) = self.reasons(position, statement, entry.support());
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
