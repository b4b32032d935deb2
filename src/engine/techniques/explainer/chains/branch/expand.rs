//! Following the links of a branch, which is most of the time that dynamic chains take.

use std::hint::select_unpredictable;

use super::super::bits::{Bits, Node};
use super::super::graph::{Constraint, NO_NODE};
use super::super::position::{MET, Position, Statement};
use super::super::tables::{make_room, refill};
use super::{Branch, Cause, Entry, Outcome, join_chains};

/// Each candidate adds this, less its own number, to the counter of a constraint. The counter starts
/// so low that it is negative with one candidate, and is then the complement of that one's number.
const CANDIDATE: i32 = 1 << 18;
/// The counter of a constraint that gives no on.
const NEVER: i32 = 1 << 30;
/// The support of a candidate that is no reason. Its proof is empty.
const NO_SUPPORT: u16 = 0;

impl<const W: usize> Branch<W> {
    /// Readies the branch for assumptions in this position, with links within cells if `in_cells`.
    #[inline(always)]
    pub(in super::super) fn enter(&mut self, position: &Position<'_, W>, in_cells: bool) {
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
    pub(in super::super) fn assume(&mut self, position: &Position<'_, W>, assumption: Statement) {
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

    /// Follows links while an off is waiting whose proof has at most `bound` statements.
    #[inline(always)]
    pub(in super::super) fn expand(&mut self, position: &Position<'_, W>, bound: u32) -> Outcome {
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
                    select_unpredictable(u32::from(on.size()) < bound, off_end, useful_end);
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
}
