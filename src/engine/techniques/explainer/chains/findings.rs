//! The conclusions that several branches share or that one refutes, and their ranking.

use super::bits::Node;
use super::graph::Constraint;
use super::position::{Position, Statement};
use super::tables::refill;
use crate::engine::techniques::Goal;

/// Which branches a conclusion comes from. The order is their rank in a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cases {
    /// One candidate, on and off.
    Double,
    /// Each candidate of a cell.
    Cell,
    /// Each place of a digit in a house.
    Region,
    /// One assumption that ends in a conflict.
    Contradiction,
}

/// Ordered by rank: lower is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Finding {
    pub(super) size: u32,
    pub(super) cases: Cases,
    /// The candidate of the first branch.
    pub(super) first: Node,
    /// For a cell or a region.
    pub(super) constraint: Constraint,
    /// Ons come before offs. For a contradiction, the one from on comes first.
    pub(super) is_second: bool,
    /// When the first branch derived the conclusion.
    pub(super) order: u16,
    pub(super) conclusion: Statement,
}

impl Finding {
    /// What one candidate's branches conclude about it. For a double, that is still to be set.
    #[inline(always)]
    pub(super) fn of_candidate(cases: Cases, conclusion: Statement) -> Self {
        let (first, is_second) = (conclusion.node, conclusion.on);
        Self { size: 0, cases, first, constraint: 0, is_second, order: 0, conclusion }
    }

    /// A conclusion of all the candidates of a constraint. Its size and order are still to be set.
    #[inline(always)]
    pub(super) fn of_constraint<const W: usize>(
        position: &Position<'_, W>,
        constraint: Constraint,
        conclusion: Statement,
    ) -> Self {
        let cases = if position.graph.is_cell(constraint) { Cases::Cell } else { Cases::Region };
        let first = position.graph.first_member(constraint, position.mask(constraint));
        Self { size: 0, cases, first, constraint, is_second: !conclusion.on, order: 0, conclusion }
    }

    /// The assumption of each of its branches.
    #[inline(always)]
    pub(super) fn assumptions<const W: usize>(
        &self,
        position: &Position<'_, W>,
        list: &mut Vec<Statement>,
    ) {
        list.clear();
        match self.cases {
            Cases::Double => list.extend([Statement::on(self.first), Statement::off(self.first)]),
            Cases::Cell | Cases::Region => {
                list.extend(position.members(self.constraint).map(Statement::on))
            }
            Cases::Contradiction => list.push(self.conclusion.opposite()),
        }
    }
}

/// The best finding so far: of all, or for each conclusion.
#[derive(Default)]
pub(super) struct Findings {
    best_of_all: bool,
    /// Per conclusion, the size to beat and where its finding is in `list`.
    bounds: Vec<(u32, u32)>,
    pub(super) list: Vec<Finding>,
}

impl Findings {
    #[inline(always)]
    pub(super) fn reset(&mut self, goal: Goal, nodes: usize) {
        self.best_of_all = goal == Goal::Best;
        refill(
            &mut self.bounds,
            if self.best_of_all { 1 } else { 2 * nodes },
            (u32::MAX, u32::MAX),
        );
        self.list.clear();
    }

    #[inline(always)]
    fn slot(&self, conclusion: Statement) -> usize {
        if self.best_of_all { 0 } else { conclusion.index() }
    }

    /// The largest size at which a finding with this conclusion could still be kept.
    #[inline(always)]
    pub(super) fn bound(&self, conclusion: Statement) -> u32 {
        self.bounds[self.slot(conclusion)].0
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, finding: Finding) {
        let slot = self.slot(finding.conclusion);
        let (size, index) = &mut self.bounds[slot];
        *size = finding.size.min(*size);
        match self.list.get_mut(*index as usize) {
            Some(kept) => *kept = finding.min(*kept),
            None => {
                *index = self.list.len() as u32;
                self.list.push(finding);
            }
        }
    }
}
