//! What static chains can reach, from all starts at once.
//!
//! Each end of a strong link has a row of bits: the candidates that it turns off within some
//! number of strong links. One pass over the links lengthens every chain by one. The rows of each
//! pass are kept, so they give the length of every shortest chain, and lead the way along it.

use super::bits::{Bits, Node};
use super::links::{End, Family, Links};
use super::position::{Position, Statement};
use super::tables::{make_room, refill};

#[derive(Default)]
pub(super) struct Reach<const W: usize> {
    /// What each end turns off if it is on, through up to `depth - 1` strong links.
    if_on: Vec<Bits<W>>,
    /// What each end turns off if it is off, through up to `depth` strong links.
    if_off: Vec<Bits<W>>,
    /// The `depth` states of `if_on`, one after the other.
    history: Vec<Bits<W>>,
    depth: usize,
    is_complete: bool,
    /// The candidates that turn themselves off through up to 0, 1, ... `depth` strong links.
    refuted: Vec<Bits<W>>,
}

impl<const W: usize> Reach<W> {
    /// Forgets the position, so that the depth is 0.
    pub(super) fn clear(&mut self) {
        self.depth = 0;
    }

    /// Starts with the chains that have one strong link.
    #[inline(always)]
    pub(super) fn start(&mut self, position: &Position<'_, W>, links: &Links<W>, family: Family) {
        let (rows, nodes) = (position.graph.rows(family.weak_in_cell()), links.nodes(family));
        self.if_on.resize(nodes.len(), Bits::EMPTY);
        refill(&mut self.if_off, nodes.len(), Bits::EMPTY);
        make_room(&mut self.history, nodes.len());
        let live = position.live;
        for ((row, kept), &node) in self.if_on.iter_mut().zip(&mut self.history).zip(nodes) {
            *row = rows[usize::from(node)] & live;
            *kept = *row;
        }
        (self.depth, self.is_complete) = (1, false);
        refill(&mut self.refuted, 1, Bits::EMPTY);
        self.cross_strong_links(links, family);
    }

    /// Allows one more strong link, unless that reaches nothing new. Tells which.
    #[inline(always)]
    pub(super) fn deepen(&mut self, links: &Links<W>, family: Family) -> bool {
        if self.is_complete {
            return false;
        }
        let weak = links.weak(family, family.weak_in_cell()).iter().map(|link| link.ends);
        join(&mut self.if_on, &self.if_off, weak);
        let (ends, mut new) = (self.if_on.len(), Bits::EMPTY);
        make_room(&mut self.history, (self.depth + 1) * ends);
        let (last, next) = self.history[(self.depth - 1) * ends..].split_at_mut(ends);
        for ((&row, &last), next) in self.if_on.iter().zip(&*last).zip(next) {
            new |= row - last;
            *next = row;
        }
        self.is_complete = !new.any();
        if !self.is_complete {
            self.depth += 1;
            self.cross_strong_links(links, family);
        }
        !self.is_complete
    }

    #[inline(always)]
    fn cross_strong_links(&mut self, links: &Links<W>, family: Family) {
        join(&mut self.if_off, &self.if_on, links.strong(family).iter().copied());
        let rows = self.if_off.iter().zip(&self.history);
        self.refuted.push(rows.fold(Bits::EMPTY, |all, (&reached, &seen)| all | reached & seen));
    }

    #[inline(always)]
    pub(super) fn refuted_within(&self, links: u32) -> Bits<W> {
        self.refuted[self.depth.min(links as usize)]
    }

    #[inline(always)]
    pub(super) fn refuted(&self) -> Bits<W> {
        self.refuted[self.depth]
    }

    /// The number of strong links that it covers. If it cannot deepen, no chain needs more.
    #[inline(always)]
    pub(super) fn depth(&self) -> u32 {
        self.depth as u32
    }

    /// What an end turns off through so many strong links.
    #[inline(always)]
    pub(super) fn if_on_within(&self, end: End, links: u32) -> Bits<W> {
        self.history[(links as usize).min(self.depth - 1) * self.if_on.len() + usize::from(end)]
    }

    #[inline(always)]
    pub(super) fn if_on(&self, end: End) -> Bits<W> {
        self.if_on[usize::from(end)]
    }

    #[inline(always)]
    pub(super) fn if_off(&self, end: End) -> Bits<W> {
        self.if_off[usize::from(end)]
    }
}

/// Adds to the row of each end of a link the `source` row of the other end.
#[inline(always)]
fn join<const W: usize>(
    rows: &mut [Bits<W>],
    source: &[Bits<W>],
    links: impl Iterator<Item = [End; 2]>,
) {
    let rows = &mut rows[..source.len()];
    for [one, other] in links {
        let (one, other) = (usize::from(one), usize::from(other));
        rows[one] |= source[other];
        rows[other] |= source[one];
    }
}

/// One family's chains in a position.
#[derive(Clone, Copy)]
pub(super) struct Web<'a, const W: usize> {
    pub(super) position: &'a Position<'a, W>,
    pub(super) links: &'a Links<W>,
    pub(super) reach: &'a Reach<W>,
    pub(super) family: Family,
}

impl<const W: usize> Web<'_, W> {
    #[inline(always)]
    pub(super) fn partners(&self, node: Node) -> Bits<W> {
        self.links.partners(self.position.graph, node, self.family)
    }
}

/// What one statement turns off, by the number of strong links on the way.
///
/// A chain read backwards is a chain too. So these are also the candidates that, if on, lead to
/// the opposite of the statement.
#[derive(Default)]
pub(super) struct Ripples<const W: usize> {
    /// The ends that the first strong link turns on.
    firsts: Vec<End>,
    near: Bits<W>,
}

impl<const W: usize> Ripples<W> {
    #[inline(always)]
    pub(super) fn start(&mut self, web: &Web<'_, W>, statement: Statement) {
        let (graph, node) = (web.position.graph, statement.node);
        self.near = match statement.on {
            true => graph.rows(web.family.weak_in_cell())[usize::from(node)] & web.position.live,
            false => graph.unit(node),
        };
        let mut ons = Bits::EMPTY;
        for off in (self.near & web.links.linked(web.family)).nodes() {
            ons |= web.partners(off);
        }
        self.firsts.clear();
        for on in ons.nodes() {
            self.firsts.push(web.links.end(on));
        }
    }

    #[inline(always)]
    pub(super) fn within(&self, reach: &Reach<W>, links: u32) -> Bits<W> {
        let Some(rest) = links.checked_sub(1) else { return self.near };
        self.firsts.iter().fold(self.near, |all, &end| all | reach.if_on_within(end, rest))
    }
}
