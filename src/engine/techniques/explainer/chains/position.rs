//! A grid as the chains see it: the real one, or a branch's working copy.

use super::bits::{Bits, Node};
use super::graph::{Constraint, Graph, Tie};
use super::links::Family;
use crate::engine::techniques::{Inference, Scale};

/// Bits that a working copy adds to the mask of a constraint that an on has met. With them it
/// never looks like a single or a pair.
pub(super) const MET: u32 = 0b11 << 30;

#[derive(Clone, Copy)]
pub(super) struct Position<'a, const W: usize> {
    pub(super) graph: &'a Graph<W>,
    pub(super) masks: &'a [u32],
    /// The candidates that are neither removed nor known to be true.
    pub(super) live: Bits<W>,
    /// Matters only to the helpers of a branch.
    pub(super) scale: Scale,
}

impl<const W: usize> Position<'_, W> {
    #[inline(always)]
    pub(super) fn mask(&self, constraint: Constraint) -> u32 {
        self.masks[usize::from(constraint)]
    }

    #[inline(always)]
    pub(super) fn members(&self, constraint: Constraint) -> impl Iterator<Item = Node> {
        self.graph.members(constraint, self.mask(constraint))
    }

    /// Whether a constraint is unmet and has two candidates or more.
    #[inline(always)]
    pub(super) fn is_choice(&self, constraint: Constraint) -> bool {
        let mask = self.mask(constraint);
        (mask & MET == 0) & (mask & mask.wrapping_sub(1) != 0)
    }

    /// What the off of a live node turns on, in order, each with the constraint that makes it so.
    #[inline(always)]
    pub(super) fn partners(
        &self,
        node: Node,
        family: Family,
    ) -> impl Iterator<Item = (Node, Constraint)> {
        let ties = self.graph.ties(node);
        let ties = match family {
            Family::X => &ties[1..],
            Family::Y => &ties[..1],
            Family::Mixed => ties,
        };
        ties.iter().filter_map(|&Tie { constraint, bit }| {
            let rest = self.mask(constraint) ^ bit;
            let is_strong = rest.is_power_of_two() & (bit != 0);
            is_strong.then(|| (self.graph.first_member(constraint, rest), constraint))
        })
    }

    /// The number of candidates in the cell of a live node.
    #[inline(always)]
    pub(super) fn cell_size(&self, node: Node) -> u32 {
        self.masks[self.graph.mark(node).cell.index()].count_ones()
    }

    /// What a conclusion removes: an on counts as the removal of the rest of its cell.
    #[inline(always)]
    pub(super) fn removals(&self, conclusion: Statement) -> Bits<W> {
        let unit = self.graph.unit(conclusion.node);
        if conclusion.on { (self.graph.cell_row(conclusion.node) & self.live) - unit } else { unit }
    }

    pub(super) fn inference(&self, statement: Statement, reasons: Vec<usize>) -> Inference {
        Inference {
            mark: self.graph.mark(statement.node),
            on: statement.on,
            reasons,
            technique: None,
        }
    }
}

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Statement {
    pub(super) node: Node,
    pub(super) on: bool,
}

impl Statement {
    #[inline(always)]
    pub(super) fn on(node: Node) -> Self {
        Self { node, on: true }
    }

    #[inline(always)]
    pub(super) fn off(node: Node) -> Self {
        Self { node, on: false }
    }

    /// The inverse of [`index`](Self::index).
    #[inline(always)]
    pub(super) fn at(index: usize) -> Self {
        Self { node: (index / 2) as Node, on: index % 2 == 1 }
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        Self { on: !self.on, ..self }
    }

    /// Its place in a table with two entries per node.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        2 * usize::from(self.node) + usize::from(self.on)
    }
}
