//! The kinds of cycle and forcing chain, and their ranking.

use super::bits::Node;
use super::links::Family;
use crate::engine::techniques::Scores;

pub(super) const TECHNIQUES: [&str; 5] = [
    "bidirectional-x-cycle",
    "forcing-x-chain",
    "bidirectional-y-cycle",
    "bidirectional-cycle",
    "forcing-chain",
];

/// The indices in [`TECHNIQUES`] of a family's cycles, and of its forcing chains if it has any.
pub(super) fn kinds(family: Family) -> (usize, Option<usize>) {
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
    pub(super) family: Family,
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
pub(super) struct Ranking<'a> {
    pub(super) chains: &'a mut Vec<Chain>,
    scores: &'a Scores,
    pub(super) wanted: Wanted,
    bound: (u16, u32, Family, Node),
}

impl<'a> Ranking<'a> {
    pub(super) fn new(chains: &'a mut Vec<Chain>, scores: &'a Scores, wanted: Wanted) -> Self {
        chains.clear();
        Self { chains, scores, wanted, bound: (u16::MAX, u32::MAX, Family::Mixed, Node::MAX) }
    }

    #[inline(always)]
    pub(super) fn admits(&self, kind: usize, size: u32, family: Family, start: Node) -> bool {
        self.wanted != Wanted::Best
            || (self.scores.of(kind, size), size, family, start) <= self.bound
    }

    #[inline(always)]
    pub(super) fn add(&mut self, kind: usize, size: u32, family: Family, start: Node, form: Form) {
        if self.admits(kind, size, family, start) {
            let score = self.scores.of(kind, size);
            self.chains.push(Chain { score, size, family, start, form, kind });
            self.bound = (score, size, family, start);
        }
    }

    /// The most strong links, up to a `limit`, that a cycle from this start may have.
    #[inline(always)]
    pub(super) fn longest_cycle(&self, family: Family, start: Node, limit: u32) -> u32 {
        let admits = |links: u32| self.admits(kinds(family).0, 2 * links, family, start);
        if admits(limit) {
            limit
        } else {
            (2..limit).take_while(|&it| admits(it)).count() as u32 + 1
        }
    }
}
